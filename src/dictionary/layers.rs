//! The layers of a dictionary: the built-in list, and one for each import.

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::builtin;
use super::change::{Change, Editor};
use super::idiom::Source;
use super::named::{DictName, Dictionary};
use crate::error::Result;
use crate::reading::Word;
use crate::store::{Store, stored_as_integer, stored_as_text};

/// The number of an import in its database.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display, derive_more::FromStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ImportId(pub i64);

/// Where a layer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ImportKind {
    /// The list that comes with miti.
    BuiltIn,
    /// The files of one import.
    Files,
    /// What a release without layers had stored.
    Earlier,
}

stored_as_integer!(ImportId);
stored_as_text!(ImportKind);

/// One layer of a dictionary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Import {
    /// Its number.
    pub import: ImportId,
    /// Its dictionary.
    pub dict: String,
    /// Where it comes from.
    pub kind: ImportKind,
    /// Its files, without their folders.
    pub name: String,
    /// How many idioms, characters, words and riddles it speaks of.
    pub entries: u64,
    /// When it was made, in UTC.
    pub created: String,
}

impl Import {
    /// Those of all dictionaries, the oldest first.
    pub(crate) fn all(store: &Store) -> Result<Vec<Self>> {
        let read = |row: &Row<'_>| {
            let (import, dict, kind, name, entries, created) = row.try_into()?;
            Ok(Self { import, dict, kind, name, entries, created })
        };
        store.rows("SELECT import, dict, kind, name, entries, created FROM imports ORDER BY import", [], read)
    }

    /// Whether it is the list that one of the built-in dictionaries is made of.
    pub(crate) fn is_foundation(&self) -> bool {
        self.kind == ImportKind::BuiltIn && self.dict.parse().is_ok_and(|name: DictName| name.is_built_in())
    }
}

impl Dictionary<'_> {
    pub(crate) fn built_in_layer(&self) -> Result<Option<ImportId>> {
        let query = "SELECT id FROM layer WHERE dictionary_id = ? AND kind = ?";
        self.store.first_row(query, params![self.id, ImportKind::BuiltIn], |row| row.get(0))
    }

    /// The words of its built-in layer, as it spells them.
    pub(crate) fn built_in_words(&self) -> Result<Vec<Word>> {
        if self.built_in_layer()?.is_none() {
            return Ok(Vec::new());
        }
        let spellings = self.spellings()?;
        Ok(builtin::words_of(&self.name)
            .filter_map(|word| word.parse().ok())
            .map(|word| spellings.of(word))
            .collect())
    }

    pub(crate) fn holds_file(&self, digest: i64) -> Result<bool> {
        let query = "SELECT 1 FROM layer, json_each(digests) WHERE dictionary_id = ? AND value = ?";
        self.store.has_row(query, params![self.id, digest])
    }
}

impl Editor<'_> {
    pub(crate) fn add_layer(&self, kind: ImportKind, name: &str) -> Result<ImportId> {
        self.store.run(
            "INSERT INTO layer (dictionary_id, kind, name) VALUES (?, ?, ?)",
            params![self.id, kind, name],
        )?;
        Ok(ImportId(self.store.last_insert_rowid()))
    }

    /// Returns the layer, whether or not it is new.
    pub(crate) fn add_built_in_layer(&self) -> Result<ImportId> {
        self.built_in_layer()?.map_or_else(|| self.add_layer(ImportKind::BuiltIn, "the built-in list"), Ok)
    }

    pub(crate) fn note_file(&self, layer: ImportId, name: &str, digest: i64, entries: usize) -> Result<()> {
        self.store.run(
            "UPDATE layer SET name = concat_ws(', ', nullif(name, ''), ?2), digests = json_insert(digests, '$[#]', ?3),
                 entries = entries + ?4 WHERE id = ?1",
            params![layer, name, digest, entries],
        )?;
        Ok(())
    }

    /// A dictionary keeps a word in the script of the first layer to have it, so that may change with the layers.
    fn respell(&self) -> Result<Vec<Word>> {
        let query = "SELECT word, spelt FROM layer_claim c WHERE dictionary_id = ?1 AND spelt NOT NULL
             AND NOT EXISTS (SELECT 1 FROM layer_claim WHERE word = c.word AND dictionary_id = ?1 AND id < c.id)
             AND NOT EXISTS (SELECT 1 FROM override WHERE word = c.word AND dictionary_id = ?1)";
        let mut respelt: Vec<(Word, Word)> =
            self.store.readable_rows(query, [self.id], |row| row.try_into())?;
        let has_list = self.built_in_layer()?.is_some();
        respelt.retain(|(old, _)| !has_list || Source::built_in(&self.name, old).is_none());
        let update = "UPDATE layer_claim SET spelt = nullif(coalesce(spelt, word), ?3), word = ?3
             WHERE word = ?2 AND dictionary_id = ?1";
        respelt
            .into_iter()
            .map(|(old, new)| self.store.run(update, params![self.id, old, new]).map(|_| new))
            .collect()
    }
}

impl Change<'_> {
    /// Leaves the dictionary as if the import had never been made. If that leaves nothing of it, it goes too.
    pub fn remove_import(&self, import: &Import) -> Result<()> {
        let dictionary = self.open(&import.dict.parse()?)?;
        let (store, layer) = (self.store, import.import);
        let mut words = match import.kind {
            ImportKind::BuiltIn => dictionary.built_in_words()?,
            _ => store.readable_rows("SELECT word FROM layer_claim WHERE layer_id = ?", [layer], |row| {
                row.get(0)
            })?,
        };
        let had_entries = store.has_row("SELECT 1 FROM layer_entry WHERE layer_id = ?", [layer])?;
        store.run("DELETE FROM layer WHERE id = ?", [layer])?;
        words.extend(dictionary.respell()?);
        dictionary.resolve(words)?;
        if had_entries {
            dictionary.refill_lexicon()?;
        }
        let is_used = "SELECT 1 FROM layer WHERE dictionary_id = ?1 UNION ALL SELECT 1 FROM idiom WHERE dictionary_id = ?1
             UNION ALL SELECT 1 FROM override WHERE dictionary_id = ?1 UNION ALL SELECT 1 FROM game WHERE dictionary_id = ?1";
        if store.has_row(is_used, [dictionary.id])? { Ok(()) } else { self.remove(&dictionary.name) }
    }
}
