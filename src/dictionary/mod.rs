//! Named word lists: their file formats, the audit of their readings, import and look-up.
//!
//! An idiom's row holds what its source said and the reading chosen for it. Its syllables and
//! edges are derived from that row alone, so they can always be checked and made again.

pub(crate) mod audit;
mod builtin;
pub(crate) mod derived;
#[cfg(feature = "network")]
pub(crate) mod download;
pub(crate) mod edit;
mod evidence;
pub(crate) mod export;
pub(crate) mod find;
mod format;
mod idiom;
pub(crate) mod import;
mod lexicon;
pub(crate) mod lookup;
mod read_ahead;

use std::path::Path;
use std::str::FromStr;

pub(crate) use format::read_text;
pub(crate) use idiom::Meaning;
use serde::Serialize;

use crate::error::{Error, Result, quoted};
use crate::reading::{Reading, Syllable, Word};
use crate::store::job::Job;
use crate::store::{Store, stored_as_integer, stored_as_text};

/// Opens a database for use. A new one is filled from the built-in lists.
pub(crate) fn open_store(path: &Path) -> Result<Store> {
    let mut store = Store::open(path)?;
    let is_seeded = |store: &Store| {
        Ok::<_, Error>(
            store.first_row("SELECT 1 FROM property WHERE name = 'seeded'", [], |_| Ok(()))?.is_some(),
        )
    };
    if !is_seeded(&store)? {
        store.allow_scratch_writes()?;
        // Asked again under the write lock: several first runs may start at once.
        store.write_in_bulk(|| if is_seeded(&store)? { Ok(()) } else { seed(&store) })?;
    }
    if !derived::stale_dictionaries(&store)?.is_empty() {
        store.allow_scratch_writes()?;
        derived::refresh(&store)?;
    }
    Job::release_abandoned(&store)?;
    Ok(store)
}

fn seed(store: &Store) -> Result<()> {
    import::builtin_lists(store, &DictName::xinhua())?;
    store
        .run("INSERT INTO property (name, value) VALUES ('seeded', ?)", [env!("CARGO_PKG_VERSION")])
        .map(drop)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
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
}

impl FromStr for DictName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name.trim().is_empty()
            || name.chars().count() > Self::MAX_LENGTH
            || name.contains(char::is_control)
        {
            return Err(Error::input(format!(
                "a dictionary's name is 1 to {} printable characters",
                Self::MAX_LENGTH
            )));
        }
        Ok(Self(name.to_owned()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) struct DictId(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct IdiomId(i64);

/// Rises whenever a dictionary's idioms change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(i64);

/// What joins one idiom to the next in solitaire. Each idiom has one edge per rule.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    serde::Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum LinkRule {
    /// The same syllable, in any tone
    #[default]
    Sound,
    /// The same syllable and tone
    Tone,
    /// The same character
    Char,
}

impl LinkRule {
    pub(crate) const ALL: [Self; 3] = [Self::Sound, Self::Tone, Self::Char];

    /// The nodes that a word leads from and to, named like `yi`, `yi1` or `一`.
    pub(crate) fn ends(self, word: &Word, reading: &Reading) -> (String, String) {
        let node = |character: Option<char>, syllable: Option<&Syllable>| match self {
            Self::Sound => syllable.map(|syllable| syllable.sound.as_str().to_owned()),
            Self::Tone => syllable.map(|syllable| syllable.numbered()),
            Self::Char => character.map(String::from),
        };
        let (head, tail) =
            (node(word.chars().next(), reading.first()), node(word.chars().next_back(), reading.last()));
        (head.unwrap_or_default(), tail.unwrap_or_default())
    }
}

stored_as_integer!(DictId, IdiomId, Revision);
stored_as_text!(DictName, LinkRule);

/// One named dictionary of a database.
#[derive(Clone)]
pub(crate) struct Dictionary<'a> {
    pub store: &'a Store,
    pub id: DictId,
    pub name: DictName,
}

impl<'a> Dictionary<'a> {
    pub fn find(store: &'a Store, name: &DictName) -> Result<Option<Self>> {
        let id = store.first_row("SELECT id FROM dictionary WHERE name = ?", [name], |row| row.get(0))?;
        Ok(id.map(|id| Self { store, id, name: name.clone() }))
    }

    pub fn open(store: &'a Store, name: &DictName) -> Result<Self> {
        Self::find(store, name)?.ok_or_else(|| {
            Error::input(format!("there is no dictionary {}", quoted(&name.0)))
                .with_hint("`miti dict list` shows those there are, and `miti import` makes one")
        })
    }

    fn open_or_create(store: &'a Store, name: &DictName) -> Result<Self> {
        if Self::find(store, name)?.is_none() {
            store.run("INSERT INTO dictionary (name) VALUES (?)", [name])?;
            derived::list_syllables(store)?;
        }
        Self::open(store, name)
    }

    pub fn all(store: &'a Store) -> Result<Vec<Self>> {
        store.rows("SELECT id, name FROM dictionary ORDER BY id", [], |row| {
            Ok(Self { store, id: row.get(0)?, name: row.get(1)? })
        })
    }

    pub fn revision(&self) -> Result<Revision> {
        Ok(self
            .store
            .query_row("SELECT revision FROM dictionary WHERE id = ?", [self.id], |row| row.get(0))?)
    }

    /// Saves something computed from `revision`, unless the dictionary has changed since.
    pub fn save_if_current(&self, revision: Revision, save: impl FnOnce() -> Result<()>) -> Result<()> {
        self.store.write(|| if self.revision()? == revision { save() } else { Ok(()) })
    }

    pub fn remove(self) -> Result<()> {
        self.store.require_saved()?;
        self.store.run("DELETE FROM dictionary WHERE id = ?", [self.id]).map(drop)
    }
}
