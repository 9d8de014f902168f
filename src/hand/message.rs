//! Writes the messages of one panel, in all of which each suit has the same place.

use std::ops::Range;

use super::enumeration::{Choice, Panel};
use super::md5::{Block, WORD_BYTES, pad};
use super::spelling::{COPIED_BYTES, Spelling, SuitTexts};
use super::suit::SUITS;

pub(super) struct MessageWriter<'a> {
    /// All but the sorted tiles: the prefix, any winning tile, the suffix and the padding.
    pub frame: Bytes,
    /// For each place, the text of each pattern that it can take.
    texts: [&'a SuitTexts; SUITS],
    /// The byte at which each place starts.
    starts: [usize; SUITS],
    /// The byte after the last sorted tile.
    end: usize,
}

impl<'a> MessageWriter<'a> {
    pub fn new(panel: &Panel<'a>, spelling: &Spelling) -> Self {
        let mut starts = [0; SUITS];
        let mut end = spelling.prefix.len();
        for (start, bytes) in starts.iter_mut().zip(panel.text_bytes()) {
            *start = end;
            end += bytes;
        }
        let winning_tile = panel.winning_tile().map(|tile| spelling.lone_tile(tile));
        let tail = winning_tile.unwrap_or_default() + &spelling.suffix;
        let length = end + tail.len();
        let mut frame = Bytes([0; _]);
        frame.0[..starts[0]].copy_from_slice(spelling.prefix.as_bytes());
        frame.0[end..length].copy_from_slice(tail.as_bytes());
        pad(&mut frame.0, length);
        let texts = std::array::from_fn(|place| panel.texts(place));
        Self { frame, texts, starts, end }
    }

    /// The words that hold any sorted tile.
    pub fn hand_words(&self) -> Range<usize> {
        self.starts[0] / WORD_BYTES..self.end.div_ceil(WORD_BYTES)
    }

    /// Makes a message of a copy of the frame, or of another message of the panel.
    ///
    /// Copies of a fixed size are the quickest; each overwrites what the one before copied too much.
    pub fn write(&self, choice: Choice, bytes: &mut Bytes) {
        for (place, start) in self.starts.into_iter().enumerate() {
            bytes.0[start..][..COPIED_BYTES].copy_from_slice(self.texts[place].starting_with(choice[place]));
        }
        bytes.0[self.end..][..COPIED_BYTES].copy_from_slice(&self.frame.0[self.end..][..COPIED_BYTES]);
    }

    pub fn block(&self, choice: Choice) -> Block {
        let mut bytes = self.frame;
        self.write(choice, &mut bytes);
        std::array::from_fn(|word| bytes.word(word))
    }
}

/// A block, with room after it for what is copied too much.
#[derive(Clone, Copy)]
pub(super) struct Bytes([u8; size_of::<Block>() + COPIED_BYTES]);

impl Bytes {
    pub fn word(&self, word: usize) -> u32 {
        let (words, _) = self.0.as_chunks();
        u32::from_le_bytes(words[word])
    }
}
