//! A dictionary's idioms, hung on the arcs of their network.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::network::{ArcId, Network};
use crate::reading::Word;

/// One idiom of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move(u32);

impl Move {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An idiom with its two ends.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub head: String,
    pub tail: String,
    pub word: Word,
    pub frequency: u64,
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub(super) network: Network,
    /// By arc, and within an arc the commonest first.
    edges: Vec<Edge>,
    arc_of: Vec<ArcId>,
    first_move: Vec<u32>,
    by_word: FxHashMap<Word, Move>,
}

impl Graph {
    pub fn new(mut edges: Vec<Edge>) -> Self {
        edges.sort_by(|a, b| {
            (&a.head, &a.tail, Reverse(a.frequency), &a.word).cmp(&(
                &b.head,
                &b.tail,
                Reverse(b.frequency),
                &b.word,
            ))
        });
        let runs = edges.chunk_by(|a, b| (&a.head, &a.tail) == (&b.head, &b.tail));
        let network =
            Network::new(&runs.map(|run| (&run[0].head, &run[0].tail, run.len() as u32)).collect::<Vec<_>>());
        let (mut arc_of, mut first_move) = (Vec::with_capacity(edges.len()), Vec::new());
        for arc in network.arcs() {
            first_move.push(arc_of.len() as u32);
            arc_of.extend(std::iter::repeat_n(arc, network.arc(arc).count as usize));
        }
        let by_word = edges.iter().map(|edge| edge.word.clone()).zip((0..).map(Move)).collect();
        Self { network, edges, arc_of, first_move, by_word }
    }

    /// The idiom as written, or else its simplified form.
    pub fn find(&self, word: &Word) -> Option<Move> {
        self.by_word
            .get(word)
            .or_else(|| word.simplifications().iter().find_map(|form| self.by_word.get(form)))
            .copied()
    }

    pub fn edge(&self, idiom: Move) -> &Edge {
        &self.edges[idiom.index()]
    }

    pub fn word(&self, idiom: Move) -> &Word {
        &self.edge(idiom).word
    }

    pub fn words(&self, idioms: &[Move]) -> Vec<Word> {
        idioms.iter().map(|idiom| self.word(*idiom).clone()).collect()
    }

    /// The idioms that start at the node of this name, the commonest first.
    pub fn edges_from(&self, head: &str) -> Vec<&Edge> {
        let mut edges: Vec<&Edge> = self.edges.iter().filter(|edge| edge.head == head).collect();
        edges.sort_by_key(|edge| Reverse(edge.frequency));
        edges
    }

    pub(super) fn moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        (0..self.edges.len() as u32).map(Move)
    }

    pub(super) fn arc_of(&self, idiom: Move) -> ArcId {
        self.arc_of[idiom.index()]
    }

    /// The commonest first.
    pub(super) fn moves_on(&self, arc: ArcId) -> impl Iterator<Item = Move> + use<> {
        let first = self.first_move[arc.index()];
        (first..first + self.network.arc(arc).count).map(Move)
    }

    /// The least frequency among the `count` commonest idioms.
    pub(super) fn frequency_of_top(&self, count: usize) -> u64 {
        let mut frequencies: Vec<u64> = self.edges.iter().map(|edge| edge.frequency).collect();
        frequencies.sort_unstable();
        frequencies.get(frequencies.len().saturating_sub(count)).copied().unwrap_or(0)
    }
}
