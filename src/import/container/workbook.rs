//! Excel workbooks. Each sheet is a grid, and a formula stands for its last value.

use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, Sheet, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};

use super::archive::{self, WORKBOOK_PART};
use super::signature::{SAVE_AS_SHEET, Unreadable};
use crate::error::{Error, Result};
use crate::import::grid::{Container, Grid, Row};
use crate::import::limits::{MAX_COLUMNS, MAX_RECORD_BYTES, damaged, overlong, too_wide};

/// An `.xls` file is held whole, with its empty cells.
const MAX_OLD_CELLS: usize = 5_000_000;

type Bytes<'a> = Cursor<&'a Vec<u8>>;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    archive::open_zip("", bytes).is_ok_and(|archive| archive.index_for_name(WORKBOOK_PART).is_some())
}

pub(super) fn read(file: &str, bytes: Bytes<'_>) -> Result<Vec<Grid>> {
    archive::require_small(file, bytes.get_ref())?;
    let fault = |error| damaged(file, "workbook", error);
    let mut workbook = Xlsx::new(bytes).map_err(fault)?;
    let sheets = worksheets(workbook.sheets_metadata());
    let read_sheet = |sheet: Sheet| {
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(fault)?;
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(fault)?;
        let cells = std::iter::from_fn(|| reader.next_cell().map_err(fault).transpose());
        let placed =
            cells.map(|cell| cell.map(|cell| (cell.get_position(), cell.get_value().clone().into())));
        grid_of(file, &sheet, placed, &merged)
    };
    sheets.into_iter().map(read_sheet).collect()
}

pub(super) fn read_old(file: &str, bytes: Bytes<'_>) -> Result<Vec<Grid>> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_OLD_CELLS;
    let fault = |error| match error {
        calamine::XlsError::CellLimitExceeded { .. } => {
            Error::too_large(format!("{file} has more than {MAX_OLD_CELLS} cells")).with_hint(SAVE_AS_SHEET)
        }
        _ => {
            Unreadable { what: "a Word document, or a protected or damaged workbook", remedy: SAVE_AS_SHEET }
                .refuse(file)
        }
    };
    let mut workbook = Xls::new_with_options(bytes, options).map_err(fault)?;
    let sheets = worksheets(workbook.sheets_metadata());
    let read_sheet = |sheet: Sheet| {
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(fault)?;
        let range = workbook.worksheet_range(&sheet.name).map_err(fault)?;
        let (top, left) = range.start().unwrap_or_default();
        let placed = |(row, column, value): (usize, usize, &Data)| {
            Ok(((top + row as u32, left + column as u32), value.clone()))
        };
        grid_of(file, &sheet, range.used_cells().map(placed), &merged)
    };
    sheets.into_iter().map(read_sheet).collect()
}

fn worksheets(sheets: &[Sheet]) -> Vec<Sheet> {
    sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

/// A cell that is merged down the sheet stands on each of its rows.
fn grid_of(
    file: &str,
    sheet: &Sheet,
    cells: impl Iterator<Item = Result<((u32, u32), Data)>>,
    merged: &[Dimensions],
) -> Result<Grid> {
    let mut grid = Grid::new(file, Container::Excel).called(&sheet.name);
    grid.is_hidden = sheet.visible != SheetVisible::Visible;
    let ends: rustc_hash::FxHashMap<_, _> = merged.iter().map(|area| (area.start, area.end.0)).collect();
    // Each with its column and its last row.
    let mut carried: Vec<(usize, u32, String)> = Vec::new();
    let mut row = Row { line: 0, cells: Vec::new() };
    for cell in cells {
        let ((number, column), value) = cell?;
        let (line, text) = (u64::from(number) + 1, text_of(value));
        if text.is_empty() {
            continue;
        }
        if line != row.line {
            grid.push(std::mem::replace(&mut row, Row { line, cells: Vec::new() }))?;
            carried.retain(|(_, last, _)| *last >= number);
            carried.iter().for_each(|(column, _, text)| row.add(*column, text.clone()));
        }
        if column as usize >= MAX_COLUMNS {
            return Err(too_wide(file, line));
        }
        carried.extend(ends.get(&(number, column)).map(|last| (column as usize, *last, text.clone())));
        if row.cell(column as usize).is_empty() {
            row.add(column as usize, text);
        }
        // Many cells may share one long text, so a row can be far larger than its file.
        if row.cells.iter().map(String::len).sum::<usize>() > MAX_RECORD_BYTES {
            return Err(overlong(file, line));
        }
    }
    grid.push(row)?;
    grid.take_header();
    Ok(grid)
}

fn text_of(value: Data) -> String {
    match value {
        Data::String(text) => text,
        // As a bare number it would pass for a count.
        Data::DateTime(_) => "(date)".to_owned(),
        other => other.to_string(),
    }
}
