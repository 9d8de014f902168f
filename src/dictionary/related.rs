//! Similar and opposite idioms.
//!
//! They are kept by word, so they outlast the removal of their idiom, and need not be in the dictionary themselves.

use rusqlite::params;

use super::change::Editor;
use super::named::Dictionary;
use crate::error::Result;
use crate::reading::Word;
use crate::store::stored_as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
enum Relation {
    Similar,
    Opposite,
}

stored_as_text!(Relation);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Related {
    pub similar: Vec<Word>,
    pub opposite: Vec<Word>,
}

impl Dictionary<'_> {
    /// Those of a word as it is stored, in the order in which they were imported.
    pub fn related(&self, word: &Word) -> Result<Related> {
        let query =
            "SELECT other FROM relation WHERE dictionary_id = ? AND word = ? AND kind = ? ORDER BY rowid";
        let of_kind =
            |kind: Relation| self.store.readable_rows(query, params![self.id, word, kind], |row| row.get(0));
        Ok(Related { similar: of_kind(Relation::Similar)?, opposite: of_kind(Relation::Opposite)? })
    }
}

impl Editor<'_> {
    /// Tells whether any was new.
    pub(crate) fn add_related(&self, word: &Word, related: &Related) -> Result<bool> {
        let insert = "INSERT OR IGNORE INTO relation (dictionary_id, word, kind, other) VALUES (?, ?, ?, ?)";
        let mut added = 0;
        for (kind, others) in [(Relation::Similar, &related.similar), (Relation::Opposite, &related.opposite)]
        {
            for other in others.iter().filter(|other| *other != word) {
                added += self.store.run(insert, params![self.id, word, kind, other])?;
            }
        }
        Ok(added > 0)
    }
}
