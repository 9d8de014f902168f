//! A chain that passes through given idioms, its *stops*, with others as *bridges* between them.
//!
//! It always goes on to the nearest stop, by the best-known bridges, and starts anew by other luck if it gets stuck.
//! A stop from which fewer others can be reached must come later, so those wait.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rustc_hash::FxHashSet;

use crate::dictionary::Tier;
use crate::solitaire::graph::{Graph, Move};
use crate::solitaire::network::NodeId;

/// It adds to the cost of each bridge.
const MOST_LUCK: u32 = 6;

pub(crate) struct Route<'a> {
    pub first: Option<Move>,
    /// In any order, and without `first` and `last`.
    pub stops: &'a [Move],
    pub last: Option<Move>,
}

/// The stops that the best attempt left out.
#[derive(Debug)]
pub(crate) struct Unlinked {
    pub stops: Vec<Move>,
    /// Whether no chain has them all.
    pub is_proven: bool,
}

pub(crate) struct Bridges<'a> {
    graph: &'a Graph,
    from_node: Vec<Vec<Move>>,
    costs: [u32; Tier::ALL.len()],
}

impl<'a> Bridges<'a> {
    /// `costs` are those of a bridge of each tier.
    pub fn new(graph: &'a Graph, costs: [u32; Tier::ALL.len()], is_bridge: impl Fn(Move) -> bool) -> Self {
        let mut from_node = vec![Vec::new(); graph.network.nodes().len()];
        graph
            .moves()
            .filter(|idiom| is_bridge(*idiom))
            .for_each(|idiom| from_node[graph.head(idiom).index()].push(idiom));
        Self { graph, from_node, costs }
    }

    /// `barred` are no bridges.
    pub fn through(
        &self,
        route: &Route<'_>,
        barred: &[Move],
        attempts: usize,
        random: &mut impl Rng,
    ) -> Result<Vec<Move>, Unlinked> {
        let Route { first, stops, last } = *route;
        let reached: Vec<Vec<bool>> = stops.iter().map(|stop| self.stops_after(*stop, stops)).collect();
        let are_apart = |(one, other): (usize, usize)| !reached[one][other] && !reached[other][one];
        let is_proven =
            (0..stops.len()).flat_map(|one| (0..one).map(move |other| (one, other))).any(are_apart)
                || first.is_some_and(|first| self.stops_after(first, stops).contains(&false));
        let reach = reached.iter().map(|row| row.iter().filter(|is_reached| **is_reached).count());
        let mut waiting = Vec::from_iter(stops.iter().copied().zip(reach));
        let mut fewest_left = stops.to_vec();
        for _ in 0..attempts {
            waiting.shuffle(random);
            waiting.sort_by_key(|(_, reach)| Reverse(*reach));
            let mut used =
                FxHashSet::from_iter(stops.iter().chain(barred).chain(&first).chain(&last).copied());
            let (mut chain, mut left) = (Vec::from_iter(first), Vec::new());
            let groups = waiting
                .chunk_by(|a, b| a.1 == b.1)
                .map(|group| Vec::from_iter(group.iter().map(|(stop, _)| *stop)));
            for mut group in groups.chain(last.map(|last| vec![last])) {
                while let Some(leg) = self.to_nearest(chain.last().copied(), &group, &used, random) {
                    group.retain(|stop| !leg.contains(stop));
                    used.extend(&leg);
                    chain.extend(leg);
                }
                left.extend(group);
            }
            if left.is_empty() {
                return Ok(chain);
            }
            if left.len() < fewest_left.len() {
                fewest_left = left;
            }
        }
        Err(Unlinked { stops: fewest_left, is_proven })
    }

    /// For each stop, whether it is `from` or can come somewhere after it.
    fn stops_after(&self, from: Move, stops: &[Move]) -> Vec<bool> {
        let graph = self.graph;
        let mut is_reached = vec![false; self.from_node.len()];
        let mut open = vec![graph.tail(from)];
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_reached[node.index()], true) {
                let onward = self.from_node[node.index()]
                    .iter()
                    .chain(stops.iter().filter(|stop| graph.head(**stop) == node));
                open.extend(onward.map(|idiom| graph.tail(*idiom)).filter(|tail| !is_reached[tail.index()]));
            }
        }
        stops.iter().map(|stop| *stop == from || is_reached[graph.head(*stop).index()]).collect()
    }

    /// The bridges to one of the stops, and then that stop.
    fn to_nearest(
        &self,
        from: Option<Move>,
        stops: &[Move],
        used: &FxHashSet<Move>,
        random: &mut impl Rng,
    ) -> Option<Vec<Move>> {
        let (graph, any_stop) = (self.graph, *stops.first()?);
        let Some(from) = from else { return Some(vec![any_stop]) };
        let mut ways: Vec<(u32, Option<Move>)> = vec![(u32::MAX, None); self.from_node.len()];
        ways[graph.tail(from).index()].0 = 0;
        let mut open: BinaryHeap<Reverse<(u32, NodeId)>> = [Reverse((0, graph.tail(from)))].into();
        while let Some(Reverse((cost, node))) = open.pop() {
            if let Some(stop) = stops.iter().find(|stop| graph.head(**stop) == node) {
                let mut leg = Vec::from_iter(std::iter::successors(Some(*stop), |idiom| {
                    ways[graph.head(*idiom).index()].1
                }));
                leg.reverse();
                return Some(leg);
            }
            let is_settled = cost > ways[node.index()].0;
            for &bridge in
                self.from_node[node.index()].iter().filter(|bridge| !is_settled && !used.contains(bridge))
            {
                let cost = cost
                    + self.costs[graph.profile(bridge).tier as usize - 1]
                    + random.random_range(0..=MOST_LUCK);
                let tail = graph.tail(bridge);
                if cost < ways[tail.index()].0 {
                    ways[tail.index()] = (cost, Some(bridge));
                    open.push(Reverse((cost, tail)));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::solitaire::position::Position;
    use crate::solitaire::testing::{graph_of, seeded, small_games};

    fn can_pass(position: &mut Position<'_>, stops: &[Move]) -> bool {
        stops.iter().all(|stop| position.history().contains(stop))
            || Vec::from_iter(position.legal_moves()).into_iter().any(|idiom| {
                position.push(idiom);
                let passes = can_pass(position, stops);
                position.undo();
                passes
            })
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_chain_is_legal_and_has_every_stop_and_a_proof_of_none_is_right(edges in small_games(9), count in 1..4_usize, seed: u64) {
            let graph = graph_of(&edges);
            let stops = Vec::from_iter(graph.moves().step_by(2).take(count));
            let route = Route { first: None, stops: &stops, last: None };
            let mut position = Position::new(&graph);
            match Bridges::new(&graph, [10; 4], |_| true).through(&route, &[], 20, &mut Pcg64Mcg::seed_from_u64(seed)) {
                Ok(chain) => {
                    prop_assert!(graph.words(&chain).iter().all(|word| position.play(word).is_ok()));
                    prop_assert!(stops.iter().all(|stop| chain.contains(stop)));
                }
                Err(unlinked) => prop_assert!(!unlinked.stops.is_empty() && (!unlinked.is_proven || !can_pass(&mut position, &stops))),
            }
        }
    }
}
