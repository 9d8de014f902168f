//! Words as small numbers, laid out for the kernel.
//!
//! A word has one 16-bit *value* for each channel and place. A [`Block`] turns many words on their
//! side, one to a *lane*, so that a vector compares the same value of them all at once.

use crate::wordle::rules::{CHANNELS, Channel, Marking, PLACES, ReadWord};

/// As many values as the widest vector holds.
pub(super) const LANES: usize = 32;
/// Stands for a value that the game does not show. The four numbers above it are the kernel's markers.
pub(super) const NOT_SHOWN: u16 = u16::MAX - 4;

/// A word's value in each channel and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed(pub [[u16; PLACES]; CHANNELS]);

impl Packed {
    fn new(marking: Marking, tiles: &ReadWord) -> Self {
        let value = |channel, tile| marking.value(channel, tile).map_or(NOT_SHOWN, narrowed);
        Self(Channel::ALL.map(|channel| tiles.0.map(|tile| value(channel, tile))))
    }
}

/// The rare characters beyond 16 bits share the surrogates' numbers, which no character has.
fn narrowed(value: u32) -> u16 {
    const FIRST_SURROGATE: u16 = 0xd800;
    const SURROGATES: u32 = 0x800;
    u16::try_from(value).unwrap_or(FIRST_SURROGATE + (value % SURROGATES) as u16)
}

/// A word ready to be a guess or an answer.
#[derive(Clone, Copy, Debug)]
pub(in crate::wordle) struct Prepared {
    pub(super) as_guess: Packed,
    as_answer: Packed,
    pub weight: u64,
}

impl Prepared {
    pub fn new(marking: Marking, tiles: &ReadWord, weight: u64) -> Self {
        Self {
            as_guess: Packed::new(marking, tiles),
            as_answer: Packed::new(marking, &marking.displayed(tiles, tiles)),
            weight,
        }
    }
}

/// Some answers, with each value laid out lane by lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [[[u16; LANES]; PLACES]; CHANNELS]);

impl Block {
    const EMPTY: Self = Self([[[0; LANES]; PLACES]; CHANNELS]);

    fn set_lane(&mut self, lane: usize, word: &Packed) {
        for (lanes, value) in self.0.as_flattened_mut().iter_mut().zip(word.0.as_flattened()) {
            lanes[lane] = *value;
        }
    }
}

/// Answers, the heaviest first.
pub(in crate::wordle) struct Answers {
    pub(super) marking: Marking,
    pub(super) blocks: Vec<Block>,
    pub weights: Vec<u64>,
    pub total: u64,
}

impl Answers {
    pub fn new<'a>(marking: Marking, words: impl IntoIterator<Item = &'a Prepared>) -> Self {
        let mut blocks = Vec::new();
        let mut weights = Vec::new();
        for (index, word) in words.into_iter().enumerate() {
            if index % LANES == 0 {
                blocks.push(Block::EMPTY);
            }
            blocks[index / LANES].set_lane(index % LANES, &word.as_answer);
            weights.push(word.weight);
        }
        debug_assert!(weights.is_sorted_by(|a, b| a >= b));
        Self { marking, blocks, total: weights.iter().sum(), weights }
    }
}
