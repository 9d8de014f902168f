//! Hashes a range of hands.
//!
//! Within a panel (see `enumeration`), a column's text differs from the first column's by the same
//! amount in every row. So those differences are laid out in lanes once, and each row only supplies a
//! new base message. A lane whose probe fits is then hashed in full, since a probe is just one word.

use std::ops::Range;

use serde::Serialize;

use super::digest::{Digest, Targets};
use super::enumeration::{Choice, Enumeration, Panel};
use super::layout::PANEL_WIDTH;
use super::md5::{Batch, Block, Hasher, LANES, Lanes, MESSAGE_WORDS, Plan, WORD_BYTES, WordSet, pad};
use super::spelling::{Spelling, SuitText};
use super::suit::SUITS;

/// A hand that has one of the wanted digests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// The digest.
    pub md5: Digest,
    /// The hand, spelled as it was hashed, without prefix or suffix.
    pub hand: String,
}

/// One thread's buffers, reused from range to range.
pub(super) struct Sweeper<'a> {
    enumeration: &'a Enumeration,
    targets: &'a Targets,
    hasher: Hasher,
    /// How each column of the current panel differs from its first.
    batches: Vec<Batch>,
}

impl<'a> Sweeper<'a> {
    pub fn new(enumeration: &'a Enumeration, targets: &'a Targets, hasher: Hasher) -> Self {
        let batches = vec![[Lanes::ZERO; MESSAGE_WORDS]; (PANEL_WIDTH as usize).div_ceil(LANES)];
        Self { enumeration, targets, hasher, batches }
    }

    pub fn sweep(&mut self, hands: Range<u64>) -> Vec<Match> {
        let mut matches = Vec::new();
        for panel in self.enumeration.panels(hands.clone()) {
            self.sweep_panel(&panel, panel.clip(&hands), &mut matches);
        }
        matches
    }

    fn sweep_panel(&mut self, panel: &Panel<'_>, wanted: Range<u64>, matches: &mut Vec<Match>) {
        let spelling = &self.enumeration.spelling;
        let writer = MessageWriter::new(panel, spelling);
        let varying = self.fill_lanes(panel, &writer);
        let mut plan = Plan::new(varying, self.targets.only().map(|digest| digest.0));

        let first_row = (wanted.start - panel.hands.start) / panel.width;
        let first_row_start = panel.hands.start + first_row * panel.width;
        let row_starts = (first_row_start..wanted.end).step_by(panel.width as usize);
        for (row_start, choice) in row_starts.zip(panel.down_from(first_row)) {
            // The range may begin and end in the middle of a row.
            let first_column = wanted.start.saturating_sub(row_start) as usize;
            let end_column = panel.width.min(wanted.end - row_start) as usize;
            plan.set_base(&writer.block(choice));
            self.hash_row(&plan, first_column..end_column, |column| {
                let tiles = panel.hand(row_start + column as u64);
                let md5 = spelling.digest(&tiles);
                if self.targets.contains(md5) {
                    matches.push(Match { md5, hand: spelling.hand(&tiles) });
                }
            });
        }
    }

    /// Lays out how each column differs from the first, and returns the words in which any does.
    fn fill_lanes(&mut self, panel: &Panel<'_>, writer: &MessageWriter<'_>) -> WordSet {
        let mut first = Bytes::ZERO;
        writer.write_tiles(panel.choice(0, 0), &mut first);
        let mut differing_bits = [0; MESSAGE_WORDS];
        let mut choices = panel.across();
        let mut messages = [Bytes::ZERO; LANES];
        for batch in &mut self.batches[..(panel.width as usize).div_ceil(LANES)] {
            // All are written before any is read: reading bytes just written as words would stall.
            let mut filled = 0;
            for (message, choice) in messages.iter_mut().zip(choices.by_ref()) {
                writer.write_tiles(choice, message);
                filled += 1;
            }
            for word in writer.hand_words() {
                for (lane, message) in batch[word].0.iter_mut().zip(&messages[..filled]) {
                    *lane = message.word(word).wrapping_sub(first.word(word));
                    differing_bits[word] |= *lane;
                }
            }
        }
        // With nothing varying, the kernels still add word 0.
        if differing_bits == [0; MESSAGE_WORDS] {
            self.batches[0][0] = Lanes::ZERO;
        }
        WordSet::of(|word| differing_bits[word] != 0)
    }

    /// Calls `suspect` with each of the columns whose probe is a target's.
    fn hash_row(&self, plan: &Plan, columns: Range<usize>, mut suspect: impl FnMut(usize)) {
        let mut probes = Lanes::ZERO;
        for index in columns.start / LANES..columns.end.div_ceil(LANES) {
            let is_expected = self.hasher.hash(plan, &self.batches[index], &mut probes);
            let mut suspect_lane = |lane: usize| {
                let column = index * LANES + lane;
                if columns.contains(&column) {
                    suspect(column);
                }
            };
            if self.targets.only().is_none() {
                self.targets.sift(&probes.0, suspect_lane);
            } else if is_expected {
                for lane in (0..LANES).filter(|lane| probes.0[*lane] == plan.expected) {
                    suspect_lane(lane);
                }
            }
        }
    }
}

/// Writes the messages of one panel, in all of which each suit has the same place.
struct MessageWriter<'a> {
    /// Prefix, suffix and padding, with zeros where the tiles go.
    frame: Bytes,
    /// For each place, the text of each pattern that it can take.
    texts: [&'a [SuitText]; SUITS],
    /// The byte at which each place starts.
    starts: [usize; SUITS],
    /// The byte after the last tile.
    end: usize,
}

impl<'a> MessageWriter<'a> {
    fn new(panel: &Panel<'a>, spelling: &Spelling) -> Self {
        let mut starts = [0; SUITS];
        let mut end = spelling.prefix.len();
        for (place, start) in starts.iter_mut().enumerate() {
            *start = end;
            end += panel.text_bytes(place);
        }
        let length = end + spelling.suffix.len();
        let mut frame = Bytes::ZERO;
        frame.0[..starts[0]].copy_from_slice(spelling.prefix.as_bytes());
        frame.0[end..length].copy_from_slice(spelling.suffix.as_bytes());
        pad(&mut frame.0, length);
        let texts = std::array::from_fn(|place| panel.texts(place));
        Self { frame, texts, starts, end }
    }

    /// The words that hold any tile.
    fn hand_words(&self) -> Range<usize> {
        self.starts[0] / WORD_BYTES..self.end.div_ceil(WORD_BYTES)
    }

    /// Copies of a fixed size are the quickest; each overwrites the padding of the one before.
    fn write_tiles(&self, choice: Choice, bytes: &mut Bytes) {
        for (place, start) in self.starts.into_iter().enumerate() {
            bytes.0[start..][..size_of::<SuitText>()].copy_from_slice(&self.texts[place][choice[place]]);
        }
    }

    fn block(&self, choice: Choice) -> Block {
        let mut tiles = Bytes::ZERO;
        self.write_tiles(choice, &mut tiles);
        std::array::from_fn(|word| self.frame.word(word) | tiles.word(word))
    }
}

/// A block, with room after it for the padding of the last suit.
#[derive(Clone, Copy)]
struct Bytes([u8; size_of::<Block>() + size_of::<SuitText>()]);

impl Bytes {
    const ZERO: Self = Self([0; _]);

    fn word(&self, word: usize) -> u32 {
        let (words, _) = self.0.as_chunks();
        u32::from_le_bytes(words[word])
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::hand::enumeration::tests::TABLE;
    use crate::hand::md5::Backend;
    use crate::hand::space::{Space, SpaceKind};
    use crate::hand::spelling::{Notation, RedPlace};
    use crate::testing::cases;

    static ENUMERATIONS: LazyLock<[Enumeration; 4]> = LazyLock::new(|| {
        let usual = Spelling::default;
        let odd = Spelling {
            notation: Notation::Compact,
            order: "zspm".parse().unwrap(),
            red: RedPlace::Last,
            prefix: "手牌:".into(),
            suffix: "\n".into(),
        };
        let longest = Spelling { prefix: "p".repeat(27), ..usual() };
        let single = Space { contains: "1112345678999m".parse().unwrap(), ..Space::new(SpaceKind::All) };
        [
            (Space::new(SpaceKind::Ready), usual()),
            (Space::new(SpaceKind::All), odd),
            (Space::complete(), longest.clone()),
            (single, longest),
        ]
        .map(|(space, spelling)| Enumeration::new(&TABLE, &space, &spelling))
    });

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn a_sweep_finds_each_hand_of_its_range_once_and_no_other(
            which in 0..4_usize,
            start: u64,
            length in 1..4000_u64,
        ) {
            let enumeration = &ENUMERATIONS[which];
            let spelling = &enumeration.spelling;
            let start = start % enumeration.total();
            let matches_in = |range| {
                enumeration
                    .hands(range)
                    .map(|tiles| Match { md5: spelling.digest(&tiles), hand: spelling.hand(&tiles) })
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
    }
}
