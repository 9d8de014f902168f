//! The idioms that a puzzle is drawn from.

use derive_setters::Setters;
use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::find::FindRequest;
use crate::dictionary::{Dictionary, Tier, builtin};
use crate::error::{Error, Problem, Result};
use crate::language::phrase;
use crate::reading::Word;

/// What `find` gives, or a list of one's own. By default the whole dictionary, the well-known idioms first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct IdiomSelection {
    /// The conditions that its idioms meet, as `find` takes them.
    pub find: FindRequest,
    /// Keeps to these idioms, which must be in the dictionary.
    pub list: Vec<String>,
}

/// A selection in random order.
pub(super) struct Drawn {
    pub words: Vec<Word>,
    /// So many of the first are as well known as was wished. The others are for when those do not suffice.
    pub preferred: usize,
}

impl Database {
    /// In the order of the list, or else of `find`. A nonstandard form in the list stands for the standard one.
    pub(crate) fn selected(&self, selection: &IdiomSelection) -> Result<Vec<Word>> {
        let found = |dictionary: &Dictionary<'_>| {
            let matches = selection.find.matches(dictionary)?;
            Ok(Vec::from_iter(matches.into_iter().filter_map(|word| word.parse::<Word>().ok())))
        };
        self.read_dictionary(|dictionary, snapshot| {
            if selection.list.is_empty() {
                return found(dictionary);
            }
            let mut listed = Vec::new();
            for (turn, text) in (1..).zip(&selection.list) {
                let word: Word = text.parse()?;
                let Some(entry) = dictionary.entry(&word)? else {
                    let near = snapshot.near_matches(dictionary, &word)?;
                    return Err(
                        with_hint_to_import(self.unknown_word_near(&word, near)).at_turn("idiom", turn)
                    );
                };
                listed.push(entry.misspelling_of.map_or(Ok(entry.word), |right| right.parse())?);
            }
            let is_unconditional = selection.find == FindRequest::default();
            let mut left =
                FxHashSet::from_iter(if is_unconditional { listed.clone() } else { found(dictionary)? });
            listed.retain(|word| left.remove(word));
            Ok(listed)
        })
    }

    /// Idioms rarer than `usual` come last, unless the caller has asked for just those.
    pub(super) fn drawn(
        &self,
        selection: &IdiomSelection,
        usual: Tier,
        random: &mut impl Rng,
    ) -> Result<Drawn> {
        // Without a seed of its own, a random selection would not repeat.
        let seed =
            selection.find.seed.or(Some(random.next_u64())).filter(|_| selection.find.random.is_some());
        let mut words =
            self.selected(&selection.clone().find(FindRequest { seed, ..selection.find.clone() }))?;
        words.shuffle(random);
        let FindRequest { tier, label, .. } = &selection.find;
        if !self.dictionary.is_xinhua() || tier.is_some() || !label.is_empty() || !selection.list.is_empty() {
            return Ok(Drawn { preferred: words.len(), words });
        }
        let rarity =
            |word: &Word| builtin::listing(word).map_or(Tier::Rare, |listing| listing.tier).max(usual);
        words.sort_by_cached_key(rarity);
        Ok(Drawn { preferred: words.partition_point(|word| rarity(word) == usual), words })
    }
}

/// If an unknown word of a user's list is no slip, the list needs importing.
pub(super) fn with_hint_to_import(error: Error) -> Error {
    match error.problem() {
        Problem::UnknownWord { suggestions, .. } if suggestions.is_empty() => {
            error.with_phrased_hint(phrase!("list.import-it"))
        }
        _ => error,
    }
}
