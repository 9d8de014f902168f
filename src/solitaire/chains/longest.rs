//! The longest chain, which is a longest trail in the graph.
//!
//! A trail enters and leaves every node equally often, except at its two ends. Dropping the fewest
//! edges to reach that balance is a minimum-cost flow, and what is kept bounds every trail. If it
//! is connected, an Euler trail plays all of it; if not, arcs to the stray parts are forced in.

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
    let (unplayed, start) = (usable(&position), position.node());
    let mut best = Attempt::new(&unplayed, start, Vec::new()).expect("dropping every edge always balances");
    let upper_bound = position.history().len() + best.trail.len() + best.stray.iter().sum::<u32>() as usize;
    let mut passed_over = 0;
    for _ in 0..REPAIRS {
        let Some(bridge) = best.bridges(&unplayed, start).into_iter().nth(passed_over) else { break };
        match Attempt::new(&unplayed, start, [&best.forced[..], &bridge].concat()) {
            Some(attempt) if attempt.trail.len() > best.trail.len() => (best, passed_over) = (attempt, 0),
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
                (0..unplayed.on(arc)).for_each(|_| unplayed.take(arc));
            }
        }
    }
    unplayed
}

/// For each other node, the last arc of a shortest way to it from the starts.
fn reach(unplayed: &Unplayed<'_>, starts: impl IntoIterator<Item = NodeId>) -> Vec<Option<ArcId>> {
    let network = unplayed.network;
    let (mut reached_by, mut is_seen) =
        (vec![None; network.nodes().len()], vec![false; network.nodes().len()]);
    let mut queue: VecDeque<NodeId> =
        starts.into_iter().filter(|node| !std::mem::replace(&mut is_seen[node.index()], true)).collect();
    while let Some(node) = queue.pop_front() {
        for arc in network.arcs_from(node).filter(|arc| unplayed.on(*arc) > 0) {
            let tail = network.arc(arc).tail;
            if !std::mem::replace(&mut is_seen[tail.index()], true) {
                reached_by[tail.index()] = Some(arc);
                queue.push_back(tail);
            }
        }
    }
    reached_by
}

struct Attempt {
    forced: Vec<ArcId>,
    trail: Vec<ArcId>,
    /// For each arc, the edges that were kept but are not on the trail.
    stray: Vec<u32>,
}

impl Attempt {
    /// `None` if no balance keeps an edge of every forced arc.
    fn new(unplayed: &Unplayed<'_>, start: Option<NodeId>, forced: Vec<ArcId>) -> Option<Self> {
        let (kept, first) = balance(unplayed, start, &forced)?;
        let mut stray = kept.clone();
        let mut tried = vec![0; unplayed.network.nodes().len()];
        // The open trail comes first; the other parts are circuits, which can start anywhere.
        let others = unplayed.network.nodes().filter(|_| start.is_none());
        let trails =
            first.into_iter().chain(others).map(|node| euler_trail(unplayed, &mut stray, &mut tried, node));
        let trail = trails.max_by_key(Vec::len).unwrap_or_default();
        stray = kept;
        trail.iter().for_each(|arc| stray[arc.index()] -= 1);
        Some(Self { forced, trail, stray })
    }

    /// Shortest ways from the trail to the nodes of stray edges, the busiest nodes first.
    fn bridges(&self, unplayed: &Unplayed<'_>, start: Option<NodeId>) -> Vec<Vec<ArcId>> {
        let network = unplayed.network;
        let reached_by = reach(
            unplayed,
            start
                .into_iter()
                .chain(self.trail.iter().flat_map(|arc| [network.arc(*arc).head, network.arc(*arc).tail])),
        );
        let stray_edges =
            |node: &NodeId| network.arcs_from(*node).map(|arc| self.stray[arc.index()]).sum::<u32>();
        let mut nodes: Vec<NodeId> = network
            .nodes()
            .filter(|node| stray_edges(node) > 0 && reached_by[node.index()].is_some())
            .collect();
        nodes.sort_by_cached_key(|node| std::cmp::Reverse(stray_edges(node)));
        let way_to = |node: NodeId| {
            std::iter::successors(reached_by[node.index()], |arc| reached_by[network.arc(*arc).head.index()])
                .collect()
        };
        nodes.into_iter().take(REPAIRS).map(way_to).collect()
    }
}

/// How many edges each arc keeps, and the node at which their trail starts.
fn balance(
    unplayed: &Unplayed<'_>,
    start: Option<NodeId>,
    forced: &[ArcId],
) -> Option<(Vec<u32>, Option<NodeId>)> {
    let network = unplayed.network;
    let [source, sink, trail_end, trail_start] = [0, 1, 2, 3].map(|offset| network.nodes().len() + offset);
    let (mut flow, mut surplus) = (Flow::new(trail_start + 1), vec![0_i64; network.nodes().len()]);
    let mut dropped = Vec::new();
    for id in network.arcs() {
        let (arc, count) = (network.arc(id), unplayed.on(id));
        surplus[arc.head.index()] += i64::from(count);
        surplus[arc.tail.index()] -= i64::from(count);
        dropped.push(flow.add(
            arc.head.index(),
            arc.tail.index(),
            count - u32::from(forced.contains(&id)),
            1,
        ));
    }
    // The trail's end needs one more exit dropped, and its start one fewer.
    flow.add(source, trail_end, 1, 0);
    flow.add(trail_start, sink, 1, 0);
    let (mut needed, mut starts) = (u32::from(!surplus.is_empty()), Vec::new());
    for (node, surplus) in network.nodes().zip(surplus) {
        let amount = surplus.unsigned_abs() as u32;
        if surplus > 0 {
            needed += amount;
            flow.add(source, node.index(), amount, 0);
        } else {
            flow.add(node.index(), sink, amount, 0);
        }
        flow.add(trail_end, node.index(), 1, 0);
        if start.is_none_or(|start| start == node) {
            starts.push((node, flow.add(node.index(), trail_start, 1, 0)));
        }
    }
    (flow.maximise(source, sink) == needed).then(|| {
        let kept =
            network.arcs().zip(dropped).map(|(arc, pipe)| unplayed.on(arc) - flow.through(pipe)).collect();
        (kept, starts.into_iter().find(|(_, pipe)| flow.through(*pipe) > 0).map(|(node, _)| node))
    })
}

/// Hierholzer's walk, which uses up all that is `left` in the start's part of the graph.
fn euler_trail(unplayed: &Unplayed<'_>, left: &mut [u32], tried: &mut [usize], start: NodeId) -> Vec<ArcId> {
    let (network, mut walk, mut trail) = (unplayed.network, Vec::<ArcId>::new(), Vec::new());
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
        moves.into_iter().fold(position.history().len(), |best, idiom| {
            position.push(idiom);
            let length = longest_by_brute_force(position);
            position.undo();
            best.max(length)
        })
    }

    proptest! {
        #![proptest_config(cases(600))]

        #[test]
        fn the_chain_is_legal_and_the_bound_is_true(edges in small_games(11)) {
            let graph = graph_of(&edges);
            for mut position in [Position::new(&graph), opened(&graph)] {
                let (chain, mut replay) = (longest(position.clone()), Position::new(&graph));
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
