//! Hashes a range of hands.
//!
//! Within a panel (see `enumeration`), a column's text differs from the first column's by the same
//! amount in every row. So those differences are laid out in lanes once, and each row only supplies a
//! new base message. A lane whose probe fits is then hashed in full, since a probe is just one word.
//!
//! Neighbouring rows, a *run*, differ in few words. So the steps at the end that read none of them are
//! undone from all the digests once for the whole run.

use std::ops::Range;

use serde::Serialize;

use super::digest::{Digest, Targets};
use super::enumeration::{Enumeration, Panel};
use super::layout::PANEL_WIDTH;
use super::md5::{Batch, Block, Hasher, LANES, Lanes, MESSAGE_WORDS, Plan, Rewind, Wanted, WordSet};
use super::message::MessageWriter;
use super::spelling::options::HandSpelling;

/// A hand that has one of the wanted digests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Match {
    /// The digest.
    pub md5: Digest,
    /// The hand, spelled as it was hashed, without prefix or suffix.
    pub hand: String,
    /// The spelling that matched, if the search tried several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<HandSpelling>,
}

impl Match {
    pub(super) fn new(md5: Digest, hand: String) -> Self {
        Self { md5, hand, spelling: None }
    }
}

/// A run of rows is cut at this many hands for each target. Shorter runs share more words, so that
/// more steps can be undone, but each run costs a new sieve.
const RUN_HANDS_PER_TARGET: u64 = 2048;
/// With fewer hands for each target, a new sieve would cost more than the steps that it saves.
const LEAST_HANDS_PER_TARGET: u64 = 256;
/// Keeps the runs long enough to repay their setting up when targets are few.
const LEAST_RUN_ROWS: u64 = 64;
/// How many columns are written as text before they are laid out in lanes.
const COLUMNS_AT_ONCE: usize = 64;

const _: () = assert!(PANEL_WIDTH as usize <= LANES);

/// One thread's buffers, reused from range to range.
pub(super) struct Sweeper<'a> {
    enumeration: &'a Enumeration,
    targets: &'a Targets,
    hasher: Hasher,
    /// How each column of the current panel differs from its first.
    batch: Box<Batch>,
    /// The message in the first column of each row of the current run.
    bases: Vec<Block>,
}

impl<'a> Sweeper<'a> {
    pub fn new(enumeration: &'a Enumeration, targets: &'a Targets, hasher: Hasher) -> Self {
        Self { enumeration, targets, hasher, batch: Lanes::empty_batch(), bases: Vec::new() }
    }

    pub fn sweep(&mut self, hands: Range<u64>) -> Vec<Match> {
        let spelling = &self.enumeration.spelling;
        let mut matches = Vec::new();
        for panel in self.enumeration.panels(hands.clone()) {
            for suspect in self.suspects_in(&panel, panel.clip(&hands)) {
                let hand = panel.hand(suspect);
                let md5 = spelling.digest(&hand);
                if self.targets.contains(md5) {
                    matches.push(Match::new(md5, spelling.hand(&hand)));
                }
            }
        }
        matches
    }

    /// Those of these hands of a panel whose probe is a target's.
    fn suspects_in(&mut self, panel: &Panel<'_>, hands: Range<u64>) -> Vec<u64> {
        let writer = MessageWriter::new(panel, &self.enumeration.spelling);
        let varying = self.fill_lanes(panel, &writer);
        let first_row = (hands.start - panel.hands.start) / panel.width;
        let end_row = (hands.end - panel.hands.start).div_ceil(panel.width);
        let run_rows = (RUN_HANDS_PER_TARGET * self.targets.count() as u64 / panel.width).max(LEAST_RUN_ROWS);
        let mut suspects = Vec::new();
        for row in (first_row..end_row).step_by(run_rows as usize) {
            let choices = panel.down_from(row).take(run_rows.min(end_row - row) as usize);
            self.bases.clear();
            self.bases.extend(choices.map(|choice| writer.block(choice)));
            let run = Run { first_hand: panel.hands.start + row * panel.width, width: panel.width, varying };
            self.hash_run(run, &hands, &mut suspects);
        }
        suspects
    }

    /// Lays out how each column differs from the first, and returns the words in which any does.
    fn fill_lanes(&mut self, panel: &Panel<'_>, writer: &MessageWriter<'_>) -> WordSet {
        let first = writer.block(panel.choice(0, 0));
        let mut differing_bits = [0; MESSAGE_WORDS];
        let mut choices = panel.across();
        let mut messages = [writer.frame; COLUMNS_AT_ONCE];
        for start in (0..panel.width as usize).step_by(COLUMNS_AT_ONCE) {
            // All are written before any is read: reading bytes just written as words would stall.
            let mut filled = 0;
            for (message, choice) in messages.iter_mut().zip(choices.by_ref()) {
                writer.write(choice, message);
                filled += 1;
            }
            for word in writer.hand_words() {
                for (lane, message) in self.batch[word].0[start..].iter_mut().zip(&messages[..filled]) {
                    *lane = message.word(word).wrapping_sub(first[word]);
                    differing_bits[word] |= *lane;
                }
            }
        }
        WordSet::of(|word| differing_bits[word] != 0)
    }

    /// Hashes the rows in `bases`, as far as they are among `hands`.
    fn hash_run(&self, run: Run, hands: &Range<u64>, suspects: &mut Vec<u64>) {
        let only = self.targets.only();
        // One digest is cheap enough to rewind anew for every row.
        let rewind = if only.is_some() { Rewind::through(run.varying) } else { self.rewind_for_all(run) };
        let needs_own_sieve = only.is_none() && rewind != Rewind::LEAST;
        let own_sieve = needs_own_sieve.then(|| self.targets.sieve(rewind, &self.bases[0]));
        let many = Wanted::Many(own_sieve.as_ref().unwrap_or(&self.targets.general_sieve));

        let mut plan = Plan::new(run.varying, rewind);
        for (row_start, base) in (run.first_hand..).step_by(run.width as usize).zip(&self.bases) {
            // The range may begin and end in the middle of a row.
            let first_column = hands.start.saturating_sub(row_start) as usize;
            let end_column = run.width.min(hands.end - row_start) as usize;
            plan.set_base(base);
            let wanted = only.map_or(many, |digest| Wanted::One(rewind.probe(digest.0, base)));
            let columns = self.hasher.suspects(&plan, &self.batch, first_column..end_column, wanted);
            suspects.extend(columns.into_iter().map(|column| row_start + column as u64));
        }
    }

    /// How far to rewind all the targets, once, for the whole of a run.
    fn rewind_for_all(&self, run: Run) -> Rewind {
        let hands = run.width * self.bases.len() as u64;
        if hands < LEAST_HANDS_PER_TARGET * self.targets.count() as u64 {
            return Rewind::LEAST;
        }
        let rows_differ = |word: usize| self.bases.iter().any(|base| base[word] != self.bases[0][word]);
        Rewind::through(WordSet::of(|word| run.varying.has(word) || rows_differ(word)))
    }
}

/// Some neighbouring rows of a panel.
#[derive(Clone, Copy)]
struct Run {
    first_hand: u64,
    width: u64,
    /// The words in which the columns differ.
    varying: WordSet,
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::hand::backend::Backend;
    use crate::hand::enumeration::tests::TABLE;
    use crate::hand::space::{Space, SpaceKind};
    use crate::hand::spelling::{Notation, RedPlace, Spelling};
    use crate::testing::cases;

    static ENUMERATIONS: LazyLock<[Enumeration; 7]> = LazyLock::new(|| {
        let usual = Spelling::default;
        let odd = Spelling {
            notation: Notation::Compact,
            order: "zspm".parse().unwrap(),
            red: RedPlace::Last,
            prefix: "手牌:".into(),
            suffix: "\n".into(),
            ..usual()
        };
        let spaced = Spelling { separator: ", ".into(), suffix: "!".repeat(5), ..usual() };
        let chinese =
            Spelling { letters: "万筒条z".parse().unwrap(), separator: "、".into(), ..odd.clone() };
        let winning = Spelling { winning_last: true, separator: " ".into(), ..usual() };
        let longest = Spelling { prefix: "p".repeat(27), ..usual() };
        let single = Space { contains: "1112345678999m".parse().unwrap(), ..Space::new(SpaceKind::All) };
        [
            (Space::new(SpaceKind::Ready), usual()),
            (Space::new(SpaceKind::All), odd),
            (Space::complete(), longest.clone()),
            (single, longest),
            (Space::new(SpaceKind::Ready), spaced),
            (Space::complete(), chinese),
            (Space::complete(), winning),
        ]
        .map(|(space, spelling)| Enumeration::new(&TABLE, &space, &spelling))
    });

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn a_sweep_finds_each_hand_of_its_range_once_and_no_other(
            which in 0..7_usize,
            start: u64,
            length in 1..4000_u64,
        ) {
            let enumeration = &ENUMERATIONS[which];
            let spelling = &enumeration.spelling;
            let start = start % enumeration.total();
            let matches_in = |range| {
                enumeration
                    .hands(range)
                    .map(|hand| Match::new(spelling.digest(&hand), spelling.hand(&hand)))
                    .collect::<Vec<_>>()
            };
            let inside = matches_in(start..start + length);
            let around = matches_in(start.saturating_sub(200)..start + length + 200);
            for backend in Backend::available() {
                let sweep = |planted: &[Match]| {
                    let targets = Targets::new(planted.iter().map(|planted| planted.md5).collect());
                    Sweeper::new(enumeration, &targets, backend.hasher().unwrap())
                        .sweep(start..start + length)
                };
                prop_assert_eq!(&sweep(&around), &inside);
                for end in [&inside[..1], &inside[inside.len() - 1..]] {
                    prop_assert_eq!(sweep(end), end);
                }
            }
        }

        /// Only with few digests among many hands are the runs long enough to rewind them all.
        #[test]
        fn a_few_digests_are_found_anywhere_in_a_long_range(
            which in 0..7_usize,
            start: u64,
            offsets in proptest::collection::btree_set(0..300_000_u64, 2..20),
        ) {
            let enumeration = &ENUMERATIONS[which];
            let spelling = &enumeration.spelling;
            let start = start % enumeration.total();
            let planted: Vec<Match> = offsets
                .iter()
                .flat_map(|offset| enumeration.hands(start + offset..start + offset + 1))
                .map(|hand| Match::new(spelling.digest(&hand), spelling.hand(&hand)))
                .collect();
            let targets = Targets::new(planted.iter().map(|planted| planted.md5).collect());
            let mut sweeper = Sweeper::new(enumeration, &targets, Backend::fastest().hasher().unwrap());
            prop_assert_eq!(sweeper.sweep(start..start + 300_000), planted);
        }
    }
}
