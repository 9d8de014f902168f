//! What the three hashes have in common.
//!
//! Each cuts a padded message into *blocks*. A block is mixed into a *state* of a few words over 64 or 80 *steps*, of which
//! the first sixteen read its words in order. The state from before the block, the *chaining value*, is then added on.

pub(in crate::hand) const WORD_BYTES: usize = size_of::<u32>();
pub(super) const BLOCK_WORDS: usize = 16;
pub(in crate::hand) const BLOCK_BYTES: usize = BLOCK_WORDS * WORD_BYTES;
pub(super) const MOST_STEPS: usize = 80;

pub(super) type Block = [u32; BLOCK_WORDS];
/// A hash with fewer words uses the first ones.
pub(in crate::hand) type State = [u32; 8];
/// What each step takes from a row's base message.
pub(super) type Addends = [u32; MOST_STEPS];
/// Whether the lanes differ in what each step reads.
pub(super) type Varies = [bool; MOST_STEPS];

/// Where a step finds the words that its hash calls `a`, `b` and so on. They take turns, so that none has to be moved.
#[inline(always)]
pub(super) const fn places_at<const WORDS: usize>(step: usize) -> [usize; WORDS] {
    let mut places = [0; WORDS];
    let mut word = 0;
    while word < WORDS {
        places[word] = (word + WORDS - step % WORDS) % WORDS;
        word += 1;
    }
    places
}
