//! Writes the messages of one panel, in all of which each suit has the same place.

use std::ops::Range;

use super::enumeration::{Choice, Panel};
use super::hashing::{BLOCK_BYTES, Frame, WORD_BYTES};
use super::spelling::{COPIED_BYTES, Spelling, SuitTexts};
use super::suit::SUITS;
use super::targets::Targets;

pub(super) struct MessageWriter<'a> {
    /// All but the sorted tiles: the end of the prefix, any winning tile, the suffix and the padding.
    pub frame: Frame,
    /// The frame's words that hold any sorted tile. Only they are written for each hand, as its *text*.
    pub window: Range<usize>,
    /// The text of no tiles, with room after it for what is copied too much.
    pub blank: Vec<u8>,
    /// For each place, the text of each pattern that it can take.
    texts: [&'a SuitTexts; SUITS],
    /// The byte of a text at which each place starts, and the one after the last sorted tile.
    starts: [usize; SUITS],
    end: usize,
}

impl<'a> MessageWriter<'a> {
    pub fn new(panel: &Panel<'a>, spelling: &Spelling, targets: &Targets) -> Self {
        let (hashed, unhashed) =
            spelling.prefix.as_bytes().split_at(spelling.prefix.len() / BLOCK_BYTES * BLOCK_BYTES);
        let mut starts = [0; SUITS];
        let mut end = unhashed.len() % WORD_BYTES;
        for (start, bytes) in starts.iter_mut().zip(panel.text_bytes()) {
            *start = end;
            end += bytes;
        }
        let winning_tile = panel.winning_tile().map(|tile| spelling.lone_tile(tile)).unwrap_or_default();
        let message =
            [unhashed, &vec![0; end - starts[0]], winning_tile.as_bytes(), spelling.suffix.as_bytes()]
                .concat();
        let algorithm = targets.kind.algorithm();
        let frame = Frame::new(algorithm, targets.chaining, &message, hashed.len() + message.len());
        let first_word = unhashed.len() / WORD_BYTES;
        let window = first_word..first_word + end.div_ceil(WORD_BYTES);
        let mut blank =
            Vec::from_iter(frame.words[window.clone()].iter().flat_map(|word| algorithm.bytes(*word)));
        blank.resize(blank.len() + COPIED_BYTES, 0);
        Self { frame, window, blank, texts: std::array::from_fn(|place| panel.texts(place)), starts, end }
    }

    /// Makes a hand's text of a copy of the blank, or of another hand's.
    ///
    /// Copies of a fixed size are the quickest; each overwrites what the one before copied too much.
    pub fn write(&self, choice: Choice, text: &mut [u8]) {
        for (place, start) in self.starts.into_iter().enumerate() {
            self.texts[place].copy(choice[place], &mut text[start..]);
        }
        text[self.end..][..WORD_BYTES].copy_from_slice(&self.blank[self.end..][..WORD_BYTES]);
    }

    /// Those of the window.
    pub fn words(&self, text: &[u8]) -> impl Iterator<Item = u32> {
        self.frame.algorithm.words(&text[..self.window.len() * WORD_BYTES])
    }
}
