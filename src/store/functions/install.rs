//! Gives a connection the functions.

use super::text::TextFunction;
use super::{math, median, text};
use crate::error::Result;
use crate::store::connection::Store;

/// Does nothing the second time, since defining a function again discards every prepared statement.
pub(crate) fn install(store: &mut Store, of_text: &[TextFunction]) -> Result<()> {
    if !store.has_functions {
        math::install(store)?;
        median::install(store)?;
        text::install(store, of_text)?;
        store.has_functions = true;
    }
    Ok(())
}
