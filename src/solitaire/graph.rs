//! A dictionary's idioms, hung on the arcs of their network.
//!
//! A graph never changes, so any number of games and threads can share one.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::house::Profile;
use super::network::{ArcId, Network, NodeId};
use super::readings::Readings;
use crate::dictionary::Tier;
use crate::dictionary::identity::simplified_form;
use crate::reading::Word;

/// In a dictionary with fewer idioms of tiers 1 and 2 than this, rarer ones count as common too.
const LEAST_COMMON_VOCABULARY: usize = 3000;

/// One idiom of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move(u32);

impl Move {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Head,
    Tail,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Head { Self::Tail } else { Self::Head }
    }
}

/// An idiom with its two ends.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub head: String,
    pub tail: String,
    pub word: Word,
    pub frequency: u64,
    pub tier: Tier,
    /// Whether it is borrowed from the dictionary `phrases`.
    pub is_phrase: bool,
}

impl Edge {
    fn ends(&self) -> (&str, &str) {
        (&self.head, &self.tail)
    }

    pub fn node(&self, end: End) -> &str {
        if end == End::Head { &self.head } else { &self.tail }
    }

    pub fn character(&self, end: End) -> char {
        let mut characters = self.word.chars();
        if end == End::Head { characters.next() } else { characters.next_back() }.unwrap_or_default()
    }

    pub fn profile(&self) -> Profile {
        Profile { length: self.word.len() as u8, tier: self.tier, is_phrase: self.is_phrase }
    }

    /// The less, the better known.
    pub fn obscurity(&self) -> impl Ord + use<> {
        (self.tier, Reverse(self.frequency))
    }

    /// By arc, and within an arc the best known first.
    fn order(&self) -> impl Ord {
        (self.ends(), self.obscurity(), &self.word)
    }
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub(super) network: Network,
    /// In [`Edge::order`].
    edges: Vec<Edge>,
    /// Apart from the edges, so that a pass over all of them is quick.
    profiles: Vec<Profile>,
    arc_of: Vec<ArcId>,
    first_move: Vec<u32>,
    by_word: FxHashMap<Word, Move>,
    by_frequency: OnceLock<ByFrequency>,
    /// Only the graph of a lenient game has them.
    pub(super) loose_links: Option<LooseLinks>,
}

/// The links of a lenient game: two idioms link if the characters that meet share a reading.
#[derive(Debug)]
pub(super) struct LooseLinks {
    readings: Readings,
    /// Idioms whose last characters have the same readings share a list.
    followers: Vec<Arc<[Move]>>,
}

impl LooseLinks {
    /// The commonest first.
    pub fn after(&self, idiom: Move) -> &[Move] {
        &self.followers[idiom.index()]
    }
}

/// The moves, the commonest first.
#[derive(Debug)]
struct ByFrequency {
    all: Vec<Move>,
    from_node: Vec<Vec<Move>>,
    /// How many are of each tier or commoner.
    within_tier: [usize; Tier::ALL.len()],
}

impl Graph {
    pub fn new(mut edges: Vec<Edge>) -> Self {
        edges.sort_by(|a, b| a.order().cmp(&b.order()));
        let parallel = edges.chunk_by(|a, b| a.ends() == b.ends());
        let counted: Vec<_> = parallel.map(|run| (&run[0].head, &run[0].tail, run.len() as u32)).collect();
        let network = Network::new(&counted);
        let mut arc_of = Vec::with_capacity(edges.len());
        let mut first_move = Vec::new();
        for arc in network.arcs() {
            first_move.push(arc_of.len() as u32);
            arc_of.extend(std::iter::repeat_n(arc, network.arc(arc).count as usize));
        }
        let by_word = edges.iter().map(|edge| edge.word.clone()).zip((0..).map(Move)).collect();
        let profiles = edges.iter().map(Edge::profile).collect();
        let by_frequency = OnceLock::new();
        Self { network, edges, profiles, arc_of, first_move, by_word, by_frequency, loose_links: None }
    }

    /// Makes it the graph of a lenient game. The idioms' own ends count among the readings, so
    /// every strict link is a loose one too.
    pub(super) fn with_loose_links(self, mut readings: Readings) -> Self {
        for edge in &self.edges {
            for end in [End::Head, End::Tail] {
                readings.add(edge.character(end), edge.node(end));
            }
        }
        let by_rank = self.moves_at(None);
        let mut ranks_from_node: FxHashMap<&String, Vec<usize>> = FxHashMap::default();
        for (rank, &idiom) in by_rank.iter().enumerate() {
            for node in readings.of(self.edge(idiom).character(End::Head)) {
                ranks_from_node.entry(node).or_default().push(rank);
            }
        }
        let from_any = |nodes: &[String]| {
            let lists = nodes.iter().filter_map(|node| ranks_from_node.get(node));
            let mut ranks: Vec<usize> = lists.flatten().copied().collect();
            ranks.sort_unstable();
            ranks.dedup();
            ranks.into_iter().map(|rank| by_rank[rank]).collect()
        };
        let mut lists: FxHashMap<&[String], Arc<[Move]>> = FxHashMap::default();
        let mut followers = Vec::with_capacity(self.edges.len());
        for edge in &self.edges {
            let nodes = readings.of(edge.character(End::Tail));
            followers.push(lists.entry(nodes).or_insert_with(|| from_any(nodes)).clone());
        }
        Self { loose_links: Some(LooseLinks { readings, followers }), ..self }
    }

    /// The nodes that a character can stand for in a lenient game; none in a strict one.
    pub fn readings_of(&self, character: char) -> &[String] {
        self.loose_links.as_ref().map_or(&[], |links| links.readings.of(character))
    }

    /// Lets the first word of each pair stand for the second, which may be named by an earlier pair.
    pub fn with_other_names(mut self, names: Vec<(Word, Word)>) -> Self {
        for (name, word) in names {
            if let Some(&idiom) = self.by_word.get(&word) {
                self.by_word.entry(name).or_insert(idiom);
            }
        }
        self
    }

    pub fn node_named(&self, name: &str) -> Option<NodeId> {
        self.network.node_named(name)
    }

    /// The idiom in either script.
    pub fn find(&self, word: &Word) -> Option<Move> {
        self.by_word.get(word).or_else(|| self.by_word.get(&simplified_form(word))).copied()
    }

    pub fn edge(&self, idiom: Move) -> &Edge {
        &self.edges[idiom.index()]
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn profile(&self, idiom: Move) -> Profile {
        self.profiles[idiom.index()]
    }

    pub fn word(&self, idiom: Move) -> &Word {
        &self.edge(idiom).word
    }

    pub fn words(&self, idioms: &[Move]) -> Vec<Word> {
        idioms.iter().map(|idiom| self.word(*idiom).clone()).collect()
    }

    pub(super) fn moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        (0..self.edges.len() as u32).map(Move)
    }

    pub(super) fn arc_of(&self, idiom: Move) -> ArcId {
        self.arc_of[idiom.index()]
    }

    pub(super) fn head(&self, idiom: Move) -> NodeId {
        self.network.arc(self.arc_of(idiom)).head
    }

    pub(super) fn tail(&self, idiom: Move) -> NodeId {
        self.network.arc(self.arc_of(idiom)).tail
    }

    /// The best known first.
    pub(super) fn moves_on(&self, arc: ArcId) -> impl Iterator<Item = Move> + use<> {
        let first = self.first_move[arc.index()];
        (first..first + self.network.arc(arc).count).map(Move)
    }

    /// The idioms that start at a node, or all if play has not begun. The commonest first.
    pub(super) fn moves_at(&self, node: Option<NodeId>) -> &[Move] {
        let sorted = self.by_frequency.get_or_init(|| self.sort_by_frequency());
        node.map_or(&sorted.all, |node| &sorted.from_node[node.index()])
    }

    fn sort_by_frequency(&self) -> ByFrequency {
        let mut all: Vec<Move> = self.moves().collect();
        all.sort_by_key(|idiom| (Reverse(self.edge(*idiom).frequency), self.edge(*idiom).tier));
        let mut from_node = vec![Vec::new(); self.network.nodes().len()];
        for &idiom in &all {
            from_node[self.head(idiom).index()].push(idiom);
        }
        let within_tier = Tier::ALL.map(|tier| self.edges.iter().filter(|edge| edge.tier <= tier).count());
        ByFrequency { all, from_node, within_tier }
    }

    /// The rarest tier that most people can be expected to know.
    pub fn common_tier(&self) -> Tier {
        self.widened(Tier::Everyday, LEAST_COMMON_VOCABULARY)
    }

    /// `tier`, or else the first rarer one within which there are `enough` idioms.
    pub(super) fn widened(&self, tier: Tier, enough: usize) -> Tier {
        let sorted = self.by_frequency.get_or_init(|| self.sort_by_frequency());
        let mut tiers = Tier::ALL.into_iter().zip(sorted.within_tier);
        tiers
            .find(|(wider, idioms)| *wider >= tier && *idioms >= enough)
            .map_or(Tier::Rare, |(wider, _)| wider)
    }
}
