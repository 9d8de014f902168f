//! Saves MD5's first and last steps where neighbouring rows read the same in them.
//!
//! If the lanes differ in a word that such a step reads, a row cannot do that step for them all. But each lane can, and need
//! not do so again for the next row. The last steps are undone like that only if one digest is wanted.

use std::cmp::{Ordering, Reverse};

use super::algorithm::{Algorithm, Finish};
use super::block::BLOCK_WORDS;
use super::md5::{LAST_ROUND_START, STEPS, last_step_reading};
use super::plan::{Frame, MOST_ROWS, Plan};

/// Sorting a narrower row costs more than it saves.
const LEAST_LANES: usize = 512;
/// What a step costs outside a kernel's main loop, in steps.
const COST_OF_A_STEP_APART: usize = 2;

/// Rows that differ only in a window of their frame.
pub(in crate::hand) struct Rows<'a> {
    /// Where the window starts.
    pub first_word: usize,
    /// Each row's number, and its words in the window.
    pub numbered: Vec<(usize, &'a [u32])>,
}

impl Rows<'_> {
    /// Sorts them if that pays, and gives the cheapest finish. A row can rewind to `row_finish` for all its lanes.
    pub fn put_alike_together(&mut self, frame: &Frame, lanes: usize, row_finish: Finish) -> Finish {
        let (Algorithm::Md5, Finish::Rewound(latest), LEAST_LANES..) = (frame.algorithm, row_finish, lanes)
        else {
            return row_finish;
        };
        // A word of an earlier block changes the chaining value, from which all undoing starts.
        let last_read = |place: usize| {
            (self.first_word + place)
                .checked_sub(frame.words.len() - BLOCK_WORDS)
                .map_or(STEPS, last_step_reading)
        };
        let mut places = Vec::from_iter((0..self.numbered[0].1.len()).map(|place| (last_read(place), place)));
        places.sort_unstable_by_key(|(step, _)| Reverse(*step));
        let last_difference =
            |one: &[u32], other: &[u32]| places.iter().find(|(_, place)| one[*place] != other[*place]);
        self.numbered.sort_unstable_by(|(_, one), (_, other)| {
            last_difference(one, other).map_or(Ordering::Equal, |(_, place)| one[*place].cmp(&other[*place]))
        });

        let changes = self.changes(|one, next| Some(last_difference(one, next)?.0));
        let cost = |&step: &usize| {
            let apart = if step < latest { STEPS - step } else { 0 };
            self.numbered.len() * step + self.cost_apart(apart, &changes[step + 1..])
        };
        (LAST_ROUND_START..=latest).min_by_key(cost).map_or(row_finish, Finish::Rewound)
    }

    /// Gives an empty plan the opening that is cheapest for these rows.
    pub fn choose_opening(&self, plan: &mut Plan) {
        if plan.algorithm != Algorithm::Md5 {
            return;
        }
        let changes = self.changes(|one, next| {
            let word = self.first_word + one.iter().zip(next).position(|(one, next)| one != next)?;
            Some(word.saturating_sub(plan.first_block * BLOCK_WORDS).min(BLOCK_WORDS))
        });
        let first = plan.opening().start;
        let cost = |&end: &usize| {
            self.numbered.len() * (STEPS - end) + self.cost_apart(end - first, &changes[..end])
        };
        plan.end_opening_at((first..BLOCK_WORDS).min_by_key(cost).unwrap_or(first));
    }

    /// Counts the pairs of neighbours by the step in which they differ.
    fn changes(&self, step_of: impl Fn(&[u32], &[u32]) -> Option<usize>) -> [usize; STEPS + 1] {
        let mut changes = [0; STEPS + 1];
        self.numbered
            .windows(2)
            .filter_map(|pair| step_of(pair[0].1, pair[1].1))
            .for_each(|step| changes[step] += 1);
        changes
    }

    /// Of so many steps, done at each of these changes and at the start of each plan.
    fn cost_apart(&self, steps: usize, changes: &[usize]) -> usize {
        COST_OF_A_STEP_APART
            * steps
            * (self.numbered.len().div_ceil(MOST_ROWS) + changes.iter().sum::<usize>())
    }
}
