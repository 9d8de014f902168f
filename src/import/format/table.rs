//! What a reader makes of a file: tables of cells, with no opinion on what they mean.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The format of a word list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant displays its name")]
pub enum Container {
    #[display("CSV")]
    Csv,
    #[display("tab-separated text")]
    Tsv,
    #[display("lines of text")]
    Lines,
    #[display("JSON")]
    Json,
    #[display("JSON Lines")]
    JsonLines,
    #[display("an Excel workbook")]
    Excel,
    #[display("an SQLite database")]
    Sqlite,
    #[display("an SQL dump")]
    SqlDump,
    #[display("CC-CEDICT")]
    Cedict,
    #[display("a Rime dictionary")]
    Rime,
    #[display("Anki notes")]
    Anki,
}

pub(super) struct Table {
    pub container: Container,
    /// Only in a container that can hold several.
    pub name: Option<String>,
    /// Whether its first rows may be titles and a header.
    pub may_have_header: bool,
}

impl Table {
    /// The only table of its file, with no header among its rows.
    pub fn only(container: Container) -> Self {
        Self { container, name: None, may_have_header: false }
    }

    pub fn named(container: Container, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::only(container) }
    }

    pub fn perhaps_headed(self) -> Self {
        Self { may_have_header: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableId(pub usize);

/// A row's cells by column. It may stop short, and an empty cell has no value.
pub(super) type Cells = Vec<String>;

/// Takes what a reader finds. Rows of different tables may come in any order.
pub(super) trait Tables {
    fn open(&mut self, table: Table) -> Result<TableId>;
    /// Comes before the first row that uses the column.
    fn name_column(&mut self, table: TableId, column: usize, name: &str);
    /// An error stands for one row that could not be cut into cells.
    fn row(&mut self, table: TableId, line: u64, cells: Result<Cells>) -> Result<()>;
    /// A reader may leave a table once this is false.
    fn wants(&self, table: TableId) -> bool;

    fn name_columns(&mut self, table: TableId, names: &[String]) {
        for (column, name) in names.iter().enumerate() {
            self.name_column(table, column, name);
        }
    }
}

/// Numbers the columns of a format whose rows each have keys of their own, in order of appearance.
pub(super) struct KeyedTable<Key> {
    id: TableId,
    columns: FxHashMap<Key, usize>,
}

/// What a cell is known by in a [`KeyedTable`].
pub(super) trait ColumnKey: Hash + Eq {
    fn name(&self) -> Option<&str>;
}

impl<Key: ColumnKey> KeyedTable<Key> {
    pub fn new(id: TableId) -> Self {
        Self { id, columns: FxHashMap::default() }
    }

    /// Cells of one key become lines of one cell.
    pub fn row(
        &mut self,
        tables: &mut dyn Tables,
        line: u64,
        keyed: Result<Vec<(Key, String)>>,
    ) -> Result<()> {
        let cells = keyed.map(|keyed| self.arrange(tables, keyed));
        tables.row(self.id, line, cells)
    }

    fn arrange(&mut self, tables: &mut dyn Tables, keyed: Vec<(Key, String)>) -> Cells {
        let mut cells = Cells::with_capacity(keyed.len());
        for (key, text) in keyed {
            let next = self.columns.len();
            let column = *self.columns.entry(key).or_insert_with_key(|key| {
                if let Some(name) = key.name() {
                    tables.name_column(self.id, next, name);
                }
                next
            });
            if cells.len() <= column {
                cells.resize(column + 1, String::new());
            }
            if cells[column].is_empty() {
                cells[column] = text;
            } else if !text.is_empty() {
                cells[column].push('\n');
                cells[column] += &text;
            }
        }
        cells
    }
}

/// Where a record stands in its file.
#[derive(Clone, Debug)]
pub(in crate::import) struct Spot {
    pub(super) line: u64,
    /// In a container that has rows instead of lines.
    pub(super) table: Option<Arc<str>>,
}

impl Spot {
    pub fn blame(&self, error: Error, file: &str) -> Error {
        match &self.table {
            Some(table) => error.at_row(file, table, self.line),
            None => error.at_line(file, self.line),
        }
    }
}
