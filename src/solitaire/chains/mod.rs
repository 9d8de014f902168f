//! Chains of idioms, with nobody playing against them.

mod casual;
mod flow;
mod longest;
mod shortest;
mod through;

pub(crate) use casual::{Sought, casual};
pub(crate) use longest::longest;
pub(crate) use shortest::shortest;
pub(crate) use through::{Bridges, Route};
