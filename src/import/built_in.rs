//! Fills a database from the built-in lists, and brings one up to their latest edition.

use std::io::Cursor;

use rusqlite::params;

use super::format::{Encoding, Input};
use super::importer::Importer;
use super::report::{ImportOptions, ImportReport};
use crate::dictionary::builtin::{self, EDITION};
use crate::dictionary::change::{Change, Editor};
use crate::dictionary::idiom::IdiomId;
use crate::dictionary::named::{DictName, Dictionary};
use crate::dictionary::rederive::{Scope, rederive};
use crate::error::Result;
use crate::store::Store;

/// A condition on `idiom`: its user has not changed it.
const IS_UNCHANGED: &str = "NOT EXISTS (SELECT 1 FROM override o WHERE o.dictionary_id = idiom.dictionary_id AND o.word = idiom.word)";

pub(crate) fn is_built(store: &Store) -> Result<bool> {
    store.has_row("SELECT 1 FROM property WHERE name = 'seeded'", [])
}

/// Does nothing if another first run has come first.
pub(crate) fn build(change: &Change<'_>) -> Result<()> {
    if !is_built(change.store)? {
        load_lists(change, &DictName::xinhua())?;
        let mark = "INSERT INTO property (name, value) VALUES ('seeded', ?)";
        change.store.run(mark, [env!("CARGO_PKG_VERSION")])?;
    }
    Ok(())
}

/// Loads the built-in idioms into `name`, and the built-in phrases into their own dictionary. What
/// earlier editions and imports left is put right too.
pub(crate) fn import_built_in(change: &Change<'_>, name: &DictName) -> Result<ImportReport> {
    if Dictionary::find(change.store, name)?.is_some() {
        merge_traditional_twins(&change.open(name)?)?;
    }
    let report = load_lists(change, name)?;
    if *name == DictName::xinhua() {
        forget_given_links(&change.open(name)?)?;
    }
    drop_former_phrases(&change.open(&DictName::phrases())?)?;
    for dictionary in Dictionary::all(change.store)? {
        change.open(&dictionary.name)?.relabel()?;
    }
    Ok(report)
}

fn load_lists(change: &Change<'_>, name: &DictName) -> Result<ImportReport> {
    let load = |name: &DictName, lists: &[&str]| -> Result<ImportReport> {
        let mut importer = Importer::new(change, name, ImportOptions::default().encoding(Encoding::UTF_8))?;
        for list in lists {
            importer.list(Input { name: "the built-in list", path: None, bytes: Cursor::new(list) })?;
        }
        Ok(importer.finish())
    };
    if *name == DictName::phrases() {
        return load(name, &[builtin::PHRASES]);
    }
    let idioms = load(name, &[builtin::XINHUA, &builtin::supplement()])?;
    load(&DictName::phrases(), &[builtin::PHRASES])?;
    if *name == DictName::xinhua() {
        note_edition_known(change.store)?;
    }
    Ok(idioms)
}

/// Whether the owner has neither loaded this edition of the lists nor been told of it.
pub(crate) fn has_news(store: &Store) -> Result<bool> {
    let query = "SELECT 1 FROM property WHERE name = 'known_edition' AND CAST(value AS INTEGER) >= ?";
    Ok(!store.has_row(query, [EDITION])?)
}

/// Tells whether it was not known before.
pub(crate) fn note_edition_known(store: &Store) -> Result<bool> {
    let upsert = "INSERT INTO property (name, value) VALUES ('known_edition', ?1)
         ON CONFLICT DO UPDATE SET value = ?1 WHERE CAST(value AS INTEGER) < ?1";
    Ok(store.run(upsert, [EDITION])? > 0)
}

/// Undoes an import of the contest's list into the default dictionary.
fn forget_given_links(dictionary: &Editor<'_>) -> Result<()> {
    let forget = |table: &str| {
        let update = format!(
            "UPDATE {table} SET given_head = NULL, given_tail = NULL WHERE dictionary_id = ? AND given_head NOT NULL"
        );
        dictionary.store.run(&update, [dictionary.id])
    };
    forget("original")?;
    if forget("idiom")? > 0 {
        rederive(dictionary, Scope::Edited)?;
    }
    Ok(())
}

/// Format 5 imported 對牛彈琴 beside 对牛弹琴. The twin goes, and leaves any meaning that the other lacks.
fn merge_traditional_twins(dictionary: &Editor<'_>) -> Result<()> {
    let query = format!(
        "SELECT idiom.id, kept.id FROM idiom
         JOIN idiom kept ON kept.dictionary_id = idiom.dictionary_id AND kept.word = idiom.simplified
         WHERE idiom.dictionary_id = ? AND {IS_UNCHANGED}"
    );
    let twins: Vec<(IdiomId, IdiomId)> =
        dictionary.store.rows(&query, [dictionary.id], |row| row.try_into())?;
    for (twin, kept) in twins {
        dictionary.add_meaning(kept, &dictionary.meaning(kept)?.over(dictionary.meaning(twin)?))?;
        dictionary.delete_idiom(twin)?;
    }
    Ok(())
}

/// One that its user has changed, given a meaning or played stays.
fn drop_former_phrases(phrases: &Editor<'_>) -> Result<()> {
    let delete = format!(
        "DELETE FROM idiom WHERE dictionary_id = ?1 AND word = ?2 AND {IS_UNCHANGED}
           AND NOT EXISTS (SELECT 1 FROM meaning WHERE idiom_id = idiom.id)
           AND NOT EXISTS (SELECT 1 FROM game JOIN game_move ON game_id = game.id
                           WHERE game.dictionary_id = ?1 AND game_move.word = ?2)"
    );
    builtin::former_phrases()
        .try_for_each(|word| phrases.store.run(&delete, params![phrases.id, word]).map(drop))
}
