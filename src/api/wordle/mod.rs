//! Idiom Wordle (汉兜): marking, advice, and rounds to play.
//!
//! A clue is text: `IDIOM TONE INITIAL FINAL [CHAR]`, with four marks in each group, or a hint such
//! as `hint 马`. Outside pinyin it is `IDIOM TONE SYMBOLS [CHAR]`, with commas between the tiles' symbols.
//! The methods `wordle_…` keep nothing between calls, so each request carries the whole game so far. The methods
//! `round_…` play a saved round, whose answer miti keeps.

mod advice;
mod advisor;
mod corrections;
mod hosted;
mod marks;
mod openers;
#[cfg(feature = "picture")]
mod picture;
pub(super) mod requests;
mod round;
mod standing;

pub use crate::wordle::hosted::{RoundEnding, RoundId};
pub use advice::{Advice, AdviceRequest, Candidate, Prefilter};
pub use corrections::{Correction, Slip};
pub use hosted::{GuessRequest, NewRoundRequest};
pub use marks::{ClueRequest, MarkRequest, MarkedGuess, Tile, TilePart, TilesRequest, clue_line};
pub(crate) use openers::BenchRequest;
pub(super) use openers::OpenersRequest;
pub use round::{Review, ReviewRequest, Round, RoundRequest};
pub use standing::HostedRound;

pub use crate::wordle::knowledge::Known;
pub use crate::wordle::rivals::Chances;
pub use crate::wordle::round::Comparison;
pub use crate::wordle::rules::{Channel, Mark};
pub use crate::wordle::strategy::ranking::Opener;
pub use crate::wordle::strategy::{Method, Strategy};
pub use crate::wordle::symbols::Symbols;
pub(crate) use crate::wordle::{advisor::Standing, bench::Bench, rules::Rules};
