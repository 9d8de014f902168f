//! The formats that are text, with a comma or a tab between cells.
//!
//! Text that a spreadsheet would run as a formula gets a quote before it, which import takes off again.

use std::io::Write;

use super::cell::Cell;
use super::format::SheetFormat;
use crate::error::Result;
use crate::text::with_formula_guard;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const LINE_BUFFER_BYTES: usize = 256;

pub(super) struct Delimited {
    quoting: csv::WriterBuilder,
    /// What the file starts with, until it has been written.
    start: &'static str,
}

impl Delimited {
    pub fn new(format: SheetFormat) -> Self {
        let mut quoting = csv::WriterBuilder::new();
        match format {
            SheetFormat::Tsv => quoting.delimiter(b'\t'),
            SheetFormat::Excel => quoting.terminator(csv::Terminator::CRLF),
            _ => &mut quoting,
        };
        Self { quoting, start: if format == SheetFormat::Excel { BYTE_ORDER_MARK } else { "" } }
    }

    pub fn header(&mut self, columns: &[&str], output: &mut impl Write) -> Result<()> {
        output.write_all(std::mem::take(&mut self.start).as_bytes())?;
        self.row(&columns.iter().copied().map(Cell::from).collect::<Vec<_>>(), output)
    }

    pub fn row(&mut self, cells: &[Cell<'_>], output: &mut impl Write) -> Result<()> {
        let field = |cell: &Cell<'_>| match cell {
            Cell::Text(text) => with_formula_guard(text).into_owned(),
            _ => cell.text().into_owned(),
        };
        write_line(&mut self.quoting, cells.iter().map(field), output)
    }
}

/// A line is made apart, since flushing csv's writer would flush the output too.
pub(super) fn write_line(
    quoting: &mut csv::WriterBuilder,
    fields: impl IntoIterator<Item = String>,
    output: &mut impl Write,
) -> Result<()> {
    let mut line = quoting.buffer_capacity(LINE_BUFFER_BYTES).from_writer(Vec::new());
    line.write_record(fields)?;
    line.flush()?;
    Ok(output.write_all(line.get_ref())?)
}
