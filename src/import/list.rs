//! Reads one file: scores the plausible ways to, and takes a clear winner or none.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::choice::Columns;
use super::container::{self, Contents, Cut, Input};
use super::grid::{Container, Grid};
use super::layout::Layout;
use super::limits::cut_short;
use super::record::{Outcome, Record, RowReader};
use super::report::{ColumnReading, ImportOptions, TableReading};
use crate::error::{Error, Problem, Result, quoted};

/// The ways to cut a text are compared on so many of its lines.
const LINES_COMPARED: usize = 200;
/// A way that scores this share of the best one's score, and finds other words, leaves the file in doubt.
const TOO_CLOSE: f32 = 0.95;

/// All that a file gives, in its order.
#[derive(Default)]
pub(super) struct List {
    pub outcomes: Vec<Outcome>,
    pub tables: Vec<TableReading>,
    /// Whether it looks like a log of games rather than a list.
    pub is_log: bool,
}

pub(super) fn read(input: Input<'_>, options: &ImportOptions) -> Result<List> {
    let file = input.name.clone();
    let chosen = options.columns.as_ref();
    let (contents, encoding) = container::open(input, options.encoding)?;
    let grids = match contents {
        Contents::Grids(grids) => grids,
        Contents::Plain(text) => {
            vec![best_cut(&file, &text, chosen)?.apply(&file, &text, chosen.and_then(Columns::width))?]
        }
    };
    let mut list = List::default();
    for (grid, layout) in word_lists(&file, grids, options)? {
        let column = |(index, name): (usize, &Option<String>)| ColumnReading {
            number: index + 1,
            name: name.clone(),
            field: layout.as_ref().and_then(|layout| layout.field_of(index)),
        };
        list.tables.push(TableReading {
            file: file.clone(),
            table: grid.name.clone().filter(|name| !name.is_empty()),
            format: grid.container,
            encoding: encoding.map(|encoding| encoding.to_string()),
            passed_over: layout.is_none(),
            columns: grid.names.iter().enumerate().map(column).collect(),
            headings: grid.headings.clone(),
        });
        let Some(layout) = layout else { continue };
        if let Some(line) = grid.cut_short_at {
            return Err(cut_short(&file, line));
        }
        list.is_log |= layout.is_log;
        match layout.doubt {
            Some(reason) => return Err(unsure(&file, reason)),
            None => list.outcomes.extend(outcomes(grid, &layout, options)),
        }
    }
    Ok(list)
}

/// Reads a file's records and drops them. The fuzzer in `tests/fuzz` calls this.
#[cfg(fuzzing)]
pub fn read_word_list(bytes: &[u8]) {
    drop(read(
        Input { name: "list".to_owned(), path: None, bytes: bytes.to_vec() },
        &ImportOptions::default(),
    ));
}

fn outcomes(mut grid: Grid, layout: &Layout, options: &ImportOptions) -> Vec<Outcome> {
    let rows = std::mem::take(&mut grid.rows);
    let reader = RowReader::new(&grid, layout, options);
    let read = rows.into_par_iter().flat_map_iter(|row| std::iter::repeat(row.line).zip(reader.read(row)));
    let mut outcomes: Vec<(u64, Outcome)> = read.collect();
    outcomes
        .extend(grid.faults.iter().map(|(line, reason)| (*line, Outcome::Bad(Error::bad_record(reason)))));
    outcomes.sort_by_key(|(line, _)| *line);
    let placed = |(line, outcome)| match outcome {
        Outcome::Bad(error) => Outcome::Bad(grid.blame(error, line)),
        Outcome::Flawed(error) => Outcome::Flawed(grid.blame(error, line)),
        record => record,
    };
    outcomes.into_iter().map(placed).collect()
}

fn best_cut(file: &str, text: &str, chosen: Option<&Columns>) -> Result<Cut> {
    let is_telling = |line: &&str| !line.trim().is_empty() && !line.starts_with("# ");
    let last = text.split_inclusive('\n').filter(is_telling).take(LINES_COMPARED).last();
    let start =
        &text[..last.map_or(0, |line| line.as_bytes().as_ptr_range().end.addr() - text.as_ptr().addr())];
    let mut refusal = None;
    let mut ways = Vec::new();
    for cut in Cut::all_for(start) {
        let laid_out = cut
            .apply(file, start, chosen.and_then(Columns::width))
            .and_then(|mut grid| Layout::of(&mut grid, chosen).map(|layout| (grid, layout)));
        match laid_out {
            Ok((grid, Some(layout))) if layout.score.is_finite() => ways.push((cut, grid, layout)),
            // A header has shown how the file is cut, and a quote is open to its end.
            Ok((Grid { cut_short_at: Some(line), regularity: 1.0.., .. }, _)) if start == text => {
                return Err(cut_short(file, line));
            }
            Ok(_) => {}
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    ways.sort_by(|a, b| b.2.score.total_cmp(&a.2.score));
    let mut ways = ways.into_iter();
    let Some((cut, grid, best)) = ways.next() else {
        return Err(refusal.unwrap_or_else(|| Problem::NotAWordList { name: file.to_owned() }.into()));
    };
    let words = |grid, layout: &Layout| -> FxHashSet<String> {
        let word = |outcome| match outcome {
            Outcome::Record(Record::Idiom(idiom)) => Some(idiom.word.into()),
            Outcome::Record(Record::Lexicon(entry)) => Some(entry.headword().to_owned()),
            _ => None,
        };
        outcomes(grid, layout, &ImportOptions::default()).into_iter().filter_map(word).collect()
    };
    let found = words(grid, &best);
    for (_, grid, rival) in ways.take_while(|way| best.score > 0.0 && way.2.score >= TOO_CLOSE * best.score) {
        let others = words(grid, &rival);
        let differences: Vec<&String> = found.symmetric_difference(&others).collect();
        if let Some(word) =
            differences.iter().min().filter(|_| 3 * differences.len() > found.len() && chosen.is_none())
        {
            return Err(unsure(
                file,
                format!("{} could be a word of the list, or a meaning or a part of one", quoted(word)),
            ));
        }
    }
    Ok(cut)
}

fn unsure(file: &str, reason: String) -> Error {
    Error::from(Problem::UnsureColumns { reason }).in_file(file)
}

/// The grids that are worth telling of, each with its layout if it is to be read.
///
/// Those are the ones that are surely word lists. If none is, one with twice the rows of all the others will do.
fn word_lists(
    file: &str,
    mut grids: Vec<Grid>,
    options: &ImportOptions,
) -> Result<Vec<(Grid, Option<Layout>)>> {
    let names = |grids: &mut dyn Iterator<Item = &Grid>| {
        Vec::from_iter(grids.filter_map(|grid| grid.name.as_deref()).map(quoted)).join(", ")
    };
    if let Some(wanted) = options.table.as_ref().filter(|_| grids.iter().any(|grid| grid.name.is_some())) {
        let all = names(&mut grids.iter());
        grids.retain(|grid| grid.name.as_ref() == Some(wanted));
        let reason = format!("it has no table {}, only {all}", quoted(wanted));
        grids.first_mut().ok_or_else(|| Error::invalid_request("table", reason).in_file(file))?.is_hidden =
            false;
    }
    grids.retain(|grid| !grid.rows.is_empty() || grid.cut_short_at.is_some());
    let mut refusal = grids.iter().find_map(|grid| grid.cut_short_at).map(|line| cut_short(file, line));
    let mut tables = Vec::new();
    for mut grid in grids {
        let layout = Layout::of(&mut grid, options.columns.as_ref()).unwrap_or_else(|error| {
            refusal.get_or_insert(error);
            None
        });
        let layout = layout.filter(|_| !grid.is_hidden);
        tables.push((grid, layout));
    }
    let has_sure = tables.iter().any(|(_, layout)| layout.as_ref().is_some_and(|layout| layout.is_sure));
    let candidates = || tables.iter().filter(|(_, layout)| layout.is_some()).map(|(grid, _)| grid);
    let rows: usize = candidates().map(|grid| grid.rows.len()).sum();
    let is_dominant = |grid: &Grid| 3 * grid.rows.len() >= 2 * rows;
    if rows == 0 {
        return Err(refusal.unwrap_or_else(|| Problem::NotAWordList { name: file.to_owned() }.into()));
    }
    if !has_sure && !candidates().any(is_dominant) {
        return Err(Error::from(Problem::UnsureTable { tables: names(&mut candidates()) }).in_file(file));
    }
    for (grid, layout) in &mut tables {
        layout.take_if(|layout| if has_sure { !layout.is_sure } else { !is_dominant(grid) });
    }
    let sheets = tables.iter_mut().filter(|(grid, _)| grid.container == Container::Excel);
    let sheets = Vec::from_iter(sheets.filter_map(|(grid, layout)| Some((grid, layout.as_mut()?))));
    if sheets.len() > 1 {
        sheets.into_iter().for_each(|(grid, layout)| layout.label_rows_by_sheet(grid));
    }
    Ok(tables)
}
