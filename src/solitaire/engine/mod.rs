//! The `best` player: reductions first, then proof-number search on what they leave open.

mod analysis;
mod best;
mod budget;
mod experience;
pub(super) mod heuristic;
pub(crate) mod lemma;
pub(crate) mod proofs;
mod review;
pub(super) mod search;
pub(super) mod state;
#[cfg(test)]
mod tests;
pub(crate) mod transposition;
pub(super) mod worker;

pub(crate) use analysis::Reply;
pub(crate) use best::Engine;
pub(crate) use budget::Budget;
pub(super) use budget::FOREVER;
