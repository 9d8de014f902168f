//! Judges every position of a game, to find where a win was let go.
//!
//! It goes from the end to the start, since a late position's proof is part of an earlier one's.
//! A first pass takes what is known without searching, and a second shares the budget among the rest.

use web_time::Instant;

use super::best::Engine;
use super::budget::Budget;
use crate::solitaire::board::{Board, Label};
use crate::solitaire::graph::Move;
use crate::solitaire::lenient::finishing_move;
use crate::solitaire::network::NodeId;
use crate::solitaire::player::Decision;
use crate::solitaire::position::Position;
use crate::solitaire::verdict::Verdict;

/// So many of the best-known moves that seem to win are checked, for one to recommend.
const WINNING_MOVES_TRIED: usize = 4;
const UNKNOWN: Decision = Decision { idiom: None, verdict: Verdict::Unknown };

impl Engine {
    /// For the position after each idiom of the game, the mover's verdict and, if it is a win, a
    /// move that keeps it. What the budget does not reach stays unknown.
    pub fn review(&mut self, end: &Position<'_>) -> Vec<Decision> {
        let start = Instant::now();
        let mut judged = vec![UNKNOWN; end.history().len()];
        self.judge_backwards(end, start, &mut judged, Self::without_search);
        if !end.is_lenient() {
            let mut open = judged.iter().filter(|known| known.verdict == Verdict::Unknown).count();
            let mut spent_nodes = 0;
            self.judge_backwards(end, start, &mut judged, |engine, position, node| {
                let board = Board::reduced(&position.unplayed);
                let result = engine.search(&board, node, engine.budget.share(start, spent_nodes, open));
                spent_nodes += result.nodes;
                open -= 1;
                let idiom = result.most_promising().and_then(|line| position.commonest_on(line.arc));
                Decision { idiom, verdict: result.numbers.verdict() }
            });
        }
        self.keep_repeatable();
        judged
    }

    /// Asks `judge` about each position that is still unknown, while there is time.
    fn judge_backwards(
        &mut self,
        end: &Position<'_>,
        start: Instant,
        judged: &mut [Decision],
        mut judge: impl FnMut(&mut Self, &Position<'_>, NodeId) -> Decision,
    ) {
        let mut position = end.clone();
        while let Some(node) = position.node() {
            let ply = position.history().len() - 1;
            let is_late = matches!(self.budget, Budget::Time(time) if start.elapsed() >= time);
            if judged.get(ply + 1).is_some_and(|next| next.verdict == Verdict::Loss) {
                judged[ply] = Decision { idiom: Some(end.history()[ply + 1]), verdict: Verdict::Win };
            } else if judged[ply].verdict == Verdict::Unknown && !is_late && !self.cancel.is_cancelled() {
                judged[ply] = judge(self, &position, node);
            }
            position.undo();
        }
    }

    fn without_search(&mut self, position: &Position<'_>, node: NodeId) -> Decision {
        if position.is_lenient() {
            return Decision::unproven(position, finishing_move(position));
        }
        let board = Board::reduced(&position.unplayed);
        let verdict = self.known_verdict(&board, node);
        if verdict != Verdict::Win {
            return Decision { idiom: None, verdict };
        }
        let idiom = best_known_win(position, &board).or_else(|| {
            let arc = match board.label(node) {
                Label::Won => board.witness(node),
                _ => self.proofs.winning_step(&board, node).map(|step| board.arc(step)),
            };
            position.commonest_on(arc?)
        });
        Decision { idiom, verdict }
    }
}

/// A move into a lost node may uncover an edge that it had cancelled, so each is checked.
fn best_known_win(position: &Position<'_>, board: &Board<'_>) -> Option<Move> {
    let graph = position.graph;
    let tail = |idiom: Move| graph.network.arc(graph.arc_of(idiom)).tail;
    let into_lost = position.legal_moves().filter(|idiom| board.label(tail(*idiom)) == Label::Lost);
    into_lost.take(WINNING_MOVES_TRIED).find(|&idiom| {
        let mut unplayed = position.unplayed.clone();
        unplayed.take(graph.arc_of(idiom));
        Board::reduced(&unplayed).label(tail(idiom)) == Label::Lost
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solitaire::testing::{house_games, seeded};
    use crate::watch::Cancel;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_verdict_holds_under_the_games_own_rules(game in house_games()) {
            let graph = game.graph();
            let mut position = game.opened(&graph);
            let mut played = vec![0];
            while let Some(&index) = game.legal_after(&played).first() {
                position.play(&game.word(index)).unwrap();
                played.push(index);
            }
            let judged = Engine::new(Budget::Nodes(30_000), &Cancel::new()).review(&position);
            for (ply, decision) in judged.iter().enumerate() {
                let so_far = &played[..=ply];
                match decision.verdict {
                    Verdict::Win => {
                        let index = game.index_of(graph.word(decision.idiom.unwrap()));
                        prop_assert!(game.legal_after(so_far).contains(&index));
                        prop_assert!(!game.mover_wins(&[so_far, &[index]].concat()));
                    }
                    Verdict::Loss => prop_assert!(!game.mover_wins(so_far)),
                    Verdict::Unknown => prop_assert!(game.lenient),
                }
            }
        }
    }
}
