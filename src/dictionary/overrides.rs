//! The top layer: a user's own changes.

use rusqlite::params;
use serde::Serialize;

use super::change::Editor;
use super::identity::simplified_form;
use super::named::Dictionary;
use super::tier::Tier;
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Override {
    pub word: Word,
    pub action: Action,
    pub pinyin: Option<Reading>,
    pub explanation: Option<String>,
    /// Only plain SQL sets this, and the tier.
    pub frequency: Option<u64>,
    pub tier: Option<Tier>,
}

impl Override {
    pub fn new(word: Word, action: Action) -> Self {
        Self { word, action, pinyin: None, explanation: None, frequency: None, tier: None }
    }
}

impl Dictionary<'_> {
    pub fn overrides(&self) -> Result<Vec<Override>> {
        let query = "SELECT word, action, pinyin, explanation, frequency, tier FROM override
             WHERE dictionary_id = ? ORDER BY word";
        self.store.readable_rows(query, [self.id], |row| {
            let (word, action, pinyin, explanation, frequency, tier) = row.try_into()?;
            Ok::<_, rusqlite::Error>(Override { word, action, pinyin, explanation, frequency, tier })
        })
    }

    /// The word as its override writes it, if it has one in either script.
    pub fn overridden_form(&self, word: &Word) -> Result<Option<Word>> {
        let identity = simplified_form(word);
        let overridden = self.overrides()?.into_iter().map(|change| change.word);
        Ok(overridden.filter(|other| simplified_form(other) == identity).min_by_key(|other| other != word))
    }
}

impl Editor<'_> {
    pub(crate) fn save_override(&self, change: &Override) -> Result<()> {
        let Override { word, action, pinyin, explanation, frequency, tier } = change;
        self.store.run(
            "INSERT OR REPLACE INTO override (dictionary_id, word, action, pinyin, explanation, frequency, tier)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![self.id, word, action, pinyin, explanation, frequency, tier],
        )?;
        Ok(())
    }

    /// Tells whether it had one.
    pub(crate) fn forget_override(&self, word: &Word) -> Result<bool> {
        let delete = "DELETE FROM override WHERE dictionary_id = ? AND word = ?";
        Ok(self.store.run(delete, params![self.id, word])? > 0)
    }
}
