//! Rounds that miti saves, and whose answer it keeps until they are over.

mod daily;
mod saved;
pub(crate) mod tables;

pub(crate) use daily::Day;
pub(crate) use saved::{PlayedWord, SavedRound};
pub use saved::{RoundEnding, RoundId};
