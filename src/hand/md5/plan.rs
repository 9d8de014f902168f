//! The work that all lanes of a sweep share, done once in scalar code.
//!
//! Steps before the first word in which the lanes differ are the same for all, so a plan runs them.
//! Steps after the last such word are too, so with a single target it undoes them from the digest.
//! The kernels are left the steps in between.

use super::spec::{
    Block, DigestBytes, INITIAL_STATE, LAST_ROUND_START, MESSAGE_WORDS, SINES, STATE_WORDS, STEPS, State,
    WORD_AT, final_state, run_step, undo_step,
};

/// No plan starts later: the first round reads the words in order, and the length never varies.
pub(super) const LATEST_FIRST_STEP: usize = MESSAGE_WORDS - 1;
/// No plan ends sooner: the last round reads every word, and undoing a step gives back what was
/// written one turn of the state before it.
pub(super) const EARLIEST_LAST_STEP: usize = LAST_ROUND_START - STATE_WORDS;
/// No plan ends later: this is the last step that writes the first word of the digest.
pub(super) const LATEST_LAST_STEP: usize = STEPS - STATE_WORDS;

/// The words in which the lanes differ, a bit for each; never none.
#[derive(Clone, Copy, Debug)]
pub(in crate::hand) struct WordSet(u16);

impl WordSet {
    /// Word 0 stands in if no word varies, so that there is always a first and a last step.
    pub fn of(varies: impl Fn(usize) -> bool) -> Self {
        let bits: u16 = (0..MESSAGE_WORDS).map(|word| u16::from(varies(word)) << word).sum();
        Self(bits.max(1))
    }

    fn has(self, word: usize) -> bool {
        word < MESSAGE_WORDS && self.0 >> word & 1 != 0
    }

    fn first_step(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    fn last_step(self) -> usize {
        (LAST_ROUND_START..STEPS)
            .rfind(|step| self.has(WORD_AT[*step]))
            .expect("the last round reads every word")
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
    /// The probe is what this step writes, plus the lane's difference in `probe_word`.
    pub(super) last_step: usize,
    pub(super) probe_word: Option<usize>,
    /// The final state of the single target.
    target: Option<State>,
    /// The probe of a lane that hashes to the single target.
    pub expected: u32,
}

/// The probe that a plan without a single target gives for a digest.
pub(in crate::hand) fn full_probe(digest: DigestBytes) -> u32 {
    final_state(digest)[0]
}

impl Plan {
    /// For lanes that differ in these words. [`Self::set_base`] completes it.
    pub fn new(varying: WordSet, target: Option<DigestBytes>) -> Self {
        let last_varying = varying.last_step();
        Self {
            addends: SINES,
            varies: WORD_AT.map(|word| varying.has(word)),
            state: INITIAL_STATE,
            first_step: varying.first_step(),
            last_step: if target.is_some() { last_varying - STATE_WORDS } else { LATEST_LAST_STEP },
            probe_word: target.map(|_| WORD_AT[last_varying]),
            target: target.map(final_state),
            expected: 0,
        }
    }

    /// Does the shared work for the message to which the lanes add their differences.
    pub fn set_base(&mut self, base: &Block) {
        for (step, addend) in self.addends.iter_mut().enumerate() {
            *addend = SINES[step].wrapping_add(base[WORD_AT[step]]);
        }
        self.state = self.run_shared_steps();
        if let Some(target) = self.target {
            self.expected = self.undo_shared_steps(target);
        }
    }

    fn run_shared_steps(&self) -> State {
        let mut state = INITIAL_STATE;
        for step in 0..self.first_step {
            state = run_step(step, state, self.addends[step]);
        }
        // Each step moved the words along by one, and the kernels want them back in their places.
        std::array::from_fn(|word| state[(word + self.first_step) % STATE_WORDS])
    }

    /// Runs MD5 backwards from the target, through the last step whose word varies.
    ///
    /// That step is undone with the base's word, not the lane's. So it gives back what `last_step`
    /// wrote plus the lane's difference, which is why a probe has that difference added.
    fn undo_shared_steps(&self, target: State) -> u32 {
        let last_varying = self.last_step + STATE_WORDS;
        let mut state = target;
        for step in (last_varying..STEPS).rev() {
            state = undo_step(step, state, self.addends[step]);
        }
        state[0]
    }
}
