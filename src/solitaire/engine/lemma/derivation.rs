//! Makes the lemma of a position from the reasons why its moves win or lose.
//!
//! A win has the conditions of its winning move. A loss has those of every move, and also needs
//! the moves that are used up to stay so. The reason for a move is a lemma, or else a label.

use std::sync::Arc;

use super::claim::Claim;
use super::condition::{Bound, Condition, Lemma, Path};
use super::index::Index;
use crate::solitaire::board::{Board, Label, Step};
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;

/// A step that must have been played narrows a lemma about as much as this many that must not.
const COST_OF_A_PLAYED_STEP: usize = 100;

/// The tightest bounds so far on how often a step is played.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Plays {
    least: u32,
    most: u32,
}

impl Plays {
    const ANY: Self = Self { least: 0, most: u32::MAX };
}

/// A move, with the lemma that settled it if one did. Another may serve better, or that one be forgotten by now.
pub(in crate::solitaire::engine) type Reason<'a> = (Step, Option<&'a Lemma>);

/// One thread's room to work in.
pub(in crate::solitaire::engine) struct Derivation {
    plays: Vec<Plays>,
    bounded: Vec<Step>,
    size: f32,
    /// What holds after each move so far, if proofs are kept.
    claims: Option<Vec<Arc<Claim>>>,
    /// How many times each step could be played at the root.
    root_counts: Vec<u32>,
    /// How often the search has gone through each step.
    traffic: Vec<u32>,
    is_explained: Vec<bool>,
    explained: Vec<NodeId>,
}

impl Derivation {
    pub fn new(core: &Board<'_>, keeps_proofs: bool) -> Self {
        Self {
            plays: vec![Plays::ANY; core.all_steps().len()],
            bounded: Vec::new(),
            size: 0.0,
            claims: keeps_proofs.then(Vec::new),
            root_counts: core.all_steps().map(|step| core.count(step)).collect(),
            traffic: vec![0; core.all_steps().len()],
            is_explained: vec![false; core.network().nodes().len()],
            explained: Vec::new(),
        }
    }

    pub fn count_traffic(&mut self, step: Step) {
        self.traffic[step.index()] = self.traffic[step.index()].saturating_add(1);
    }

    /// The lemma that a position is won by its one move, or lost by all. It fails if some move was settled by the table
    /// alone, which keeps no reasons.
    pub fn derive<'a>(
        &mut self,
        index: &mut Index,
        board: &mut Board<'_>,
        path: &mut Path,
        (node, verdict): (NodeId, Verdict),
        mut moves: impl Iterator<Item = Reason<'a>>,
    ) -> Option<Lemma> {
        self.size = 1.0;
        let is_complete = moves.all(|reason| {
            if verdict == Verdict::Win {
                self.need_one_left(reason.0, None);
            }
            self.add_move(index, board, path, reason, verdict.reversed())
        });
        if verdict == Verdict::Loss && is_complete {
            for step in board.outgoing(node) {
                if board.count(step) == 0 {
                    self.need_none_left(step, None);
                } else if board.label(board.tail(step)) != Label::Open {
                    self.add_label(board, board.tail(step), None);
                }
            }
        }
        let after = self.claims.as_mut().map(|claims| claims.drain(..).collect());
        let mut lemma = Lemma::new(node, verdict, self.size, self.take_conditions().filter(|_| is_complete)?);
        lemma.claim = after.map(|after| Arc::new(Claim { node, verdict, after }));
        Some(lemma)
    }

    /// Adds the reason why a step leaves the opponent with this verdict, if it is known.
    fn add_move(
        &mut self,
        index: &mut Index,
        board: &mut Board<'_>,
        path: &mut Path,
        (step, settling): Reason<'_>,
        opponents: Verdict,
    ) -> bool {
        let tail = board.tail(step);
        path.push(step);
        let cheapest = index.cheapest(tail, path, |lemma| self.cost_of(lemma, step));
        path.pop();
        if let Some(lemma) = cheapest.as_deref().or(settling) {
            self.add_lemma(lemma, step);
            return lemma.verdict == opponents;
        }
        let played = board.play(step);
        let is_labelled = board.label(tail) != Label::Open;
        if is_labelled {
            self.add_label(board, tail, Some(step));
        }
        board.undo(played);
        is_labelled
    }

    /// By the conditions that it would add.
    fn cost_of(&self, lemma: &Lemma, after: Step) -> usize {
        let cost = |condition: &Condition| {
            let plays = self.plays[condition.step().index()];
            match condition.bound() {
                Bound::AtLeast => {
                    COST_OF_A_PLAYED_STEP
                        * usize::from(plays.least + u32::from(condition.step() == after) < condition.plays())
                }
                Bound::AtMost => usize::from(plays.most > condition.plays()),
            }
        };
        lemma.conditions.iter().map(cost).sum()
    }

    fn add_lemma(&mut self, lemma: &Lemma, after: Step) {
        self.size = (self.size + lemma.size).min(f32::MAX / 2.0);
        if let Some(claims) = &mut self.claims {
            claims.extend(lemma.claim.clone());
        }
        for condition in &lemma.conditions {
            self.require(condition.step(), condition.bound(), condition.plays(), Some(after));
        }
    }

    /// Follows a label back to the edges that are used up.
    fn add_label(&mut self, board: &Board<'_>, labelled: NodeId, after: Option<Step>) {
        self.size += 1.0;
        if let Some(claims) = &mut self.claims {
            claims.push(Claim::of_label(board, labelled, &mut Default::default()));
        }
        self.explain_once(labelled);
        let mut next = 0;
        while let Some(&node) = self.explained.get(next) {
            next += 1;
            let witness = board.witness_step(node);
            if let Some(step) = witness {
                self.need_one_left(step, after);
                if board.tail(step) != node {
                    self.explain_once(board.tail(step));
                    continue;
                }
            }
            // The node is lost, or won by a loop that leaves it lost.
            for step in board.outgoing(node).filter(|step| Some(*step) != witness) {
                match board.count(step) {
                    0 => self.need_none_left(step, after),
                    _ => self.explain_once(board.tail(step)),
                }
            }
        }
        for node in self.explained.drain(..) {
            self.is_explained[node.index()] = false;
        }
    }

    fn explain_once(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.is_explained[node.index()], true) {
            self.explained.push(node);
        }
    }

    fn need_one_left(&mut self, step: Step, after: Option<Step>) {
        self.require(step, Bound::AtMost, self.root_counts[step.index()] - 1, after);
    }

    fn need_none_left(&mut self, step: Step, after: Option<Step>) {
        self.require(step, Bound::AtLeast, self.root_counts[step.index()], after);
    }

    /// `after` is the move after which the bound must hold. Before it, that step has one play less.
    fn require(&mut self, step: Step, bound: Bound, plays: u32, after: Option<Step>) {
        let plays = plays.saturating_sub(u32::from(after == Some(step)));
        let before = self.plays[step.index()];
        let tightened = match bound {
            Bound::AtLeast => Plays { least: before.least.max(plays), ..before },
            Bound::AtMost => Plays { most: before.most.min(plays), ..before },
        };
        if before == Plays::ANY && tightened != Plays::ANY {
            self.bounded.push(step);
        }
        self.plays[step.index()] = tightened;
    }

    /// Leaves the room clear for the next lemma.
    fn take_conditions(&mut self) -> Option<Box<[Condition]>> {
        let bounds = || self.bounded.iter().map(|step| (*step, self.plays[step.index()]));
        let mut lower: Vec<_> = bounds().filter(|(_, plays)| plays.least > 0).collect();
        lower.sort_unstable_by_key(|(step, _)| self.traffic[step.index()]);
        let mut conditions = Vec::with_capacity(lower.len() + self.bounded.len());
        let mut add = |step, bound, plays| Condition::new(step, bound, plays).map(|one| conditions.push(one));
        let mut upper = bounds().filter(|(_, plays)| plays.most < u32::MAX);
        let all_fit = lower.into_iter().all(|(step, plays)| add(step, Bound::AtLeast, plays.least).is_some())
            && upper.all(|(step, plays)| add(step, Bound::AtMost, plays.most).is_some());
        for step in self.bounded.drain(..) {
            self.plays[step.index()] = Plays::ANY;
        }
        all_fit.then(|| conditions.into())
    }
}
