//! Marks one guess against many answers, and splits them by the feedback they give.
//!
//! This is `rules` again, made fast. `packed` lays the answers out so that a vector holds one value of
//! many, `kernel` reduces each answer's feedback to a number, its *code*, and `splitter` groups or
//! counts equal codes.

#[allow(unsafe_code)]
mod kernel;
mod packed;
mod splitter;

pub(super) use packed::{Answers, Prepared};
pub(super) use splitter::{Splitter, Spread};
