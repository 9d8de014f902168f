//! Hashes a range of hands.

use std::ops::Range;

use serde::Serialize;

use super::digest::{Digest, Targets};
use super::enumeration::{Choice, Enumeration, PANEL_WIDTH, Panel};
use super::md5::{Batch, Block, Hasher, LANES, Lanes, MESSAGE_WORDS, Plan, WordSet};
use super::spelling::{Spelling, SuitText};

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
        let (spelling, mut matches) = (&self.enumeration.spelling, Vec::new());
        for panel in self.enumeration.panels(hands.clone()) {
            let (writer, wanted) = (MessageWriter::new(&panel, spelling), panel.clip(&hands));
            let mut plan = Plan::new(self.fill_lanes(&panel, &writer), self.targets.only());
            let first_row = (wanted.start - panel.hands.start) / panel.width;
            let row_starts =
                (panel.hands.start + first_row * panel.width..wanted.end).step_by(panel.width as usize);
            for (row_start, choice) in row_starts.zip(panel.down_from(first_row)) {
                let columns = wanted.start.saturating_sub(row_start) as usize
                    ..panel.width.min(wanted.end - row_start) as usize;
                plan.set_base(&writer.block(choice));
                self.hash_row(&plan, columns, |column| {
                    let tiles = panel.hand(row_start + column as u64);
                    let md5 = spelling.digest(&tiles);
                    if self.targets.contains(md5) {
                        matches.push(Match { md5, hand: spelling.hand(&tiles) });
                    }
                });
            }
        }
        matches
    }

    fn fill_lanes(&mut self, panel: &Panel<'_>, writer: &MessageWriter<'_>) -> WordSet {
        let (mut first, mut differing_bits) = (Bytes::ZERO, [0; MESSAGE_WORDS]);
        writer.write_tiles(panel.choice(0, 0), &mut first);
        let (mut choices, mut messages) = (panel.across(), [Bytes::ZERO; LANES]);
        for batch in &mut self.batches[..(panel.width as usize).div_ceil(LANES)] {
            // All are written before any is read: reading bytes just written as words would stall.
            let filled = messages
                .iter_mut()
                .zip(choices.by_ref())
                .map(|(message, choice)| writer.write_tiles(choice, message))
                .count();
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
            let suspect_lane = |lane: usize| {
                if columns.contains(&(index * LANES + lane)) {
                    suspect(index * LANES + lane);
                }
            };
            if self.targets.only().is_none() {
                self.targets.sift(&probes.0, suspect_lane);
            } else if is_expected {
                (0..LANES).filter(|lane| probes.0[*lane] == plan.expected).for_each(suspect_lane);
            }
        }
    }
}

/// Writes the messages of one panel, in all of which each suit has the same place.
struct MessageWriter<'a> {
    /// Prefix, suffix and padding, with zeros where the tiles go.
    frame: Bytes,
    texts: [&'a [SuitText]; 4],
    starts: [usize; 4],
    end: usize,
}

impl<'a> MessageWriter<'a> {
    fn new(panel: &Panel<'a>, spelling: &Spelling) -> Self {
        let (mut texts, mut starts, mut end) = ([&[][..]; 4], [0; 4], spelling.prefix.len());
        for place in 0..4 {
            let width;
            ((texts[place], width), starts[place]) = (panel.texts(place), end);
            end += width;
        }
        let (mut bytes, length) = (Bytes::ZERO.0, end + spelling.suffix.len());
        bytes[..starts[0]].copy_from_slice(spelling.prefix.as_bytes());
        bytes[end..length].copy_from_slice(spelling.suffix.as_bytes());
        bytes[length] = 0x80;
        bytes[56..64].copy_from_slice(&(8 * length as u64).to_le_bytes());
        Self { frame: Bytes(bytes), texts, starts, end }
    }

    fn hand_words(&self) -> Range<usize> {
        self.starts[0] / 4..self.end.div_ceil(4)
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
        u32::from_le_bytes(self.0.as_chunks().0[word])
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
            let (start, spelling) = (start % enumeration.total(), &enumeration.spelling);
            let matches_in = |range| {
                enumeration
                    .hands(range)
                    .map(|tiles| Match { md5: spelling.digest(&tiles), hand: spelling.hand(&tiles) })
                    .collect::<Vec<_>>()
            };
            let (inside, around) = (
                matches_in(start..start + length),
                matches_in(start.saturating_sub(200)..start + length + 200),
            );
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
