//! The contest's opponent, rebuilt from its description: plain UCT among the nodes that retrograde
//! analysis leaves undecided.
//!
//! UCT grows a tree of moves by *playouts*. Each goes down the tree by the best score, which is a move's
//! rate of wins plus a bonus for being little tried, and then plays at random to the end of the game.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::solitaire::board::{Board, Label};
use crate::solitaire::graph::Move;
use crate::solitaire::network::{ArcId, NodeId};
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;

/// For each move.
const PLAYOUTS: usize = 10_000;
/// A playout that lasts this long is a draw.
const PLAYOUT_MOVES: usize = 300;
/// The weight of the bonus for being little tried.
const EXPLORATION: f64 = 0.4;
/// In choosing the move to play, being little tried counts against it.
const FINAL_EXPLORATION: f64 = -1.0;

const WIN: f64 = 1.0;
const DRAW: f64 = 0.5;
const LOSS: f64 = 0.0;

#[derive(Default)]
struct Tree {
    visits: f64,
    /// For the player who moved here.
    wins: f64,
    /// `None` until the second visit.
    children: Option<Vec<Child>>,
}

struct Child {
    arc: ArcId,
    tree: Tree,
}

impl Tree {
    fn score(&self, log_parent_visits: f64, exploration: f64) -> f64 {
        if self.visits == 0.0 {
            exploration * f64::INFINITY
        } else {
            self.wins / self.visits + exploration * (log_parent_visits / self.visits).sqrt()
        }
    }

    fn best_child(&mut self, exploration: f64) -> Option<&mut Child> {
        let log_visits = self.visits.max(1.0).ln();
        let children = self.children.as_mut()?;
        let scored = children.iter_mut().map(|child| (child.tree.score(log_visits, exploration), child));
        let (_, best) = scored.max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(best)
    }

    fn into_subtree(self, arc: ArcId) -> Option<Self> {
        let child = self.children?.into_iter().find(|child| child.arc == arc)?;
        Some(child.tree)
    }

    fn retain_children(&mut self, keep: impl Fn(ArcId) -> bool) {
        if let Some(children) = &mut self.children {
            children.retain(|child| keep(child.arc));
        }
    }
}

/// An unplayed idiom, as seen from its head.
#[derive(Clone, Copy)]
struct Exit {
    arc: ArcId,
    tail: NodeId,
}

/// Each node's idioms to undecided nodes, from which a playout draws without putting back.
///
/// A drawn idiom is swapped past the node's live length, so refilling only restores the lengths.
struct Bags {
    exits: Vec<Vec<Exit>>,
    live: Vec<usize>,
    drawn_from: Vec<NodeId>,
}

impl Bags {
    fn new(position: &Position<'_>, board: &Board<'_>) -> Self {
        let network = position.unplayed.network;
        let bag_of = |node| {
            let mut bag = Vec::new();
            for arc in network.arcs_from(node) {
                let tail = network.arc(arc).tail;
                if board.label(tail) == Label::Open {
                    bag.extend(std::iter::repeat_n(Exit { arc, tail }, position.unplayed.on(arc) as usize));
                }
            }
            bag
        };
        let exits: Vec<Vec<Exit>> = network.nodes().map(bag_of).collect();
        let live = exits.iter().map(Vec::len).collect();
        Self { exits, live, drawn_from: Vec::new() }
    }

    fn left(&self, node: NodeId) -> &[Exit] {
        &self.exits[node.index()][..self.live[node.index()]]
    }

    /// Where an idiom of this arc stands among those left.
    fn place_of(&self, node: NodeId, arc: ArcId) -> Option<usize> {
        self.left(node).iter().position(|exit| exit.arc == arc)
    }

    /// Takes an idiom out, and returns the node to which it leads.
    fn draw(&mut self, node: NodeId, place: usize) -> NodeId {
        self.drawn_from.push(node);
        self.live[node.index()] -= 1;
        let last = self.live[node.index()];
        let bag = &mut self.exits[node.index()];
        bag.swap(place, last);
        bag[last].tail
    }

    fn refill(&mut self) {
        for node in self.drawn_from.drain(..) {
            self.live[node.index()] += 1;
        }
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
        let mut tree = std::mem::take(&mut self.tree);
        let earlier = std::mem::replace(&mut self.history, position.history().to_vec());
        let played_since = position.history().strip_prefix(earlier.as_slice())?;
        for idiom in played_since {
            tree = tree.into_subtree(position.graph.arc_of(*idiom))?;
        }
        Some(tree)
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
        if tree.children.is_none() {
            tree.children = Some(self.shuffled_children(bags.left(node)));
        }
        while let Some(child) = tree.best_child(EXPLORATION) {
            let arc = child.arc;
            if let Some(place) = bags.place_of(node, arc) {
                let tail = bags.draw(node, place);
                return WIN - self.visit(&mut child.tree, tail, bags);
            }
            // Its node has been decided since the tree was grown.
            tree.retain_children(|other| other != arc);
        }
        // The opponent has no move.
        WIN
    }

    /// One for each arc, since idioms with the same ends are the same move.
    fn shuffled_children(&mut self, exits: &[Exit]) -> Vec<Child> {
        let mut arcs: Vec<ArcId> = exits.iter().map(|exit| exit.arc).collect();
        arcs.sort_unstable();
        arcs.dedup();
        arcs.shuffle(&mut self.random);
        arcs.into_iter().map(|arc| Child { arc, tree: Tree::default() }).collect()
    }

    /// Plays at random, and returns the result for the player who moved to `node`.
    fn play_out(&mut self, mut node: NodeId, bags: &mut Bags) -> f64 {
        for moves_made in 0..PLAYOUT_MOVES {
            let left = bags.left(node).len();
            if left == 0 {
                return if moves_made % 2 == 0 { WIN } else { LOSS };
            }
            node = bags.draw(node, self.random.random_range(0..left));
        }
        DRAW
    }

    fn search(&mut self, position: &Position<'_>, node: NodeId, board: &Board<'_>) -> Option<ArcId> {
        let mut tree = self.take_subtree(position).unwrap_or_default();
        let mut bags = Bags::new(position, board);
        tree.retain_children(|arc| bags.place_of(node, arc).is_some());
        for _ in 0..PLAYOUTS {
            self.visit(&mut tree, node, &mut bags);
            bags.refill();
        }
        self.tree = tree;
        self.tree.best_child(FINAL_EXPLORATION).map(|child| child.arc)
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
            .or_else(|| Vec::from_iter(position.legal_moves()).choose(&mut self.random).copied());
        Decision::unproven(position, idiom)
    }
}
