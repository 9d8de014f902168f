//! SQL dumps of MySQL, PostgreSQL, SQLite and SQL Server.
//!
//! No statement is run. The rows of `INSERT` and `COPY` are picked out, and the names of their
//! columns from there or from `CREATE TABLE`; all else is passed over, so any dialect will do.

mod statements;
mod tokens;

pub(super) use statements::{read, recognises};
