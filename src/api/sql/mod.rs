//! Ad-hoc SQL and the named queries.

mod parameters;
mod query;
mod session;

pub(crate) use parameters::{require_all_used, value_of_text};
pub use query::{SqlRequest, SqlRow};
pub(crate) use query::{distinct, row_object};
pub(crate) use session::SqlSession;

pub(crate) use crate::store::cookbook::{RECIPES, Recipe};
pub(crate) use crate::store::query::{MAX_SCRIPT_BYTES, Parameters, Permission, RowSink, text_of};
