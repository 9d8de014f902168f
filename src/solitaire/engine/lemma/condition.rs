//! What a lemma says, and the path that it is held against.

use crate::solitaire::board::{Board, Step};
use crate::solitaire::verdict::Verdict;

/// The verdict of a node, wherever the conditions hold.
pub(super) struct Lemma {
    pub verdict: Verdict,
    /// How many positions the proof would have as a tree, which is what a use of it saves.
    pub size: f32,
    /// Those of [`Bound::AtLeast`] first, and of them the one that seldomest holds.
    pub conditions: Box<[Condition]>,
}

impl Lemma {
    /// The steps that must have been played.
    pub fn played_steps(&self) -> impl Iterator<Item = Step> {
        let is_lower = |condition: &&Condition| condition.bound() == Bound::AtLeast;
        self.conditions.iter().take_while(is_lower).map(|condition| condition.step())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// The loser must not have the step, or not so often.
    AtLeast,
    /// The winner needs what is left of it.
    AtMost,
}

/// A bound on how often a step has been played since the root: the step, the bound and the number,
/// from the top bits down. Saved lemmas hold them, so the layout must stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Condition(pub u32);

impl Condition {
    const MOST_PLAYS: u32 = u8::MAX as u32;
    const AT_MOST: u32 = Self::MOST_PLAYS + 1;
    const STEP_SHIFT: u32 = u8::BITS + 1;
    /// No step has been played less than never.
    pub const ALWAYS: Self = Self(0);

    /// `None` if it does not fit. An upper bound is made tighter instead, which is safe.
    pub fn new(step: Step, bound: Bound, plays: u32) -> Option<Self> {
        let low_bits = match bound {
            Bound::AtLeast if plays > Self::MOST_PLAYS => return None,
            Bound::AtLeast => plays,
            Bound::AtMost => Self::AT_MOST | plays.min(Self::MOST_PLAYS),
        };
        Some(Self(step.0.checked_mul(1 << Self::STEP_SHIFT)? | low_bits))
    }

    pub fn step(self) -> Step {
        Step(self.0 >> Self::STEP_SHIFT)
    }

    pub fn bound(self) -> Bound {
        if self.0 & Self::AT_MOST == 0 { Bound::AtLeast } else { Bound::AtMost }
    }

    pub fn plays(self) -> u32 {
        self.0 & Self::MOST_PLAYS
    }

    pub fn holds_on(self, path: &Path) -> bool {
        let plays = path.plays(self.step());
        match self.bound() {
            Bound::AtLeast => plays >= self.plays(),
            Bound::AtMost => plays <= self.plays(),
        }
    }
}

/// A set of steps in one word, as a bit for the hash of each. It may seem to hold others too.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature(u64);

impl Signature {
    pub fn with(self, step: Step) -> Self {
        const GOLDEN_RATIO: u32 = 0x9e37_79b1;
        Self(self.0 | 1 << (step.0.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - u64::BITS.ilog2())))
    }

    pub fn may_contain(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

/// The steps from the root of a search to where it stands.
pub(in crate::solitaire::engine) struct Path {
    steps: Vec<Step>,
    /// Of the steps up to each.
    signatures: Vec<Signature>,
    plays: Vec<u32>,
}

impl Path {
    pub fn new(core: &Board<'_>) -> Self {
        Self { steps: Vec::new(), signatures: Vec::new(), plays: vec![0; core.all_steps().len()] }
    }

    pub fn push(&mut self, step: Step) {
        self.signatures.push(self.signature().with(step));
        self.steps.push(step);
        self.plays[step.index()] += 1;
    }

    pub fn pop(&mut self) {
        if let Some(step) = self.steps.pop() {
            self.signatures.pop();
            self.plays[step.index()] -= 1;
        }
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn plays(&self, step: Step) -> u32 {
        self.plays[step.index()]
    }

    pub(super) fn signature(&self) -> Signature {
        self.signatures.last().copied().unwrap_or_default()
    }
}
