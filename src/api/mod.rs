//! The library's interface: a request in, a typed answer out.
//!
//! Each operation exists once, here. An answer's JSON is what the command prints under `--json`,
//! and a front end only parses, calls and draws.

mod command;
mod connections;
mod database;
pub(crate) mod editing;
pub mod hand;
pub mod import;
mod jobs;
pub mod lookup;
pub(crate) mod maintenance;
mod seed;
mod shortcuts;
mod snapshot;
pub mod solitaire;
pub mod sql;
pub mod wordle;

pub use command::Command;
pub use database::Database;
pub use shortcuts::{Idiom, WordleAdvice};
