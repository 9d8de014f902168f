//! Undoes the damage in the chinese-xinhua dictionary's files.
//!
//! Their text was once held in GBK, where a character is two bytes, and someone deleted the bytes
//! of `：` (A3 BA) and `“` (A1 B0) wherever they stood. That removed every colon and opening quote.
//! It also fused two characters whenever the first ended, and the second began, with those bytes:
//! 危害 (CE A3, BA A6) became 桅 (CE A6), and 。后 became ◇.
//!
//! Ask a [`Detector`] first. Only a file that bears the damage should meet [`restore_text`] and
//! [`whole_words`].

mod citation;
mod detector;
mod fused;
mod quotes;
mod restore;
mod rules;
mod script;
mod terms;
mod undone;
mod words;

pub(crate) use detector::Detector;
pub(crate) use restore::restore_text;
pub(crate) use undone::{DamageKind, Undone};
pub(crate) use words::whole_words;
