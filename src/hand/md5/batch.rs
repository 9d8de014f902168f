//! The messages that one call of a kernel hashes, laid out so that a vector loads one word of many.

use super::spec::MESSAGE_WORDS;

/// How many vectors the x86 kernels hash side by side. With four state words apiece, seven fill 28
/// of AVX-512's 32 registers.
pub(super) const CHAINS: usize = 7;
/// The lanes of an AVX-512 vector.
const WIDEST_VECTOR: usize = 16;
/// The messages in a batch.
pub(in crate::hand) const LANES: usize = CHAINS * WIDEST_VECTOR;

/// One word of each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::hand) struct Lanes(pub [u32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// What each lane adds to each word of the base message.
pub(in crate::hand) type Batch = [Lanes; MESSAGE_WORDS];
