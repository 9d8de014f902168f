//! Shrinks a position without changing who wins, and keeps it shrunk move by move.
//!
//! Opposite edges cancel in pairs: whoever is winning answers `a → b` with `b → a`. Loops count
//! modulo two for the same reason. A node with no exit to an open node is lost, or won if it keeps
//! a loop; a node with an exit to a lost one is won; and exits to won nodes no longer count.

use std::ops::Range;

use super::network::{ArcId, Key, Network, NodeId, Unplayed};
use crate::store::stored_as_text;

/// What a node is worth to the player who must move from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Label {
    Open,
    Won,
    Lost,
}

stored_as_text!(Label);

/// An arc that survives cancelling, by its place on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step(pub u32);

impl Step {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Edge {
    head: NodeId,
    tail: NodeId,
    count: u32,
    arc: ArcId,
}

#[derive(Clone)]
struct Node {
    label: Label,
    /// Edges that are left and lead to a node that is not won; a loop is not among them.
    exits: u32,
    /// What an edge into this node adds to `weighted_exits` at its other end.
    weight: u32,
    weighted_exits: u64,
    own_loop: Option<Step>,
    /// How a won node wins.
    witness: Option<Step>,
    outgoing: Range<u32>,
    incoming: Range<u32>,
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    network: &'a Network,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    incoming: Vec<Step>,
    /// In the order of their labelling, which undoing reverses.
    labelled: Vec<NodeId>,
    edges_key: Key,
}

/// What it takes to take a step back.
#[derive(Clone, Copy)]
pub(super) struct Played {
    step: Step,
    labelled_before: usize,
}

impl<'a> Board<'a> {
    pub fn reduced(unplayed: &Unplayed<'a>) -> Self {
        let uncancelled = |arc: ArcId| match unplayed.network.arc(arc).opposite {
            Some(opposite) if opposite == arc => unplayed.on(arc) % 2,
            Some(opposite) => unplayed.on(arc).saturating_sub(unplayed.on(opposite)),
            None => unplayed.on(arc),
        };
        Self::new(unplayed.network, uncancelled, true)
    }

    /// The same game from any open node, with only the edges between open nodes. A search plays
    /// no others, and they can be nine in ten. Other nodes count as lost on it.
    pub fn core(&self) -> Self {
        let mut counts = vec![0; self.network.arcs().len()];
        for step in self.open_nodes().flat_map(|node| self.steps(node)) {
            counts[self.arc(step).index()] = self.count(step);
        }
        Self { edges_key: self.edges_key, ..Self::new(self.network, |arc| counts[arc.index()], true) }
    }

    /// Labels alone, with nothing cancelled and a loop an exit like any other.
    pub fn unreduced(unplayed: &Unplayed<'a>) -> Self {
        Self::new(unplayed.network, |arc| unplayed.on(arc), false)
    }

    fn new(network: &'a Network, count_of: impl Fn(ArcId) -> u32, loops_are_single: bool) -> Self {
        let mut board = Self {
            network,
            nodes: Vec::new(),
            edges: Vec::new(),
            incoming: Vec::new(),
            labelled: Vec::new(),
            edges_key: Key::default(),
        };
        let mut incoming_counts = vec![0; network.nodes().len()];
        for head in network.nodes() {
            let first = board.edges.len() as u32;
            let mut exits = 0;
            let mut own_loop = None;
            for arc in network.arcs_from(head) {
                let count = count_of(arc);
                if count == 0 {
                    continue;
                }
                let tail = network.arc(arc).tail;
                if tail == head && loops_are_single {
                    own_loop = Some(Step(board.edges.len() as u32));
                } else {
                    exits += count;
                    incoming_counts[tail.index()] += 1;
                }
                let key_of_all = Key(network.arc(arc).key.0.wrapping_mul(count.into()));
                board.edges_key = board.edges_key.plus(key_of_all);
                board.edges.push(Edge { head, tail, count, arc });
            }
            board.nodes.push(Node {
                label: Label::Open,
                exits,
                weight: 0,
                weighted_exits: 0,
                own_loop,
                witness: None,
                outgoing: first..board.edges.len() as u32,
                incoming: 0..0,
            });
        }
        board.index_incoming(&incoming_counts);
        for node in network.nodes() {
            board.label_if_stuck(node);
        }
        board.propagate(0);
        board
    }

    /// Groups the steps by tail, in a counting sort: each node's range starts empty and grows.
    fn index_incoming(&mut self, counts: &[u32]) {
        let mut start = 0;
        for (node, count) in self.nodes.iter_mut().zip(counts) {
            node.incoming = start..start;
            start += count;
        }
        self.incoming = vec![Step(0); start as usize];
        for (step, edge) in (0..).map(Step).zip(&self.edges) {
            let tail = &mut self.nodes[edge.tail.index()];
            if tail.own_loop != Some(step) {
                self.incoming[tail.incoming.end as usize] = step;
                tail.incoming.end += 1;
            }
        }
    }

    pub fn label(&self, node: NodeId) -> Label {
        self.nodes[node.index()].label
    }

    pub fn network(&self) -> &'a Network {
        self.network
    }

    pub fn open_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.network.nodes().filter(|node| self.label(*node) == Label::Open)
    }

    /// The move that wins from a won node. Not every move to a lost node would: that node may be
    /// lost only while this one keeps the edge.
    pub fn witness(&self, node: NodeId) -> Option<ArcId> {
        self.witness_step(node).map(|step| self.arc(step))
    }

    pub fn witness_step(&self, node: NodeId) -> Option<Step> {
        self.nodes[node.index()].witness.filter(|_| self.label(node) == Label::Won)
    }

    /// From now on, an exit counts in [`Self::weighted_exits`] as the weight of the node it leads to.
    pub fn weigh(&mut self, weight_of: impl Fn(NodeId) -> u32) {
        for id in self.network.nodes() {
            let node = &mut self.nodes[id.index()];
            node.weight = weight_of(id);
            node.weighted_exits = 0;
        }
        for edge in &self.edges {
            let tail = &self.nodes[edge.tail.index()];
            if edge.head != edge.tail && tail.label != Label::Won {
                let weight = u64::from(edge.count) * u64::from(tail.weight);
                self.nodes[edge.head.index()].weighted_exits += weight;
            }
        }
    }

    pub fn weighted_exits(&self, node: NodeId) -> u64 {
        self.nodes[node.index()].weighted_exits
    }

    /// How many edges are worth playing from an open node.
    pub fn exits(&self, node: NodeId) -> u32 {
        self.nodes[node.index()].exits + u32::from(self.unplayed_loop(node).is_some())
    }

    /// The moves worth playing from an open node.
    pub fn steps(&self, node: NodeId) -> impl Iterator<Item = Step> {
        let is_open = |edge: Edge| edge.count > 0 && self.label(edge.tail) == Label::Open;
        self.outgoing(node).filter(move |step| is_open(self.edge(*step)))
    }

    /// All steps from a node, even those that are used up or not worth playing.
    pub fn outgoing(&self, node: NodeId) -> impl Iterator<Item = Step> + use<> {
        self.nodes[node.index()].outgoing.clone().map(Step)
    }

    /// Sorted by the names of their heads, then of their tails.
    pub fn all_steps(&self) -> impl ExactSizeIterator<Item = Step> + use<> {
        (0..self.edges.len() as u32).map(Step)
    }

    /// How many more times it can be played.
    pub fn count(&self, step: Step) -> u32 {
        self.edge(step).count
    }

    pub fn head(&self, step: Step) -> NodeId {
        self.edge(step).head
    }

    pub fn arc(&self, step: Step) -> ArcId {
        self.edge(step).arc
    }

    pub fn tail(&self, step: Step) -> NodeId {
        self.edge(step).tail
    }

    /// Tells this game from all others, wherever play stands.
    pub fn edges_key(&self) -> Key {
        self.edges_key
    }

    pub fn key(&self, at: NodeId) -> Key {
        self.edges_key.plus(self.network.node_key(at))
    }

    pub fn key_after(&self, step: Step) -> Key {
        self.key(self.tail(step)).minus(self.network.arc(self.arc(step)).key)
    }

    /// `None` if the arc is not worth playing.
    pub fn key_after_arc(&self, arc: ArcId) -> Option<Key> {
        let step = self.steps(self.network.arc(arc).head).find(|step| self.arc(*step) == arc)?;
        Some(self.key_after(step))
    }

    pub fn play(&mut self, step: Step) -> Played {
        let Edge { head, tail, arc, .. } = self.edge(step);
        let labelled_before = self.labelled.len();
        self.edges[step.index()].count -= 1;
        self.edges_key = self.edges_key.minus(self.network.arc(arc).key);
        self.close_exits(head, tail, u32::from(head != tail));
        self.label_if_stuck(head);
        self.propagate(labelled_before);
        Played { step, labelled_before }
    }

    pub fn undo(&mut self, Played { step, labelled_before }: Played) {
        for place in labelled_before..self.labelled.len() {
            let node = self.labelled[place];
            let label = std::mem::replace(&mut self.nodes[node.index()].label, Label::Open);
            // Exits to it count again.
            if label == Label::Won {
                for place in self.nodes[node.index()].incoming.clone() {
                    let edge = self.edges[self.incoming[place as usize].index()];
                    self.reopen_exits(edge.head, node, edge.count);
                }
            }
        }
        self.labelled.truncate(labelled_before);
        let Edge { head, tail, arc, .. } = self.edge(step);
        self.edges[step.index()].count += 1;
        self.edges_key = self.edges_key.plus(self.network.arc(arc).key);
        self.reopen_exits(head, tail, u32::from(head != tail));
    }

    fn close_exits(&mut self, head: NodeId, tail: NodeId, count: u32) {
        let weight = self.nodes[tail.index()].weight;
        let head = &mut self.nodes[head.index()];
        head.exits -= count;
        head.weighted_exits -= u64::from(count) * u64::from(weight);
    }

    fn reopen_exits(&mut self, head: NodeId, tail: NodeId, count: u32) {
        let weight = self.nodes[tail.index()].weight;
        let head = &mut self.nodes[head.index()];
        head.exits += count;
        head.weighted_exits += u64::from(count) * u64::from(weight);
    }

    fn edge(&self, step: Step) -> Edge {
        self.edges[step.index()]
    }

    fn unplayed_loop(&self, node: NodeId) -> Option<Step> {
        self.nodes[node.index()].own_loop.filter(|step| self.edge(*step).count > 0)
    }

    fn label_if_stuck(&mut self, node: NodeId) {
        if self.nodes[node.index()].exits == 0 {
            self.label_once(node, self.unplayed_loop(node));
        }
    }

    /// A node is won by its witness, and lost without one.
    fn label_once(&mut self, id: NodeId, witness: Option<Step>) {
        let node = &mut self.nodes[id.index()];
        if node.label == Label::Open {
            node.label = if witness.is_some() { Label::Won } else { Label::Lost };
            node.witness = witness;
            self.labelled.push(id);
        }
    }

    /// Draws the consequences of each label from the `next`-th on. Going breadth first makes each
    /// witness a quickest win.
    fn propagate(&mut self, mut next: usize) {
        while let Some(&node) = self.labelled.get(next) {
            next += 1;
            for place in self.nodes[node.index()].incoming.clone() {
                let step = self.incoming[place as usize];
                let Edge { head, count, .. } = self.edge(step);
                if count == 0 {
                    continue;
                }
                if self.label(node) == Label::Lost {
                    self.label_once(head, Some(step));
                } else {
                    self.close_exits(head, node, count);
                    self.label_if_stuck(head);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solitaire::testing::{graph_of, mover_wins, opened, small_games};
    use crate::testing::cases;

    fn weighed<'a>(unplayed: &Unplayed<'a>) -> Board<'a> {
        let mut board = Board::reduced(unplayed);
        board.weigh(|node| 1 + node.index() as u32);
        board
    }

    proptest! {
        #![proptest_config(cases(1500))]

        #[test]
        fn a_board_kept_up_to_date_is_the_one_made_afresh_and_its_labels_are_true(
            edges in small_games(16),
            picks: [usize; 8],
        ) {
            let graph = graph_of(&edges);
            let mut position = opened(&graph);
            let mut board = weighed(&position.unplayed);
            let state = |board: &Board<'_>| {
                graph
                    .network
                    .nodes()
                    .map(|node| (board.label(node), board.exits(node), board.weighted_exits(node), board.key(node)))
                    .collect::<Vec<_>>()
            };
            let at_start = state(&board);
            let mut played = Vec::new();
            for pick in picks {
                let node = position.node().unwrap();
                prop_assert_eq!(state(&board), state(&weighed(&position.unplayed)));
                for label in [board.label(node), Board::unreduced(&position.unplayed).label(node)] {
                    prop_assert!(label == Label::Open || (label == Label::Won) == mover_wins(&position));
                }
                if board.label(node) != Label::Open {
                    break;
                }
                let step = board.steps(node).nth(pick % board.steps(node).count()).unwrap();
                position.push(position.commonest_on(board.arc(step)).unwrap());
                played.push(board.play(step));
            }
            for step in played.into_iter().rev() {
                board.undo(step);
            }
            prop_assert_eq!(state(&board), at_start);
        }
    }
}
