//! Judges every possible move, not only the best.

use std::cmp::Reverse;
use std::time::Instant;

use super::search::Limit;
use super::{Budget, Engine};
use crate::solitaire::Verdict;
use crate::solitaire::board::{Board, Label};
use crate::solitaire::graph::Move;
use crate::solitaire::network::ArcId;
use crate::solitaire::player::Decision;
use crate::solitaire::position::Position;

const MAIN_LINE_LENGTH: usize = 6;
/// Enough to follow what the table already knows.
const NODES_PER_LINE_MOVE: u64 = 64;

/// The idioms of one arc, which all lead to the same game.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    /// The commonest first; never empty.
    pub idioms: Vec<Move>,
    /// For the player who makes this move.
    pub verdict: Verdict,
    /// How play may go on after the first of the idioms.
    pub line: Vec<Move>,
    promise: f64,
}

impl Budget {
    /// An equal share of what is left, for one of `shares` searches still to do.
    fn share(self, start: Instant, spent_nodes: u64, shares: usize) -> Limit {
        match self {
            Self::Time(time) => {
                Limit::Until(Instant::now() + time.saturating_sub(start.elapsed()) / shares as u32)
            }
            Self::Nodes(nodes) => Limit::Nodes(nodes.saturating_sub(spent_nodes) / shares as u64),
        }
    }
}

impl Engine {
    /// Every move with its verdict and a main line, the best first.
    pub fn analyze(&mut self, position: &Position<'_>) -> Vec<Reply> {
        let mut replies = self.judge(position, position.playable_arcs().collect());
        replies.iter_mut().for_each(|reply| reply.line = self.main_line(position, reply.idioms[0]));
        replies
    }

    /// Chooses the first idiom of a game, for which there are too many candidates to search all.
    pub(super) fn open(&mut self, position: &Position<'_>) -> Decision {
        const CANDIDATES: usize = 64;
        let (board, network) = (Board::reduced(&position.unplayed), position.unplayed.network);
        let mut arcs: Vec<ArcId> = position.playable_arcs().collect();
        let frequency =
            |arc: ArcId| position.commonest_on(arc).map(|idiom| position.graph.edge(idiom).frequency);
        arcs.sort_by_key(|&arc| {
            (
                board.label(network.arc(arc).tail) != Label::Lost,
                position.unplayed.replies_after(arc),
                Reverse(frequency(arc)),
            )
        });
        let is_exhaustive = arcs.len() <= CANDIDATES;
        arcs.truncate(CANDIDATES);
        match self.judge(position, arcs).first() {
            Some(best) if best.verdict == Verdict::Loss && !is_exhaustive => {
                Decision::new(Some(best.idioms[0]), Verdict::Unknown)
            }
            Some(best) => Decision::new(Some(best.idioms[0]), best.verdict),
            None => Decision::new(None, Verdict::Loss),
        }
    }

    fn judge(&mut self, position: &Position<'_>, arcs: Vec<ArcId>) -> Vec<Reply> {
        let (start, mut spent_nodes, mut unplayed) = (Instant::now(), 0, position.unplayed.clone());
        let mut judge_arc = |(index, &arc): (usize, &ArcId)| {
            unplayed.take(arc);
            let (board, tail) = (Board::reduced(&unplayed), unplayed.network.arc(arc).tail);
            unplayed.put_back(arc);
            let (verdict, promise) = match board.label(tail) {
                Label::Won => (Verdict::Loss, 0.0),
                Label::Lost => (Verdict::Win, f64::INFINITY),
                Label::Open => {
                    let outcome =
                        self.search(&board, tail, self.budget.share(start, spent_nodes, arcs.len() - index));
                    spent_nodes += outcome.nodes;
                    (outcome.numbers.verdict().reversed(), outcome.numbers.promise())
                }
            };
            Reply { idioms: position.moves_on(arc).collect(), verdict, line: Vec::new(), promise }
        };
        let mut replies: Vec<Reply> = arcs.iter().enumerate().map(&mut judge_arc).collect();
        replies.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        replies
    }

    fn main_line(&mut self, position: &Position<'_>, first: Move) -> Vec<Move> {
        let mut position = position.clone();
        position.push(first);
        let next = || {
            let idiom =
                self.decide(&position, position.node()?, |_| Limit::Nodes(NODES_PER_LINE_MOVE)).idiom?;
            position.push(idiom);
            Some(idiom)
        };
        std::iter::from_fn(next).take(MAIN_LINE_LENGTH).collect()
    }
}
