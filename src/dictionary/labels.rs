//! The columns of an idiom that come from the built-in lists, whichever file brought the word.

use rusqlite::params;

use super::builtin::{self, List};
use super::change::Editor;
use super::identity::simplified_form;
use super::idiom::IdiomId;
use super::named::DictName;
use super::tier::Tier;
use crate::error::Result;
use crate::reading::Word;

#[derive(Default)]
pub(crate) struct Labels {
    pub tier: Option<Tier>,
    pub list: Option<List>,
    pub misspelling_of: Option<&'static str>,
}

impl Labels {
    /// Another dictionary may be some game's own list, so nothing in it is called misspelt.
    pub fn of(dictionary: &DictName, word: &Word) -> Self {
        match builtin::listing(&simplified_form(word)) {
            Some(listing) if *dictionary == DictName::xinhua() => Self {
                tier: Some(listing.tier),
                list: Some(listing.list),
                misspelling_of: listing.misspelling_of,
            },
            Some(listing) => Self { tier: Some(listing.tier), ..Self::default() },
            // The idioms that people know have all gone from there to the supplement.
            None if *dictionary == DictName::phrases() => Self { tier: Some(Tier::Rare), ..Self::default() },
            None => Self::default(),
        }
    }
}

impl Editor<'_> {
    /// Gives the idioms the labels of this edition of the lists. A word that it lacks keeps its own.
    pub(crate) fn relabel(&self) -> Result<()> {
        let query = "SELECT id, word FROM idiom WHERE dictionary_id = ?";
        let idioms: Vec<(IdiomId, Word)> =
            self.store.readable_rows(query, [self.id], |row| row.try_into())?;
        for (id, word) in idioms {
            let Labels { tier: Some(tier), list, misspelling_of } = Labels::of(&self.name, &word) else {
                continue;
            };
            self.store.run(
                "UPDATE idiom SET (labelled_tier, list, misspelling_of) = (?2, ?3, ?4)
                 WHERE id = ?1 AND (labelled_tier, list, misspelling_of) IS NOT (?2, ?3, ?4)",
                params![id, tier, list, misspelling_of],
            )?;
        }
        Ok(())
    }
}
