//! Idiom Wordle (汉兜).
//!
//! A guess is marked in several channels at once. Clues are checked against every reading that a
//! game may plausibly use, so the answer is never lost; guesses are planned on the chosen readings.

pub(crate) mod advisor;
mod batch;
pub(crate) mod bench;
mod choice;
pub(crate) mod clue;
pub(crate) mod hosted;
pub(crate) mod knowledge;
pub(crate) mod loaded;
pub(crate) mod narrow;
pub(crate) mod rivals;
pub(crate) mod round;
pub(crate) mod rules;
pub(crate) mod strategy;
pub(crate) mod symbols;
pub(crate) mod tables;
#[cfg(test)]
mod testing;
mod unlisted;
