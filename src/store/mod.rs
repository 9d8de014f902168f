//! The SQLite file: opening and migrating it, jobs and their checkpoints, and ad-hoc SQL.

mod columns;
pub(crate) mod cookbook;
mod database;
pub(crate) mod job;
pub(crate) mod lock;
mod migrate;
pub(crate) mod query;

pub(crate) use columns::{digest, stored_as_integer, stored_as_text};
pub(crate) use database::Store;
