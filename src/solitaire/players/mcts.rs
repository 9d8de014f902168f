//! The contest's opponent, rebuilt from its description: plain UCT among the nodes that retrograde
//! analysis leaves undecided.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::solitaire::board::{Board, Label};
use crate::solitaire::graph::Move;
use crate::solitaire::network::{ArcId, NodeId};
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;

const PLAYOUTS: usize = 10_000;
const PLAYOUT_MOVES: usize = 300;
const EXPLORATION: f64 = 0.4;
const FINAL_EXPLORATION: f64 = -1.0;

#[derive(Default)]
struct Tree {
    visits: f64,
    /// For the player who moved here.
    wins: f64,
    children: Option<Vec<(ArcId, Tree)>>,
}

impl Tree {
    fn score(&self, log_parent_visits: f64, exploration: f64) -> f64 {
        if self.visits == 0.0 {
            exploration * f64::INFINITY
        } else {
            self.wins / self.visits + exploration * (log_parent_visits / self.visits).sqrt()
        }
    }

    fn best_child(&mut self, exploration: f64) -> Option<&mut (ArcId, Tree)> {
        let log_visits = self.visits.max(1.0).ln();
        let scored =
            self.children.iter_mut().flatten().map(|child| (child.1.score(log_visits, exploration), child));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }
}

/// Each node's idioms between undecided nodes. Played ones are swapped past the live length.
struct Bags {
    edges: Vec<Vec<(ArcId, NodeId)>>,
    live: Vec<usize>,
    drawn_from: Vec<NodeId>,
}

impl Bags {
    fn new(position: &Position<'_>, board: &Board<'_>) -> Self {
        let network = position.unplayed.network;
        let copies = |arc: ArcId| {
            std::iter::repeat_n((arc, network.arc(arc).tail), position.unplayed.on(arc) as usize)
        };
        let edges: Vec<Vec<_>> = network
            .nodes()
            .map(|node| {
                network
                    .arcs_from(node)
                    .flat_map(copies)
                    .filter(|edge| board.label(edge.1) == Label::Open)
                    .collect()
            })
            .collect();
        Self { live: edges.iter().map(Vec::len).collect(), edges, drawn_from: Vec::new() }
    }

    fn left(&self, node: NodeId) -> &[(ArcId, NodeId)] {
        &self.edges[node.index()][..self.live[node.index()]]
    }

    fn draw(&mut self, node: NodeId, place: usize) -> NodeId {
        self.drawn_from.push(node);
        self.live[node.index()] -= 1;
        let (edges, last) = (&mut self.edges[node.index()], self.live[node.index()]);
        edges.swap(place, last);
        edges[last].1
    }

    fn refill(&mut self) {
        self.drawn_from.drain(..).for_each(|node| self.live[node.index()] += 1);
    }
}

pub(super) struct Mcts {
    random: Pcg64Mcg,
    tree: Tree,
    /// The game at the tree's root.
    history: Vec<Move>,
}

impl Mcts {
    pub fn new(random: Pcg64Mcg) -> Self {
        Self { random, tree: Tree::default(), history: Vec::new() }
    }

    /// The part of the last tree that is still in play.
    fn take_subtree(&mut self, position: &Position<'_>) -> Option<Tree> {
        let (tree, earlier) = (
            std::mem::take(&mut self.tree),
            std::mem::replace(&mut self.history, position.history().to_vec()),
        );
        let child = |tree: Tree, idiom: &Move| {
            tree.children?
                .into_iter()
                .find(|child| child.0 == position.graph.arc_of(*idiom))
                .map(|child| child.1)
        };
        position.history().strip_prefix(earlier.as_slice())?.iter().try_fold(tree, child)
    }

    /// Grows the tree by one playout, and returns its result for the player who moved to `node`.
    fn visit(&mut self, tree: &mut Tree, node: NodeId, bags: &mut Bags) -> f64 {
        let result =
            if tree.visits == 0.0 { self.play_out(node, bags) } else { self.visit_child(tree, node, bags) };
        tree.visits += 1.0;
        tree.wins += result;
        result
    }

    fn visit_child(&mut self, tree: &mut Tree, node: NodeId, bags: &mut Bags) -> f64 {
        tree.children.get_or_insert_with(|| {
            let mut arcs: Vec<ArcId> = bags.left(node).iter().map(|edge| edge.0).collect();
            arcs.sort_unstable();
            arcs.dedup();
            arcs.shuffle(&mut self.random);
            arcs.into_iter().map(|arc| (arc, Tree::default())).collect()
        });
        while let Some((arc, child)) = tree.best_child(EXPLORATION) {
            let arc = *arc;
            if let Some(place) = bags.left(node).iter().position(|edge| edge.0 == arc) {
                return 1.0 - self.visit(child, bags.draw(node, place), bags);
            }
            // Its node has been decided since the tree was grown.
            tree.children.iter_mut().for_each(|children| children.retain(|child| child.0 != arc));
        }
        1.0
    }

    fn play_out(&mut self, mut node: NodeId, bags: &mut Bags) -> f64 {
        for moves_made in 0..PLAYOUT_MOVES {
            match bags.left(node).len() {
                0 => return if moves_made % 2 == 0 { 1.0 } else { 0.0 },
                left => node = bags.draw(node, self.random.random_range(0..left)),
            }
        }
        0.5
    }

    fn search(&mut self, position: &Position<'_>, node: NodeId, board: &Board<'_>) -> Option<ArcId> {
        let (mut tree, mut bags) =
            (self.take_subtree(position).unwrap_or_default(), Bags::new(position, board));
        tree.children.iter_mut().for_each(|children| {
            children.retain(|child| bags.left(node).iter().any(|edge| edge.0 == child.0))
        });
        for _ in 0..PLAYOUTS {
            self.visit(&mut tree, node, &mut bags);
            bags.refill();
        }
        self.tree = tree;
        self.tree.best_child(FINAL_EXPLORATION).map(|child| child.0)
    }
}

impl Player for Mcts {
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let board = Board::unreduced(&position.unplayed);
        let arc = position.node().and_then(|node| {
            if board.label(node) == Label::Open {
                self.search(position, node, &board)
            } else {
                board.witness(node)
            }
        });
        let idiom = arc
            .and_then(|arc| position.commonest_on(arc))
            .or_else(|| position.legal_moves().choose(&mut self.random).copied());
        Decision::unproven(position, idiom)
    }
}
