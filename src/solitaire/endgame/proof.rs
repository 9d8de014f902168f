//! Whether a position is won within so many moves, by trying every line.

use std::cmp::Reverse;

use crate::solitaire::graph::Move;
use crate::solitaire::network::{ArcId, NodeId, Unplayed};
use crate::solitaire::position::Position;

/// How many moves one prover may try: about a fifth of a second.
const MOST_WORK: u64 = 20_000_000;

#[derive(Debug)]
pub(crate) struct OutOfWork;

/// It goes by strict links.
pub(crate) struct Prover<'a> {
    position: &'a Position<'a>,
    unplayed: Unplayed<'a>,
    /// Each node's arcs, the likeliest escape first.
    escapes: Vec<Vec<ArcId>>,
    pub(super) work: u64,
}

/// For each node, in how many moves it would be won if idioms never ran out.
pub(super) fn plain_distances(unplayed: &Unplayed<'_>, most: u8) -> Vec<Option<u8>> {
    let network = unplayed.network;
    let tails = |node| {
        network.arcs_from(node).filter(|arc| unplayed.on(*arc) > 0).map(|arc| network.arc(arc).tail.index())
    };
    let mut distances = vec![None; network.nodes().len()];
    for moves in 1..=most {
        let is_lost =
            Vec::from_iter(network.nodes().map(|node| tails(node).all(|tail| distances[tail].is_some())));
        for node in network.nodes().filter(|node| tails(*node).any(|tail| is_lost[tail])) {
            distances[node.index()].get_or_insert(moves);
        }
    }
    distances
}

impl<'a> Prover<'a> {
    /// `most` is the longest win that it will be asked about.
    pub fn new(position: &'a Position<'a>, most: u8) -> Self {
        let (unplayed, network) = (position.unplayed.clone(), &position.graph.network);
        let distances = plain_distances(&unplayed, most);
        let escapes = |node| {
            let mut arcs = Vec::from_iter(network.arcs_from(node).filter(|arc| unplayed.on(*arc) > 0));
            let tail = |arc: &ArcId| network.arc(*arc).tail;
            arcs.sort_by_key(|arc| {
                (Reverse(distances[tail(arc).index()].unwrap_or(u8::MAX)), unplayed.at(tail(arc)))
            });
            arcs
        };
        Self { escapes: network.nodes().map(escapes).collect(), position, unplayed, work: 0 }
    }

    /// The mover's idioms that win within so many moves, the commonest first.
    pub fn winning_moves(&mut self, moves: u8) -> Result<Vec<Move>, OutOfWork> {
        let (position, mut arcs) = (self.position, Vec::new());
        for arc in position.playable_arcs().filter(|_| moves > 0) {
            arcs.extend(self.after(arc, |prover, tail| prover.loses(tail, moves - 1))?.then_some(arc));
        }
        Ok(position.legal_moves().filter(|idiom| arcs.contains(&position.graph.arc_of(*idiom))).collect())
    }

    /// Where the defender is to move: the fewest moves, up to `most`, in which the attacker wins after this reply.
    pub fn moves_needed_after(&mut self, reply: Move, most: u8) -> Result<Option<u8>, OutOfWork> {
        for moves in 1..=most {
            if self.after(self.position.graph.arc_of(reply), |prover, tail| prover.wins(tail, moves))? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn wins(&mut self, node: NodeId, moves: u8) -> Result<bool, OutOfWork> {
        self.any_move(node, |prover, tail| prover.loses(tail, moves - 1))
    }

    /// `moves` are those that the attacker has left.
    fn loses(&mut self, node: NodeId, moves: u8) -> Result<bool, OutOfWork> {
        if moves == 0 {
            return Ok(self.unplayed.at(node) == 0);
        }
        Ok(!self.any_move(node, |prover, tail| Ok(!prover.wins(tail, moves)?))?)
    }

    fn any_move(
        &mut self,
        node: NodeId,
        serves: impl Fn(&mut Self, NodeId) -> Result<bool, OutOfWork>,
    ) -> Result<bool, OutOfWork> {
        for index in 0..self.escapes[node.index()].len() {
            let arc = self.escapes[node.index()][index];
            if self.unplayed.on(arc) > 0 && self.after(arc, &serves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn after(
        &mut self,
        arc: ArcId,
        judge: impl FnOnce(&mut Self, NodeId) -> Result<bool, OutOfWork>,
    ) -> Result<bool, OutOfWork> {
        self.work += 1;
        if self.work > MOST_WORK {
            return Err(OutOfWork);
        }
        self.unplayed.take(arc);
        let judged = judge(self, self.unplayed.network.arc(arc).tail);
        self.unplayed.put_back(arc);
        judged
    }
}
