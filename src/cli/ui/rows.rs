//! Prints the rows of a query as they come.

use std::borrow::Cow;
use std::io::{self, BufWriter, IsTerminal, Write};

use rusqlite::types::ValueRef;

use super::layout::table;
use crate::api::sql::{distinct, row_object};
use crate::error::Result;
use crate::store::query::{RowSink, text_of};
use crate::text::{printable, printable_json, with_formula_guard};

/// A table is aligned this many rows at a time, so that it needs little memory.
const PAGE_ROWS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    Table,
    /// One array of row objects
    Json,
    /// One row object a line
    Jsonl,
    /// Comma-separated, with a header
    Csv,
    /// Tab-separated, with a header
    Tsv,
    /// CSV with a byte order mark, in which formulas stay text
    Excel,
}

pub struct RowPrinter<W: Write> {
    format: Format,
    output: BufWriter<W>,
    to_terminal: bool,
    columns: Vec<String>,
    page: Vec<Vec<String>>,
    has_begun: bool,
    rows: u64,
}

impl<W: Write> RowPrinter<W> {
    /// `output` leads to standard output.
    pub fn new(format: Format, output: W) -> Self {
        Self {
            format,
            to_terminal: io::stdout().is_terminal(),
            output: BufWriter::new(output),
            columns: Vec::new(),
            page: Vec::new(),
            has_begun: false,
            rows: 0,
        }
    }

    /// Ends the output. The rows of all statements share one JSON array.
    pub fn finish(mut self) -> Result<()> {
        if self.format == Format::Json {
            writeln!(self.output, "{}", if self.rows == 0 { "[]" } else { "]" })?;
        }
        Ok(self.output.flush()?)
    }

    /// Leaves the rows printed so far well formed, after an error that will be reported anyway.
    pub fn abandon(mut self) {
        if self.format == Format::Json && self.rows > 0 {
            let _ = writeln!(self.output, "]");
        }
    }

    fn write_page(&mut self) -> Result<()> {
        Ok(writeln!(self.output, "{}", table(&self.columns, self.page.drain(..)))?)
    }

    fn write_object(&mut self, values: &[ValueRef<'_>]) -> Result<()> {
        let object = row_object(&self.columns, values);
        let (before, after) = match self.format {
            Format::Json => (if self.rows == 0 { "[" } else { ",\n " }, ""),
            _ => ("", "\n"),
        };
        Ok(write!(self.output, "{before}{}{after}", printable_json(&object)?)?)
    }

    fn write_delimited(&mut self, values: &[ValueRef<'_>]) -> Result<()> {
        let mut builder = csv::WriterBuilder::new();
        builder.buffer_capacity(256).delimiter(if self.format == Format::Tsv { b'\t' } else { b',' });
        if self.format == Format::Excel {
            builder.terminator(csv::Terminator::CRLF);
        }
        let mut writer = builder.from_writer(Vec::new());
        writer.write_record(values.iter().map(|value| {
            let text = text_of(value);
            let guarded = if self.format == Format::Excel && matches!(value, ValueRef::Text(_)) {
                with_formula_guard(&text)
            } else {
                Cow::from(&*text)
            };
            if self.to_terminal { printable(&guarded).into_owned() } else { guarded.into_owned() }
        }))?;
        writer.flush()?;
        Ok(self.output.write_all(writer.get_ref())?)
    }
}

impl<W: Write> RowSink for RowPrinter<W> {
    fn begin(&mut self, columns: &[&str]) -> Result<()> {
        if self.format == Format::Excel && !self.has_begun {
            write!(self.output, "\u{feff}")?;
        }
        self.has_begun = true;
        match self.format {
            Format::Table => self.columns = columns.iter().copied().map(str::to_owned).collect(),
            Format::Json | Format::Jsonl => self.columns = distinct(columns),
            _ => self.write_delimited(&columns.iter().copied().map(ValueRef::from).collect::<Vec<_>>())?,
        }
        Ok(())
    }

    fn row(&mut self, values: &[ValueRef<'_>]) -> Result<()> {
        match self.format {
            Format::Table => {
                if self.page.len() == PAGE_ROWS {
                    self.write_page()?;
                }
                self.page.push(values.iter().map(|value| text_of(value).into_owned()).collect());
            }
            Format::Json | Format::Jsonl => self.write_object(values)?,
            _ => self.write_delimited(values)?,
        }
        self.rows += 1;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        if self.format == Format::Table { self.write_page() } else { Ok(()) }
    }
}
