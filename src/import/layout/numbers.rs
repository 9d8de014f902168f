//! Tells counts from ranks, and both from years, grades and row numbers.

use super::column::Column;
use crate::dictionary::builtin;
use crate::dictionary::identity::simplified_form;
use crate::import::cell::{as_count, mostly};
use crate::reading::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbers {
    Counts,
    Ranks,
    /// Years, grades, lengths, the numbers of rows, or one weight for all.
    Other,
    Doubtful,
}

/// How a column's numbers stand to what is known of its words.
pub(super) struct Agreement {
    /// Of words of which one is clearly the commoner.
    pairs: usize,
    /// The share of those in which it has the higher number.
    rising: f32,
}

impl Agreement {
    pub fn of(column: &Column<'_>, headword: usize) -> Self {
        let known: Vec<(f32, u64)> = column
            .beside(headword)
            .iter()
            .filter_map(|(text, word)| commonness(word).zip(as_count(text)))
            .collect();
        let pairs = known.iter().flat_map(|common| {
            known
                .iter()
                .filter(move |rare| common.0 >= rare.0 + 1.0 && common.1 != rare.1)
                .map(|rare| common.1 > rare.1)
        });
        let (pairs, rising) =
            pairs.fold((0, 0), |(pairs, rising), rises| (pairs + 1, rising + usize::from(rises)));
        Self { pairs, rising: rising as f32 / pairs.max(1) as f32 }
    }

    /// The fewer the pairs, the more of them must agree.
    fn shows(&self, share: f32) -> bool {
        (self.pairs >= 100 && share >= 0.65) || (self.pairs >= 10 && share >= 0.8)
    }

    pub fn shows_counts(&self) -> bool {
        self.shows(self.rising)
    }

    pub fn shows_ranks(&self) -> bool {
        self.shows(1.0 - self.rising)
    }

    pub fn is_well_founded(&self) -> bool {
        self.pairs >= 100
    }
}

/// About the logarithm of a word's count. Of an ordinary word only its length tells.
fn commonness(word: &Word) -> Option<f32> {
    match (builtin::frequency(&simplified_form(word)), word.len()) {
        (Some(count), _) => Some((count as f32).ln_1p()),
        (None, 1) => Some(14.0),
        (None, 2) => Some(11.5),
        (None, 3) => Some(7.0),
        _ => None,
    }
}

/// For a column that no name vouches for.
pub(super) fn judge(column: &Column<'_>, headword: usize) -> Numbers {
    const YEARS: std::ops::RangeInclusive<u64> = 1900..=2100;
    /// As HSK's levels go.
    const HIGHEST_GRADE: u64 = 9;
    let values: Vec<u64> = column.texts().filter_map(as_count).collect();
    let mut sorted = values.clone();
    sorted.sort_unstable();
    let [least, .., most] = sorted[..] else {
        return if column.index > headword { Numbers::Counts } else { Numbers::Other };
    };
    let agreement = Agreement::of(column, headword);
    let are_distinct = column.distinct() == column.rows.len();
    let is_rising = values.is_sorted_by(|a, b| a < b);
    let is_falling = values.is_sorted_by(|a, b| a >= b);
    let steps: Vec<u64> = sorted.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_numbering = are_distinct
        && least <= 1
        && mostly(&steps, |step| *step == steps[0])
        && (values.len() > 2 || most == 2);
    let are_grades = most <= HIGHEST_GRADE && !are_distinct && values.len() > 3;
    let are_lengths =
        column.beside(headword).iter().all(|(text, word)| as_count(text) == Some(word.len() as u64));
    let are_years = YEARS.contains(&least) && YEARS.contains(&most);
    // Counts are of every size, and the numbers of rows are of one.
    let is_narrow =
        are_distinct && 2 * most < 3 * least && !is_falling && (values.len() > 2 || least >= 1000);
    let is_skewed = sorted[sorted.len() / 2] < most / 10;
    let are_round = values.iter().all(|value| value % 10 == 0);
    match () {
        () if least == most || are_grades || are_lengths || are_years || is_narrow => Numbers::Other,
        () if is_falling && !(is_numbering && column.index < headword) => Numbers::Counts,
        () if column.index < headword => {
            if agreement.shows_counts() && !is_rising {
                Numbers::Counts
            } else {
                Numbers::Other
            }
        }
        () if is_numbering => Numbers::Ranks,
        () if agreement.shows_counts() && (agreement.is_well_founded() || !is_rising) => Numbers::Counts,
        () if agreement.shows_ranks() && (agreement.is_well_founded() || least == 1) => Numbers::Ranks,
        () if is_rising && agreement.is_well_founded() => Numbers::Other,
        () if agreement.shows_ranks() || (is_rising && values.len() > 2 && !are_round) => Numbers::Doubtful,
        () if agreement.is_well_founded() && are_distinct && !is_skewed => Numbers::Doubtful,
        () => Numbers::Counts,
    }
}
