//! How every command that lists something chooses its format and its file.
//!
//! By default a command prints its own text, or under `--json` its answer. Any other format
//! writes its *records*: one object a row, of whose keys the command names those that are columns.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::context::Context;
use super::output_file::OutputFile;
use super::ui;
use super::ui::format::Format;
use super::ui::numbers::count;
use crate::api::Database;
use crate::error::{Error, ErrorKind, Result};
use crate::language::{Language, phrase};
use crate::reading::Word;
use crate::sheet::GLOSS_COLUMNS;
use crate::text::{printable, printable_json};

const BUFFER_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct ListingOptions {
    /// How to write the rows [default: table, or by the extension of --output]
    #[arg(long)]
    format: Option<Format>,
    /// Short for --format csv
    #[arg(long, conflicts_with = "format")]
    csv: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub struct Listing<'a> {
    context: &'a Context,
    pub format: Format,
    pub file: Option<OutputFile>,
}

impl ListingOptions {
    /// Settles the format and checks the file, so that a mistake in either costs no work.
    pub fn open<'a>(&self, context: &'a Context) -> Result<Listing<'a>> {
        let listing = self.open_for_documents(context)?;
        listing.format.require_rows().map(|()| listing)
    }

    /// Whether the user has asked for anything but the command's own text.
    pub fn is_given(&self) -> bool {
        self.csv || self.format.is_some() || self.output.is_some()
    }

    /// The same as [`Self::open`], for a command that also writes worksheets.
    pub fn open_for_documents<'a>(&self, context: &'a Context) -> Result<Listing<'a>> {
        let given = if self.csv { Some(Format::Csv) } else { self.format };
        let Some(path) = self.output.as_deref().filter(|path| *path != Path::new("-")) else {
            let format = if context.json { Format::Json } else { given.unwrap_or(Format::Table) };
            if matches!(format, Format::Xlsx | Format::Docx | Format::Apkg) && io::stdout().is_terminal() {
                return Err(
                    Error::usage("such a file cannot be shown on a terminal").with_hint("add --output FILE")
                );
            }
            return Ok(Listing { context, format, file: None });
        };
        let file = OutputFile::new(path, &context.database()?)?;
        let format = given.or_else(|| Format::of_file(path)).ok_or_else(|| {
            Error::usage("the name does not tell the format")
                .with_hint(
                    "end it in .xlsx, .docx, .html, .apkg, .csv, .tsv, .json or .jsonl, or add --format, such as --format anki",
                )
                .in_file(path.display())
        })?;
        Ok(Listing { context, format, file: Some(file) })
    }
}

impl Listing<'_> {
    /// Whether the output is the command's own: its text, or under `--json` its answer.
    pub fn is_plain(&self) -> bool {
        self.file.is_none() && (self.context.json || self.format == Format::Table)
    }

    /// What only people open follows the locale. What a script may read changes only with `--lang`.
    pub fn language(&self) -> Language {
        match self.format {
            Format::Json | Format::Jsonl | Format::Csv | Format::Tsv => self.context.language_of_results(),
            _ => self.context.language(),
        }
    }

    /// Whether someone is about to read the rows on a terminal.
    pub fn is_on_screen(&self) -> bool {
        self.file.is_none() && self.format == Format::Table && io::stdout().is_terminal()
    }

    /// For an answer that is its records.
    pub fn print_records(
        &self,
        columns: &[&str],
        records: &[impl Serialize],
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        self.print(&records, columns, records, text)
    }

    /// For an answer that is a list of words. Their records have readings and meanings.
    pub fn print_words(
        &self,
        answer: &impl Serialize,
        words: &[Word],
        database: &Database,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        if self.is_plain() {
            return self.context.print(answer, || self.language().in_own_script(&text()));
        }
        let glosses = database.clone().with_language(self.language()).glosses(words)?;
        self.print(answer, GLOSS_COLUMNS, &glosses, text)
    }

    pub fn print(
        &self,
        answer: &impl Serialize,
        columns: &[&str],
        records: &[impl Serialize],
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        if self.is_plain() {
            self.context.print(answer, text)
        } else if self.format == Format::Table {
            self.deliver(|output| ui::say_through(output, text()).map(|()| records.len()))
        } else {
            self.export(columns, records.iter().map(Ok))
        }
    }

    /// Writes records as they come, in any format but the table.
    pub fn export(
        &self,
        columns: &[&str],
        records: impl IntoIterator<Item = Result<impl Serialize>>,
    ) -> Result<()> {
        self.deliver(|output| match self.format.sheet() {
            Some(format) => self.language().write_records(format, columns, records, output),
            None => write_objects(self.format, records, output),
        })
    }

    /// Lends `write` the file or standard output. It returns how many rows it wrote.
    pub fn deliver(&self, write: impl FnOnce(&mut dyn Write) -> Result<usize>) -> Result<()> {
        self.context.reporter.clear();
        let delivered = match &self.file {
            Some(file) => {
                let written = file.replace(|draft| buffered(draft, write));
                return self.report(file, written.map_err(|error| error.in_file(file.path().display()))?);
            }
            None if io::stdout().is_terminal() => buffered(Terminal::default(), write),
            None => buffered(io::stdout().lock(), write),
        };
        match delivered {
            // The exit status must still say how the command ended.
            Err(error) if error.kind() == ErrorKind::ClosedPipe => Ok(()),
            delivered => delivered.map(drop),
        }
    }

    /// Says that the file has been written.
    pub fn report(&self, file: &OutputFile, rows: usize) -> Result<()> {
        let file = file.path().display();
        let wrote = match rows {
            _ if self.format.is_document() => phrase!("listing.wrote-document", file = file),
            1 => phrase!("listing.wrote-one", file = file),
            _ => phrase!("listing.wrote", rows = count(rows), file = file),
        };
        let text = || self.context.language().say(wrote);
        self.context.print(&json!({"exported": rows}), text)
    }
}

fn buffered(output: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<usize>) -> Result<usize> {
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    let written = write(&mut output)?;
    output.flush()?;
    Ok(written)
}

fn write_objects(
    format: Format,
    records: impl IntoIterator<Item = Result<impl Serialize>>,
    output: &mut dyn Write,
) -> Result<usize> {
    let mut written = 0;
    for record in records {
        ui::rows::write_object(format, written, &printable_json(&record?)?, output)?;
        written += 1;
    }
    ui::rows::end_objects(format, written, output)?;
    Ok(written)
}

/// Standard output when it is a terminal: control characters are spelled out, but for tabs and line ends.
#[derive(Default)]
struct Terminal {
    unfinished_line: Vec<u8>,
}

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.unfinished_line.extend_from_slice(part);
            if part.ends_with(b"\n") {
                let line = std::mem::take(&mut self.unfinished_line);
                let line = String::from_utf8_lossy(&line);
                let cells = line.trim_end_matches(['\r', '\n']).split('\t').map(printable);
                writeln!(io::stdout(), "{}", ui::joined(cells, "\t"))?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
