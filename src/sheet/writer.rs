//! Writes rows in any of the formats.

use std::io::Write;

use super::cards::Cards;
use super::cell::Cell;
use super::delimited::Delimited;
use super::format::SheetFormat;
#[cfg(feature = "xlsx")]
use super::workbook::Workbook;
use crate::error::Result;

/// Takes a header and then its rows, once or several times.
///
/// Each call is lent the output, which must be the same throughout. Text reaches it at once, and
/// a workbook only in [`Self::finish`].
pub(crate) struct SheetWriter(Encoder);

enum Encoder {
    Delimited(Box<Delimited>),
    Cards(Cards),
    #[cfg(feature = "xlsx")]
    Workbook(Box<Workbook>),
}

impl SheetWriter {
    pub fn new(format: SheetFormat) -> Self {
        Self(match format {
            #[cfg(feature = "xlsx")]
            SheetFormat::Xlsx => Encoder::Workbook(Box::default()),
            SheetFormat::Anki => Encoder::Cards(Cards::default()),
            _ => Encoder::Delimited(Box::new(Delimited::new(format))),
        })
    }

    /// Starts a table, which in a workbook has a worksheet of its own.
    pub fn header(&mut self, columns: &[&str], output: &mut impl Write) -> Result<()> {
        match &mut self.0 {
            Encoder::Delimited(text) => text.header(columns, output),
            Encoder::Cards(cards) => cards.header(columns, output),
            #[cfg(feature = "xlsx")]
            Encoder::Workbook(workbook) => workbook.header(columns),
        }
    }

    pub fn row(&mut self, cells: &[Cell<'_>], output: &mut impl Write) -> Result<()> {
        match &mut self.0 {
            Encoder::Delimited(text) => text.row(cells, output),
            Encoder::Cards(cards) => cards.row(cells, output),
            #[cfg(feature = "xlsx")]
            Encoder::Workbook(workbook) => workbook.row(cells),
        }
    }

    pub fn finish(self, output: &mut impl Write) -> Result<()> {
        match self.0 {
            Encoder::Delimited(_) | Encoder::Cards(_) => {}
            #[cfg(feature = "xlsx")]
            Encoder::Workbook(workbook) => workbook.save(output)?,
        }
        Ok(output.flush()?)
    }
}
