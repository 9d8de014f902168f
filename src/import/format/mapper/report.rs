//! How a file was read, for its user to check.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::import::format::field::Field;
use crate::import::format::table::Container;

/// How one file, or one sheet or table of it, was read. It displays as two lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableReading {
    /// The file, as the caller named it.
    pub file: String,
    /// The sheet or table, or the path to a list within JSON.
    pub table: Option<String>,
    /// The file's format.
    pub format: Container,
    /// The file's encoding, if it is text.
    pub encoding: Option<String>,
    /// Whether it was left out, as no word list.
    pub passed_over: bool,
    /// Its columns, in order.
    pub columns: Vec<ColumnReading>,
}

/// How one column was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ColumnReading {
    /// From 1.
    pub number: usize,
    /// What the file calls it.
    pub name: Option<String>,
    /// What it was taken for; `None` if it was ignored.
    pub field: Option<Field>,
}

impl fmt::Display for TableReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, format, .. } = self;
        if self.passed_over {
            let table = self.table.as_deref().unwrap_or("the top level");
            return write!(f, "passed over {table} in {file}, which does not look like a word list");
        }
        let table = self.table.as_ref().map(|table| format!("{table} in ")).unwrap_or_default();
        let encoding = self.encoding.as_ref().map(|encoding| format!(" in {encoding}")).unwrap_or_default();
        write!(f, "read {table}{file} as {format}{encoding}\ncolumns: {}", describe(&self.columns))
    }
}

pub(in crate::import) fn describe(columns: &[ColumnReading]) -> String {
    const MOST_SHOWN: usize = 30;
    let mut shown: Vec<String> = columns.iter().take(MOST_SHOWN).map(ToString::to_string).collect();
    shown.extend((columns.len() > MOST_SHOWN).then(|| "…".to_owned()));
    shown.join(", ")
}

impl fmt::Display for ColumnReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = self.field.map_or("ignored".to_owned(), |field| field.to_string());
        match self.name.as_ref().filter(|name| **name != field) {
            Some(name) => write!(f, "{} {field} ({})", self.number, name.replace(char::is_control, " ")),
            None => write!(f, "{} {field}", self.number),
        }
    }
}
