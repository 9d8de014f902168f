//! An Excel workbook that is ready to read and to print.
//!
//! Text is stored as text, so no cell is ever a formula. Each row goes to a temporary file as it
//! comes, so the memory that it takes does not grow.

use std::io::{self, Seek, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, RowNum, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::cell::Cell;
use crate::error::{Error, Result, quoted};

const HAS_FILES: bool = !cfg!(target_family = "wasm");

/// Excel's limits. The header is one of the rows, and text is counted in UTF-16.
const MAX_ROWS: RowNum = 1 << 20;
const MAX_CELL_LENGTH: usize = 32_767;
/// Excel keeps 15 digits of a number, so a longer one is stored as text.
const FIRST_INEXACT_INTEGER: u64 = 10_u64.pow(15);

/// Our own limits, which end an endless script before it fills the disk.
const MAX_TEXT_BYTES: usize = 1 << 30;
const MAX_WORKSHEETS: usize = 200;

/// Widths are in Latin letters; a Chinese character takes two. A longer text wraps.
const MAX_COLUMN_WIDTH: usize = 44;
const COLUMN_PADDING: usize = 3;
/// A wider table would be too small to read if it were shrunk to one page.
const MAX_PRINTED_WIDTH: f64 = 170.0;
const FONT_POINTS: f64 = 12.0;
/// Excel measures columns in letters of this size.
const DEFAULT_FONT_POINTS: f64 = 11.0;
const HEADER_FILL: Color = Color::RGB(0xdd_e5_f0);
const GRID_LINE: Color = Color::RGB(0xbf_bf_bf);
/// Excel's number for A4.
const A4_PAPER: u8 = 9;

#[derive(Default)]
pub(super) struct Workbook {
    workbook: rust_xlsxwriter::Workbook,
    /// One for each worksheet.
    tables: Vec<Table>,
    text_bytes: usize,
}

struct Table {
    columns: Vec<Column>,
    /// With the header.
    rows: RowNum,
    body_style: Format,
}

struct Column {
    name: String,
    widest_cell: usize,
}

impl Workbook {
    pub fn header(&mut self, names: &[&str]) -> Result<()> {
        if self.tables.len() == MAX_WORKSHEETS {
            return Err(does_not_fit(format!("a workbook holds at most {MAX_WORKSHEETS} worksheets")));
        }
        let column = |name: &&str| Column { name: (*name).to_owned(), widest_cell: 0 };
        let mut table =
            Table { columns: names.iter().map(column).collect(), rows: 0, body_style: body_style() };
        let cells: Vec<Cell<'_>> = names.iter().copied().map(Cell::from).collect();
        let worksheet = match HAS_FILES {
            true => self.workbook.add_worksheet_with_constant_memory().map_err(failed)?,
            false => self.workbook.add_worksheet(),
        };
        table.append(worksheet, &cells, Some(&body_style().set_bold().set_background_color(HEADER_FILL)))?;
        self.tables.push(table);
        Ok(())
    }

    pub fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        self.text_bytes += cells.iter().map(|cell| cell.text().len()).sum::<usize>();
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(does_not_fit(format!(
                "a workbook holds at most {} GiB of text",
                MAX_TEXT_BYTES >> 30
            )));
        }
        let last = self.tables.last_mut().zip(self.workbook.worksheets_mut().last_mut());
        let (table, worksheet) = last.expect("a header comes before its rows");
        on_disk(|| table.append(worksheet, cells, None))
    }

    pub fn save(mut self, output: &mut impl Write) -> Result<()> {
        for (table, worksheet) in self.tables.iter().zip(self.workbook.worksheets_mut()) {
            table.lay_out(worksheet).map_err(failed)?;
        }
        if !HAS_FILES {
            return Ok(output.write_all(&self.workbook.save_to_buffer().map_err(failed)?)?);
        }
        // The library needs a writer that can go to another thread, which standard output cannot.
        let mut packed = tempfile::tempfile()?;
        on_disk(|| self.workbook.save_to_writer(&packed).map_err(failed))?;
        packed.rewind()?;
        Ok(io::copy(&mut packed, output).map(drop)?)
    }
}

/// The library panics when its temporary file cannot be written.
fn on_disk(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let full = |_| Err(Error::io("cannot make the workbook: the folder for temporary files may be full"));
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(full)
}

/// Whether this is such a panic, which becomes an error and need not be printed.
pub(crate) fn is_failed_write(panic: &PanicHookInfo<'_>) -> bool {
    panic.location().is_some_and(|place| place.file().contains("rust_xlsxwriter"))
}

impl Table {
    fn append(
        &mut self,
        worksheet: &mut Worksheet,
        cells: &[Cell<'_>],
        own_style: Option<&Format>,
    ) -> Result<()> {
        let row = self.rows;
        if row == MAX_ROWS {
            return Err(does_not_fit(format!("a worksheet holds at most {} rows", MAX_ROWS - 1)));
        }
        let style = own_style.unwrap_or(&self.body_style);
        for ((place, column), cell) in (0..).zip(&mut self.columns).zip(cells) {
            let text = cell.text();
            if text.encode_utf16().count() > MAX_CELL_LENGTH {
                return Err(does_not_fit(format!(
                    "{} in row {} is longer than the {MAX_CELL_LENGTH} characters that a cell holds",
                    quoted(&column.name),
                    row + 1
                )));
            }
            column.widest_cell = column.widest_cell.max(text.width());
            let written = match exact_number(cell) {
                Some(number) => worksheet.write_number_with_format(row, place, number, style),
                None => worksheet.write_string_with_format(row, place, text, style),
            };
            written.map_err(failed)?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Keeps the header in sight, on the screen and on each printed page.
    fn lay_out(&self, worksheet: &mut Worksheet) -> Result<(), XlsxError> {
        for (place, column) in (0..).zip(&self.columns) {
            worksheet.set_column_width(place, column.width())?;
        }
        worksheet.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?;
        worksheet.set_paper_size(A4_PAPER).set_landscape();
        if self.columns.iter().map(Column::width).sum::<f64>() <= MAX_PRINTED_WIDTH {
            worksheet.set_print_fit_to_pages(1, 0);
        } else {
            // The later columns go on pages of their own, where the first says whose they are.
            worksheet.set_repeat_columns(0, 0)?;
        }
        Ok(())
    }
}

impl Column {
    fn width(&self) -> f64 {
        let letters = self.widest_cell.min(MAX_COLUMN_WIDTH) + COLUMN_PADDING;
        letters as f64 * FONT_POINTS / DEFAULT_FONT_POINTS
    }
}

fn body_style() -> Format {
    Format::new()
        .set_font_size(FONT_POINTS)
        .set_text_wrap()
        .set_align(FormatAlign::Top)
        .set_border(FormatBorder::Thin)
        .set_border_color(GRID_LINE)
}

fn exact_number(cell: &Cell<'_>) -> Option<f64> {
    match *cell {
        Cell::Integer(number) if number.unsigned_abs() < FIRST_INEXACT_INTEGER => Some(number as f64),
        Cell::Real(number) if number.is_finite() => Some(number),
        _ => None,
    }
}

fn does_not_fit(reason: String) -> Error {
    Error::too_large(reason).with_hint("ask for less, or choose the format csv, which has no such limit")
}

fn failed(error: XlsxError) -> Error {
    Error::io(format!("cannot make the workbook: {error}"))
}
