//! The searches that take more than a move's thought, as jobs.

mod agenda;
pub(crate) mod prove;
pub(crate) mod slices;
pub(crate) mod solve;
