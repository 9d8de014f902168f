//! The library's interface: a request in, a typed answer out.
//!
//! Each operation exists once, as a method of [`Database`] and a row of one table: see
//! [`Operation`]. An answer's JSON is what the command prints under `--json`, and a front end only
//! parses, calls and draws.

mod browser;
mod call;
mod command;
mod connections;
pub mod crossword;
mod database;
pub(crate) mod editing;
pub mod export;
mod find;
pub mod hand;
pub mod import;
pub(crate) mod jobs;
pub mod lookup;
pub(crate) mod maintenance;
pub(crate) mod operation;
pub mod paper;
pub mod quiz;
pub mod room;
pub mod scan;
mod script;
mod seed;
mod selection;
mod shortcuts;
mod snapshot;
pub mod solitaire;
pub mod sql;
mod table;
mod themes;
pub mod wordle;

pub use command::Command;
pub use database::Database;
pub use operation::{Call, Cost, Document, FilePath, Operation, Reach, read_request};
pub use selection::IdiomSelection;
pub use shortcuts::{Idiom, WordleAdvice};

pub(crate) use crate::dictionary::{DictName, LinkRule, Tier};
