//! Fills a database from the built-in lists, and keeps it up with their latest edition.

use rusqlite::params;

use super::earlier;
use super::report::{Effect, ImportReport};
use crate::dictionary::builtin::Edition;
use crate::dictionary::change::{Change, Editor};
use crate::dictionary::idiom::Source;
use crate::dictionary::{DictName, entries};
use crate::error::Result;
use crate::reading::Word;
use crate::store::Store;

/// Whether the edition in `edition` is not this miti's, which is ?1, nor a later one.
const IS_OLDER: &str = "edition IS NULL OR (edition != ?1 AND edition >> 32 <= ?1 >> 32)";

/// A search of solitaire holds only for the graph that it began on. So an edition that corrects no reading, which is one
/// after ?2, waits while a dictionary has an unfinished search or a solved game.
const IS_HELD: &str = "edition >> 32 >= ?2 >> 32 AND (
    EXISTS (SELECT 1 FROM job WHERE kind != 'hand' AND status IN ('paused', 'running') AND spec ->> 'dictionary' = d.name)
    OR EXISTS (SELECT 1 FROM solved_game g WHERE g.dict = d.name AND g.fingerprint = d.fingerprint))";

pub(crate) fn is_built(store: &Store) -> Result<bool> {
    store.has_row("SELECT 1 FROM property WHERE name = 'seeded'", [])
}

fn has_older_entries(store: &Store) -> Result<bool> {
    let query = format!(
        "SELECT 1 FROM (SELECT (SELECT CAST(value AS INTEGER) FROM property WHERE name = 'edition') AS edition) WHERE {IS_OLDER}"
    );
    store.has_row(&query, [Edition::CURRENT])
}

/// The dictionaries that follow an older edition, and either wait for the new one or do not.
pub(crate) fn behind(store: &Store, is_held: bool) -> Result<Vec<DictName>> {
    let query = format!("SELECT name FROM dictionary d WHERE ({IS_OLDER}) AND coalesce({IS_HELD}, 0) = ?3");
    store.readable_rows(
        &query,
        params![Edition::CURRENT, Edition::LAST_TO_CORRECT_READINGS, is_held],
        |row| row.get(0),
    )
}

pub(crate) fn is_up_to_date(store: &Store) -> Result<bool> {
    Ok(!has_older_entries(store)? && behind(store, false)?.is_empty())
}

/// Does nothing if another process has come first.
pub(crate) fn bring_up_to_date(change: &Change<'_>) -> Result<()> {
    let store = change.store;
    if has_older_entries(store)? {
        entries::install(store)?;
        store.run("REPLACE INTO property (name, value) VALUES ('edition', ?)", [Edition::CURRENT])?;
    }
    if !is_built(store)? {
        import_built_in(change, &DictName::xinhua())?;
        store.run("INSERT INTO property (name, value) VALUES ('seeded', ?)", [env!("CARGO_PKG_VERSION")])?;
    }
    earlier::adopt(change)?;
    behind(store, false)?.iter().try_for_each(|name| follow_lists(&change.open(name)?).map(drop))
}

/// Lays the built-in idioms beneath `name`, and the built-in phrases beneath their own dictionary. No dictionary waits.
pub(crate) fn import_built_in(change: &Change<'_>, name: &DictName) -> Result<ImportReport> {
    let lay_beneath = |name: &DictName| {
        let dictionary = change.open_or_create(name)?;
        let is_new = dictionary.built_in_layer()?.is_none();
        let layer = dictionary.add_built_in_layer()?;
        follow_lists(&dictionary).map(|report| ImportReport { import: is_new.then_some(layer), ..report })
    };
    let report = lay_beneath(name)?;
    if name.is_xinhua() {
        lay_beneath(&DictName::phrases())?;
    }
    behind(change.store, true)?.iter().try_for_each(|name| follow_lists(&change.open(name)?).map(drop))?;
    Ok(report)
}

/// Resolves every word again, since tiers, rulings and traditional forms come from the lists in any dictionary.
fn follow_lists(dictionary: &Editor<'_>) -> Result<ImportReport> {
    let store = dictionary.store;
    let listed = dictionary.built_in_words()?;
    let before = dictionary.idioms()?;
    let query = "SELECT word FROM layer_claim WHERE dictionary_id = ?1 UNION ALL SELECT word FROM idiom WHERE dictionary_id = ?1";
    let others: Vec<Word> = store.readable_rows(query, [dictionary.id], |row| row.get(0))?;
    let entries = listed.len();
    let mut report = ImportReport::default();
    for resolution in dictionary.resolve([listed, others].concat())? {
        let word = &resolution.idiom.word;
        if Source::built_in(&dictionary.name, word).is_some() {
            let effect = if resolution.has_changed { Effect::Updated } else { Effect::Same };
            report.count(if before.contains_key(word) { effect } else { Effect::New });
        }
    }
    let count =
        "UPDATE layer SET entries = ?2 WHERE dictionary_id = ?1 AND kind = 'built-in' AND entries != ?2";
    store.run(count, params![dictionary.id, entries])?;
    let mark = format!("UPDATE dictionary SET edition = ?1 WHERE id = ?2 AND ({IS_OLDER})");
    store.run(&mark, params![Edition::CURRENT, dictionary.id])?;
    Ok(report)
}
