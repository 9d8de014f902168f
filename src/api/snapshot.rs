//! What is loaded of each dictionary, shared by all threads and replaced when it changes.
//!
//! Every call reads its dictionary's revision, in the same transaction as all else that it reads.
//! So it finds here only what was loaded from that very state, whichever process made it.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::crossword::{self, Fillers};
use crate::dictionary::identity::simplified_form;
use crate::dictionary::near::Neighbours;
use crate::dictionary::scan::Scanner;
use crate::dictionary::{DictName, Dictionary, Fingerprint, LinkRule, Revision};
use crate::error::Result;
use crate::quiz::{self, Senses};
use crate::reading::Word;
use crate::solitaire::graph::{Edge, End, Graph};
use crate::solitaire::tables::{Selection, edges_at, load_graph};
use crate::threads::{Lazy, LazyMap, lock};
use crate::wordle::loaded::Loaded;

/// One revision of one dictionary. Each part is loaded by the first call that needs it.
pub(super) struct Snapshot {
    pub revision: Revision,
    /// With the set phrases that they borrow, which change apart from this dictionary.
    graphs: LazyMap<(Selection, Option<Fingerprint>), Graph>,
    /// By rule and node. A process that lists one node's idioms has no need of the whole graph.
    edges_at: LazyMap<(LinkRule, End, String), Vec<Edge>>,
    neighbours: Lazy<Neighbours>,
    scanner: Lazy<Scanner>,
    senses: Lazy<Senses>,
    /// By whether they are traditional.
    fillers: LazyMap<bool, Fillers>,
    pub wordle: Arc<Loaded>,
}

impl Snapshot {
    pub fn graph(&self, dictionary: &Dictionary<'_>, selection: Selection) -> Result<Arc<Graph>> {
        let phrases = dictionary.phrases_if(selection.phrases)?.map(|phrases| phrases.revision.fingerprint);
        self.graphs.get_or_load((selection, phrases), || load_graph(dictionary, selection))
    }

    pub fn edges_at(
        &self,
        dictionary: &Dictionary<'_>,
        rule: LinkRule,
        end: End,
        node: &str,
    ) -> Result<Arc<Vec<Edge>>> {
        self.edges_at.get_or_load((rule, end, node.to_owned()), || edges_at(dictionary, rule, end, node))
    }

    pub fn scanner(&self, dictionary: &Dictionary<'_>) -> Result<Arc<Scanner>> {
        self.scanner.get_or_load(|| Scanner::load(dictionary))
    }

    pub fn senses(&self, dictionary: &Dictionary<'_>) -> Result<Arc<Senses>> {
        self.senses.get_or_load(|| quiz::tables::senses(dictionary.store))
    }

    pub fn fillers(&self, dictionary: &Dictionary<'_>, is_traditional: bool) -> Result<Arc<Fillers>> {
        self.fillers.get_or_load(is_traditional, || crossword::tables::fillers(dictionary, is_traditional))
    }

    pub fn neighbours(&self, dictionary: &Dictionary<'_>) -> Result<Arc<Neighbours>> {
        self.neighbours.get_or_load(|| Neighbours::load(dictionary))
    }

    /// The idioms that a mistyped word may have meant.
    pub fn near_matches(&self, dictionary: &Dictionary<'_>, word: &Word) -> Result<Vec<Word>> {
        self.near_matches_preferring(dictionary, word, |_| true)
    }

    pub fn near_matches_preferring(
        &self,
        dictionary: &Dictionary<'_>,
        word: &Word,
        fits: impl Fn(&Word) -> bool,
    ) -> Result<Vec<Word>> {
        let neighbours = self.neighbours(dictionary)?;
        let reading = dictionary.read(word).ok().map(|(_, reading)| reading);
        Ok(neighbours.nearest(simplified_form(word), reading.as_ref(), fits))
    }
}

#[derive(Default)]
pub(super) struct Snapshots(Mutex<FxHashMap<DictName, Arc<Snapshot>>>);

impl Snapshots {
    /// Calls that are still using an older snapshot keep it until they end.
    pub fn of(&self, dictionary: &Dictionary<'_>) -> Arc<Snapshot> {
        let mut by_name = lock(&self.0);
        if let Some(current) =
            by_name.get(&dictionary.name).filter(|known| known.revision == dictionary.revision)
        {
            return current.clone();
        }
        let snapshot = Arc::new(Snapshot {
            revision: dictionary.revision,
            graphs: LazyMap::default(),
            edges_at: LazyMap::default(),
            neighbours: Lazy::default(),
            scanner: Lazy::default(),
            senses: Lazy::default(),
            fillers: LazyMap::default(),
            wordle: Arc::default(),
        });
        by_name.insert(dictionary.name.clone(), snapshot.clone());
        snapshot
    }
}
