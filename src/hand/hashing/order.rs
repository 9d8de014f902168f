//! Saves more of MD5's steps when one digest is wanted, by the order of the rows.
//!
//! If the lanes differ in a word that a late step reads, a row cannot undo that step for them all. But each lane can, and
//! need not do so again for the next row if that has the same words in all the undone steps.

use std::cmp::{Ordering, Reverse};

use super::algorithm::{Algorithm, Finish};
use super::block::BLOCK_WORDS;
use super::md5::{LAST_ROUND_START, STEPS, last_step_reading};
use super::plan::{Frame, MOST_ROWS};

/// Sorting a narrower row costs more than it saves.
const LEAST_LANES: usize = 512;
/// What undoing a step costs, in steps.
const COST_OF_UNDOING: usize = 2;

/// Sorts rows, each a number and the frame's words from `first_word` on, and gives the cheapest finish for that order.
/// `shared` is the finish that a row can rewind to for all its lanes.
pub(in crate::hand) fn put_alike_rows_together(
    rows: &mut [(usize, &[u32])],
    (frame, first_word): (&Frame, usize),
    lanes: usize,
    shared: Finish,
) -> Finish {
    let (Algorithm::Md5, Finish::Rewound(latest), LEAST_LANES..) = (frame.algorithm, shared, lanes) else {
        return shared;
    };
    // A word of an earlier block changes the chaining value, from which all undoing starts.
    let last_read = |place: usize| {
        (first_word + place).checked_sub(frame.words.len() - BLOCK_WORDS).map_or(STEPS, last_step_reading)
    };
    let mut places = Vec::from_iter((0..rows[0].1.len()).map(|place| (last_read(place), place)));
    places.sort_unstable_by_key(|(step, _)| Reverse(*step));
    let last_difference =
        |one: &[u32], other: &[u32]| places.iter().find(|(_, place)| one[*place] != other[*place]);
    rows.sort_unstable_by(|(_, one), (_, other)| {
        last_difference(one, other).map_or(Ordering::Equal, |(_, place)| one[*place].cmp(&other[*place]))
    });

    let mut changes = [0; STEPS + 1];
    for (step, _) in rows.windows(2).filter_map(|pair| last_difference(pair[0].1, pair[1].1)) {
        changes[*step] += 1;
    }
    let cost = |&step: &usize| {
        let rewinds = if step < latest {
            rows.len().div_ceil(MOST_ROWS) + changes[step + 1..].iter().sum::<usize>()
        } else {
            0
        };
        rows.len() * step + rewinds * COST_OF_UNDOING * (STEPS - step)
    };
    (LAST_ROUND_START..=latest).min_by_key(cost).map_or(shared, Finish::Rewound)
}
