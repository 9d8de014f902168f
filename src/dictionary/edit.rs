//! A user's own changes to a dictionary. They are recorded apart, so that they outlast imports.

use rusqlite::params;
use rustc_hash::FxHashMap;

use super::Dictionary;
use super::idiom::{Meaning, Source};
use crate::error::{Error, Result};
use crate::reading::{Reading, Word};
use crate::store::stored_as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Action {
    Add,
    Change,
    Remove,
}

stored_as_text!(Action);

#[derive(Clone, Debug)]
pub(super) struct Override {
    pub action: Action,
    pub reading: Option<Reading>,
    pub explanation: Option<String>,
}

impl Dictionary<'_> {
    pub(super) fn overrides(&self) -> Result<FxHashMap<Word, Override>> {
        let query = "SELECT word, action, pinyin, explanation FROM override WHERE dictionary_id = ?";
        let rows = self.store.rows(query, [self.id], |row| {
            Ok((
                row.get(0)?,
                Override { action: row.get(1)?, reading: row.get(2)?, explanation: row.get(3)? },
            ))
        })?;
        Ok(rows.into_iter().collect())
    }

    /// Adds a word, or gives a listed one another reading or explanation.
    pub fn set_word(&self, word: &Word, reading: Option<Reading>, explanation: Option<String>) -> Result<()> {
        self.edit(|| {
            let (old, earlier) = (self.idiom(word)?, self.overrides()?.remove(word));
            let was_added = earlier.as_ref().is_some_and(|earlier| earlier.action == Action::Add);
            let (earlier_reading, earlier_explanation) =
                earlier.map(|earlier| (earlier.reading, earlier.explanation)).unwrap_or_default();
            let (reading, explanation) = (reading.or(earlier_reading), explanation.or(earlier_explanation));
            let action = if old.is_none() || was_added { Action::Add } else { Action::Change };
            self.record(
                word,
                &Override { action, reading: reading.clone(), explanation: explanation.clone() },
            )?;
            let (id, source) = old.map(|old| (old.id, old.source)).unzip();
            let source = source.unwrap_or_default();
            let audited = source.choose_reading(word, reading.as_ref())?;
            let id = self.put_idiom(id, word.clone(), source, audited)?;
            self.put_meaning(id, &Meaning { explanation, ..Meaning::default() }).map(drop)
        })
    }

    pub fn remove_word(&self, word: &Word) -> Result<()> {
        self.edit(|| {
            let idiom = self.idiom(word)?.ok_or_else(|| self.unlisted(word))?;
            self.record(word, &Override { action: Action::Remove, reading: None, explanation: None })?;
            self.store.run("DELETE FROM idiom WHERE id = ?", [idiom.id]).map(drop)
        })
    }

    /// Forgets the user's change to a word. A removed word returns with the next import that has it.
    pub fn reset_word(&self, word: &Word) -> Result<()> {
        self.edit(|| {
            let unchanged = || {
                Error::input(format!("you have not changed {word}"))
                    .with_hint("`miti word list` shows your changes")
            };
            let Override { action, explanation, .. } =
                self.overrides()?.remove(word).ok_or_else(unchanged)?;
            self.store
                .run("DELETE FROM override WHERE dictionary_id = ? AND word = ?", params![self.id, word])?;
            match self.idiom(word)? {
                Some(idiom)
                    if action == Action::Add
                        && idiom.source == (Source { frequency: Some(0), ..Source::default() }) =>
                {
                    self.store.run("DELETE FROM idiom WHERE id = ?", [idiom.id]).map(drop)
                }
                Some(idiom) => {
                    self.store.run(
                        "UPDATE meaning SET explanation = NULL WHERE idiom_id = ? AND explanation = ?",
                        params![idiom.id, explanation],
                    )?;
                    let audited = idiom.source.choose_reading(word, None)?;
                    self.put_idiom(Some(idiom.id), idiom.word, idiom.source, audited).map(drop)
                }
                None => Ok(()),
            }
        })
    }

    fn record(&self, word: &Word, change: &Override) -> Result<()> {
        let replace = "INSERT OR REPLACE INTO override (dictionary_id, word, action, \
             pinyin, explanation) VALUES (?, ?, ?, ?, ?)";
        self.store
            .run(replace, params![self.id, word, change.action, change.reading, change.explanation])
            .map(drop)
    }

    fn edit(&self, change: impl FnOnce() -> Result<()>) -> Result<()> {
        self.store.require_saved()?;
        self.store.write(|| change().and_then(|()| self.mark_fresh()))
    }
}
