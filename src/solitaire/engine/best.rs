//! Chooses a move: by the reductions if they know, else by an earlier proof, else by searching.

use std::cmp::Reverse;
use std::sync::Arc;

use web_time::Instant;

use super::budget::Budget;
use super::heuristic::Heuristic;
use super::proofs::Proofs;
use super::search::search;
use super::state::SearchState;
use super::transposition::{SharedTable, TranspositionTable};
use super::worker::{Limit, Line, SearchResult};
use crate::solitaire::board::{Board, Label};
use crate::solitaire::network::{ArcId, NodeId};
use crate::solitaire::player::Decision;
use crate::solitaire::position::Position;
use crate::solitaire::verdict::Verdict;
use crate::watch::Cancel;

const MOST_LEMMA_BYTES: usize = 32 << 20;

pub(crate) struct Engine {
    pub(super) budget: Budget,
    pub(super) cancel: Cancel,
    /// Kept from move to move.
    table: Arc<SharedTable>,
    pub proofs: Proofs,
}

impl Engine {
    /// An engine that knows nothing, and shares nothing.
    pub fn new(budget: Budget, cancel: &Cancel) -> Self {
        Self { budget, cancel: cancel.clone(), table: Arc::default(), proofs: Proofs::default() }
    }

    /// Joins the other engines of a database. Under a node budget it keeps a table of its own,
    /// so that what they have searched does not change its move.
    pub fn sharing(self, table: &Arc<SharedTable>, proofs: Proofs) -> Self {
        match self.budget {
            Budget::Time(_) => Self { table: table.clone(), proofs, ..self },
            Budget::Nodes(_) => Self { proofs, ..self },
        }
    }

    fn table(&self) -> Arc<TranspositionTable> {
        self.table.at_least(self.budget.table_bytes())
    }

    pub(super) fn search(&mut self, board: &Board<'_>, node: NodeId, limit: Limit) -> SearchResult {
        let table = self.table();
        let state = SearchState::new(board, Heuristic::Play, &table, MOST_LEMMA_BYTES);
        self.proofs.lend_lemmas(&state, node, limit);
        let result = search(&state, node, limit, &self.cancel);
        self.proofs.learn(&state, node, &result);
        result
    }

    /// Chooses a move once play has begun, within the budget.
    pub(super) fn reply(&mut self, position: &Position<'_>, node: NodeId) -> Decision {
        let start = Instant::now();
        self.table.age();
        self.decide(position, node, |engine| {
            let is_owed = engine.is_converting(position);
            if is_owed { engine.budget.with_grace() } else { engine.budget }.limit(start)
        })
    }

    /// `limit` is asked only if a search is needed.
    pub(super) fn decide(
        &mut self,
        position: &Position<'_>,
        node: NodeId,
        limit: impl FnOnce(&mut Self) -> Limit,
    ) -> Decision {
        let board = Board::reduced(&position.unplayed);
        let decision = |arc: Option<ArcId>, verdict| Decision {
            idiom: arc.and_then(|arc| position.commonest_on(arc)),
            verdict,
        };
        match board.label(node) {
            Label::Won => return decision(board.witness(node), Verdict::Win),
            Label::Lost => return decision(trickiest(position, &board, &[]), Verdict::Loss),
            Label::Open => {}
        }
        if let Some(step) = self.proofs.winning_step(&board, node) {
            return decision(Some(board.arc(step)), Verdict::Win);
        }
        // Even a position that is known to be lost is searched, to find its hardest line.
        let limit = limit(self);
        let result = self.search(&board, node, limit);
        if self.proofs.is_lost(board.key(node)) {
            return decision(trickiest(position, &board, &result.lines), Verdict::Loss);
        }
        decision(result.most_promising().map(|line| line.arc), result.numbers.verdict())
    }

    /// Whether the opponent has just moved from a position known to be lost.
    fn is_converting(&mut self, position: &Position<'_>) -> bool {
        let mut previous = position.clone();
        previous.undo();
        let Some(node) = previous.node() else { return false };
        let board = Board::reduced(&previous.unplayed);
        board.label(node) == Label::Lost || self.proofs.is_lost(board.key(node))
    }
}

/// In a lost position, the move whose refutation is hardest to find: one that took the most
/// search, or else one that leaves no dead end in plain sight and the fewest winning replies.
fn trickiest(position: &Position<'_>, board: &Board<'_>, lines: &[Line]) -> Option<ArcId> {
    let unplayed = &position.unplayed;
    let network = unplayed.network;
    position.playable_arcs().max_by_key(|&arc| {
        let tail = network.arc(arc).tail;
        let replies = || network.arcs_from(tail).filter(|reply| unplayed.on(*reply) > 0);
        let winning_replies: u32 = replies()
            .filter(|reply| board.label(network.arc(*reply).tail) == Label::Lost)
            .map(|reply| unplayed.on(reply))
            .sum();
        let needs_search = board.label(tail) != Label::Won;
        let work = lines.iter().find(|line| line.arc == arc).map(|line| line.work);
        let hides_dead_ends = replies().all(|reply| unplayed.replies_after(reply) > 0);
        let winning_per_mille = 1000 * u64::from(winning_replies) / u64::from(unplayed.at(tail).max(1));
        (needs_search, work, hides_dead_ends, Reverse(winning_per_mille))
    })
}
