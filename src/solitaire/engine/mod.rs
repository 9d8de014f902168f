//! The `best` player: reductions first, then proof-number search on what they leave open.

pub(super) mod aim;
mod analysis;
mod best;
mod budget;
pub(super) mod ground;
pub(crate) mod lemma;
pub(crate) mod proofs;
mod review;
pub(super) mod search;
#[cfg(test)]
mod tests;
pub(crate) mod transposition;
pub(super) mod worker;

pub(crate) use analysis::Reply;
pub(crate) use best::Engine;
pub(crate) use budget::Budget;
