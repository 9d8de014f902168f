//! Looks up one word or character.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::audit::{Finding, FindingKind, derive_reading};
use super::claim::Meaning;
use super::entry::Entry;
use super::identity::simplified_form;
use super::named::{DictName, Dictionary};
use crate::error::{Error, Result};
use crate::reading::{Reading, Syllable, Word, known_readings, traditional};
use crate::store::query::text_of;
use crate::watch::Event;

/// A finding of the audit, with its idiom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WordFinding {
    /// The idiom.
    pub word: Word,
    /// What was found in its reading.
    #[serde(flatten)]
    pub finding: Finding,
}

/// One way to read a character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CharacterReading {
    /// The syllable, with its tone mark.
    pub pinyin: String,
    /// How many idioms of the dictionary read it so.
    pub idioms: usize,
    /// The commonest of those.
    pub examples: Vec<Word>,
}

/// An imported definition of a character, or of a word that is no idiom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Definition {
    /// How it is read in this sense.
    pub pinyin: Option<String>,
    /// What it means.
    pub explanation: Option<String>,
}

impl Dictionary<'_> {
    /// The entry for a word in either script.
    pub fn entry(&self, word: &Word) -> Result<Option<Entry>> {
        let Some(stored) = self.stored_form(word)? else { return Ok(None) };
        self.store.first_row(Entry::SELECT, params![self.name, stored], Entry::from_row)
    }

    /// For the text of an idiom's row. `None`, with a warning, if plain SQL has broken the row.
    pub fn entry_as_stored(&self, word: &str) -> Result<Option<Entry>> {
        let read = |row: &Row<'_>| {
            Ok(Entry::from_row(row).inspect_err(|_| self.warn_of_broken_row(row, "was left out")).ok())
        };
        Ok(self.store.first_row(Entry::SELECT, params![self.name, word], read)?.flatten())
    }

    /// The texts that a word shows, as it is stored.
    pub(crate) fn meaning(&self, word: &Word) -> Result<Meaning> {
        static QUERY: LazyLock<String> =
            LazyLock::new(|| format!("SELECT {} FROM idioms WHERE dict = ? AND word = ?", Meaning::COLUMNS));
        Ok(self.store.first_row(&QUERY, params![self.name, word], Meaning::from_row)?.unwrap_or_default())
    }

    pub(super) fn warn_of_broken_row(&self, row: &Row<'_>, fate: &str) {
        let word = row.get_ref("word").map(|word| text_of(&word).into_owned()).unwrap_or_default();
        let warning =
            Error::bad_record(format!("the row of {word} is no idiom that miti can read, and {fate}"));
        self.store.watch().tell(Event::Warning(&warning));
    }

    /// Like [`Self::entry`], falling back on the built-in phrases.
    pub fn entry_or_phrase(&self, word: &Word) -> Result<Option<Entry>> {
        if let Some(entry) = self.entry(word)? {
            return Ok(Some(entry));
        }
        self.phrases_if(true)?.map_or(Ok(None), |phrases| phrases.entry(word))
    }

    /// The dictionary of set phrases, if it is wanted, is there and is another than this.
    pub(crate) fn phrases_if(&self, is_wanted: bool) -> Result<Option<Self>> {
        if is_wanted && !self.name.is_phrases() {
            Self::find(self.store, &DictName::phrases())
        } else {
            Ok(None)
        }
    }

    /// A listed word as it is stored, with its reading; any other simplified, with a derived one.
    pub fn read(&self, word: &Word) -> Result<(Word, Reading)> {
        if let Some(entry) = self.entry_or_phrase(word)? {
            return Ok((entry.word, entry.pinyin.0));
        }
        Ok((simplified_form(word), derive_reading(word)?))
    }

    /// The one that `show` gives.
    pub fn explanation(&self, word: &Word) -> Result<Option<String>> {
        Ok(self.entry_or_phrase(word)?.and_then(|entry| entry.explanation))
    }

    /// The audit's findings: of readings before those of texts, and of the commonest idioms first.
    pub fn findings(&self, word: Option<&Word>, kind: Option<FindingKind>) -> Result<Vec<WordFinding>> {
        let stored = word.map(|word| self.stored_form(word)).transpose()?.flatten();
        let of_word = if word.is_some() { "word = ?2" } else { "?2 IS NULL" };
        let query = format!(
            "SELECT word, coalesce(position, 0), kind, written, chosen, reason FROM audit
             WHERE dict = ?1 AND {of_word} AND kind = coalesce(?3, kind)
             ORDER BY kind = 'lone-quote', kind GLOB 'damaged-*', frequency DESC, word, position"
        );
        self.store.readable_rows(&query, params![self.name, stored.as_ref().or(word), kind], |row| {
            let (word, position, kind, written, chosen, reason): (String, _, _, _, _, _) = row.try_into()?;
            let finding = Finding { position, kind, written, chosen, reason };
            Ok::<_, Error>(WordFinding { word: word.parse()?, finding })
        })
    }

    /// Those of the word as it is written, or else of its simplified form.
    pub fn definitions(&self, word: &Word) -> Result<Vec<Definition>> {
        let query = "SELECT pinyin, explanation FROM hanzi WHERE dictionary_id = ?1 AND char = ?2
             UNION ALL SELECT pinyin, explanation FROM term WHERE dictionary_id = ?1 AND word = ?2";
        let of_form = |form: &Word| {
            self.store.rows(query, params![self.id, form], |row| {
                Ok(Definition { pinyin: row.get(0)?, explanation: row.get(1)? })
            })
        };
        let as_written = of_form(word)?;
        if as_written.is_empty() { of_form(&simplified_form(word)) } else { Ok(as_written) }
    }

    /// A simplified character's readings, the most used first, each with its commonest idioms.
    pub fn character_readings(&self, character: char) -> Result<Vec<CharacterReading>> {
        const EXAMPLES: usize = 3;
        let in_any_script: String = traditional(character).chain([character]).collect();
        // Unless it is told that few rows match, SQLite reads every idiom to build a Bloom filter.
        let uses: Vec<(Syllable, Word)> = self.store.readable_rows(
            "SELECT DISTINCT syllable.pinyin, word FROM idiom_char
             CROSS JOIN idiom ON idiom.id = idiom_id CROSS JOIN syllable ON syllable.id = syllable_id
             WHERE unlikely(instr(?, char)) AND substr(coalesce(simplified, word), position, 1) = ?
               AND rank = 0 AND dictionary_id = ? AND misspelling_of IS NULL ORDER BY frequency DESC, tier, word",
            params![in_any_script, character.to_string(), self.id],
            |row| row.try_into().map(|(reading, word): (Reading, Word)| (reading[0], word)),
        )?;
        let mut readings: Vec<CharacterReading> = Vec::new();
        for syllable in known_readings(character).chain(uses.iter().map(|(syllable, _)| *syllable)) {
            if readings.iter().all(|known| known.pinyin != syllable.marked()) {
                let words = uses.iter().filter(|(used, _)| *used == syllable).map(|(_, word)| word);
                readings.push(CharacterReading {
                    pinyin: syllable.marked().to_owned(),
                    idioms: words.clone().count(),
                    examples: words.take(EXAMPLES).cloned().collect(),
                });
            }
        }
        readings.sort_by_key(|reading| Reverse(reading.idioms));
        Ok(readings)
    }
}
