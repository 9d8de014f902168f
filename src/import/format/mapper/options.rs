//! What the caller settles before a file is read.

use super::choice::Columns;
use crate::import::format::decode::Encoding;

/// What overrules the guesses about a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub columns: Option<Columns>,
    pub encoding: Option<Encoding>,
    /// The one sheet or table to read.
    pub table: Option<String>,
    /// Passes over a table whose idioms stand in several columns, none of them named as the word.
    pub only_plain_lists: bool,
}
