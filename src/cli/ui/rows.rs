//! Prints the rows of a query as they come.

use std::io::{BufWriter, Write};

use rusqlite::types::ValueRef;

use super::format::Format;
use super::layout::table;
use crate::api::sql::{RowSink, text_of};
use crate::api::sql::{distinct, row_object};
use crate::error::Result;
use crate::sheet::{Cell, SheetWriter};
use crate::text::{printable, printable_json};

/// A table is aligned this many rows at a time, so that it needs little memory.
const PAGE_ROWS: usize = 1000;

pub struct RowPrinter<W: Write> {
    format: Format,
    /// Writes every format but the table and JSON.
    sheet: Option<SheetWriter>,
    output: BufWriter<W>,
    to_terminal: bool,
    columns: Vec<String>,
    page: Vec<Vec<String>>,
    rows: usize,
}

impl<W: Write> RowPrinter<W> {
    pub fn new(format: Format, output: W, to_terminal: bool) -> Self {
        Self {
            format,
            sheet: format.sheet().map(SheetWriter::new),
            output: BufWriter::new(output),
            to_terminal,
            columns: Vec::new(),
            page: Vec::new(),
            rows: 0,
        }
    }

    /// Ends the output, and returns how many rows it has. Those of all statements share one JSON array.
    pub fn finish(mut self) -> Result<usize> {
        match self.sheet {
            Some(sheet) => sheet.finish(&mut self.output)?,
            None => end_objects(self.format, self.rows, &mut self.output)?,
        }
        self.output.flush()?;
        Ok(self.rows)
    }

    /// Leaves the rows printed so far well formed, after an error that will be reported anyway.
    pub fn abandon(mut self) {
        if self.rows > 0 {
            let _ = end_objects(self.format, self.rows, &mut self.output);
        }
    }

    fn write_page(&mut self) -> Result<()> {
        Ok(writeln!(self.output, "{}", table(&self.columns, self.page.drain(..)))?)
    }
}

impl<W: Write> RowSink for RowPrinter<W> {
    fn begin(&mut self, columns: &[&str]) -> Result<()> {
        match &mut self.sheet {
            Some(sheet) if self.to_terminal => {
                let names: Vec<_> = columns.iter().map(|name| printable(name)).collect();
                sheet.header(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &mut self.output)?;
            }
            Some(sheet) => sheet.header(columns, &mut self.output)?,
            None if self.format == Format::Table => {
                self.columns = columns.iter().copied().map(str::to_owned).collect();
            }
            None => self.columns = distinct(columns),
        }
        Ok(())
    }

    fn row(&mut self, values: &[ValueRef<'_>]) -> Result<()> {
        match &mut self.sheet {
            Some(sheet) => {
                let cells: Vec<_> = values.iter().map(|value| cell_of(value, self.to_terminal)).collect();
                sheet.row(&cells, &mut self.output)?;
            }
            None if self.format == Format::Table => {
                if self.page.len() == PAGE_ROWS {
                    self.write_page()?;
                }
                self.page.push(values.iter().map(|value| text_of(value).into_owned()).collect());
            }
            None => {
                let object = printable_json(&row_object(&self.columns, values))?;
                write_object(self.format, self.rows, &object, &mut self.output)?;
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        if self.format == Format::Table { self.write_page() } else { Ok(()) }
    }
}

fn cell_of<'a>(value: &ValueRef<'a>, to_terminal: bool) -> Cell<'a> {
    match *value {
        ValueRef::Null => Cell::Empty,
        ValueRef::Integer(number) => Cell::Integer(number),
        ValueRef::Real(number) => Cell::Real(number),
        _ if to_terminal => Cell::Text(printable(&text_of(value)).into_owned().into()),
        _ => Cell::Text(text_of(value)),
    }
}

/// Writes a row of JSON or JSON Lines, after `earlier` others.
pub fn write_object(format: Format, earlier: usize, object: &str, output: &mut dyn Write) -> Result<()> {
    Ok(match format {
        Format::Json if earlier == 0 => write!(output, "[{object}"),
        Format::Json => write!(output, ",\n {object}"),
        _ => writeln!(output, "{object}"),
    }?)
}

/// Closes the array, if the format has one.
pub fn end_objects(format: Format, written: usize, output: &mut dyn Write) -> Result<()> {
    if format == Format::Json {
        writeln!(output, "{}", if written == 0 { "[]" } else { "]" })?;
    }
    Ok(())
}
