//! Small games, and who wins them by brute force.

use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph};
use super::network::NodeId;
use super::position::Position;
use crate::dictionary::Tier;
use crate::reading::Word;

/// The word on the edge of this index.
pub fn word_of(index: usize) -> Word {
    const FIRST_HAN: u32 = '㐀' as u32;
    char::from_u32(FIRST_HAN + index as u32).unwrap().to_string().parse().unwrap()
}

pub fn graph_of(edges: &[(u8, u8)]) -> Graph {
    let edge = |(index, (head, tail)): (usize, &(u8, u8))| Edge {
        head: head.to_string(),
        tail: tail.to_string(),
        word: word_of(index),
        frequency: 0,
        tier: Tier::Rare,
    };
    Graph::new(edges.iter().enumerate().map(edge).collect())
}

/// The position after the first edge is played.
pub fn opened(graph: &Graph) -> Position<'_> {
    let mut position = Position::new(graph);
    position.play(&word_of(0)).unwrap();
    position
}

pub fn small_games(most_edges: usize) -> impl Strategy<Value = Vec<(u8, u8)>> {
    (2..8_u8).prop_flat_map(move |nodes| proptest::collection::vec((0..nodes, 0..nodes), 1..=most_edges))
}

#[derive(PartialEq, Eq, Hash)]
struct State {
    /// A bit for each idiom.
    played: u64,
    node: Option<NodeId>,
}

pub fn mover_wins(position: &Position<'_>) -> bool {
    fn wins(position: &mut Position<'_>, known: &mut FxHashMap<State, bool>) -> bool {
        let played = position.history().iter().map(|idiom| 1 << idiom.index()).sum();
        let state = State { played, node: position.node() };
        if let Some(result) = known.get(&state) {
            return *result;
        }
        let moves: Vec<_> = position.playable_arcs().filter_map(|arc| position.commonest_on(arc)).collect();
        let result = moves.into_iter().any(|idiom| {
            position.push(idiom);
            let opponent_wins = wins(position, known);
            position.undo();
            !opponent_wins
        });
        known.insert(state, result);
        result
    }
    wins(&mut position.clone(), &mut FxHashMap::default())
}
