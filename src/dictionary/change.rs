//! The one way to write to a dictionary.
//!
//! A trigger marks a dictionary stale when any program changes its idioms. Only [`apply`] takes
//! that mark away, in the transaction that has made all its derived data right.

use std::hash::Hasher;
use std::ops::Deref;

use rusqlite::params;
use rustc_hash::FxHasher;

use super::builtin::Edition;
use super::named::{DictName, Dictionary};
use super::rederive::Scope;
use super::tier::assign_tiers;
use super::{derived, rederive};
use crate::error::Result;
use crate::store::Store;

/// The value of `stale` when every idiom is in doubt. The triggers set it to 1.
const ALL_STALE: u8 = 2;

/// Makes again what the solvers keep of a dictionary whose idioms have changed.
pub(crate) type DeriveForSolvers = fn(&Dictionary<'_>) -> Result<()>;

/// The right to write, which exists only inside [`apply`].
pub(crate) struct Change<'a> {
    pub store: &'a Store,
    _private: (),
}

/// A dictionary that may be written to. Its methods keep each idiom's derived rows in step.
pub(crate) struct Editor<'a>(Dictionary<'a>);

/// Runs `work` in one transaction, before and after which all derived data is right.
pub(crate) fn apply<T>(
    store: &Store,
    derive_for_solvers: DeriveForSolvers,
    work: impl FnOnce(&Change<'_>) -> Result<T>,
) -> Result<T> {
    store.write_in_bulk(|| {
        // Under the write lock, so no outside edit can slip in and be taken for one of ours.
        if Dictionary::any_stale(store)? {
            rederive_stale(store)?;
            settle(store, derive_for_solvers)?;
        }
        let value = work(&Change { store, _private: () })?;
        settle(store, derive_for_solvers)?;
        Ok(value)
    })
}

fn rederive_stale(store: &Store) -> Result<()> {
    rederive::delete_orphans(store)?;
    for dictionary in Dictionary::stale(store)? {
        let query = "SELECT 1 FROM dictionary WHERE id = ? AND stale = ?";
        let is_all_in_doubt = store.has_row(query, params![dictionary.id, ALL_STALE])?;
        if rederive::rederive(&dictionary, if is_all_in_doubt { Scope::All } else { Scope::Edited })? {
            store.run("UPDATE dictionary SET revision = revision + 1 WHERE id = ?", [dictionary.id])?;
        }
        // Until a migrated dictionary has been sorted into layers, its rows are all that counts.
        if store.has_row("SELECT 1 FROM dictionary WHERE id = ? AND edition NOT NULL", [dictionary.id])? {
            Editor(dictionary).keep_outside_edits()?;
        }
    }
    Ok(())
}

fn settle(store: &Store, derive_for_solvers: DeriveForSolvers) -> Result<()> {
    for dictionary in Dictionary::stale(store)? {
        assign_tiers(&dictionary)?;
        derive_for_solvers(&dictionary)?;
        let update = "UPDATE dictionary SET fingerprint = ? WHERE id = ?";
        store.run(update, params![fingerprint(&dictionary)?, dictionary.id])?;
    }
    store.run("DELETE FROM edited_idiom", [])?;
    store.run("DELETE FROM vanished_idiom", [])?;
    store.run("UPDATE dictionary SET stale = 0 WHERE stale", []).map(drop)
}

/// Only ever compared with another, so the hash need not be the same in every release.
fn fingerprint(dictionary: &Dictionary<'_>) -> Result<i64> {
    let mut statement = dictionary.store.prepare_cached(
        "SELECT CAST(concat_ws(' ', word, pinyin, frequency, origin, source_pinyin, given_head, given_tail,
                               tier, list, misspelling_of) AS BLOB)
         FROM idiom WHERE +dictionary_id = ?",
    )?;
    let mut rows = statement.query([dictionary.id])?;
    let mut hasher = FxHasher::default();
    while let Some(row) = rows.next()? {
        hasher.write(row.get_ref(0)?.as_bytes().unwrap_or_default());
    }
    Ok(hasher.finish().cast_signed())
}

impl<'a> Change<'a> {
    pub fn open(&self, name: &DictName) -> Result<Editor<'a>> {
        Dictionary::open(self.store, name).map(Editor)
    }

    pub fn open_or_create(&self, name: &DictName) -> Result<Editor<'a>> {
        if Dictionary::find(self.store, name)?.is_none() {
            self.store.run(
                "INSERT INTO dictionary (name, edition) VALUES (?, ?)",
                params![name, Edition::CURRENT],
            )?;
            derived::list_syllables(self.store)?;
        }
        self.open(name)
    }

    /// Takes its layers and saved games with it.
    pub fn remove(&self, name: &DictName) -> Result<()> {
        self.store.run("DELETE FROM dictionary WHERE id = ?", [self.open(name)?.id]).map(drop)
    }

    /// Trusts no derived row, and drops whatever the solvers have saved of any dictionary.
    pub fn rederive_all(&self) -> Result<()> {
        self.store.run("UPDATE dictionary SET revision = revision + 1, stale = ?", [ALL_STALE])?;
        rederive_stale(self.store)
    }
}

impl<'a> Deref for Editor<'a> {
    type Target = Dictionary<'a>;

    fn deref(&self) -> &Dictionary<'a> {
        &self.0
    }
}
