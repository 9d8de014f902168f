//! The one error type: what is wrong, where, and what caused it.
//!
//! An error is data. Its [`Problem`] has a stable code and the facts; its message is only one way
//! to word them, and never names an option of some front end.

pub(crate) mod convert;
mod failure;
mod problem;
mod wording;

pub use failure::{Error, Place, Result};
pub use problem::{ErrorKind, Problem};
pub(crate) use problem::{quoted, shortened};
