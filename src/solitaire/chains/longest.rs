//! The longest chain, which is a longest *trail* in the graph: a walk that repeats no edge.
//!
//! A trail enters and leaves every node equally often, except at its two ends. Dropping the fewest
//! edges to reach that balance is a minimum-cost flow, and what is kept bounds every trail. If it
//! is connected, an Euler trail plays all of it. If not, the parts off the trail are *stray*, and the
//! flow is solved again with a *bridge* to one of them forced in.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::flow::Flow;
use crate::solitaire::graph::Move;
use crate::solitaire::network::{ArcId, NodeId, Unplayed};
use crate::solitaire::position::Position;

/// How many times the flow may be solved again to take in a stray part.
const REPAIRS: usize = 8;

pub(crate) struct Chain {
    pub idioms: Vec<Move>,
    /// No chain is longer.
    pub upper_bound: usize,
}

/// The longest continuation found of the position's game, the game so far included.
pub(crate) fn longest(mut position: Position<'_>) -> Chain {
    let unplayed = usable(&position);
    let start = position.node();
    let mut best = Attempt::new(&unplayed, start, Vec::new()).expect("dropping every edge always balances");
    let upper_bound = position.history().len() + best.trail.len() + best.stray.iter().sum::<u32>() as usize;
    let mut passed_over = 0;
    for _ in 0..REPAIRS {
        let Some(bridge) = best.bridges(&unplayed, start).into_iter().nth(passed_over) else { break };
        match Attempt::new(&unplayed, start, [&best.forced[..], &bridge].concat()) {
            Some(attempt) if attempt.trail.len() > best.trail.len() => {
                best = attempt;
                passed_over = 0;
            }
            _ => passed_over += 1,
        }
    }
    for arc in best.trail {
        position.push(position.commonest_on(arc).expect("a trail keeps within the unplayed"));
    }
    Chain { idioms: position.history().to_vec(), upper_bound }
}

/// Leaves out what cannot be reached from the position, which tightens the bound.
fn usable<'a>(position: &Position<'a>) -> Unplayed<'a> {
    let mut unplayed = position.unplayed.clone();
    if let Some(start) = position.node() {
        let reached_by = reach(&unplayed, [start]);
        for arc in unplayed.network.arcs() {
            let head = unplayed.network.arc(arc).head;
            if head != start && reached_by[head.index()].is_none() {
                while unplayed.on(arc) > 0 {
                    unplayed.take(arc);
                }
            }
        }
    }
    unplayed
}

/// For each other node, the last arc of a shortest way to it from the starts.
fn reach(unplayed: &Unplayed<'_>, starts: impl IntoIterator<Item = NodeId>) -> Vec<Option<ArcId>> {
    let network = unplayed.network;
    let mut reached_by = vec![None; network.nodes().len()];
    let mut is_seen = vec![false; network.nodes().len()];
    let mut queue = VecDeque::new();
    for start in starts {
        if !is_seen[start.index()] {
            is_seen[start.index()] = true;
            queue.push_back(start);
        }
    }
    while let Some(node) = queue.pop_front() {
        for arc in network.arcs_from(node).filter(|arc| unplayed.on(*arc) > 0) {
            let tail = network.arc(arc).tail;
            if !is_seen[tail.index()] {
                is_seen[tail.index()] = true;
                reached_by[tail.index()] = Some(arc);
                queue.push_back(tail);
            }
        }
    }
    reached_by
}

/// The longest trail in one balance.
struct Attempt {
    forced: Vec<ArcId>,
    trail: Vec<ArcId>,
    /// For each arc, the edges that were kept but are not on the trail.
    stray: Vec<u32>,
}

impl Attempt {
    /// `None` if no balance keeps an edge of every forced arc.
    fn new(unplayed: &Unplayed<'_>, start: Option<NodeId>, forced: Vec<ArcId>) -> Option<Self> {
        let Balance { kept, first_node } = balance(unplayed, start, &forced)?;
        let mut left = kept.clone();
        let mut tried = vec![0; unplayed.network.nodes().len()];
        // The open trail comes first; the other parts are circuits, which can start anywhere.
        let others = unplayed.network.nodes().filter(|_| start.is_none());
        let starts = first_node.into_iter().chain(others);
        let trails = starts.map(|node| euler_trail(unplayed, &mut left, &mut tried, node));
        let trail = trails.max_by_key(Vec::len).unwrap_or_default();
        let mut stray = kept;
        for arc in &trail {
            stray[arc.index()] -= 1;
        }
        Some(Self { forced, trail, stray })
    }

    /// Shortest ways from the trail to the nodes of stray edges, the busiest nodes first.
    fn bridges(&self, unplayed: &Unplayed<'_>, start: Option<NodeId>) -> Vec<Vec<ArcId>> {
        let network = unplayed.network;
        let on_trail = self.trail.iter().flat_map(|arc| [network.arc(*arc).head, network.arc(*arc).tail]);
        let reached_by = reach(unplayed, start.into_iter().chain(on_trail));
        let stray_edges =
            |node: &NodeId| network.arcs_from(*node).map(|arc| self.stray[arc.index()]).sum::<u32>();
        let mut nodes: Vec<NodeId> = network
            .nodes()
            .filter(|node| stray_edges(node) > 0 && reached_by[node.index()].is_some())
            .collect();
        nodes.sort_by_cached_key(|node| Reverse(stray_edges(node)));
        let way_to = |node: NodeId| {
            std::iter::successors(reached_by[node.index()], |arc| reached_by[network.arc(*arc).head.index()])
                .collect()
        };
        nodes.into_iter().take(REPAIRS).map(way_to).collect()
    }
}

/// Edges that enter and leave every node equally often, but for the two ends of a trail.
struct Balance {
    /// For each arc, how many of its edges.
    kept: Vec<u32>,
    first_node: Option<NodeId>,
}

/// Keeps as many edges as can balance. A unit of flow along an arc drops one of its edges, and flow
/// runs from the nodes with too many exits to those with too few.
fn balance(unplayed: &Unplayed<'_>, start: Option<NodeId>, forced: &[ArcId]) -> Option<Balance> {
    const FREE: i32 = 0;
    const COST_OF_DROPPING: i32 = 1;
    let network = unplayed.network;
    let nodes = network.nodes().len();
    let source = nodes;
    let sink = nodes + 1;
    let trail_end = nodes + 2;
    let trail_start = nodes + 3;
    let mut flow = Flow::new(trail_start + 1);

    // Each node's exits less its entries.
    let mut surplus = vec![0_i64; nodes];
    let mut dropped = Vec::new();
    for arc in network.arcs() {
        let head = network.arc(arc).head.index();
        let tail = network.arc(arc).tail.index();
        let count = unplayed.on(arc);
        surplus[head] += i64::from(count);
        surplus[tail] -= i64::from(count);
        let droppable = count - u32::from(forced.contains(&arc));
        dropped.push(flow.add(head, tail, droppable, COST_OF_DROPPING));
    }

    // The trail's end needs one more exit dropped, and its start one fewer.
    flow.add(source, trail_end, 1, FREE);
    flow.add(trail_start, sink, 1, FREE);
    let mut needed = u32::from(nodes > 0);
    let mut starts = Vec::new();
    for (node, surplus) in network.nodes().zip(surplus) {
        let amount = surplus.unsigned_abs() as u32;
        if surplus > 0 {
            needed += amount;
            flow.add(source, node.index(), amount, FREE);
        } else {
            flow.add(node.index(), sink, amount, FREE);
        }
        flow.add(trail_end, node.index(), 1, FREE);
        if start.is_none_or(|start| start == node) {
            starts.push((node, flow.add(node.index(), trail_start, 1, FREE)));
        }
    }

    if flow.maximise(source, sink) != needed {
        return None;
    }
    let kept = network.arcs().zip(dropped).map(|(arc, pipe)| unplayed.on(arc) - flow.through(pipe)).collect();
    let first_node = starts.into_iter().find(|(_, pipe)| flow.through(*pipe) > 0).map(|(node, _)| node);
    Some(Balance { kept, first_node })
}

/// Hierholzer's walk, which uses up all that is `left` in the start's part of the graph.
/// `tried` counts each node's arcs that have nothing left.
fn euler_trail(unplayed: &Unplayed<'_>, left: &mut [u32], tried: &mut [usize], start: NodeId) -> Vec<ArcId> {
    let network = unplayed.network;
    let mut walk: Vec<ArcId> = Vec::new();
    let mut trail = Vec::new();
    loop {
        let node = walk.last().map_or(start, |arc| network.arc(*arc).tail);
        match network.arcs_from(node).nth(tried[node.index()]) {
            Some(arc) if left[arc.index()] == 0 => tried[node.index()] += 1,
            Some(arc) => {
                left[arc.index()] -= 1;
                walk.push(arc);
            }
            None if walk.is_empty() => break,
            None => trail.extend(walk.pop()),
        }
    }
    trail.reverse();
    trail
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solitaire::testing::{graph_of, opened, small_games};
    use crate::testing::cases;

    fn longest_by_brute_force(position: &mut Position<'_>) -> usize {
        let moves: Vec<Move> =
            position.playable_arcs().filter_map(|arc| position.commonest_on(arc)).collect();
        let mut best = position.history().len();
        for idiom in moves {
            position.push(idiom);
            best = best.max(longest_by_brute_force(position));
            position.undo();
        }
        best
    }

    proptest! {
        #![proptest_config(cases(600))]

        #[test]
        fn the_chain_is_legal_and_the_bound_is_true(edges in small_games(11)) {
            let graph = graph_of(&edges);
            for mut position in [Position::new(&graph), opened(&graph)] {
                let chain = longest(position.clone());
                let mut replay = Position::new(&graph);
                prop_assert!(chain.idioms.starts_with(position.history()) && !chain.idioms.is_empty());
                prop_assert!(chain.idioms.iter().all(|idiom| replay.play(graph.word(*idiom)).is_ok()));
                prop_assert!(longest_by_brute_force(&mut position) <= chain.upper_bound);
            }
        }
    }

    #[test]
    fn a_circuit_that_the_flow_leaves_apart_is_taken_in() {
        let graph = graph_of(&[(9, 0), (0, 1), (1, 2), (0, 3), (3, 4), (4, 3), (3, 4), (4, 3), (2, 5)]);
        assert_eq!(longest(opened(&graph)).idioms.len(), 6);
    }
}
