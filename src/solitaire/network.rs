//! The shape of a game, without its words.
//!
//! A node is a syllable or a character. All the idioms from one node to another are one arc, which
//! counts them: which of them is played makes no difference to the game.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::store::digest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ArcId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ArcId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Identifies a position by all the edges it has left, once opposite ones have cancelled.
///
/// It is a sum of one random number an edge, in which opposite edges have opposite numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Key(pub u128);

impl Key {
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    pub fn high(self) -> u64 {
        (self.0 >> u64::BITS) as u64
    }

    pub fn low(self) -> u64 {
        self.0 as u64
    }

    /// Saved keys depend on this staying as it is. Each half is the finaliser of SplitMix64.
    fn of(a: u64, b: u64) -> Self {
        let mix = |value: u64| {
            let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            value ^ (value >> 31)
        };
        Self(u128::from(mix(a.wrapping_add(mix(b)))) << 64 | u128::from(mix(mix(!a) ^ b)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CountedArc {
    pub head: NodeId,
    pub tail: NodeId,
    /// How many idioms it stands for.
    pub count: u32,
    /// The arc from the tail back to the head; a loop is its own.
    pub opposite: Option<ArcId>,
    pub key: Key,
}

#[derive(Debug)]
pub(crate) struct Network {
    /// Sorted.
    names: Vec<String>,
    node_keys: Vec<Key>,
    /// Sorted by head, then tail.
    arcs: Vec<CountedArc>,
    /// Where each node's arcs start, and where the last one's end.
    first_arc: Vec<u32>,
    /// How many idioms each arc and each node has, ready to be copied for a new game.
    idioms_on_arc: Vec<u32>,
    idioms_at_node: Vec<u32>,
}

impl Network {
    /// From distinct `(head, tail, count)`, sorted by head and then tail.
    pub fn new(counted: &[(impl AsRef<str>, impl AsRef<str>, u32)]) -> Self {
        let mut ids: FxHashMap<&str, NodeId> = counted
            .iter()
            .flat_map(|(head, tail, _)| [head.as_ref(), tail.as_ref()])
            .map(|name| (name, NodeId(0)))
            .collect();
        let mut names: Vec<&str> = ids.keys().copied().collect();
        names.sort_unstable();
        ids.extend(names.iter().copied().zip((0..).map(NodeId)));
        let seeds: Vec<u64> = names.iter().map(|name| digest([name]).cast_unsigned()).collect();

        let mut arcs = Vec::with_capacity(counted.len());
        let mut idioms_at_node = vec![0; names.len()];
        for (head, tail, count) in counted {
            let head = ids[head.as_ref()];
            let tail = ids[tail.as_ref()];
            let forward = Key::of(seeds[head.index()], seeds[tail.index()]);
            let backward = Key::of(seeds[tail.index()], seeds[head.index()]);
            let key = if head == tail { forward } else { forward.minus(backward) };
            arcs.push(CountedArc { head, tail, count: *count, opposite: None, key });
            idioms_at_node[head.index()] += count;
        }
        let mut network = Self {
            first_arc: (0..=names.len())
                .map(|node| arcs.partition_point(|arc| arc.head.index() < node) as u32)
                .collect(),
            node_keys: seeds.iter().map(|seed| Key::of(*seed, 0)).collect(),
            names: names.into_iter().map(str::to_owned).collect(),
            idioms_on_arc: arcs.iter().map(|arc| arc.count).collect(),
            idioms_at_node,
            arcs,
        };
        for index in 0..network.arcs.len() {
            let CountedArc { head, tail, .. } = network.arcs[index];
            network.arcs[index].opposite = network.between(tail, head);
        }
        network
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.names.len() as u32).map(NodeId)
    }

    pub fn node_named(&self, name: &str) -> Option<NodeId> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok().map(|index| NodeId(index as u32))
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.names[node.index()]
    }

    /// What a position's key gains when play stands at the node.
    pub fn node_key(&self, node: NodeId) -> Key {
        self.node_keys[node.index()]
    }

    pub fn arc(&self, arc: ArcId) -> &CountedArc {
        &self.arcs[arc.index()]
    }

    pub fn arcs(&self) -> impl ExactSizeIterator<Item = ArcId> + use<> {
        (0..self.arcs.len() as u32).map(ArcId)
    }

    pub fn arcs_from(&self, node: NodeId) -> impl ExactSizeIterator<Item = ArcId> + use<> {
        self.span(node).map(ArcId)
    }

    /// The arcs of a node, or every arc if play has not begun.
    pub fn arcs_at(&self, node: Option<NodeId>) -> impl ExactSizeIterator<Item = ArcId> + use<> {
        node.map_or(0..self.arcs.len() as u32, |node| self.span(node)).map(ArcId)
    }

    pub fn between(&self, head: NodeId, tail: NodeId) -> Option<ArcId> {
        let span = self.span(head);
        let found =
            self.arcs[span.start as usize..span.end as usize].binary_search_by_key(&tail, |arc| arc.tail);
        found.ok().map(|offset| ArcId(span.start + offset as u32))
    }

    fn span(&self, node: NodeId) -> Range<u32> {
        self.first_arc[node.index()]..self.first_arc[node.index() + 1]
    }
}

/// The idioms not yet played, counted per arc and per node.
#[derive(Clone, Debug)]
pub(crate) struct Unplayed<'a> {
    pub network: &'a Network,
    on_arc: Vec<u32>,
    at_node: Vec<u32>,
}

impl<'a> Unplayed<'a> {
    pub fn all(network: &'a Network) -> Self {
        Self { network, on_arc: network.idioms_on_arc.clone(), at_node: network.idioms_at_node.clone() }
    }

    pub fn on(&self, arc: ArcId) -> u32 {
        self.on_arc[arc.index()]
    }

    pub fn at(&self, node: NodeId) -> u32 {
        self.at_node[node.index()]
    }

    pub fn take(&mut self, arc: ArcId) {
        self.on_arc[arc.index()] -= 1;
        self.at_node[self.network.arc(arc).head.index()] -= 1;
    }

    pub fn put_back(&mut self, arc: ArcId) {
        self.on_arc[arc.index()] += 1;
        self.at_node[self.network.arc(arc).head.index()] += 1;
    }

    /// How many replies playing the arc would leave.
    pub fn replies_after(&self, arc: ArcId) -> u32 {
        let CountedArc { head, tail, .. } = self.network.arc(arc);
        self.at(*tail) - u32::from(head == tail)
    }
}
