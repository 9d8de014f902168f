//! Positions that the mover wins in exactly so many moves.
//!
//! The mover is the *attacker*. `plans` guesses where such a win may be had, and which idioms the game before must have
//! used up for it. `proof` then tries every line of that length, and only its word counts.

mod plans;
mod proof;
#[cfg(test)]
mod tests;

pub(crate) use plans::set_endgame;
pub(crate) use proof::{OutOfWork, Prover};
