//! Dictionaries of the Rime input method: a YAML header up to `...`, and then tab-separated rows.

use super::lines::{Decoded, each_line, is_comment};
use crate::error::Result;
use crate::import::format::cell::as_count;
use crate::import::format::table::{Cells, Container, Table, Tables};

pub(super) struct Header {
    length: usize,
    columns: Vec<String>,
}

impl Header {
    pub fn of(preview: &str) -> Option<Self> {
        const END: &str = "\n...";
        let yaml = &preview[..preview.find(END)?];
        if !yaml.lines().any(|line| line.starts_with("name:")) {
            return None;
        }
        let mut columns = listed_columns(yaml);
        if columns.is_empty() {
            columns = ["text", "code", "weight"].map(str::to_owned).into();
        }
        Some(Self { length: yaml.len() + END.len(), columns })
    }
}

/// The value of `columns`, written in brackets or an item a line.
fn listed_columns(yaml: &str) -> Vec<String> {
    let mut lines = yaml.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let Some(inline) = lines.find_map(|line| line.strip_prefix("columns:")) else { return Vec::new() };
    let items = lines.filter(|line| !line.is_empty()).take_while(|line| line.starts_with('-'));
    let names =
        [inline].into_iter().chain(items).flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

pub(super) fn read(text: &mut Decoded<'_>, header: Header, tables: &mut dyn Tables) -> Result<()> {
    let table = tables.open(Table::only(Container::Rime))?;
    tables.name_columns(table, &header.columns);
    let weight = header.columns.iter().position(|name| name == "weight");
    let first = text.skip(header.length);
    each_line(text, first, |line| {
        if is_comment(line.text) {
            return Ok(());
        }
        // A weight in per cent shares a word's count between its readings, and is no count itself.
        let cell = |(column, cell): (usize, &str)| {
            if Some(column) == weight && cell.ends_with('%') { String::new() } else { cell.to_owned() }
        };
        let mut cells: Cells = line.text.split('\t').enumerate().map(cell).collect();
        // A row that leaves out its code may have its weight in the code's place.
        if weight == Some(cells.len()) && cells.last().is_some_and(|last| as_count(last).is_some()) {
            cells.insert(cells.len() - 1, String::new());
        }
        tables.row(table, line.number, Ok(cells))
    })
}
