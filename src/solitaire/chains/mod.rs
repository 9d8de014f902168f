//! Chains of idioms, with nobody playing against them.

mod flow;
mod longest;
mod shortest;

pub(crate) use longest::longest;
pub(crate) use shortest::shortest;
