//! The `best` player: reductions first, then proof-number search on what they leave open.

mod analysis;
pub(super) mod search;
#[cfg(test)]
mod tests;
pub(super) mod transposition;

use std::cmp::Reverse;
use std::time::{Duration, Instant};

pub(crate) use analysis::Reply;
use rustc_hash::FxHashSet;
use search::{Limit, Line, SearchResult, search};
use transposition::TranspositionTable;

use super::Verdict;
use super::board::{Board, Label};
use super::network::{ArcId, Key, NodeId};
use super::player::{Decision, Player};
use super::position::Position;

/// How much thought one move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    Time(Duration),
    /// Positions to search, on one thread; the same budget always gives the same move.
    Nodes(u64),
}

impl Budget {
    fn limit(self, start: Instant) -> Limit {
        match self {
            Self::Time(time) => start.checked_add(time).map_or(Limit::Solved, Limit::Until),
            Self::Nodes(nodes) => Limit::Nodes(nodes),
        }
    }

    /// Room for about as many positions as the budget can visit.
    fn table_bytes(self) -> usize {
        const NODES_A_MILLISECOND: u128 = 2000;
        let nodes = match self {
            Self::Time(time) => time.as_millis() * NODES_A_MILLISECOND,
            Self::Nodes(nodes) => nodes.into(),
        };
        (32 * nodes).clamp(1 << 20, 128 << 20) as usize
    }
}

pub(crate) struct Engine {
    budget: Budget,
    /// Made when the first search needs it, and kept from move to move.
    table: Option<TranspositionTable>,
    /// The lost positions that this engine has left to its opponent.
    proven_lost: FxHashSet<Key>,
}

impl Engine {
    pub fn new(budget: Budget) -> Self {
        Self { budget, table: None, proven_lost: FxHashSet::default() }
    }

    fn search(&mut self, board: &Board<'_>, node: NodeId, limit: Limit) -> SearchResult {
        let sizes = std::iter::successors(Some(self.budget.table_bytes()), |bytes| Some(bytes / 2));
        let table = self.table.get_or_insert_with(|| {
            sizes.filter_map(TranspositionTable::within).next().expect("some size fits")
        });
        search(board, node, table, limit)
    }

    /// Chooses a move once play has begun. `limit` is asked only if a search is needed.
    fn decide(
        &mut self,
        position: &Position<'_>,
        node: NodeId,
        limit: impl FnOnce(&Self) -> Limit,
    ) -> Decision {
        let board = Board::reduced(&position.unplayed);
        let decision = |arc: Option<ArcId>, verdict| {
            Decision::new(arc.and_then(|arc| position.commonest_on(arc)), verdict)
        };
        match board.label(node) {
            Label::Won => return decision(board.witness(node), Verdict::Win),
            Label::Lost => return decision(trickiest(position, &board, &[]), Verdict::Loss),
            Label::Open => {}
        }
        // After a cancelled edge, the opposite one restores the position that was proven.
        if let Some(step) = board.steps(node).find(|step| self.proven_lost.contains(&board.key_after(*step)))
        {
            return Decision {
                proof: Some(board.key_after(step)),
                ..decision(Some(board.arc(step)), Verdict::Win)
            };
        }
        let SearchResult { numbers, lines, .. } = self.search(&board, node, limit(self));

        match (numbers.verdict(), most_promising(&lines)) {
            (Verdict::Win, Some(line)) => {
                self.proven_lost.insert(line.key);
                Decision { proof: Some(line.key), ..decision(Some(line.arc), Verdict::Win) }
            }
            (Verdict::Loss, _) => decision(trickiest(position, &board, &lines), Verdict::Loss),
            (verdict, line) => decision(line.map(|line| line.arc), verdict),
        }
    }

    /// Whether the opponent has just moved from a position known to be lost.
    fn is_converting(&self, position: &Position<'_>) -> bool {
        previous_board(position).is_some_and(|(board, node)| {
            board.label(node) == Label::Lost || self.proven_lost.contains(&board.key(node))
        })
    }
}

impl Player for Engine {
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let start = Instant::now();
        self.table.as_mut().map(TranspositionTable::age);

        let Some(node) = position.node() else { return self.open(position) };
        // A win once proven is owed, so the budget gives way until it is found again.
        self.decide(position, node, |engine| {
            if engine.is_converting(position) { Limit::Solved } else { engine.budget.limit(start) }
        })
    }

    fn recall(&mut self, lost: Key) {
        self.proven_lost.insert(lost);
    }
}

/// The position before the last move.
pub(super) fn previous_board<'a>(position: &Position<'a>) -> Option<(Board<'a>, NodeId)> {
    let mut previous = position.clone();
    previous.undo();
    previous.node().map(|node| (Board::reduced(&previous.unplayed), node))
}

pub(super) fn most_promising(lines: &[Line]) -> Option<&Line> {
    lines.iter().max_by(|a, b| a.numbers.promise().total_cmp(&b.numbers.promise()))
}

/// In a lost position, the move whose refutation is hardest to find: one that took the most
/// search, or else one that leaves no dead end in plain sight and the fewest winning replies.
fn trickiest(position: &Position<'_>, board: &Board<'_>, lines: &[Line]) -> Option<ArcId> {
    let (unplayed, network) = (&position.unplayed, position.unplayed.network);
    position.playable_arcs().max_by_key(|&arc| {
        let tail = network.arc(arc).tail;
        let replies = || network.arcs_from(tail).filter(|reply| unplayed.on(*reply) > 0);
        let winning: u32 = replies()
            .filter(|reply| board.label(network.arc(*reply).tail) == Label::Lost)
            .map(|reply| unplayed.on(reply))
            .sum();
        let work = lines.iter().find(|line| line.arc == arc).map(|line| line.work);
        (
            board.label(tail) != Label::Won,
            work,
            replies().all(|reply| unplayed.replies_after(reply) > 0),
            Reverse(1000 * u64::from(winning) / u64::from(unplayed.at(tail).max(1))),
        )
    })
}
