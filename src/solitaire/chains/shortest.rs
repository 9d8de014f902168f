//! The shortest way from one node to another.
//!
//! A breadth-first search, which finishes each layer so that of equally short ways to a node it keeps
//! the one of the commonest idioms.

use crate::solitaire::graph::{Graph, Move};
use crate::solitaire::house::Vocabulary;

/// The best way found to a node.
#[derive(Clone, Copy)]
struct Way {
    length: usize,
    /// The sum of the logarithms of its idioms' frequencies.
    commonness: f64,
    last_idiom: Option<Move>,
}

/// The fewest idioms that lead from the node `from` to the node `to`; among such chains, the one
/// whose frequencies have the greatest product.
pub(crate) fn shortest(graph: &Graph, from: &str, to: &str, vocabulary: Vocabulary) -> Option<Vec<Move>> {
    if from == to {
        return Some(Vec::new());
    }
    let network = &graph.network;
    let start = network.node_named(from)?;
    let goal = network.node_named(to)?;
    let mut ways: Vec<Option<Way>> = vec![None; network.nodes().len()];
    ways[start.index()] = Some(Way { length: 0, commonness: 0.0, last_idiom: None });
    let mut frontier = vec![start];
    while ways[goal.index()].is_none() && !frontier.is_empty() {
        for node in std::mem::take(&mut frontier) {
            let so_far = ways[node.index()]?;
            for arc in network.arcs_from(node) {
                let tail = network.arc(arc).tail;
                let Some(idiom) = graph.moves_on(arc).find(|idiom| vocabulary.has(graph.profile(*idiom)))
                else {
                    continue;
                };
                let way = Way {
                    length: so_far.length + 1,
                    commonness: so_far.commonness + (graph.edge(idiom).frequency as f64).ln_1p(),
                    last_idiom: Some(idiom),
                };
                let known = ways[tail.index()];
                if known.is_none() {
                    frontier.push(tail);
                }
                if known.is_none_or(|known| known.length == way.length && known.commonness < way.commonness) {
                    ways[tail.index()] = Some(way);
                }
            }
        }
    }
    let before = |idiom: &Move| ways[graph.head(*idiom).index()]?.last_idiom;
    let mut chain: Vec<Move> = std::iter::successors(ways[goal.index()]?.last_idiom, before).collect();
    chain.reverse();
    Some(chain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dictionary::Tier;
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
            is_phrase: false,
            head: head.into(),
            tail: tail.into(),
            word: word_of(index),
            frequency,
            tier: Tier::Rare,
        };
        let graph = Graph::new(edges.into_iter().enumerate().map(edge).collect());
        assert_eq!(
            graph.words(&shortest(&graph, "a", "z", Vocabulary::default()).unwrap()),
            [word_of(2), word_of(3)]
        );
        assert_eq!(shortest(&graph, "z", "a", Vocabulary::default()), None);
        assert_eq!(shortest(&graph, "a", "z", Vocabulary::default().up_to(Tier::School)), None);
    }
}
