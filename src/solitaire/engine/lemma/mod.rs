//! Proofs that hold in many positions.
//!
//! A proof looks at few of the edges. It needs the winner's to be there still, and those that the
//! loser lacked to be gone; what has become of the rest makes no difference. A **lemma** is a node's
//! verdict with just those conditions, so it settles every position that meets them.

mod claim;
mod condition;
mod derivation;
mod index;
mod set;
mod store;
#[cfg(test)]
mod tests;

pub(in crate::solitaire) use claim::Claim;
pub(in crate::solitaire) use condition::Lemma;
pub(super) use condition::Path;
pub(super) use derivation::Derivation;
pub(super) use index::{Index, Serial};
pub(crate) use set::{LemmaSet, Outline};
pub(in crate::solitaire) use store::Lemmas;
