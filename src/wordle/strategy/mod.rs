//! Chooses a guess for a set of weighted answers.
//!
//! A guess splits the answers into parts, one for each feedback that it can get. Work is counted in
//! markings: one guess marked against one answer.

mod chooser;
mod method;
mod optimal;
mod pool;
pub(crate) mod ranking;

pub(super) use chooser::Chooser;
pub use method::{Method, Strategy};
pub(super) use pool::{Contender, Pick, Pool};
