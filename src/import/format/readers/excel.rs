//! Excel workbooks. Each sheet is a table, and a formula stands for its last value.

use std::io::{BufReader, Read, Seek};

use calamine::{Data, Reader, SheetType, Xls, XlsOptions, Xlsx};

use super::archive::{self, WORKBOOK_PART};
use super::signature::{SAVE_AS_SHEET, Unreadable};
use crate::error::{Error, Result};
use crate::import::format::limits::{MAX_COLUMNS, MAX_RECORD_BYTES, damaged, overlong, too_wide};
use crate::import::format::table::{Cells, Container, Table, Tables};

/// An `.xls` file is held whole, with its empty cells.
const MAX_OLD_CELLS: usize = 5_000_000;

pub(super) fn is_workbook(input: &mut (impl Read + Seek)) -> bool {
    archive::open_zip("", input).is_ok_and(|archive| archive.index_for_name(WORKBOOK_PART).is_some())
}

pub(super) fn read(name: &str, input: &mut (impl Read + Seek), tables: &mut dyn Tables) -> Result<()> {
    archive::require_small(name, &mut *input)?;
    input.rewind()?;
    let fault = |error| damaged(name, "workbook", error);
    let mut workbook = Xlsx::new(BufReader::new(input)).map_err(fault)?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    for sheet in sheets.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let table = tables.open(Table::named(Container::Excel, &sheet).perhaps_headed())?;
        let mut reader = workbook.worksheet_cells_reader(&sheet).map_err(fault)?;
        let mut cells = Cells::new();
        let mut bytes_in_row = 0;
        let mut line = 0;
        while tables.wants(table)
            && let Some(cell) = reader.next_cell().map_err(fault)?
        {
            let (row, column) = cell.get_position();
            let text = text_of(cell.get_value().clone().into());
            if text.is_empty() {
                continue;
            }
            if u64::from(row) + 1 != line && !cells.is_empty() {
                tables.row(table, line, Ok(std::mem::take(&mut cells)))?;
                bytes_in_row = 0;
            }
            line = u64::from(row) + 1;
            // Many cells may share one long text, so a row can be far larger than its file.
            bytes_in_row += text.len();
            if bytes_in_row > MAX_RECORD_BYTES {
                return Err(overlong(name, line));
            }
            let column = column as usize;
            if column >= MAX_COLUMNS {
                return Err(too_wide(name, line));
            }
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
        if !cells.is_empty() {
            tables.row(table, line, Ok(cells))?;
        }
    }
    Ok(())
}

pub(super) fn read_old(name: &str, input: &mut (impl Read + Seek), tables: &mut dyn Tables) -> Result<()> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_OLD_CELLS;
    let mut workbook =
        Xls::new_with_options(BufReader::new(input), options).map_err(|error| match error {
            calamine::XlsError::CellLimitExceeded { .. } => {
                Error::too_large(format!("{name} has more than {MAX_OLD_CELLS} cells"))
                    .with_hint(SAVE_AS_SHEET)
            }
            _ => Unreadable {
                what: "a Word document, or a protected or damaged workbook",
                remedy: SAVE_AS_SHEET,
            }
            .refuse(name),
        })?;
    for (sheet, range) in workbook.worksheets() {
        let table = tables.open(Table::named(Container::Excel, sheet).perhaps_headed())?;
        let (first_row, first_column) = range.start().unwrap_or_default();
        for (line, row) in (u64::from(first_row) + 1..).zip(range.rows()) {
            let margin = std::iter::repeat_n(String::new(), first_column as usize);
            tables.row(table, line, Ok(margin.chain(row.iter().cloned().map(text_of)).collect()))?;
        }
    }
    Ok(())
}

fn text_of(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::Empty | Data::Error(_) => String::new(),
        // As a bare number it would pass for a count.
        Data::DateTime(_) => "(date)".to_owned(),
        other => other.to_string(),
    }
}
