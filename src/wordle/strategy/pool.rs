//! The words that can be guessed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::method::{Method, Strategy};
use crate::wordle::batch::Prepared;
use crate::wordle::narrow::Guessable;
use crate::wordle::rules::{Channel, Marking, Rules};

/// The original solver adds this to each share before it divides by it.
const RARITY_SMOOTHING: f64 = 1e-6;

/// One initial, final or tone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Part {
    channel: usize,
    value: Option<u32>,
}

/// Every word of the dictionary, as guesses that need not be possible answers.
#[derive(Default)]
pub(in crate::wordle) struct Pool {
    pub entries: Arc<Vec<Guessable>>,
    pub prepared: Vec<Prepared>,
    /// Places in `entries`, the undisputed words first.
    by_preference: Vec<usize>,
    /// How often a word has each part, on average. Only [`Strategy::Rarity`] needs it.
    shares: FxHashMap<Part, f64>,
}

/// A possible answer.
#[derive(Clone, Copy)]
pub(in crate::wordle) struct Contender<'a> {
    pub entry: &'a Guessable,
    pub word: &'a Prepared,
}

/// A guess, by its place among the contenders or in the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::wordle) enum Pick {
    Contender(usize),
    Other(usize),
}

impl Pick {
    pub(super) fn own_place(self) -> Option<usize> {
        if let Self::Contender(place) = self { Some(place) } else { None }
    }
}

impl Pool {
    /// `entries` come the commonest first.
    pub fn new(method: Method, entries: Arc<Vec<Guessable>>) -> Self {
        let mut by_preference: Vec<usize> = (0..entries.len()).collect();
        by_preference.sort_by_key(|place| entries[*place].is_disputed());
        let mut shares = FxHashMap::default();
        if method.strategy == Strategy::Rarity {
            for part in entries.iter().flat_map(parts_of) {
                *shares.entry(part).or_default() += 1.0 / entries.len() as f64;
            }
        }
        let prepared = entries.iter().map(|entry| method.prepare(entry)).collect();
        Self { entries, prepared, by_preference, shares }
    }

    pub(super) fn total_weight(&self) -> u64 {
        self.prepared.iter().map(|word| word.weight).sum()
    }

    pub fn contenders(&self) -> Vec<Contender<'_>> {
        self.entries.iter().zip(&self.prepared).map(|(entry, word)| Contender { entry, word }).collect()
    }

    pub(super) fn rarity(&self, entry: &Guessable) -> f64 {
        parts_of(entry).map(|part| 1.0 / (self.shares.get(&part).unwrap_or(&0.0) + RARITY_SMOOTHING)).sum()
    }

    /// The guesses that may be tried beside the contenders.
    pub(super) fn picks(&self, method: Method) -> impl Iterator<Item = Pick> {
        let allowed = if method.candidates_only { &[] } else { &self.by_preference[..] };
        allowed.iter().copied().map(Pick::Other)
    }
}

fn parts_of(entry: &Guessable) -> impl Iterator<Item = Part> {
    let parts = |channel: Channel| {
        entry.tiles.0.map(|tile| Part {
            channel: channel as usize,
            value: Marking::from(Rules::Plain).value(channel, tile),
        })
    };
    Marking::from(Rules::Plain).channels().iter().copied().flat_map(parts)
}
