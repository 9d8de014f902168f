//! The SQLite file: connections to it, its migrations, locks, and ad-hoc SQL.

mod columns;
mod connection;
pub(crate) mod cookbook;
mod file;
pub(crate) mod functions;
pub(crate) mod keepsake;
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod migrate;
pub(crate) mod query;
mod read_only;
mod waiting;

pub(crate) use columns::{digest, stored_as_integer, stored_as_text};
pub(crate) use connection::{Home, Store};
pub(crate) use waiting::USUAL_PATIENCE;
