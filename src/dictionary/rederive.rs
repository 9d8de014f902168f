//! Puts a dictionary right after plain SQL has changed it, and says what is wrong with one.
//!
//! Another program may write anything that the schema allows. What can be understood is kept and
//! normalised. A row that cannot is left as it is, out of every game, for its author to mend.

use rusqlite::types::ValueRef;
use rusqlite::{Row, params};

use super::audit::{Origin, audit, typed_reading};
use super::builtin::List;
use super::derived::{self, Rows, Scripts};
use super::idiom::{Idiom, IdiomId};
use super::named::Dictionary;
use crate::error::Result;
use crate::reading::Word;
use crate::store::Store;

/// Deletes each row whose parent is gone. With foreign keys off, `REPLACE` leaves such rows, and
/// in format 5 so did `DELETE`; a new idiom would take over their number and collide with them.
pub(crate) fn delete_orphans(store: &Store) -> Result<()> {
    let foreign_keys: Vec<(String, String, String)> = store.rows(
        "SELECT t.name, k.\"from\", k.\"table\" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
         WHERE t.name IN ('idiom', 'finding', 'idiom_char', 'edge', 'override', 'layer', 'hanzi',
                          'term', 'riddle', 'node_label', 'opener', 'game', 'game_move', 'hand_range',
                          'hand_match', 'proof_checkpoint')
           AND k.on_delete = 'CASCADE'",
        [],
        |row| row.try_into(),
    )?;
    for (child, column, parent) in foreign_keys {
        store.execute(&format!("DELETE FROM {child} WHERE {column} NOT IN (SELECT id FROM {parent})"), [])?;
    }
    Ok(())
}

/// Which idioms of a dictionary are in doubt.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// Those that the triggers have noted in `edited_idiom`.
    Edited,
    All,
}

impl Scope {
    /// On `idiom`, with the dictionary as its first parameter.
    fn condition(self) -> &'static str {
        match self {
            Self::Edited => "+dictionary_id = ?1 AND id IN (SELECT id FROM edited_idiom)",
            Self::All => "dictionary_id = ?1",
        }
    }
}

/// Makes the rows of those idioms follow from them again. Tells whether any had to change.
pub(crate) fn rederive(dictionary: &Dictionary<'_>, scope: Scope) -> Result<bool> {
    let store = dictionary.store;
    let changes_before = store.total_changes();
    derived::list_syllables(store)?;
    let is_in_doubt = scope.condition();
    store.run(
        &format!("UPDATE idiom SET frequency = 0 WHERE {is_in_doubt} AND frequency < 0"),
        [dictionary.id],
    )?;
    let forget_list = format!("UPDATE idiom SET list = NULL WHERE {is_in_doubt} AND list NOT IN (?, ?)");
    store.run(&forget_list, params![dictionary.id, List::Xinhua, List::Supplement])?;
    for row in written_rows(dictionary, scope)? {
        row.normalise(store)?;
    }
    for_each_row(dictionary, scope, |id, _, idiom| match idiom {
        Some(idiom) if derived::is_in_step(dictionary, &idiom)? => Ok(()),
        Some(idiom) => derived::delete(store, id).and_then(|()| Rows::of(&idiom).insert(dictionary, id)),
        None => derived::delete(store, id),
    })?;
    Ok(store.total_changes() > changes_before)
}

/// What is wrong with the dictionary's rows, a line for each idiom.
pub(crate) fn mismatches(dictionary: &Dictionary<'_>) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for_each_row(dictionary, Scope::All, |id, word, idiom| {
        match idiom {
            Some(idiom) if derived::is_in_step(dictionary, &idiom)? => {}
            Some(_) => {
                problems.push(format!("the syllables or edges of {word} do not follow from its reading"))
            }
            None => problems.push(format!(
                "the row of {word} cannot be read; correct it, or run DELETE FROM idiom WHERE id = {}",
                id.0
            )),
        }
        Ok(())
    })?;
    Ok(problems)
}

/// An idiom's columns as they stand, before any is believed.
struct WrittenRow {
    id: IdiomId,
    word: String,
    pinyin: String,
    abbreviation: String,
    origin: String,
    source_pinyin: String,
    source_word: String,
    scripts: Scripts,
}

fn written_rows(dictionary: &Dictionary<'_>, scope: Scope) -> Result<Vec<WrittenRow>> {
    let query = format!(
        "SELECT id, word, pinyin, abbreviation, origin, source_pinyin, simplified, traditional, source_word
         FROM idiom WHERE {}",
        scope.condition()
    );
    dictionary.store.rows(&query, [dictionary.id], |row| {
        let form = |column| any_text(row, column).map(|text| Some(text).filter(|text| !text.is_empty()));
        Ok(WrittenRow {
            id: row.get(0)?,
            word: any_text(row, 1)?,
            pinyin: any_text(row, 2)?,
            abbreviation: any_text(row, 3)?,
            origin: any_text(row, 4)?,
            source_pinyin: any_text(row, 5)?,
            source_word: any_text(row, 8)?,
            scripts: Scripts { simplified: form(6)?, traditional: form(7)? },
        })
    })
}

impl WrittenRow {
    /// Drops punctuation from the word, and puts the pinyin in its usual form. Pinyin that is no
    /// reading of the word gives way to the source's.
    fn normalise(&self, store: &Store) -> Result<()> {
        let Ok(word) = self.word.parse::<Word>() else { return Ok(()) };
        if word != self.word.as_str() {
            store.run("UPDATE OR IGNORE idiom SET word = ? WHERE id = ?", params![word, self.id])?;
        }
        let scripts = Scripts::of(&word, Some(&self.source_word));
        if scripts != self.scripts {
            let update = "UPDATE idiom SET simplified = ?, traditional = ? WHERE id = ?";
            store.run(update, params![scripts.simplified, scripts.traditional, self.id])?;
        }
        let source = Some(self.source_pinyin.as_str()).filter(|pinyin| !pinyin.is_empty());
        let from_source = |_| audit(&word, source).map(|audited| audited.reading);
        let Ok(reading) = typed_reading(&word, &self.pinyin).or_else(from_source) else { return Ok(()) };
        let origin = self.origin.parse().unwrap_or(Origin::Source);
        let is_normal = reading.to_string() == self.pinyin
            && reading.abbreviation() == self.abbreviation
            && origin.to_string() == self.origin;
        if !is_normal {
            store.run(
                "UPDATE idiom SET pinyin = ?, abbreviation = ?, origin = ? WHERE id = ?",
                params![reading, reading.abbreviation(), origin, self.id],
            )?;
        }
        Ok(())
    }
}

/// Visits each row with its word as written, and with the idiom if the row makes one.
fn for_each_row(
    dictionary: &Dictionary<'_>,
    scope: Scope,
    mut visit: impl FnMut(IdiomId, &str, Option<Idiom>) -> Result<()>,
) -> Result<()> {
    let query = format!("SELECT {} FROM idiom WHERE {}", Idiom::COLUMNS, scope.condition());
    let mut statement = dictionary.store.prepare(&query)?;
    let mut rows = statement.query([dictionary.id])?;
    while let Some(row) = rows.next()? {
        let idiom = Idiom::from_row(row).ok().filter(|idiom| idiom.reading.len() == idiom.word.len());
        visit(row.get(0)?, &any_text(row, 1)?, idiom)?;
    }
    Ok(())
}

/// Empty for a null. SQL can store text that is not UTF-8.
fn any_text(row: &Row<'_>, column: usize) -> rusqlite::Result<String> {
    Ok(match row.get_ref(column)? {
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        _ => String::new(),
    })
}
