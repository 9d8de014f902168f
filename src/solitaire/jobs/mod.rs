//! The searches that take more than a move's thought. All but `certify` are jobs.

mod agenda;
pub(crate) mod certify;
pub(crate) mod prove;
pub(crate) mod slices;
pub(crate) mod solve;
