//! What a lemma says, and the path that it is held against.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::claim::Claim;
use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;

/// The verdict of a node, wherever the conditions hold.
pub(in crate::solitaire) struct Lemma {
    pub(super) node: NodeId,
    pub verdict: Verdict,
    /// How many positions the proof would have as a tree, which is what a use of it saves.
    pub(super) size: f32,
    /// Those of [`Bound::AtLeast`] first, and of them the one that seldomest holds.
    pub(super) conditions: Box<[Condition]>,
    /// The number of clearings before its last use.
    pub(super) last_used: AtomicU32,
    pub(super) uses: AtomicU32,
    /// Whether it tells the verdict of a move from a root. Those are the first to be saved and the last to be forgotten.
    pub is_prized: AtomicBool,
    /// Its proof, if the search keeps them.
    pub claim: Option<Arc<Claim>>,
}

impl Lemma {
    pub(super) fn new(node: NodeId, verdict: Verdict, size: f32, conditions: Box<[Condition]>) -> Self {
        Self {
            node,
            verdict,
            size,
            conditions,
            last_used: AtomicU32::new(0),
            uses: AtomicU32::new(0),
            is_prized: AtomicBool::new(false),
            claim: None,
        }
    }

    /// How much it deserves to be saved.
    pub(super) fn worth(&self) -> f32 {
        if self.is_prized.load(Relaxed) { f32::INFINITY } else { self.size.log2() }
    }

    pub(super) fn obstacle_on(&self, path: &Path) -> Option<Condition> {
        self.conditions.iter().copied().find(|condition| !condition.holds_on(path))
    }

    pub(super) fn lower_bounds(&self) -> impl Iterator<Item = Condition> {
        self.conditions.iter().copied().take_while(|condition| condition.bound() == Bound::AtLeast)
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

    /// With no branch, since nothing could predict one.
    #[inline]
    pub fn holds_on(self, path: &Path) -> bool {
        let plays = path.plays(self.step());
        (plays == self.plays()) | ((plays > self.plays()) == (self.bound() == Bound::AtLeast))
    }

    /// Whether it fails for want of a step that is not on the path at all.
    pub fn needs_unplayed(self, path: &Path) -> bool {
        !self.holds_on(path) && path.plays(self.step()) == 0
    }
}

/// The steps from the root of a search to where it stands.
pub(in crate::solitaire::engine) struct Path {
    steps: Vec<Step>,
    /// Of each step, and of one past them that counts as always played.
    plays: Vec<u32>,
}

impl Path {
    pub fn new(core: &Board<'_>) -> Self {
        Self { steps: Vec::new(), plays: [vec![0; core.all_steps().len()], vec![1]].concat() }
    }

    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
        self.plays[step.index()] += 1;
    }

    pub fn pop(&mut self) {
        if let Some(step) = self.steps.pop() {
            self.plays[step.index()] -= 1;
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn plays(&self, step: Step) -> u32 {
        self.plays[step.index()]
    }
}
