//! Changing words, and removing dictionaries.

use serde::{Deserialize, Serialize};

use super::database::Database;
use super::lookup::WordRequest;
use crate::dictionary::audit::typed_reading;
use crate::dictionary::change::Editor;
use crate::dictionary::entry::Pinyin;
use crate::dictionary::overrides::Override;
use crate::error::{Problem, Result};
use crate::reading::Word;
use crate::solitaire::tables;

/// A word to add or correct.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct SetWordRequest {
    /// Simplified or traditional.
    pub word: String,
    /// Its reading, which is taken unaudited. Without any tones, it gets the known ones.
    pub pinyin: Option<String>,
    /// Its explanation.
    pub meaning: Option<String>,
}

/// Leave to remove a dictionary.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct RemoveDictRequest {
    /// Its saved games and your changes to its words may go with it.
    #[serde(default)]
    pub yes: bool,
}

/// A dictionary that is gone, and what went with it.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct RemovedDict {
    /// Its name.
    pub removed: String,
    /// Its saved games.
    pub games: usize,
    /// Your changes to its words.
    pub changes: usize,
}

/// How a word stands after a change.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct EditedWord {
    pub word: Word,
    /// `None` if it is not in the dictionary now.
    pub pinyin: Option<Pinyin>,
}

impl Database {
    /// Fails if no change could be saved, so that a caller need not fetch files in vain.
    pub(crate) fn require_writable(&self) -> Result<()> {
        self.writable().map(drop)
    }

    pub(crate) fn require_dictionary(&self) -> Result<()> {
        self.read_dictionary(|_, _| Ok(()))
    }

    /// Games and corrections cannot be imported again, so they go only if the request says so.
    pub(crate) fn dict_remove(&self, request: &RemoveDictRequest) -> Result<RemovedDict> {
        self.change(|change| {
            let dictionary = self.dictionary.to_string();
            let changes = change.open(&self.dictionary)?.overrides()?.len();
            let games =
                tables::games(change.store, None)?.iter().filter(|game| game.dict == dictionary).count();
            if games + changes > 0 && !request.yes {
                return Err(Problem::WouldLose { dictionary, games, changes }.into());
            }
            change.remove(&self.dictionary)?;
            Ok(RemovedDict { removed: dictionary, games, changes })
        })
    }

    /// Adds a word, or sets the reading or meaning of a listed one.
    pub(crate) fn word_set(&self, request: &SetWordRequest) -> Result<EditedWord> {
        let word: Word = request.word.parse()?;
        let reading = request.pinyin.as_deref().map(|pinyin| typed_reading(&word, pinyin)).transpose()?;
        self.change(|change| {
            let dictionary = change.open(&self.dictionary)?;
            let word = dictionary.stored_form(&word)?.or(dictionary.overridden_form(&word)?).unwrap_or(word);
            dictionary.set_word(&word, reading, request.meaning.clone())?;
            edited(&dictionary, word)
        })
    }

    pub(crate) fn word_remove(&self, request: &WordRequest) -> Result<EditedWord> {
        let word: Word = request.word.parse()?;
        let removed = self.change(|change| change.open(&self.dictionary)?.remove_word(&word))?;
        removed.map(|word| EditedWord { word, pinyin: None }).ok_or_else(|| self.unknown_word(&word))
    }

    pub(crate) fn word_reset(&self, request: &WordRequest) -> Result<EditedWord> {
        let word: Word = request.word.parse()?;
        self.change(|change| {
            let dictionary = change.open(&self.dictionary)?;
            let word = dictionary.overridden_form(&word)?.unwrap_or(word);
            dictionary.reset_word(&word)?;
            edited(&dictionary, word)
        })
    }

    pub(crate) fn word_list(&self) -> Result<Vec<Override>> {
        self.read_dictionary(|dictionary, _| dictionary.overrides())
    }
}

fn edited(dictionary: &Editor<'_>, word: Word) -> Result<EditedWord> {
    let entry = dictionary.entry(&word)?.filter(|entry| entry.word == word);
    Ok(EditedWord { word, pinyin: entry.map(|entry| entry.pinyin) })
}
