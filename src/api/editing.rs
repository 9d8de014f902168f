//! Exporting and changing dictionaries.

use std::io::Write;

use serde::Serialize;

use super::database::Database;
use crate::dictionary::Override;
use crate::dictionary::change::Editor;
use crate::dictionary::entry::Pinyin;
use crate::dictionary::export::Format;
use crate::error::Result;
use crate::reading::{Reading, Word};

/// How a word stands after a change.
#[derive(Serialize)]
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

    /// Returns how many idioms it wrote.
    pub(crate) fn export(&self, format: Format, mut output: impl Write) -> Result<usize> {
        self.read_dictionary(|dictionary, _| dictionary.export(format, &mut output))
    }

    pub(crate) fn remove_dictionary(&self) -> Result<()> {
        self.change(|change| change.remove(&self.dictionary))
    }

    /// Adds a word, or sets the reading or meaning of a listed one.
    pub(crate) fn set_word(
        &self,
        word: &str,
        pinyin: Option<&str>,
        meaning: Option<String>,
    ) -> Result<EditedWord> {
        let word: Word = word.parse()?;
        let reading = pinyin.map(|pinyin| Reading::of(&word, pinyin)).transpose()?;
        self.change(|change| {
            let dictionary = change.open(&self.dictionary)?;
            let word = dictionary.stored_form(&word)?.or(dictionary.overridden_form(&word)?).unwrap_or(word);
            dictionary.set_word(&word, reading, meaning)?;
            edited(&dictionary, word)
        })
    }

    pub(crate) fn remove_word(&self, word: &str) -> Result<EditedWord> {
        let word: Word = word.parse()?;
        let removed = self.change(|change| change.open(&self.dictionary)?.remove_word(&word))?;
        removed.map(|word| EditedWord { word, pinyin: None }).ok_or_else(|| self.unknown_word(&word))
    }

    pub(crate) fn reset_word(&self, word: &str) -> Result<EditedWord> {
        let word: Word = word.parse()?;
        self.change(|change| {
            let dictionary = change.open(&self.dictionary)?;
            let word = dictionary.overridden_form(&word)?.unwrap_or(word);
            dictionary.reset_word(&word)?;
            edited(&dictionary, word)
        })
    }

    pub(crate) fn overrides(&self) -> Result<Vec<Override>> {
        self.read_dictionary(|dictionary, _| dictionary.overrides())
    }
}

fn edited(dictionary: &Editor<'_>, word: Word) -> Result<EditedWord> {
    let entry = dictionary.entry(&word)?.filter(|entry| entry.word == word);
    Ok(EditedWord { word, pinyin: entry.map(|entry| entry.pinyin) })
}
