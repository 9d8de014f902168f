//! The three hashes, one message at a time.

use super::block::{Addends, BLOCK_WORDS, Block, MOST_STEPS, State, Varies, WORD_BYTES};
use super::{md5, sha1, sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hand) enum Algorithm {
    Md5,
    Sha1,
    Sha256,
}

/// Where the kernels stop, which decides what a probe is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hand) enum Finish {
    /// The probe is this word of the digest. It serves for any messages.
    DigestWord(usize),
    /// The steps after this one are undone from the digest. It serves for messages that differ only in their last block,
    /// and only in what those steps do not read. With one MD5 digest they may differ in that too: each lane undoes them.
    Rewound(usize),
}

impl Finish {
    /// For a digest that is known only from its fifth byte to its twelfth.
    pub const MIDDLE_OF_MD5: Self = Self::DigestWord(2);
}

impl Algorithm {
    pub const ALL: [Self; 3] = [Self::Md5, Self::Sha1, Self::Sha256];

    #[inline]
    pub fn word(self, bytes: [u8; WORD_BYTES]) -> u32 {
        if self == Self::Md5 { u32::from_le_bytes(bytes) } else { u32::from_be_bytes(bytes) }
    }

    /// What a lane does to the word `base` to make `word`.
    #[inline]
    pub fn difference(self, word: u32, base: u32) -> u32 {
        if self == Self::Sha1 { word ^ base } else { word.wrapping_sub(base) }
    }

    pub fn bytes(self, word: u32) -> [u8; WORD_BYTES] {
        if self == Self::Md5 { word.to_le_bytes() } else { word.to_be_bytes() }
    }

    pub fn words(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        bytes.as_chunks().0.iter().map(move |bytes| self.word(*bytes))
    }

    /// The chaining value after the whole blocks of a message's start.
    pub fn state_after(self, start: &[u8]) -> State {
        let initial = [md5::INITIAL_STATE, sha1::INITIAL_STATE, sha256::INITIAL_STATE][self as usize];
        self.absorb(initial, Vec::from_iter(self.words(start)).as_chunks().0)
    }

    pub(super) fn absorb(self, chaining: State, blocks: &[Block]) -> State {
        blocks.iter().fold(chaining, |chaining, block| {
            let mut addends = [0; MOST_STEPS];
            self.write_addends(block, &[false; MOST_STEPS], &mut addends);
            let state =
                self.advanced(chaining, &addends, [md5::STEPS, sha1::STEPS, sha256::STEPS][self as usize]);
            std::array::from_fn(|word| chaining[word].wrapping_add(state[word]))
        })
    }

    /// Given whether each word of a block varies.
    pub(super) fn varies(self, words: &[bool]) -> Varies {
        let mut varies = [false; MOST_STEPS];
        varies[..BLOCK_WORDS].copy_from_slice(words);
        match self {
            Self::Md5 => md5::spread_variation(&mut varies),
            Self::Sha1 => {}
            Self::Sha256 => sha256::spread_variation(&mut varies),
        }
        varies
    }

    pub(super) fn write_addends(self, block: &Block, varies: &Varies, addends: &mut Addends) {
        match self {
            Self::Md5 => md5::write_addends(block, addends),
            Self::Sha1 => sha1::write_addends(block, addends),
            Self::Sha256 => sha256::write_addends(block, varies, addends),
        }
    }

    /// After so many steps.
    pub(super) fn advanced(self, mut state: State, addends: &Addends, steps: usize) -> State {
        let advance = [md5::advance, sha1::advance, sha256::advance][self as usize];
        (0..steps).for_each(|step| advance(&mut state, step, addends[step]));
        state
    }

    pub fn plain_finish(self) -> Finish {
        Finish::DigestWord([0, sha1::WORDS - 1, sha256::PROBE_WORD][self as usize])
    }

    /// The earliest for messages that differ in just these words.
    pub fn earliest_finish(self, varying: &[bool]) -> Finish {
        let (earlier, last_block) = varying.split_at(varying.len() - BLOCK_WORDS);
        match self {
            _ if earlier.contains(&true) => self.plain_finish(),
            Self::Md5 => Finish::Rewound(md5::last_varying_step(&self.varies(last_block))),
            Self::Sha1 => self.plain_finish(),
            Self::Sha256 => Finish::Rewound(sha256::REWOUND_STEP),
        }
    }

    pub(super) fn last_step(self, finish: Finish) -> usize {
        match (self, finish) {
            (Self::Md5, Finish::DigestWord(word)) => md5::step_writing(word),
            (Self::Md5, Finish::Rewound(step)) => step - md5::REACH_OF_UNDOING,
            (Self::Sha1, _) => sha1::PROBE_STEP,
            (Self::Sha256, Finish::DigestWord(_)) => sha256::PROBE_STEP,
            (Self::Sha256, Finish::Rewound(step)) => step,
        }
    }

    /// The probe of the message that has this digest, given the last block of any of the messages, and its chaining value.
    pub(super) fn probe(self, finish: Finish, digest: &State, chaining: &State, block: &Block) -> u32 {
        match finish {
            Finish::DigestWord(word) => digest[word],
            Finish::Rewound(step) if self == Self::Md5 => {
                md5::rewind(last_state(digest, chaining), step, block)
            }
            Finish::Rewound(_) => sha256::rewind(last_state(digest, chaining)),
        }
    }
}

/// The state after the last step, before the chaining value is added on.
pub(super) fn last_state(digest: &State, chaining: &State) -> State {
    std::array::from_fn(|word| digest[word].wrapping_sub(chaining[word]))
}
