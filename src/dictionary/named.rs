//! The dictionaries of a database, by name.

use std::str::FromStr;

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Problem, Result};
use crate::store::{Store, stored_as_integer, stored_as_text};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, derive_more::Display)]
pub(crate) struct DictName(String);

impl DictName {
    const MAX_LENGTH: usize = 64;

    pub fn xinhua() -> Self {
        Self("xinhua".to_owned())
    }

    /// The second built-in list, which Wordle falls back on.
    pub fn phrases() -> Self {
        Self("phrases".to_owned())
    }

    pub fn is_xinhua(&self) -> bool {
        self.0 == "xinhua"
    }

    pub fn is_phrases(&self) -> bool {
        self.0 == "phrases"
    }

    pub fn is_built_in(&self) -> bool {
        self.is_xinhua() || self.is_phrases()
    }
}

impl FromStr for DictName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_too_long = name.chars().count() > Self::MAX_LENGTH;
        if name.trim().is_empty() || is_too_long || name.contains(char::is_control) {
            let rule = format!("a dictionary's name is 1 to {} printable characters", Self::MAX_LENGTH);
            return Err(Error::invalid_request("dictionary", rule));
        }
        Ok(Self(name.to_owned()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) struct DictId(i64);

stored_as_integer!(DictId);
stored_as_text!(DictName);

/// One state of one dictionary's idioms. Whatever is computed from them holds while this is equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    dictionary: DictId,
    number: i64,
    pub fingerprint: Fingerprint,
}

/// A hash of a dictionary's idioms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fingerprint(i64);

stored_as_integer!(Fingerprint);

/// One named dictionary, as it was when it was opened.
#[derive(Clone)]
pub(crate) struct Dictionary<'a> {
    pub store: &'a Store,
    pub id: DictId,
    pub name: DictName,
    pub revision: Revision,
}

/// How much a dictionary holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DictionarySummary {
    /// Its name.
    pub dict: String,
    /// Its idioms.
    pub idioms: u64,
    /// Those of them that have a meaning.
    pub meanings: u64,
    /// Its entries for single characters.
    pub characters: u64,
    /// Its words that are no idioms.
    pub words: u64,
    /// Its 歇后语.
    pub xiehouyu: u64,
}

impl<'a> Dictionary<'a> {
    fn from_row(store: &'a Store, row: &Row<'_>) -> rusqlite::Result<Self> {
        let (id, name, number, fingerprint) = row.try_into()?;
        Ok(Self { store, id, name, revision: Revision { dictionary: id, number, fingerprint } })
    }

    pub fn find(store: &'a Store, name: &DictName) -> Result<Option<Self>> {
        let query = "SELECT id, name, revision, fingerprint FROM dictionary WHERE name = ?";
        store.first_row(query, [name], |row| Self::from_row(store, row))
    }

    pub fn open(store: &'a Store, name: &DictName) -> Result<Self> {
        let unknown = || Problem::UnknownDictionary { dictionary: name.to_string() }.into();
        Self::find(store, name)?.ok_or_else(unknown)
    }

    pub fn all(store: &'a Store) -> Result<Vec<Self>> {
        let query = "SELECT id, name, revision, fingerprint FROM dictionary ORDER BY id";
        store.readable_rows(query, [], |row| Self::from_row(store, row))
    }

    /// Those whose idioms have changed since their derived data was last made right.
    pub(crate) fn stale(store: &'a Store) -> Result<Vec<Self>> {
        let query = "SELECT id, name, revision, fingerprint FROM dictionary WHERE stale";
        store.readable_rows(query, [], |row| Self::from_row(store, row))
    }

    pub fn any_stale(store: &Store) -> Result<bool> {
        // This runs beside a user's SQL too, whose temporary table may have the same name.
        store.has_row("SELECT 1 FROM main.dictionary WHERE stale", [])
    }

    pub fn summaries(store: &Store) -> Result<Vec<DictionarySummary>> {
        let query = "SELECT dict, idioms, meanings, characters, words, xiehouyu FROM dictionaries";
        store.rows(query, [], |row| {
            let (dict, idioms, meanings, characters, words, xiehouyu) = row.try_into()?;
            Ok(DictionarySummary { dict, idioms, meanings, characters, words, xiehouyu })
        })
    }

    /// The complaint when a game finds nothing to play with.
    pub fn lacks(&self, wanted: &'static str) -> Error {
        Problem::EmptyDictionary { dictionary: self.name.to_string(), wanted }.into()
    }
}
