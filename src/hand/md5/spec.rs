//! MD5 of one block, as RFC 1321 defines it, and each of its steps run backwards.
//!
//! The *state* is four words. Each of 64 *steps*, in four *rounds*, overwrites one of them with a
//! mixture of all four and one word of the block. The digest is the last state plus the first.

pub(in crate::hand) const WORD_BYTES: usize = size_of::<u32>();
const BLOCK_WORDS: usize = 16;
const BLOCK_BYTES: usize = BLOCK_WORDS * WORD_BYTES;

/// Follows the message: a single one bit, then zeros.
const END_OF_MESSAGE: u8 = 0x80;
/// Where a block's last field starts, which is the message's length in bits.
const LENGTH_START: usize = BLOCK_BYTES - size_of::<u64>();
/// What is left of a block after the end mark and the length.
pub(in crate::hand) const MAX_MESSAGE_BYTES: usize = LENGTH_START - 1;
/// The words of a block that a message can reach.
pub(in crate::hand) const MESSAGE_WORDS: usize = LENGTH_START / WORD_BYTES;

pub(super) const STATE_WORDS: usize = 4;
pub(super) const ROUNDS: usize = 4;
/// A round reads each word of the block once.
pub(super) const ROUND_STEPS: usize = BLOCK_WORDS;
pub(super) const STEPS: usize = ROUNDS * ROUND_STEPS;
pub(super) const LAST_ROUND_START: usize = STEPS - ROUND_STEPS;

/// A padded message.
pub(in crate::hand) type Block = [u32; BLOCK_WORDS];
pub(super) type State = [u32; STATE_WORDS];
pub(super) type DigestBytes = [u8; size_of::<State>()];

pub(super) const INITIAL_STATE: State = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];

/// The integer part of 2³² · |sin(step + 1)|.
pub(super) const SINES: [u32; STEPS] = [
    0xd76a_a478,
    0xe8c7_b756,
    0x2420_70db,
    0xc1bd_ceee,
    0xf57c_0faf,
    0x4787_c62a,
    0xa830_4613,
    0xfd46_9501,
    0x6980_98d8,
    0x8b44_f7af,
    0xffff_5bb1,
    0x895c_d7be,
    0x6b90_1122,
    0xfd98_7193,
    0xa679_438e,
    0x49b4_0821,
    0xf61e_2562,
    0xc040_b340,
    0x265e_5a51,
    0xe9b6_c7aa,
    0xd62f_105d,
    0x0244_1453,
    0xd8a1_e681,
    0xe7d3_fbc8,
    0x21e1_cde6,
    0xc337_07d6,
    0xf4d5_0d87,
    0x455a_14ed,
    0xa9e3_e905,
    0xfcef_a3f8,
    0x676f_02d9,
    0x8d2a_4c8a,
    0xfffa_3942,
    0x8771_f681,
    0x6d9d_6122,
    0xfde5_380c,
    0xa4be_ea44,
    0x4bde_cfa9,
    0xf6bb_4b60,
    0xbebf_bc70,
    0x289b_7ec6,
    0xeaa1_27fa,
    0xd4ef_3085,
    0x0488_1d05,
    0xd9d4_d039,
    0xe6db_99e5,
    0x1fa2_7cf8,
    0xc4ac_5665,
    0xf429_2244,
    0x432a_ff97,
    0xab94_23a7,
    0xfc93_a039,
    0x655b_59c3,
    0x8f0c_cc92,
    0xffef_f47d,
    0x8584_5dd1,
    0x6fa8_7e4f,
    0xfe2c_e6e0,
    0xa301_4314,
    0x4e08_11a1,
    0xf753_7e82,
    0xbd3a_f235,
    0x2ad7_d2bb,
    0xeb86_d391,
];

/// The word of the block that each step reads.
pub(super) const WORD_AT: [usize; STEPS] = {
    let mut words = [0; STEPS];
    let mut step = 0;
    while step < STEPS {
        let by_round = [step, 5 * step + 1, 3 * step + 5, 7 * step];
        words[step] = by_round[round_of(step)] % BLOCK_WORDS;
        step += 1;
    }
    words
};

#[inline]
pub(super) const fn round_of(step: usize) -> usize {
    step / ROUND_STEPS
}

#[inline]
pub(super) const fn rotation_at(step: usize) -> u32 {
    const BY_ROUND: [[u32; STATE_WORDS]; ROUNDS] =
        [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
    BY_ROUND[round_of(step)][step % STATE_WORDS]
}

/// Which state words a step calls `a`, `b`, `c` and `d`. It writes `a`; `b` is the newest.
#[inline]
pub(super) const fn registers_at(step: usize) -> [usize; STATE_WORDS] {
    let a = (STEPS - step) % STATE_WORDS;
    [a, (a + 1) % STATE_WORDS, (a + 2) % STATE_WORDS, (a + 3) % STATE_WORDS]
}

/// The rounds' bit functions, F, G, H and I.
#[inline]
pub(super) const fn mix(round: usize, b: u32, c: u32, d: u32) -> u32 {
    match round {
        0 => (b & c) | (!b & d),
        1 => (b & d) | (c & !d),
        2 => b ^ c ^ d,
        _ => c ^ (b | !d),
    }
}

/// Runs a step, whose `addend` is its sine plus its word of the block.
///
/// The words take turns by moving along, so that the next one to write is always the first.
#[inline]
pub(super) fn run_step(step: usize, [a, b, c, d]: State, addend: u32) -> State {
    let sum = a.wrapping_add(addend).wrapping_add(mix(round_of(step), b, c, d));
    let written = sum.rotate_left(rotation_at(step)).wrapping_add(b);
    [d, written, b, c]
}

/// The inverse of [`run_step`]. A step loses only `a`, which the other three and the addend give back.
#[inline]
pub(super) fn undo_step(step: usize, [d, written, b, c]: State, addend: u32) -> State {
    let sum = written.wrapping_sub(b).rotate_right(rotation_at(step));
    let a = sum.wrapping_sub(mix(round_of(step), b, c, d)).wrapping_sub(addend);
    [a, b, c, d]
}

/// The state after the last step of a hash that gave this digest.
pub(super) fn final_state(digest: DigestBytes) -> State {
    let (words, _) = digest.as_chunks();
    std::array::from_fn(|word| u32::from_le_bytes(words[word]).wrapping_sub(INITIAL_STATE[word]))
}

/// Makes a block of a message of `length` bytes that stands at the start of otherwise zero bytes.
pub(in crate::hand) fn pad(bytes: &mut [u8], length: usize) {
    let bits = u64::from(u8::BITS) * length as u64;
    bytes[length] = END_OF_MESSAGE;
    bytes[LENGTH_START..BLOCK_BYTES].copy_from_slice(&bits.to_le_bytes());
}
