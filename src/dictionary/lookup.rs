//! Looks up one word or character.

use std::cmp::Reverse;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::audit::{Finding, FindingKind, derive_reading};
use super::catalogue::{DictName, Dictionary};
use super::entry::Entry;
use super::evidence;
use crate::error::Result;
use crate::reading::{Reading, Syllable, Word, known_readings};

/// A finding of the audit, with its idiom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[non_exhaustive]
pub struct Definition {
    /// How it is read in this sense.
    pub pinyin: Option<String>,
    /// What it means.
    pub explanation: Option<String>,
}

impl Dictionary<'_> {
    /// The entry for a word as given, or else for its simplified form.
    pub fn entry(&self, word: &Word) -> Result<Option<Entry>> {
        let query = format!("{} WHERE dictionary_id = ? AND word = ?", Entry::SELECT);
        in_first_form(word, |form| self.store.first_row(&query, params![self.id, form], Entry::from_row))
    }

    /// Like [`Self::entry`], falling back on the built-in phrases.
    pub fn entry_or_phrase(&self, word: &Word) -> Result<Option<Entry>> {
        if let Some(entry) = self.entry(word)? {
            return Ok(Some(entry));
        }
        Self::find(self.store, &DictName::phrases())?.map_or(Ok(None), |phrases| phrases.entry(word))
    }

    /// Any word, simplified, with its listed reading or else a derived one.
    pub fn read(&self, word: &Word) -> Result<(Word, Reading)> {
        if let Some(entry) = self.entry_or_phrase(word)? {
            return Ok((entry.word, entry.pinyin.0));
        }
        let word = simplify_unlisted(word)?;
        derive_reading(&word).map(|reading| (word, reading))
    }

    /// The first explanation that any dictionary has for the word, this one's before the others'.
    pub fn explanation(&self, word: &Word) -> Result<Option<String>> {
        let query = "SELECT explanation FROM dictionary CROSS JOIN idiom ON dictionary_id = dictionary.id
             JOIN meaning ON idiom_id = idiom.id
             WHERE word = ?2 AND explanation IS NOT NULL ORDER BY dictionary_id != ?1";
        self.store.first_row(query, params![self.id, word], |row| row.get(0))
    }

    /// The audit's findings, those of the commonest idioms first.
    pub fn findings(&self, word: Option<&Word>, kind: Option<FindingKind>) -> Result<Vec<WordFinding>> {
        let query = "SELECT word, position, kind, written, chosen, reason
             FROM finding CROSS JOIN idiom ON id = idiom_id
             WHERE dictionary_id = ? AND word = coalesce(?, word) AND kind = coalesce(?, kind)
             ORDER BY frequency DESC, word, position";
        self.store.readable_rows(query, params![self.id, word, kind], |row| {
            let (word, position, kind, written, chosen, reason) = row.try_into()?;
            let finding = Finding { position, kind, written, chosen, reason };
            Ok::<_, rusqlite::Error>(WordFinding { word, finding })
        })
    }

    pub fn definitions(&self, word: &Word) -> Result<Vec<Definition>> {
        let query = "SELECT pinyin, explanation FROM hanzi WHERE dictionary_id = ?1 AND char = ?2
             UNION ALL SELECT pinyin, explanation FROM term WHERE dictionary_id = ?1 AND word = ?2";
        let found = in_first_form(word, |form| {
            let rows = self.store.rows(query, params![self.id, form], |row| {
                Ok(Definition { pinyin: row.get(0)?, explanation: row.get(1)? })
            })?;
            Ok(Some(rows).filter(|rows| !rows.is_empty()))
        })?;
        Ok(found.unwrap_or_default())
    }

    /// The character's readings, the most used first, each with its commonest idioms.
    pub fn character_readings(&self, character: char) -> Result<Vec<CharacterReading>> {
        const EXAMPLES: usize = 3;
        let uses: Vec<(Syllable, Word)> = self.store.readable_rows(
            "SELECT DISTINCT syllable.pinyin, word FROM idiom_char
             CROSS JOIN idiom ON idiom.id = idiom_id CROSS JOIN syllable ON syllable.id = syllable_id
             WHERE char = ? AND rank = 0 AND dictionary_id = ? ORDER BY frequency DESC, word",
            params![character.to_string(), self.id],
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

/// A character that the built-in idioms use more than now and then, such as 乾, stays as it is.
fn simplify_unlisted(word: &Word) -> Result<Word> {
    const STRAY_USES: u32 = 2;
    let usual = word.simplifications().swap_remove(0);
    let keep_or_simplify =
        |(given, usual)| if evidence::all_uses(given) > STRAY_USES { given } else { usual };
    word.chars().zip(usual.chars()).map(keep_or_simplify).collect::<String>().parse()
}

/// What is found for the word as given, or else for the first of its simplified forms.
pub(crate) fn in_first_form<T>(
    word: &Word,
    look_up: impl Fn(&Word) -> Result<Option<T>>,
) -> Result<Option<T>> {
    match look_up(word)? {
        None => word.simplifications().iter().find_map(|form| look_up(form).transpose()).transpose(),
        found => Ok(found),
    }
}
