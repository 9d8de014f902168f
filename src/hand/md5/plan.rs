//! The work that all lanes of a sweep share, done once in scalar code.

use super::kernel::Bitwise;
use super::{Block, MESSAGE_WORDS};
use crate::hand::digest::Digest;

const INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];

/// The integer part of 2³² · |sin(step + 1)|, from RFC 1321.
const SINES: [u32; 64] = [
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

/// The last step that writes the first word of the digest.
const LAST_STEP_OF_A: usize = 60;

/// The word of the message that each step reads.
pub(super) const WORD_AT: [usize; 64] = {
    let (mut words, mut step) = ([0; 64], 0);
    while step < 64 {
        words[step] = [step, 5 * step + 1, 3 * step + 5, 7 * step][step / 16] % 16;
        step += 1;
    }
    words
};

pub(super) const fn rotation_at(step: usize) -> u32 {
    [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]][step / 16][step % 4]
}

/// The state word that a step writes, then the three that it mixes.
pub(super) const fn registers_at(step: usize) -> [usize; 4] {
    let written = (64 - step) % 4;
    [written, (written + 1) % 4, (written + 2) % 4, (written + 3) % 4]
}

/// The words in which the lanes differ; never none.
#[derive(Clone, Copy, Debug)]
pub(in crate::hand) struct WordSet(u16);

impl WordSet {
    pub fn of(varies: impl Fn(usize) -> bool) -> Self {
        Self((0..MESSAGE_WORDS).map(|word| u16::from(varies(word)) << word).sum::<u16>().max(1))
    }

    fn has(self, word: usize) -> bool {
        word < MESSAGE_WORDS && self.0 >> word & 1 != 0
    }

    fn first_step(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    fn last_step(self) -> usize {
        (48..64).rfind(|step| self.has(WORD_AT[*step])).expect("the last round reads every word")
    }
}

pub(in crate::hand) struct Plan {
    /// Each step's sine plus the base message's word.
    pub(super) addends: [u32; 64],
    /// Whether the lanes differ in each step's word.
    pub(super) varies: [bool; 64],
    /// The state before `first_step`.
    pub(super) state: [u32; 4],
    pub(super) first_step: usize,
    /// The probe is what this step writes, plus the lane's difference in `probe_word`.
    pub(super) last_step: usize,
    pub(super) probe_word: Option<usize>,
    target: Option<[u32; 4]>,
    /// The probe of a lane that hashes to the single target.
    pub expected: u32,
}

/// The probe that a plan without a single target gives for a digest.
pub(in crate::hand) fn full_probe(digest: Digest) -> u32 {
    final_state(digest)[0]
}

fn final_state(digest: Digest) -> [u32; 4] {
    let (words, _) = digest.0.as_chunks();
    std::array::from_fn(|word| u32::from_le_bytes(words[word]).wrapping_sub(INITIAL_STATE[word]))
}

impl Plan {
    /// For lanes that differ in these words. [`Self::set_base`] completes it.
    pub fn new(varying: WordSet, target: Option<Digest>) -> Self {
        let last_varying = varying.last_step();
        Self {
            addends: SINES,
            varies: WORD_AT.map(|word| varying.has(word)),
            state: INITIAL_STATE,
            first_step: varying.first_step(),
            // Undoing the last step that differs leaves the word written four steps earlier, plus
            // the lane's difference.
            last_step: if target.is_some() { last_varying - 4 } else { LAST_STEP_OF_A },
            probe_word: target.map(|_| WORD_AT[last_varying]),
            target: target.map(final_state),
            expected: 0,
        }
    }

    pub fn set_base(&mut self, base: &Block) {
        for (step, addend) in self.addends.iter_mut().enumerate() {
            *addend = SINES[step].wrapping_add(base[WORD_AT[step]]);
        }
        // Here the words take turns by moving along, so that the one to write is always `a`.
        self.state = (0..self.first_step).fold(INITIAL_STATE, |[a, b, c, d], step| {
            [d, u32::plain_step(step, [a, b, c, d], self.addends[step]), b, c]
        });
        let moved = self.state;
        self.state = std::array::from_fn(|word| moved[(word + self.first_step) % 4]);
        if let Some(target) = self.target {
            [self.expected, ..] = (self.last_step + 4..64).rev().fold(target, |[d, written, b, c], step| {
                let sum = written.wrapping_sub(b).rotate_right(rotation_at(step));
                [sum.wrapping_sub(u32::mix(step, b, c, d)).wrapping_sub(self.addends[step]), b, c, d]
            });
        }
    }
}
