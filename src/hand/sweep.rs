//! Hashes a range of hands.
//!
//! Within a panel (see `enumeration`), a column's text differs from the first column's by the same
//! amount in every row. So those differences are laid out in lanes once, and each row only supplies a
//! new base message. A lane whose probe fits is then hashed in full, since a probe is just one word.
//!
//! Neighbouring rows, a *run*, differ in few words. So the steps at the end that read none of them are
//! undone from all the digests once for the whole run. For one digest, a run is sorted to save more.

use std::ops::Range;

use serde::Serialize;

use super::digest::Digest;
use super::enumeration::{Enumeration, Panel};
use super::hashing::{Batch, Finish, Hasher, LANES, MOST_ROWS, Plan, Rows, Sieve, WORD_BYTES};
use super::layout::PANEL_WIDTH;
use super::message::MessageWriter;
use super::spelling::options::HandSpelling;
use super::targets::Targets;

/// A hand that has one of the wanted digests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Match {
    /// The digest, of whichever hash.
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
const LEAST_RUN_ROWS: u64 = MOST_ROWS as u64;
/// Bounds the memory of a run.
const MOST_RUN_ROWS: u64 = 1 << 14;
/// How many columns are written as text before they are laid out in lanes.
const COLUMNS_AT_ONCE: usize = 64;

const _: () = assert!(PANEL_WIDTH as usize <= LANES);

/// One thread's buffers, reused from range to range.
pub(super) struct Sweeper<'a> {
    enumeration: &'a Enumeration,
    targets: &'a [Targets],
    hasher: Hasher,
    /// How each column of the current panel differs from its first.
    batch: Batch,
    /// The window of the message in the first column of each row of the current run.
    bases: Vec<u32>,
}

impl<'a> Sweeper<'a> {
    pub fn new(enumeration: &'a Enumeration, targets: &'a [Targets], hasher: Hasher) -> Self {
        Self { enumeration, targets, hasher, batch: Batch::default(), bases: Vec::new() }
    }

    pub fn sweep(&mut self, hands: Range<u64>) -> Vec<Match> {
        let spelling = &self.enumeration.spelling;
        let mut matches = Vec::new();
        for panel in self.enumeration.panels(hands.clone()) {
            for targets in self.targets {
                for suspect in self.suspects_in(&panel, panel.clip(&hands), targets) {
                    let hand = panel.hand(suspect);
                    let digest = spelling.digest(targets.kind, &hand);
                    if targets.contains(digest) {
                        matches.push(Match::new(digest, spelling.hand(&hand)));
                    }
                }
            }
        }
        matches
    }

    /// Those of these hands of a panel whose probe is a target's.
    fn suspects_in(&mut self, panel: &Panel<'_>, hands: Range<u64>, targets: &Targets) -> Vec<u64> {
        let mut writer = MessageWriter::new(panel, &self.enumeration.spelling, targets);
        self.fill_lanes(panel, &writer);
        let varying = self.batch.varying(writer.frame.words.len());
        let first_row = (hands.start - panel.hands.start) / panel.width;
        let end_row = (hands.end - panel.hands.start).div_ceil(panel.width);
        let run_rows = match targets.only() {
            Some(_) => MOST_RUN_ROWS,
            None => (RUN_HANDS_PER_TARGET * targets.words.len() as u64 / panel.width)
                .clamp(LEAST_RUN_ROWS, MOST_RUN_ROWS),
        };
        let mut text = writer.blank.clone();
        let mut suspects = Vec::new();
        for row in (first_row..end_row).step_by(run_rows as usize) {
            self.bases.clear();
            for choice in panel.down_from(row).take(run_rows.min(end_row - row) as usize) {
                writer.write(choice, &mut text);
                self.bases.extend(writer.words(&text));
            }
            let first_hand = panel.hands.start + row * panel.width;
            suspects.extend(
                self.hash_run(&mut writer, &varying, targets)
                    .into_iter()
                    .map(|place| first_hand + place as u64),
            );
        }
        // The range may begin and end in the middle of a row.
        suspects.retain(|hand| hands.contains(hand));
        suspects.sort_unstable();
        suspects
    }

    /// Lays out how each column differs from the first.
    fn fill_lanes(&mut self, panel: &Panel<'_>, writer: &MessageWriter<'_>) {
        let (algorithm, text_bytes) = (writer.frame.algorithm, writer.blank.len());
        let mut texts = writer.blank.repeat(COLUMNS_AT_ONCE);
        writer.write(panel.choice(0, 0), &mut texts);
        let first = Vec::from_iter(writer.words(&texts));
        let mut choices = panel.across();
        self.batch.reset(writer.window.clone(), panel.width as usize);
        for start in (0..panel.width as usize).step_by(COLUMNS_AT_ONCE) {
            // All are written before any is read: reading bytes just written as words would stall.
            for (text, choice) in texts.chunks_exact_mut(text_bytes).zip(choices.by_ref()) {
                writer.write(choice, text);
            }
            for (place, word) in writer.window.clone().enumerate() {
                let columns = texts.as_chunks().0[place..].iter().step_by(text_bytes / WORD_BYTES);
                for (lane, bytes) in self.batch.lanes_mut(word)[start..].iter_mut().zip(columns) {
                    *lane = algorithm.difference(algorithm.word(*bytes), first[place]);
                }
            }
        }
    }

    /// The suspects among the rows in `bases`, counted from the first.
    fn hash_run(&self, writer: &mut MessageWriter<'_>, varying: &[bool], targets: &Targets) -> Vec<usize> {
        let (window, only) = (writer.window.clone(), targets.only());
        let width = self.batch.width;
        let numbered = Vec::from_iter(self.bases.chunks(window.len()).enumerate());
        let mut rows = Rows { first_word: window.start, numbered };
        // One digest is cheap enough to rewind many times in a run.
        let finish = match only {
            Some(_) => rows.put_alike_together(&writer.frame, width, targets.earliest_finish(varying)),
            None => self.finish_for_all(&rows.numbered, window.clone(), varying, targets),
        };
        writer.frame.words[window.clone()].copy_from_slice(rows.numbered[0].1);
        let needs_own_sieve = only.is_none() && finish != targets.plain_finish;
        let own_sieve = needs_own_sieve.then(|| Sieve::new(writer.frame.probes(finish, &targets.words)));
        let sieve = only.is_none().then(|| own_sieve.as_ref().unwrap_or(&targets.plain_sieve));

        let mut plan = Plan::new(writer.frame.algorithm, varying, finish);
        rows.choose_opening(&mut plan);
        let mut suspects = Vec::new();
        for planned in rows.numbered.chunks(MOST_ROWS) {
            plan.clear();
            for (_, row) in planned {
                writer.frame.words[window.clone()].copy_from_slice(row);
                plan.add_row(&writer.frame, only);
            }
            let places = self.hasher.suspects(&plan, &self.batch, sieve).into_iter();
            suspects.extend(places.map(|place| planned[place / width].0 * width + place % width));
        }
        suspects
    }

    /// How far to rewind all the targets, once, for the whole of a run.
    fn finish_for_all(
        &self,
        rows: &[(usize, &[u32])],
        window: Range<usize>,
        varying: &[bool],
        targets: &Targets,
    ) -> Finish {
        if ((self.batch.width * rows.len()) as u64) < LEAST_HANDS_PER_TARGET * targets.words.len() as u64 {
            return targets.plain_finish;
        }
        let mut varying = varying.to_vec();
        for (place, word) in window.enumerate() {
            varying[word] |= rows.iter().any(|(_, row)| row[place] != rows[0].1[place]);
        }
        targets.earliest_finish(&varying)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use proptest::sample::select;
    use strum::VariantArray;

    use super::*;
    use crate::hand::backend::Backend;
    use crate::hand::digest::HashKind;
    use crate::hand::enumeration::tests::TABLE;
    use crate::hand::space::{Space, SpaceKind};
    use crate::hand::spelling::{Glyphs, Notation, RedPlace, Spelling};
    use crate::testing::cases;

    static ENUMERATIONS: LazyLock<[Enumeration; 11]> = LazyLock::new(|| {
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
        let salted = Spelling { prefix: "盐".repeat(345), suffix: "salt".repeat(40), ..usual() };
        let straddling = Spelling { prefix: "p".repeat(115), ..usual() };
        let pictured = Spelling { glyphs: Glyphs::Unicode, ..winning.clone() };
        let spelled_out =
            Spelling { glyphs: Glyphs::Chinese, letters: Glyphs::Chinese.letters(), ..spaced.clone() };
        let single = Space { contains: "1112345678999m".parse().unwrap(), ..Space::new(SpaceKind::All) };
        [
            (Space::new(SpaceKind::Ready), usual()),
            (Space::new(SpaceKind::All), odd),
            (Space::complete(), longest.clone()),
            (single, longest),
            (Space::new(SpaceKind::Ready), spaced),
            (Space::complete(), chinese),
            (Space::complete(), winning),
            (Space::new(SpaceKind::Ready), salted),
            (Space::new(SpaceKind::Ready), straddling),
            (Space::complete(), pictured),
            (Space::new(SpaceKind::Ready), spelled_out),
        ]
        .map(|(space, spelling)| Enumeration::new(&TABLE, &space, &spelling))
    });

    proptest! {
        #![proptest_config(cases(150))]

        #[test]
        fn a_sweep_finds_each_hand_of_its_range_once_and_no_other(
            which in 0..11_usize,
            kind in select(HashKind::VARIANTS),
            start: u64,
            length in 1..4000_u64,
        ) {
            let enumeration = &ENUMERATIONS[which];
            let spelling = &enumeration.spelling;
            let start = start % enumeration.total();
            let matches_in = |range| {
                enumeration
                    .hands(range)
                    .map(|hand| Match::new(spelling.digest(kind, &hand), spelling.hand(&hand)))
                    .collect::<Vec<_>>()
            };
            let inside = matches_in(start..start + length);
            let around = matches_in(start.saturating_sub(200)..start + length + 200);
            for backend in Backend::available() {
                let sweep = |planted: &[Match]| {
                    let targets = Targets::by_hash(&planted.iter().map(|planted| planted.md5).collect(), spelling);
                    Sweeper::new(enumeration, &targets, backend.hasher().unwrap())
                        .sweep(start..start + length)
                };
                prop_assert_eq!(&sweep(&around), &inside);
                for end in [&inside[..1], &inside[inside.len() - 1..]] {
                    prop_assert_eq!(sweep(end), end);
                }
            }
        }

        /// Only in a long range do the lanes undo steps for rows that are put together.
        #[test]
        fn one_md5_is_found_anywhere_in_a_long_range(which in 0..11_usize, start: u64, offset in 0..300_000_u64) {
            let enumeration = &ENUMERATIONS[which];
            let spelling = &enumeration.spelling;
            let start = start % enumeration.total();
            let wanted = (start + offset).min(enumeration.total() - 1);
            let hand = enumeration.hands(wanted..wanted + 1).next().unwrap();
            let planted = Match::new(spelling.digest(HashKind::Md5, &hand), spelling.hand(&hand));
            let targets = Targets::by_hash(&[planted.md5].into(), spelling);
            let mut sweeper = Sweeper::new(enumeration, &targets, Backend::fastest().hasher().unwrap());
            prop_assert_eq!(sweeper.sweep(start..start + 300_000), [planted]);
        }

        /// Only with few digests among many hands are the runs long enough to rewind them all.
        #[test]
        fn a_few_digests_are_found_anywhere_in_a_long_range(
            which in 0..11_usize,
            kind in select(HashKind::VARIANTS),
            start: u64,
            offsets in proptest::collection::btree_set(0..300_000_u64, 2..20),
        ) {
            let enumeration = &ENUMERATIONS[which];
            let spelling = &enumeration.spelling;
            let start = start % enumeration.total();
            let planted: Vec<Match> = offsets
                .iter()
                .flat_map(|offset| enumeration.hands(start + offset..start + offset + 1))
                .map(|hand| Match::new(spelling.digest(kind, &hand), spelling.hand(&hand)))
                .collect();
            let targets = Targets::by_hash(&planted.iter().map(|planted| planted.md5).collect(), spelling);
            let mut sweeper = Sweeper::new(enumeration, &targets, Backend::fastest().hasher().unwrap());
            prop_assert_eq!(sweeper.sweep(start..start + 300_000), planted);
        }
    }
}
