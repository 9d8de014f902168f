//! What Wordle keeps in memory of one revision of a dictionary, for all threads to share.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use super::narrow::Guessable;
use super::strategy::ranking::Opener;
use super::strategy::{Method, Pool};
use super::tables;
use crate::dictionary::Dictionary;
use crate::error::Result;
use crate::threads::{Lazy, LazyMap, lock};

#[derive(Default)]
pub(crate) struct Loaded {
    by_word: Lazy<Vec<Guessable>>,
    by_frequency: Lazy<Vec<Guessable>>,
    /// By the name of their method's ranking, as are the rankings.
    pools: LazyMap<String, Pool>,
    rankings: LazyMap<String, Vec<Opener>>,
    unsaved: Mutex<Vec<(String, Arc<Vec<Opener>>)>>,
}

impl Loaded {
    /// Every four-character idiom that is spelt right, sorted by word.
    pub(super) fn words(&self, dictionary: &Dictionary<'_>) -> Result<Arc<Vec<Guessable>>> {
        self.by_word.get_or_load(|| {
            let mut words = tables::all_entries(dictionary)?;
            words.sort_by(|a, b| a.word.cmp(&b.word));
            Ok(words)
        })
    }

    /// The same, the commonest first, and among equals the undisputed.
    pub(super) fn commonest_first(&self, dictionary: &Dictionary<'_>) -> Result<Arc<Vec<Guessable>>> {
        self.by_frequency.get_or_load(|| {
            let mut words = self.words(dictionary)?.to_vec();
            // The bits of positive numbers sort as the numbers do.
            words.sort_by_cached_key(|word| (Reverse(word.popularity().to_bits()), word.is_disputed()));
            Ok(words)
        })
    }

    pub(super) fn pool(&self, dictionary: &Dictionary<'_>, method: Method) -> Result<Arc<Pool>> {
        self.pools
            .get_or_load(method.ranking_name(), || Ok(Pool::new(method, self.commonest_first(dictionary)?)))
    }

    /// The ranking of this name: from memory, else from the database, else computed.
    pub(super) fn ranking(
        &self,
        dictionary: &Dictionary<'_>,
        name: &str,
        compute: impl FnOnce() -> Result<Vec<Opener>>,
    ) -> Result<Arc<Vec<Opener>>> {
        let mut is_new = false;
        let cancel = dictionary.store.watch().cancel;
        let ranking = self.rankings.get_or_load_slowly(name.to_owned(), &cancel, || {
            let stored = tables::ranking(dictionary, name, usize::MAX)?;
            is_new = stored.is_empty();
            if is_new { compute() } else { Ok(stored) }
        })?;
        if is_new {
            lock(&self.unsaved).push((name.to_owned(), ranking.clone()));
        }
        Ok(ranking)
    }

    pub fn has_unsaved(&self) -> bool {
        !lock(&self.unsaved).is_empty()
    }

    /// Saves the rankings computed here, once. The dictionary must be at this revision.
    pub fn save(&self, dictionary: &Dictionary<'_>) -> Result<()> {
        let unsaved = std::mem::take(&mut *lock(&self.unsaved));
        unsaved.iter().try_for_each(|(name, ranking)| tables::save_ranking(dictionary, name, ranking))
    }
}
