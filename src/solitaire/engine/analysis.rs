//! Judges every possible move, not only the best. That is also how a game's first idiom is chosen.

use std::cmp::Reverse;
use std::sync::Arc;

use web_time::Instant;

use super::best::Engine;
use super::budget::Budget;
use super::lemma::LemmaSet;
use super::transposition::ProofNumbers;
use super::worker::Limit;
use crate::solitaire::board::{Board, Label};
use crate::solitaire::graph::Move;
use crate::solitaire::network::{ArcId, NodeId};
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;
use crate::solitaire::verdict::Verdict;

const MAIN_LINE_LENGTH: usize = 6;
/// Enough to follow what the table already knows.
const NODES_PER_LINE_MOVE: u64 = 64;
const OPENINGS_SEARCHED: usize = 64;
/// A hint looks at so many better-known moves than the best one.
const HINTS_TRIED: usize = 64;

/// The idioms of one arc, which all lead to the same game.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    /// The best known first; never empty.
    pub idioms: Vec<Move>,
    /// For the player who makes this move.
    pub verdict: Verdict,
    /// How play may go on after the first of the idioms.
    pub line: Vec<Move>,
    promise: f64,
    /// Those of its proof, for the main line to follow.
    lemmas: Option<Arc<LemmaSet>>,
}

impl Player for Engine {
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        match position.node() {
            Some(node) => self.reply(position, node),
            None => self.open(position),
        }
    }
}

impl Engine {
    /// Every move with its verdict and a main line, the best first.
    pub fn analyze(&mut self, position: &Position<'_>) -> Vec<Reply> {
        if position.is_lenient() {
            return at_a_glance(position);
        }
        let mut replies = self.judge(position, &position.playable_arcs().collect::<Vec<_>>());
        for reply in &mut replies {
            self.proofs.lemmas = reply.lemmas.take();
            reply.line = self.main_line(position, reply.idioms[0]);
        }
        self.keep_repeatable();
        replies
    }

    /// A proof that was saved would change how the next run shares its nodes among the moves.
    pub(super) fn keep_repeatable(&mut self) {
        if matches!(self.budget, Budget::Nodes(_)) {
            self.proofs.take_new();
        }
    }

    /// The best move, or else a better-known one that is as good by all that is proven.
    pub fn hint(&mut self, position: &Position<'_>) -> Decision {
        let best = self.choose(position);
        let Some(best_tier) = best.idiom.map(|idiom| position.graph.edge(idiom).tier) else { return best };
        let mut known: Vec<Move> =
            position.playable_arcs().filter_map(|arc| position.commonest_on(arc)).collect();
        known.retain(|idiom| position.graph.edge(*idiom).tier < best_tier);
        known.sort_by_key(|idiom| position.graph.edge(*idiom).obscurity());
        for idiom in known.into_iter().take(HINTS_TRIED) {
            let mut after = position.clone();
            after.push(idiom);
            let tail = position.unplayed.network.arc(position.graph.arc_of(idiom)).tail;
            let verdict = self.known_verdict(&Board::reduced(&after.unplayed), tail).reversed();
            // Win sorts first.
            if verdict <= best.verdict {
                let verdict = if best.verdict == Verdict::Loss { Verdict::Loss } else { verdict };
                return Decision { idiom: Some(idiom), verdict };
            }
        }
        best
    }

    /// For the mover at the node, without a search.
    pub(super) fn known_verdict(&mut self, board: &Board<'_>, node: NodeId) -> Verdict {
        match board.label(node) {
            Label::Won => Verdict::Win,
            Label::Lost => Verdict::Loss,
            Label::Open => self.proofs.verdict(board, node),
        }
    }

    /// There are too many openings to search all, so it takes those that leave the least.
    fn open(&mut self, position: &Position<'_>) -> Decision {
        let board = Board::reduced(&position.unplayed);
        let mut arcs: Vec<ArcId> = position.playable_arcs().collect();
        arcs.sort_by_key(|&arc| {
            let is_plain_win = board.label(position.unplayed.network.arc(arc).tail) == Label::Lost;
            let obscurity = position.commonest_on(arc).map(|idiom| position.graph.edge(idiom).obscurity());
            (Reverse(is_plain_win), position.unplayed.replies_after(arc), obscurity)
        });
        let is_exhaustive = arcs.len() <= OPENINGS_SEARCHED;
        arcs.truncate(OPENINGS_SEARCHED);
        let judged = self.judge(position, &arcs);
        self.keep_repeatable();
        let Some(best) = judged.first() else {
            return Decision { idiom: None, verdict: Verdict::Loss };
        };
        let another_may_win = best.verdict == Verdict::Loss && !is_exhaustive;
        Decision {
            idiom: Some(best.idioms[0]),
            verdict: if another_may_win { Verdict::Unknown } else { best.verdict },
        }
    }

    /// Shares the budget among the arcs, and returns them the most promising first.
    fn judge(&mut self, position: &Position<'_>, arcs: &[ArcId]) -> Vec<Reply> {
        let start = Instant::now();
        let mut spent_nodes = 0;
        let mut unplayed = position.unplayed.clone();
        let mut replies = Vec::new();
        for (index, &arc) in arcs.iter().enumerate() {
            unplayed.take(arc);
            let board = Board::reduced(&unplayed);
            unplayed.put_back(arc);
            let tail = unplayed.network.arc(arc).tail;
            let opponents = match self.known_verdict(&board, tail) {
                Verdict::Win => ProofNumbers::WON,
                Verdict::Loss => ProofNumbers::LOST,
                Verdict::Unknown => {
                    let limit = self.budget.share(start, spent_nodes, arcs.len() - index);
                    let result = self.search(&board, tail, limit);
                    spent_nodes += result.nodes;
                    result.numbers
                }
            };
            replies.push(Reply {
                idioms: position.moves_on(arc).collect(),
                verdict: opponents.verdict().reversed(),
                line: Vec::new(),
                promise: opponents.promise(),
                lemmas: self.proofs.lemmas.take(),
            });
        }
        replies.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        replies
    }

    fn main_line(&mut self, position: &Position<'_>, first: Move) -> Vec<Move> {
        let mut position = position.clone();
        position.push(first);
        let next = || {
            let node = position.node().filter(|_| !self.cancel.is_cancelled())?;
            let idiom = self.decide(&position, node, |_| Limit::Nodes(NODES_PER_LINE_MOVE)).idiom?;
            position.push(idiom);
            Some(idiom)
        };
        std::iter::from_fn(next).take(MAIN_LINE_LENGTH).collect()
    }
}

/// No search holds for a lenient game, so only the moves that end it have a verdict.
fn at_a_glance(position: &Position<'_>) -> Vec<Reply> {
    let reply = |idiom| Reply {
        idioms: vec![idiom],
        verdict: Decision::unproven(position, Some(idiom)).verdict,
        line: Vec::new(),
        promise: 0.0,
        lemmas: None,
    };
    let mut replies: Vec<Reply> = position.legal_moves().map(reply).collect();
    replies.sort_by_key(|reply| reply.verdict);
    replies
}
