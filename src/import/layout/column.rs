//! A sample of a grid, seen column by column.

use rustc_hash::FxHashSet;

use crate::dictionary::entries::is_theme;
use crate::import::cell::{as_word, characters_in, defines, is_missing, share};
use crate::import::choice::{Choice, Columns};
use crate::import::field::Hint;
use crate::import::grid::{Grid, Row};
use crate::import::header::part_of_list;
use crate::reading::Word;

pub(super) struct Column<'a> {
    pub index: usize,
    pub name: Option<&'a str>,
    pub hint: Hint,
    pub choice: Option<Choice>,
    /// The share of the rows that have a value in it.
    pub fill: f32,
    /// Some of those rows.
    pub rows: Vec<&'a Row>,
}

impl<'a> Column<'a> {
    pub fn all_of(grid: &'a Grid, chosen: Option<&Columns>) -> Vec<Self> {
        const ENOUGH: usize = 20;
        let column = |(index, name): (usize, &'a Option<String>)| {
            let has_value = |row: &&Row| !is_missing(row.cell(index));
            let mut rows: Vec<&Row> = grid.sample().filter(has_value).collect();
            if rows.len() < ENOUGH {
                rows = grid.rows.iter().filter(has_value).take(ENOUGH).collect();
            }
            Self {
                index,
                name: name.as_deref(),
                hint: name.as_deref().map_or(Hint::Unknown, Hint::of),
                choice: chosen.and_then(|chosen| chosen.choice(index, name.as_deref())),
                fill: share(grid.sample(), |row| has_value(&row)),
                rows,
            }
        };
        grid.names.iter().enumerate().map(column).collect()
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(|row| row.cell(self.index))
    }

    /// Its cells, each with the word that another column has on that row.
    pub fn beside(&self, headword: usize) -> Vec<(&'a str, Word)> {
        self.rows
            .iter()
            .filter_map(|row| Some((row.cell(self.index), as_word(row.cell(headword))?)))
            .collect()
    }

    pub fn share(&self, test: impl FnMut(&'a str) -> bool) -> f32 {
        share(self.texts(), test)
    }

    pub fn mostly(&self, test: impl FnMut(&'a str) -> bool) -> bool {
        self.share(test) > 0.5
    }

    pub fn distinct(&self) -> usize {
        self.texts().collect::<FxHashSet<_>>().len()
    }

    /// Whether it sorts the rows into groups: a few short values repeat, or they are such as 第一单元 and 春天.
    pub fn is_category(&self) -> bool {
        const LONGEST: usize = 8;
        let is_short = |text: &str| characters_in(text) <= LONGEST && !text.contains('。') && !defines(text);
        let repeats = self.rows.len() > 2 && 2 * self.distinct() <= self.rows.len();
        (repeats && self.mostly(is_short))
            || self.share(|text| part_of_list(text).is_some() || is_theme(text)) > 0.7
    }
}
