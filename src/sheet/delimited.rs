//! The formats that are text, with a comma or a tab between cells.

use std::io::Write;

use super::cell::Cell;
use super::format::{Fidelity, SheetFormat};
use crate::error::Result;
use crate::text::with_formula_guard;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The names of the columns follow on the last line.
const ANKI_HEADER: &str = "#separator:tab\n#html:false\n#columns:";
const LINE_BUFFER_BYTES: usize = 256;

pub(super) struct Delimited {
    format: SheetFormat,
    fidelity: Fidelity,
    quoting: csv::WriterBuilder,
    has_begun: bool,
}

impl Delimited {
    pub fn new(format: SheetFormat, fidelity: Fidelity) -> Self {
        let mut quoting = csv::WriterBuilder::new();
        quoting.buffer_capacity(LINE_BUFFER_BYTES);
        match format {
            SheetFormat::Tsv => quoting.delimiter(b'\t'),
            SheetFormat::Excel => quoting.terminator(csv::Terminator::CRLF),
            // Anki skips a line that starts with a bare #.
            SheetFormat::Anki => quoting.delimiter(b'\t').comment(Some(b'#')),
            _ => &mut quoting,
        };
        Self { format, fidelity, quoting, has_begun: false }
    }

    pub fn header(&mut self, columns: &[&str], output: &mut impl Write) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if self.format == SheetFormat::Anki {
            return if is_first { self.anki_header(columns, output) } else { Ok(()) };
        }
        if self.format == SheetFormat::Excel && is_first {
            output.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        self.row(&columns.iter().copied().map(Cell::from).collect::<Vec<_>>(), output)
    }

    fn anki_header(&self, columns: &[&str], output: &mut impl Write) -> Result<()> {
        let on_one_line = |name: &&str| Cell::Text(name.replace(char::is_control, " ").into());
        output.write_all(ANKI_HEADER.as_bytes())?;
        self.row(&columns.iter().map(on_one_line).collect::<Vec<_>>(), output)
    }

    pub fn row(&self, cells: &[Cell<'_>], output: &mut impl Write) -> Result<()> {
        // A line is made apart, since flushing csv's writer would flush the output too.
        let mut line = self.quoting.from_writer(Vec::new());
        line.write_record(cells.iter().map(|cell| self.field(cell)))?;
        line.flush()?;
        Ok(output.write_all(line.get_ref())?)
    }

    fn field(&self, cell: &Cell<'_>) -> String {
        let Cell::Text(text) = cell else { return cell.text().into_owned() };
        if self.guards_formulas() { with_formula_guard(text).into_owned() } else { text.to_string() }
    }

    fn guards_formulas(&self) -> bool {
        match self.format {
            SheetFormat::Excel => true,
            // Anki runs no formula, and would show the quote on the card.
            SheetFormat::Anki => false,
            _ => self.fidelity == Fidelity::SafeToOpen,
        }
    }
}
