//! Idiom Wordle (汉兜): marking, advice, and rounds to play.
//!
//! A clue is text: `IDIOM TONE INITIAL FINAL [CHAR]`, with four marks in each group, or a hint such
//! as `hint 马`. Nothing is kept between calls, so each request carries the whole game so far.

mod advice;
mod advisor;
mod marks;
mod round;

pub use advice::{Advice, AdviceRequest, Candidate, Prefilter};
pub(crate) use marks::clue_line;
pub use marks::{MarkRequest, MarkedGuess, Tile, TilePart};
pub use round::{Review, ReviewRequest, Round, RoundRequest};

pub use crate::wordle::knowledge::Known;
pub use crate::wordle::round::Comparison;
pub use crate::wordle::rules::{Channel, Mark};
pub use crate::wordle::strategy::ranking::Opener;
pub use crate::wordle::strategy::{Method, Strategy};
