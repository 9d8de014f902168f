//! What each lane adds to a row's base message, laid out so that a vector loads one word of many.

use std::ops::Range;

/// The most lanes: a whole number of the groups that any kernel hashes side by side.
pub(in crate::hand) const LANES: usize = 3 * 7 * 128;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u32; LANES]);

#[derive(Default)]
pub(in crate::hand) struct Batch {
    /// The words of the message in which lanes may differ.
    window: Range<usize>,
    words: Vec<Lanes>,
    pub width: usize,
}

impl Batch {
    /// Makes room, and leaves the differences to be written.
    pub fn reset(&mut self, window: Range<usize>, width: usize) {
        self.words.resize(self.words.len().max(window.len()), Lanes([0; LANES]));
        (self.window, self.width) = (window, width);
    }

    pub fn lanes_mut(&mut self, word: usize) -> &mut [u32] {
        &mut self.words[word - self.window.start].0[..self.width]
    }

    /// Past the width they hold anything.
    pub(super) fn lanes(&self, word: usize) -> &[u32; LANES] {
        &self.words[word - self.window.start].0
    }

    /// Whether the lanes differ in each word of a message of so many.
    pub fn varying(&self, words: usize) -> Vec<bool> {
        let differs = |word| self.lanes(word)[..self.width].iter().fold(0, |bits, lane| bits | lane) != 0;
        (0..words).map(|word| self.window.contains(&word) && differs(word)).collect()
    }
}
