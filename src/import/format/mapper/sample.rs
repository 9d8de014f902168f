//! The first rows of a table, seen column by column.

use rustc_hash::FxHashSet;

use super::choice::{Choice, Columns};
use crate::import::format::cell::{as_word, is_idiom, is_missing, mostly, trimmed};
use crate::import::format::field::Label;
use crate::import::format::table::Cells;

/// Of the rows that are held back, at most so many are examined, spread evenly.
const ROWS_EXAMINED: usize = 200;

pub(super) struct Sample<'a> {
    pub columns: Vec<Column<'a>>,
    pub rows: usize,
}

pub(super) struct Column<'a> {
    pub index: usize,
    pub is_named: bool,
    pub label: Label,
    pub choice: Option<Choice>,
    /// Those that have a value, each with its row.
    pub cells: Vec<(usize, &'a str)>,
}

impl<'a> Sample<'a> {
    pub fn new(rows: &[&'a Cells], names: &[Option<String>], chosen: Option<&Columns>) -> Self {
        let examined: Vec<&Cells> =
            rows.iter().copied().step_by(rows.len().div_ceil(ROWS_EXAMINED).max(1)).collect();
        let column = |(index, name): (usize, &Option<String>)| {
            let cells = examined
                .iter()
                .enumerate()
                .filter_map(|(row, cells)| Some((row, trimmed(cells.get(index)?))));
            Column {
                index,
                is_named: name.is_some(),
                label: name.as_deref().map_or(Label::Unknown, Label::of),
                choice: chosen.and_then(|chosen| chosen.choice(index, name.as_deref())),
                cells: cells.filter(|(_, cell)| !is_missing(cell)).collect(),
            }
        };
        Self { columns: names.iter().enumerate().map(column).collect(), rows: examined.len() }
    }
}

impl<'a> Column<'a> {
    pub fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().map(|(_, text)| *text)
    }

    pub fn mostly(&self, test: impl FnMut(&'a str) -> bool) -> bool {
        mostly(self.texts(), test)
    }

    pub fn count(&self, mut test: impl FnMut(&str) -> bool) -> usize {
        self.texts().filter(|text| test(text)).count()
    }

    pub fn words(&self) -> usize {
        self.count(|text| as_word(text).is_some())
    }

    pub fn idioms(&self) -> usize {
        self.count(is_idiom)
    }

    /// Whether it has the words of just those rows that have none in `words`, as when records differ in their keys.
    pub fn stands_in_for(&self, words: &Self) -> bool {
        let is_apart = self.cells.iter().all(|(row, _)| words.cells.iter().all(|(other, _)| other != row));
        let has_words = self.label.is_surely_headword() || (!self.is_named && self.words() > 0);
        is_apart && has_words && self.choice.is_none()
    }

    pub fn distinct(&self) -> usize {
        self.texts().collect::<FxHashSet<_>>().len()
    }

    /// Whether a few values repeat all the way down, as grades and parts of speech do.
    pub fn is_category(&self) -> bool {
        const LEAST_REPEATS: usize = 3;
        self.distinct() * LEAST_REPEATS <= self.cells.len()
    }
}
