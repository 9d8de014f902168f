//! The record of a user's changes, and of what the imports say beneath each.

use rusqlite::params;
use serde::Serialize;

use super::change::Editor;
use super::identity::simplified_form;
use super::idiom::{Meaning, Source};
use super::named::Dictionary;
use crate::error::Result;
use crate::reading::{Reading, Word};
use crate::store::stored_as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Action {
    Add,
    Change,
    Remove,
}

stored_as_text!(Action);

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Override {
    pub word: Word,
    pub action: Action,
    pub pinyin: Option<Reading>,
    pub explanation: Option<String>,
}

/// A word as it would be without its override.
#[derive(Clone, Debug, Default)]
pub(crate) struct Original {
    pub source: Source,
    /// The source's pinyin is to be taken unaudited.
    pub is_trusted: bool,
    pub meaning: Meaning,
}

impl Dictionary<'_> {
    pub fn overrides(&self) -> Result<Vec<Override>> {
        let query =
            "SELECT word, action, pinyin, explanation FROM override WHERE dictionary_id = ? ORDER BY word";
        self.store.readable_rows(query, [self.id], |row| {
            let (word, action, pinyin, explanation) = row.try_into()?;
            Ok::<_, rusqlite::Error>(Override { word, action, pinyin, explanation })
        })
    }

    /// The word as its override writes it, if it has one in either script.
    pub fn overridden_form(&self, word: &Word) -> Result<Option<Word>> {
        let identity = simplified_form(word);
        let overridden = self.overrides()?.into_iter().map(|change| change.word);
        Ok(overridden.filter(|other| simplified_form(other) == identity).min_by_key(|other| other != word))
    }

    pub(crate) fn override_of(&self, word: &Word) -> Result<Option<Override>> {
        Ok(self.overrides()?.into_iter().find(|change| change.word == *word))
    }

    pub(crate) fn saved_original(&self, word: &Word) -> Result<Option<Original>> {
        let query = "SELECT * FROM original WHERE dictionary_id = ? AND word = ?";
        self.store.first_row(query, params![self.id, word], |row| {
            Ok(Original {
                source: Source::from_row(row)?,
                is_trusted: row.get("is_trusted")?,
                meaning: Meaning::from_row(row)?,
            })
        })
    }
}

impl Editor<'_> {
    pub(crate) fn save_override(&self, change: &Override) -> Result<()> {
        self.store.run(
            "INSERT OR REPLACE INTO override (dictionary_id, word, action, pinyin, explanation)
             VALUES (?, ?, ?, ?, ?)",
            params![self.id, change.word, change.action, change.pinyin, change.explanation],
        )?;
        Ok(())
    }

    pub(crate) fn save_original(&self, word: &Word, original: &Original) -> Result<()> {
        let Original { source, is_trusted, meaning } = original;
        self.store.run(
            "INSERT OR REPLACE INTO original (dictionary_id, word, frequency, source_word, source_pinyin,
                 given_head, given_tail, is_trusted, explanation, derivation, example, english)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                self.id,
                word,
                source.frequency,
                source.word,
                source.pinyin,
                source.given_head(),
                source.given_tail(),
                is_trusted,
                meaning.explanation,
                meaning.derivation,
                meaning.example,
                meaning.english
            ],
        )?;
        Ok(())
    }

    pub(crate) fn forget_override(&self, word: &Word) -> Result<()> {
        self.store
            .run("DELETE FROM override WHERE dictionary_id = ? AND word = ?", params![self.id, word])?;
        self.store
            .run("DELETE FROM original WHERE dictionary_id = ? AND word = ?", params![self.id, word])?;
        Ok(())
    }
}
