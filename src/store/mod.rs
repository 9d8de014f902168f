//! The SQLite file: connections to it, its migrations, jobs and their checkpoints, and ad-hoc SQL.

mod columns;
mod connection;
pub(crate) mod cookbook;
mod file;
pub(crate) mod functions;
pub(crate) mod job;
pub(crate) mod lock;
pub(crate) mod migrate;
pub(crate) mod query;
mod waiting;

pub(crate) use columns::{digest, stored_as_integer, stored_as_text};
pub(crate) use connection::Store;
