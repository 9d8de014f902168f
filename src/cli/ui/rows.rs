//! Prints the rows of a query as they come.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use rusqlite::types::{Value, ValueRef};

use crate::error::Result;
use crate::store::Store;
use crate::store::query::{self, Parameters, Permission, RowSink};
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

pub struct RowPrinter {
    format: Format,
    output: BufWriter<Stdout>,
    to_terminal: bool,
    columns: Vec<String>,
    page: Vec<Vec<String>>,
    has_begun: bool,
    rows: u64,
}

impl RowPrinter {
    pub fn new(format: Format) -> Self {
        let output = io::stdout();
        Self {
            format,
            to_terminal: output.is_terminal(),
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
    pub fn abandon(&mut self) {
        if self.format == Format::Json && self.rows > 0 {
            let _ = writeln!(self.output, "]");
        }
    }

    fn write_page(&mut self) -> Result<()> {
        Ok(writeln!(self.output, "{}", super::table(&self.columns, self.page.drain(..)))?)
    }

    fn write_object(&mut self, values: &[ValueRef<'_>]) -> Result<()> {
        let object: serde_json::Map<_, _> =
            self.columns.iter().cloned().zip(values.iter().map(json_of)).collect();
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

impl RowSink for RowPrinter {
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

/// An object cannot repeat a key, so a second `word` becomes `word:2`.
fn distinct(columns: &[&str]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut free_name = |name: &str| {
        let renamed =
            (2..).map(|copy| format!("{name}:{copy}")).filter(|renamed| !columns.contains(&renamed.as_str()));
        std::iter::once(name.to_owned()).chain(renamed).find(|name| taken.insert(name.clone()))
    };
    columns.iter().filter_map(|name| free_name(name)).collect()
}

fn text_of<'a>(value: &ValueRef<'a>) -> Cow<'a, str> {
    match *value {
        ValueRef::Null => "".into(),
        ValueRef::Integer(number) => number.to_string().into(),
        ValueRef::Real(number) => format!("{number:?}").into(),
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes),
        ValueRef::Blob(bytes) => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
    }
}

fn json_of(value: &ValueRef<'_>) -> serde_json::Value {
    match *value {
        ValueRef::Null => serde_json::Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) if number.is_finite() => number.into(),
        _ => text_of(value).into(),
    }
}

/// Prints one of the views that a command stands for.
pub fn print_query(mut store: Store, sql: &str, values: Vec<Value>, as_json: bool) -> Result<()> {
    let mut printer = RowPrinter::new(if as_json { Format::Json } else { Format::Table });
    query::run(
        &mut store,
        sql,
        &Parameters { positional: values, named: Vec::new() },
        Permission::Read,
        &mut printer,
    )?;
    printer.finish()
}
