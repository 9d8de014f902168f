//! The shortest way from one node to another.

use crate::solitaire::graph::{Graph, Move};

/// The fewest idioms that lead from the node `from` to the node `to`; among such chains, the one
/// whose frequencies have the greatest product.
pub(crate) fn shortest(graph: &Graph, from: &str, to: &str) -> Option<Vec<Move>> {
    if from == to {
        return Some(Vec::new());
    }
    let network = &graph.network;
    let (start, goal) = (network.node_named(from)?, network.node_named(to)?);
    // For each node reached: in how many idioms, how commonly, and by which last.
    let mut reached: Vec<Option<(usize, f64, Option<Move>)>> = vec![None; network.nodes().len()];
    reached[start.index()] = Some((0, 0.0, None));
    let mut frontier = vec![start];
    while reached[goal.index()].is_none() && !frontier.is_empty() {
        for node in std::mem::take(&mut frontier) {
            let (length, commonness, _) = reached[node.index()]?;
            for arc in network.arcs_from(node) {
                let (tail, idiom) = (network.arc(arc).tail, graph.moves_on(arc).next()?);
                let commonness = commonness + (graph.edge(idiom).frequency as f64).ln_1p();
                match reached[tail.index()] {
                    None => frontier.push(tail),
                    Some((known_length, known, _)) if known_length > length && known < commonness => {}
                    Some(_) => continue,
                }
                reached[tail.index()] = Some((length + 1, commonness, Some(idiom)));
            }
        }
    }
    let before = |idiom: &Move| reached[network.arc(graph.arc_of(*idiom)).head.index()]?.2;
    let mut chain: Vec<Move> = std::iter::successors(reached[goal.index()]?.2, before).collect();
    chain.reverse();
    Some(chain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solitaire::graph::Edge;
    use crate::solitaire::testing::word_of;

    #[test]
    fn length_comes_first_and_then_frequency() {
        let edges = [
            ("a", "b", 1),
            ("b", "z", 1),
            ("a", "c", 5),
            ("c", "z", 5),
            ("a", "d", 99),
            ("d", "e", 99),
            ("e", "z", 99),
        ];
        let edge = |(index, (head, tail, frequency)): (usize, (&str, &str, u64))| Edge {
            head: head.into(),
            tail: tail.into(),
            word: word_of(index),
            frequency,
        };
        let graph = Graph::new(edges.into_iter().enumerate().map(edge).collect());
        assert_eq!(graph.words(&shortest(&graph, "a", "z").unwrap()), [word_of(2), word_of(3)]);
        assert_eq!(shortest(&graph, "z", "a"), None);
    }
}
