//! What searches have proven, kept so that every later search can start from it.
//!
//! There are two kinds of fact. That the position with some key is lost answers a question at
//! once, and a win is a move to such a position. The lemmas of a proof let a short search play it
//! out. Both name the edges that they are about, so no change to a dictionary makes one wrong.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use web_time::Instant;

use super::lemma::{LemmaSet, Outline};
use super::search::search;
use super::state::SearchState;
use super::transposition::ProofNumbers;
use super::worker::{Limit, SearchResult};
use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::{Key, NodeId};
use crate::solitaire::verdict::Verdict;
use crate::watch::Cancel;

/// A proof that took fewer positions than this is found again in some milliseconds.
const LEAST_WORK_WORTH_SAVING: u64 = 4096;
const MOST_LEMMA_BYTES_OF_A_MOVE: usize = 4 << 20;
/// Even a search of a few positions takes so many lemmas, since one of them may settle it.
const LEAST_LEMMAS_TAKEN: u64 = 4096;

/// Where earlier searches have left their findings.
pub(crate) trait Archive: Send {
    /// Those of the positions that are proven lost.
    fn lost_among(&self, keys: &[Key]) -> Vec<Key>;

    /// The lemmas of the smallest game that has all of this core.
    fn lemmas_for(&mut self, core: &Outline) -> Option<Arc<LemmaSet>>;
}

/// What has still to be saved.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub lost: FxHashSet<Key>,
    /// Of the last proof that was costly.
    pub lemmas: Option<Arc<LemmaSet>>,
}

impl Findings {
    pub fn add(&mut self, later: Self) {
        self.lost.extend(later.lost);
        self.lemmas = later.lemmas.or(self.lemmas.take());
    }
}

impl Archive for Findings {
    fn lost_among(&self, keys: &[Key]) -> Vec<Key> {
        keys.iter().copied().filter(|key| self.lost.contains(key)).collect()
    }

    fn lemmas_for(&mut self, core: &Outline) -> Option<Arc<LemmaSet>> {
        self.lemmas.clone().filter(|set| set.outline.covers(core))
    }
}

#[derive(Default)]
pub(crate) struct Proofs {
    archive: Option<Box<dyn Archive>>,
    lost: FxHashSet<Key>,
    /// Of the last proof, however cheap.
    pub(super) lemmas: Option<Arc<LemmaSet>>,
    new: Findings,
}

impl Proofs {
    pub fn with_archive(archive: impl Archive + 'static) -> Self {
        Self { archive: Some(Box::new(archive)), ..Self::default() }
    }

    pub fn take_new(&mut self) -> Findings {
        std::mem::take(&mut self.new)
    }

    fn look_up(&mut self, keys: &[Key]) {
        if let Some(archive) = &self.archive {
            self.lost.extend(archive.lost_among(keys));
        }
    }

    pub(super) fn is_lost(&mut self, key: Key) -> bool {
        self.look_up(&[key]);
        self.lost.contains(&key)
    }

    /// A move to a lost position. After an edge that has cancelled, this is the opposite one, which
    /// restores the very position that was proven.
    pub(super) fn winning_step(&mut self, board: &Board<'_>, node: NodeId) -> Option<Step> {
        self.look_up(&board.steps(node).map(|step| board.key_after(step)).collect::<Vec<_>>());
        board.steps(node).find(|step| self.lost.contains(&board.key_after(*step)))
    }

    /// What is known of an open node without any search.
    pub(super) fn verdict(&mut self, board: &Board<'_>, node: NodeId) -> Verdict {
        if self.is_lost(board.key(node)) {
            Verdict::Loss
        } else if self.winning_step(board, node).is_some() {
            Verdict::Win
        } else {
            Verdict::Unknown
        }
    }

    /// Puts what is known of an open node's moves into the table, so that a search ends at once.
    pub(in crate::solitaire) fn teach(&mut self, state: &SearchState<'_>, node: NodeId) {
        let SearchState { core, table, .. } = state;
        if self.is_lost(core.key(node)) {
            for step in core.steps(node) {
                table.put(core.key_after(step), ProofNumbers::WON, 1);
            }
        } else if let Some(step) = self.winning_step(core, node) {
            table.put(core.key_after(step), ProofNumbers::LOST, 1);
        }
    }

    /// The earlier lemmas that suit a search on this core best.
    pub(in crate::solitaire) fn lemmas_for(&mut self, core: &Board<'_>) -> Option<Arc<LemmaSet>> {
        let outline = Outline::of(core);
        let own = self.lemmas.clone().filter(|set| set.outline.covers(&outline));
        own.or_else(|| self.archive.as_mut()?.lemmas_for(&outline))
    }

    /// Gives a search earlier lemmas: all those of the nodes that its root's moves lead to. Unless a glance then finds a
    /// win, it gets about one more for each position that it may visit, or as many as half of its time allows.
    pub(super) fn lend_lemmas(&mut self, state: &SearchState<'_>, root: NodeId, limit: Limit) {
        let start = Instant::now();
        let core = &state.core;
        let Some(set) = self.lemmas_for(core) else { return };
        let is_next = |node| core.steps(root).any(|step| core.tail(step) == node);
        set.add_to(&state.lemmas, core, is_next, |_| true);
        if search(state, root, Limit::Nodes(0), &Cancel::new()).winning_line().is_some() {
            self.lemmas = Some(set);
            return;
        }
        set.add_to(
            &state.lemmas,
            core,
            |node| !is_next(node),
            |taken| match limit {
                Limit::Nodes(nodes) => taken < nodes.max(LEAST_LEMMAS_TAKEN),
                Limit::Until(deadline) => start.elapsed() < deadline.saturating_duration_since(start) / 2,
            },
        );
    }

    /// Keeps the verdict of a search, if it has one.
    pub(in crate::solitaire) fn learn_verdict(
        &mut self,
        core: &Board<'_>,
        root: NodeId,
        result: &SearchResult,
    ) {
        let lost = match result.winning_line() {
            Some(line) => core.key_after_arc(line.arc),
            None => (result.numbers.verdict() == Verdict::Loss).then(|| core.key(root)),
        };
        self.new.lost.extend(lost.filter(|key| self.lost.insert(*key)));
    }

    /// Keeps the verdict, and the lemmas of its proof for the moves to come.
    pub(super) fn learn(&mut self, state: &SearchState<'_>, root: NodeId, result: &SearchResult) {
        self.learn_verdict(&state.core, root, result);
        if result.numbers.verdict() != Verdict::Unknown && result.nodes > 0 {
            self.lemmas =
                Some(Arc::new(LemmaSet::of(&state.lemmas, &state.core, MOST_LEMMA_BYTES_OF_A_MOVE)));
            if result.nodes >= LEAST_WORK_WORTH_SAVING {
                self.new.lemmas.clone_from(&self.lemmas);
            }
        }
    }
}
