//! The messages that one call of a kernel hashes, laid out so that a vector loads one word of many.

use super::spec::MESSAGE_WORDS;

/// The most messages in a batch: a whole number of the groups that any kernel hashes side by side.
pub(in crate::hand) const LANES: usize = 3 * 7 * 128;

/// One word of each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::hand) struct Lanes(pub [u32; LANES]);

/// What each lane adds to each word of the base message.
pub(in crate::hand) type Batch = [Lanes; MESSAGE_WORDS];

impl Lanes {
    /// A batch in which all lanes are the base. It is too large for a stack.
    pub fn empty_batch() -> Box<Batch> {
        let words = vec![Self([0; LANES]); MESSAGE_WORDS];
        words.try_into().unwrap_or_else(|_| unreachable!("there is one for each word"))
    }
}
