//! The work that many messages share, done once in scalar code.
//!
//! Steps before the first word in which the lanes differ are the same for all, so a [`Plan`] runs
//! them. Steps after the last word in which any messages differ are too, so a [`Rewind`] undoes them
//! from the wanted digests. The kernels are left the steps in between.

use super::spec::{
    Block, DigestBytes, INITIAL_STATE, LAST_ROUND_START, MESSAGE_WORDS, SINES, STATE_WORDS, STEPS, State,
    WORD_AT, final_state, run_step, undo_step,
};

/// No plan starts later: the first round reads the words in order, and the length never varies.
pub(super) const LATEST_FIRST_STEP: usize = MESSAGE_WORDS - 1;
/// No plan ends sooner: the last round reads every word, and undoing a step gives back what was
/// written one turn of the state before it.
pub(super) const EARLIEST_LAST_STEP: usize = LAST_ROUND_START - STATE_WORDS;
/// No plan ends later: the very last step can always be undone.
pub(super) const LATEST_LAST_STEP: usize = STEPS - 1 - STATE_WORDS;

/// The words in which some messages differ, a bit for each.
#[derive(Clone, Copy, Debug)]
pub(in crate::hand) struct WordSet(u16);

impl WordSet {
    pub fn of(varies: impl Fn(usize) -> bool) -> Self {
        Self((0..MESSAGE_WORDS).map(|word| u16::from(varies(word)) << word).sum())
    }

    pub fn has(self, word: usize) -> bool {
        word < MESSAGE_WORDS && self.0 >> word & 1 != 0
    }

    fn first_step(self) -> usize {
        (self.0.trailing_zeros() as usize).min(LATEST_FIRST_STEP)
    }
}

/// How far MD5 can be run backwards from a digest without knowing which message has it.
///
/// The steps after `step` read only words that all the messages share. Undoing `step` itself, with
/// nothing for its addend, then gives that addend plus what was written one turn of the state before.
/// That sum is the probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hand) struct Rewind {
    step: usize,
}

impl Rewind {
    /// Holds for all messages, of any length.
    pub const LEAST: Self = Self { step: STEPS - 1 };

    /// For messages that differ only in these words.
    pub fn through(varying: WordSet) -> Self {
        let last_varying = (LAST_ROUND_START..STEPS).rfind(|step| varying.has(WORD_AT[*step]));
        Self { step: last_varying.unwrap_or(LAST_ROUND_START) }
    }

    /// The probe of the message that has this digest, given any one of the messages.
    pub fn probe(self, digest: DigestBytes, sample: &Block) -> u32 {
        let mut state = final_state(digest);
        for step in (self.step + 1..STEPS).rev() {
            state = undo_step(step, state, addend_at(step, sample));
        }
        undo_step(self.step, state, 0)[0]
    }
}

pub(in crate::hand) struct Plan {
    /// Each step's sine plus the base message's word.
    pub(super) addends: [u32; STEPS],
    /// Whether the lanes differ in each step's word.
    pub(super) varies: [bool; STEPS],
    /// The state before `first_step`.
    pub(super) state: State,
    pub(super) first_step: usize,
    /// The probe is what this step writes, plus the lane's addend at [`Self::probe_step`].
    pub(super) last_step: usize,
}

impl Plan {
    /// For lanes that differ in these words, which the rewind must allow for. [`Self::set_base`]
    /// completes it.
    pub fn new(varying: WordSet, rewind: Rewind) -> Self {
        debug_assert!(Rewind::through(varying).step <= rewind.step);
        Self {
            addends: SINES,
            varies: WORD_AT.map(|word| varying.has(word)),
            state: INITIAL_STATE,
            first_step: varying.first_step(),
            last_step: rewind.step - STATE_WORDS,
        }
    }

    /// Does the shared work for the message to which the lanes add their differences.
    pub fn set_base(&mut self, base: &Block) {
        for (step, addend) in self.addends.iter_mut().enumerate() {
            *addend = addend_at(step, base);
        }
        let mut state = INITIAL_STATE;
        for step in 0..self.first_step {
            state = run_step(step, state, self.addends[step]);
        }
        // Each step moved the words along by one, and the kernels want them back in their places.
        self.state = std::array::from_fn(|word| state[(word + self.first_step) % STATE_WORDS]);
    }

    pub(super) fn probe_step(&self) -> usize {
        self.last_step + STATE_WORDS
    }
}

fn addend_at(step: usize, block: &Block) -> u32 {
    SINES[step].wrapping_add(block[WORD_AT[step]])
}
