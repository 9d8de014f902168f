//! What a container makes of a file: rows of cells, with no opinion on what they mean.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cell::trimmed;
use super::header;
use super::limits::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_RECORD_BYTES, overlong, require_within, too_wide};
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

pub(super) struct Row {
    pub line: u64,
    /// It may stop short, and an empty cell has no value.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| trimmed(cell))
    }

    /// A second text for one column becomes another line of its cell.
    pub fn add(&mut self, column: usize, text: String) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        match &mut self.cells[column] {
            cell if cell.is_empty() => *cell = text,
            cell if !text.is_empty() => cell.extend(["\n", &text]),
            _ => {}
        }
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| trimmed(cell)).filter(|cell| !cell.is_empty())
    }
}

pub(super) struct Grid {
    pub file: Arc<str>,
    pub container: Container,
    /// Only in a container that can hold several.
    pub name: Option<String>,
    /// A sheet that its workbook does not show.
    pub is_hidden: bool,
    /// One for each column.
    pub names: Vec<Option<String>>,
    pub rows: Vec<Row>,
    /// The lines that could not be cut into cells, and why.
    pub faults: Vec<(u64, String)>,
    /// The titles and headings, which are no entries.
    pub headings: Vec<String>,
    /// The line in the middle of which the file ends.
    pub cut_short_at: Option<u64>,
    /// What the evenness of its rows earns each of them, against other ways to cut the same text.
    pub regularity: f32,
    bytes: u64,
}

impl Grid {
    pub fn new(file: &str, container: Container) -> Self {
        Self {
            file: file.into(),
            container,
            name: None,
            is_hidden: false,
            names: Vec::new(),
            rows: Vec::new(),
            faults: Vec::new(),
            headings: Vec::new(),
            cut_short_at: None,
            regularity: 0.0,
            bytes: 0,
        }
    }

    pub fn called(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn with_names(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.set_names(names);
        self
    }

    fn set_names(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let name = |name: &str| Some(trimmed(name).to_owned()).filter(|name| !name.is_empty());
        let width = self.names.len();
        self.names = names.into_iter().take(MAX_COLUMNS).map(|text| name(text.as_ref())).collect();
        self.names.resize(self.names.len().max(width), None);
    }

    /// The column of this name, which is added if it is new.
    pub fn column(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known.as_deref() == Some(name)).unwrap_or_else(|| {
            self.names.push(Some(name.to_owned()));
            self.names.len() - 1
        })
    }

    /// A blank row is left out.
    pub fn push(&mut self, row: Row) -> Result<()> {
        let size: usize = row.cells.iter().map(String::len).sum();
        if size > MAX_RECORD_BYTES {
            return Err(overlong(&self.file, row.line));
        }
        if row.cells.len().max(self.names.len()) > MAX_COLUMNS {
            return Err(too_wide(&self.file, row.line));
        }
        // Shared texts and empty cells can make a grid far larger than its file.
        self.bytes += (size + size_of::<usize>() * row.cells.len()) as u64;
        require_within(&self.file, self.bytes / 2, MAX_FILE_BYTES)?;
        if row.filled().next().is_some() {
            self.names.resize(self.names.len().max(row.cells.len()), None);
            self.rows.push(row);
        }
        Ok(())
    }

    /// Takes the names from the header, if one is among the first rows, and returns how many it has.
    pub fn take_header(&mut self) -> Option<usize> {
        let index = header::find(self.rows.iter().map(|row| &row.cells[..]))?;
        let mut above: Vec<Row> = self.rows.drain(..=index).collect();
        let header = above.pop()?;
        self.headings.extend(above.iter().map(|row| Vec::from_iter(row.filled()).join(" ")));
        // A printed list repeats it on every page.
        self.rows.retain(|row| !row.filled().eq(header.filled()));
        self.set_names(&header.cells);
        Some(header.cells.len())
    }

    /// Enough rows to judge by, spread evenly.
    pub fn sample(&self) -> impl Iterator<Item = &Row> + Clone {
        const ROWS_EXAMINED: usize = 200;
        self.rows.iter().step_by(self.rows.len().div_ceil(ROWS_EXAMINED).max(1))
    }

    /// Whether it has the columns of `find` or of `dict export`, which write nothing for no value.
    pub fn is_own_export(&self) -> bool {
        let has = |names: &[&str]| self.names.iter().flatten().any(|name| names.contains(&name.as_str()));
        let is_of_find = has(&["tier", "常用度"]) && has(&["zhuyin", "注音"]);
        has(&["traditional", "繁体", "繁體"])
            && (is_of_find || (self.container == Container::Csv && has(&["trusted"])))
    }

    pub fn blame(&self, error: Error, line: u64) -> Error {
        match (&self.name, self.container) {
            (Some(table), Container::Excel | Container::Sqlite | Container::Anki) => {
                error.at_row(&self.file, table, line)
            }
            _ => error.at_line(&self.file, line),
        }
    }
}
