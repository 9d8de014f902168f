//! Writes a list of answers, with a column for each of some keys of their JSON.

use std::io::Write;

use serde_json::Value;

use super::cell::Cell;
use super::format::SheetFormat;
use super::writer::SheetWriter;
use crate::error::Result;

/// Writes a whole file, and returns how many records it has.
pub(crate) fn write_records(
    format: SheetFormat,
    header: &[String],
    columns: &[&str],
    records: impl IntoIterator<Item = Result<Value>>,
    mut output: impl Write,
) -> Result<usize> {
    let mut writer = SheetWriter::new(format);
    writer.header(&Vec::from_iter(header.iter().map(String::as_str)), &mut output)?;
    let mut written = 0;
    for record in records {
        let object = record?;
        let cells: Vec<Cell<'_>> = columns.iter().map(|column| cell_of(&object[key_of(column)])).collect();
        writer.row(&cells, &mut output)?;
        written += 1;
    }
    writer.finish(&mut output)?;
    Ok(written)
}

/// People say `meaning`; the answers keep chinese-xinhua's name for it.
fn key_of(column: &str) -> &str {
    if column == "meaning" { "explanation" } else { column }
}

fn cell_of(value: &Value) -> Cell<'_> {
    match value {
        Value::Null => Cell::Empty,
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => {
            let texts: Vec<String> = items.iter().map(|item| cell_of(item).text().into_owned()).collect();
            Cell::Text(texts.join(" ").into())
        }
        _ => {
            let real = value.as_f64().filter(|_| value.is_f64()).map(Cell::Real);
            value.as_i64().map(Cell::Integer).or(real).unwrap_or_else(|| Cell::Text(value.to_string().into()))
        }
    }
}
