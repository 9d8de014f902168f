//! CSV and its kin: a record a row, with one mark between its cells.

use std::io::Read;

use super::lines::{is_comment, lines};
use super::rejoin::rejoin;
use crate::error::Result;
use crate::import::cell::{as_word, is_idiom, share};
use crate::import::field::Hint;
use crate::import::grid::{Container, Grid, Row};
use crate::import::header::MOST_TITLES;
use crate::reading::is_han;
use crate::text::strip_formula_guard;

/// Appended as a last row, in a byte that UTF-8 never has. If it does not come back as one, a quote was left open.
const END_MARK: &[u8] = b"\n\xfe\n";
/// What each row earns under a header of known names, which is to be believed; under any other; and if it is cut like the rest.
const UNDER_KNOWN_NAMES: f32 = 100.0;
const UNDER_A_HEADER: f32 = 2.0;
const EVENLY_CUT: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::import) enum Separator {
    Mark(&'static str),
    /// Two or more.
    WideSpaces,
    /// Any that does not stand between two words of pinyin or English.
    Spaces,
}

impl Separator {
    pub const MARKS: [&str; 12] = ["\t", ",", ";", "|", "，", "；", "｜", "#", "@", "::", "$", "^"];

    /// What stands for it where prose has it too.
    fn in_prose(self) -> Option<&'static str> {
        match self {
            Self::Mark(mark) => [",", ";", "，", "；"].contains(&mark).then_some(mark),
            Self::WideSpaces | Self::Spaces => Some(" "),
        }
    }
}

pub(super) fn read(file: &str, text: &str, separator: Separator, width: Option<usize>) -> Result<Grid> {
    let mut grid =
        Grid::new(file, if separator == Separator::Mark("\t") { Container::Tsv } else { Container::Csv });
    match separator {
        Separator::Mark(mark) if mark.len() == 1 => read_quoted(&mut grid, text, mark.as_bytes()[0])?,
        _ => lines(text).try_for_each(|(line, row)| grid.push(Row { line, cells: split(row, separator) }))?,
    }
    for cell in grid.rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.starts_with('\'')) {
        *cell = strip_formula_guard(cell).to_owned();
    }
    let header = grid.take_header().filter(|names| *names > 1);
    if let Some(mark) = separator.in_prose() {
        let is_quoted = text.contains(&format!("{mark}\""));
        rejoin(&mut grid.rows, mark, header.or(width), is_quoted);
        grid.names.truncate(grid.rows.iter().map(|row| row.cells.len()).chain(header).max().unwrap_or(0));
    }
    let is_title = |row: &&Row| row.cells.len() == 1 && !is_idiom(row.cell(0));
    let titles = grid.rows.iter().take(MOST_TITLES).take_while(is_title).count();
    let cut_share = share(grid.sample().skip(titles), |row| row.cells.len() > 1);
    let is_cut = cut_share > 0.5 || grid.rows.is_empty();
    let is_named = grid.names.iter().flatten().any(|name| Hint::of(name) != Hint::Unknown);
    let usual = grid
        .sample()
        .map(|row| row.cells.len())
        .max_by_key(|width| (*width > 1, grid.sample().filter(|row| row.cells.len() == *width).count()));
    grid.regularity = match separator {
        Separator::Mark(_) if header.is_some() && is_named && is_cut => UNDER_KNOWN_NAMES,
        Separator::Mark(_) if header.is_some() && (is_named || is_cut) => UNDER_A_HEADER,
        // A comma on only some lines of a list stands within its idioms.
        Separator::Mark(mark) if mark != "\t" && header.is_none() && cut_share < 0.8 => f32::NEG_INFINITY,
        Separator::Mark(_) => EVENLY_CUT * cut_share,
        _ if cut_share < 0.8 => f32::NEG_INFINITY,
        _ => 0.0,
    };
    // Spaces leave no trace of an empty cell, so a row of another width would be shifted.
    let is_spaced = !matches!(separator, Separator::Mark(_));
    let fits = |row: &Row| match header {
        _ if is_spaced => row.cells.len() == 1 || Some(row.cells.len()) == header.or(usual),
        Some(width) => (width..row.cells.len()).all(|column| row.cell(column).is_empty()),
        None => true,
    };
    let expected = header.or(usual).unwrap_or(0);
    let fault =
        |row: Row| (row.line, format!("it has {} columns where the file has {expected}", row.cells.len()));
    grid.faults.extend(grid.rows.extract_if(.., |row| !fits(row)).map(fault));
    grid.names.truncate(header.unwrap_or(usize::MAX));
    Ok(grid)
}

fn split(line: &str, separator: Separator) -> Vec<String> {
    match separator {
        Separator::Mark(mark) => line.split(mark).map(str::to_owned).collect(),
        Separator::WideSpaces => {
            let spaced = line.replace('\u{3000}', "  ");
            spaced.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
        }
        Separator::Spaces => {
            let is_latin = |piece: &str| !piece.contains(is_han) && piece.contains(char::is_alphabetic);
            let pieces: Vec<&str> = line.split_whitespace().collect();
            pieces
                .chunk_by(|left, right| is_latin(left) && is_latin(right))
                .map(|run| run.join(" "))
                .collect()
        }
    }
}

/// Cells may stand in quotes. Blank rows and comments are left out.
pub(super) fn read_quoted(grid: &mut Grid, text: &str, separator: u8) -> Result<()> {
    let has_plain_quotes =
        separator != b',' && text.split([char::from(separator), '\n']).any(opens_with_quotation);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).quoting(!has_plain_quotes);
    let mut reader = builder.from_reader(text.as_bytes().chain(END_MARK));
    let mut record = csv::ByteRecord::new();
    loop {
        let line_before = reader.position().line();
        reader.read_byte_record(&mut record)?;
        if record.as_slice() == END_MARK.trim_ascii() {
            break;
        }
        if record.as_slice().ends_with(END_MARK) || record.is_empty() {
            grid.cut_short_at = Some(line_before);
            return Ok(());
        }
        let inner_line_ends = record.as_slice().iter().filter(|byte| **byte == b'\n').count() as u64;
        let line = (reader.position().line() - 1 - inner_line_ends).max(line_before);
        let cells: Vec<String> = record.iter().map(|cell| unquoted(&String::from_utf8_lossy(cell))).collect();
        if inner_line_ends > 0 && has_runaway_quote(&cells, separator) {
            // Each line that it swallows is lost, and counts.
            let reason = format!("a quote is not closed on line {line}");
            grid.faults.extend((line..=line + inner_line_ends).map(|line| (line, reason.clone())));
        } else if !is_filler(&cells) {
            grid.push(Row { line, cells })?;
        }
    }
    if let Some((last, earlier)) = grid.rows.split_last().filter(|_| !text.ends_with('\n')) {
        let narrowest = earlier.iter().map(|row| row.cells.len()).skip_while(|width| *width == 1).min();
        grid.cut_short_at = narrowest.is_some_and(|width| last.cells.len() < width).then_some(last.line);
    }
    Ok(())
}

/// As in `"株"是树桩`. No program that quotes its cells writes that, so the file's quotes are all text.
fn opens_with_quotation(cell: &str) -> bool {
    let parts = cell.trim_end().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    parts.is_some_and(|(quoted, after)| !quoted.is_empty() && !after.is_empty() && !after.starts_with('"'))
}

/// The CSV reader takes a quote for text if a space stands before it.
fn unquoted(cell: &str) -> String {
    let inner = cell.strip_prefix(" \"").and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell).to_owned()
}

/// A comment, or the rule under the header of a Markdown table.
fn is_filler(cells: &[String]) -> bool {
    let is_rule = |cell: &String| cell.chars().all(|mark| mark.is_whitespace() || "-:".contains(mark));
    // A row may open with `#`, `#12` or one of Anki's ids. Anki's settings have a word and a colon.
    let is_value = |first: &str| {
        let is_setting = first[1..]
            .split_once(':')
            .is_some_and(|(key, _)| key.bytes().all(|byte| byte.is_ascii_lowercase()));
        first.bytes().all(|byte| byte.is_ascii_graphic()) && !is_setting && cells.len() > 1
    };
    cells.iter().all(is_rule)
        || (is_comment(&cells[0]) && !(cells[0].starts_with('#') && is_value(&cells[0])))
}

/// A quote that is never closed runs on through later rows to the next one, and leaves that one's partner behind.
fn has_runaway_quote(cells: &[String], separator: u8) -> bool {
    let starts_row = |line: &str| {
        line.split_once(char::from(separator)).is_some_and(|(first, _)| as_word(first).is_some())
    };
    // Prose has commas, but hardly a word and as many tabs as a row has.
    let is_whole_row = |line: &str| separator == b'\t' && line.split('\t').count() == cells.len();
    cells.iter().any(|cell| {
        let has_lone_quote = cell.ends_with('"') && cell.matches('"').count() % 2 == 1;
        cell.lines().skip(1).any(|line| starts_row(line) && (has_lone_quote || is_whole_row(line)))
    })
}
