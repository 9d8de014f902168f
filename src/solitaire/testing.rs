//! Small games, and who wins them by brute force.

use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph};
use super::house::Vocabulary;
use super::network::NodeId;
use super::position::Position;
use super::readings::Readings;
use crate::dictionary::Tier;
use crate::reading::Word;

/// The word on the edge of this index.
pub fn word_of(index: usize) -> Word {
    const FIRST_HAN: u32 = '㐀' as u32;
    char::from_u32(FIRST_HAN + index as u32).unwrap().to_string().parse().unwrap()
}

pub fn graph_of(edges: &[(u8, u8)]) -> Graph {
    let edge = |(index, (head, tail)): (usize, &(u8, u8))| Edge {
        is_phrase: false,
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

pub fn seeded() -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// One end of an idiom: a character, and how it is read there.
#[derive(Clone, Copy, Debug)]
struct ToyEnd {
    character: u8,
    reading: u8,
}

#[derive(Clone, Copy, Debug)]
struct ToyIdiom {
    first: ToyEnd,
    last: ToyEnd,
    length: u8,
    tier: Tier,
}

/// A small game under house rules, which this states in the plainest way. Idiom 0 opens it.
#[derive(Clone, Debug)]
pub struct HouseGame {
    idioms: Vec<ToyIdiom>,
    pub lenient: bool,
    vocabulary: Vocabulary,
}

pub fn house_games() -> impl Strategy<Value = HouseGame> {
    let tier = || proptest::sample::select(Tier::ALL.to_vec());
    let end = || {
        (0..7_u8, proptest::bool::weighted(0.2)).prop_map(|(character, is_unusual)| ToyEnd {
            character,
            reading: character / 2 + u8::from(is_unusual),
        })
    };
    let idiom = (end(), end(), prop_oneof![4 => Just(4), 1 => Just(5)], tier())
        .prop_map(|(first, last, length, tier)| ToyIdiom { first, last, length, tier });
    let vocabulary = (proptest::option::of(Just(4)), proptest::option::of(tier()))
        .prop_map(|(length, tier)| Vocabulary { length, tier, phrases: false });
    (proptest::collection::vec(idiom, 1..=9), any::<bool>(), vocabulary)
        .prop_map(|(idioms, lenient, vocabulary)| HouseGame { idioms, lenient, vocabulary })
}

impl HouseGame {
    pub fn word(&self, index: usize) -> Word {
        let idiom = self.idioms[index];
        let character = |end: ToyEnd| word_of(100 + usize::from(end.character));
        let middle = word_of(index).as_str().repeat(usize::from(idiom.length) - 2);
        format!("{}{middle}{}", character(idiom.first), character(idiom.last)).parse().unwrap()
    }

    pub fn index_of(&self, word: &Word) -> usize {
        (0..self.idioms.len()).find(|index| self.word(*index) == *word).unwrap()
    }

    pub fn graph(&self) -> Graph {
        let edge = |(index, idiom): (usize, &ToyIdiom)| Edge {
            is_phrase: false,
            head: idiom.first.reading.to_string(),
            tail: idiom.last.reading.to_string(),
            word: self.word(index),
            frequency: 0,
            tier: idiom.tier,
        };
        let graph = Graph::new(self.idioms.iter().enumerate().map(edge).collect());
        if self.lenient { graph.with_loose_links(Readings::default()) } else { graph }
    }

    pub fn opened<'a>(&self, graph: &'a Graph) -> Position<'a> {
        let mut position = Position::new(graph);
        position.play(&self.word(0)).unwrap();
        position.within(self.vocabulary)
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.idioms.len()
    }

    fn links(&self, from: ToyEnd, to: ToyEnd) -> bool {
        let readings = |of: ToyEnd| {
            let ends = self.idioms.iter().flat_map(|idiom| [idiom.first, idiom.last]);
            ends.filter(move |end| end.character == of.character).map(|end| end.reading)
        };
        let share_a_reading = readings(from).any(|one| readings(to).any(|other| one == other));
        from.reading == to.reading || (self.lenient && share_a_reading)
    }

    pub fn legal_after(&self, played: &[usize]) -> Vec<usize> {
        let previous = self.idioms[played[played.len() - 1]];
        let is_legal = |index: &usize| {
            let idiom = self.idioms[*index];
            !played.contains(index)
                && self.links(previous.last, idiom.first)
                && idiom.tier <= self.vocabulary.tier.unwrap_or(Tier::Rare)
                && idiom.length == self.vocabulary.length.unwrap_or(idiom.length)
        };
        self.indices().filter(is_legal).collect()
    }

    pub fn mover_wins(&self, played: &[usize]) -> bool {
        self.legal_after(played).into_iter().any(|index| !self.mover_wins(&[played, &[index]].concat()))
    }
}
