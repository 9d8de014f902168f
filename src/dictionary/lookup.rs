//! Looks up one word or character.

use rusqlite::{Row, params};
use serde::Serialize;

use super::audit::{Finding, FindingKind, Origin, derive_reading};
use super::{DictName, Dictionary, Meaning, evidence};
use crate::error::{Error, Result};
use crate::reading::{Reading, Word, known_readings};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Entry {
    pub word: Word,
    pub pinyin: Reading,
    pub frequency: u64,
    pub origin: Origin,
    pub source_pinyin: Option<String>,
    #[serde(flatten)]
    pub meaning: Meaning,
}

impl Entry {
    pub(super) const SELECT: &str =
        "SELECT word, pinyin, frequency, origin, source_pinyin, explanation, derivation, example
         FROM idiom LEFT JOIN meaning ON idiom_id = id";

    pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (word, pinyin, frequency, origin, source_pinyin, explanation, derivation, example) =
            row.try_into()?;
        Ok(Self {
            word,
            pinyin,
            frequency,
            origin,
            source_pinyin,
            meaning: Meaning { explanation, derivation, example },
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct WordFinding {
    pub word: Word,
    #[serde(flatten)]
    pub finding: Finding,
}

/// One way to read a character.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CharacterReading {
    pub pinyin: &'static str,
    /// How many idioms of the dictionary read it so.
    pub idioms: usize,
    pub examples: Vec<Word>,
}

/// An imported definition of a character or of a word that is no idiom.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Definition {
    pub pinyin: Option<String>,
    pub explanation: Option<String>,
}

impl Dictionary<'_> {
    /// The entry for a word as given, or else for its simplified form.
    pub fn entry(&self, word: &Word) -> Result<Option<Entry>> {
        let query = format!("{} WHERE dictionary_id = ? AND word = ?", Entry::SELECT);
        first_form(word, |word| self.store.first_row(&query, params![self.id, word], Entry::from_row))
    }

    /// Like [`Self::entry`], falling back on the built-in phrases.
    pub fn entry_or_phrase(&self, word: &Word) -> Result<Option<Entry>> {
        match (self.entry(word)?, Self::find(self.store, &DictName::phrases())?) {
            (None, Some(phrases)) => phrases.entry(word),
            (entry, _) => Ok(entry),
        }
    }

    /// Any word, simplified, with its listed reading or else a derived one.
    pub fn read(&self, word: &Word) -> Result<(Word, Reading)> {
        if let Some(entry) = self.entry_or_phrase(word)? {
            return Ok((entry.word, entry.pinyin));
        }
        // A character that the built-in idioms use, such as 乾, is no traditional form.
        let usual = word.simplifications().swap_remove(0);
        let kept = word
            .chars()
            .zip(usual.chars())
            .map(|(given, usual)| if evidence::all_uses(given) > 2 { given } else { usual });
        let word: Word = kept.collect::<String>().parse()?;
        derive_reading(&word).map(|reading| (word, reading))
    }

    /// The first explanation that any dictionary has for the word.
    pub fn explanation(&self, word: &Word) -> Result<Option<String>> {
        let query = "SELECT explanation FROM dictionary CROSS JOIN idiom ON dictionary_id = dictionary.id
             JOIN meaning ON idiom_id = idiom.id WHERE word = ?2 AND explanation IS NOT NULL ORDER BY dictionary_id != ?1";
        self.store.first_row(query, params![self.id, word], |row| row.get(0))
    }

    /// The audit's findings, those of the commonest idioms first.
    pub fn findings(&self, word: Option<&Word>, kind: Option<FindingKind>) -> Result<Vec<WordFinding>> {
        let query = "SELECT word, position, kind, written, chosen, reason FROM finding CROSS JOIN idiom ON id = idiom_id
             WHERE dictionary_id = ? AND word = coalesce(?, word) AND kind = coalesce(?, kind)
             ORDER BY frequency DESC, word, position";
        self.store.rows(query, params![self.id, word, kind], |row| {
            let (word, position, kind, written, chosen, reason) = row.try_into()?;
            Ok(WordFinding { word, finding: Finding { position, kind, written, chosen, reason } })
        })
    }

    pub fn definitions(&self, word: &Word) -> Result<Vec<Definition>> {
        let query = "SELECT pinyin, explanation FROM hanzi WHERE dictionary_id = ?1 AND char = ?2
             UNION ALL SELECT pinyin, explanation FROM term WHERE dictionary_id = ?1 AND word = ?2";
        let found = first_form(word, |word| {
            let rows = self.store.rows(query, params![self.id, word], |row| {
                Ok(Definition { pinyin: row.get(0)?, explanation: row.get(1)? })
            })?;
            Ok(Some(rows).filter(|rows| !rows.is_empty()))
        })?;
        Ok(found.unwrap_or_default())
    }

    /// The character's readings, the most used first, each with its commonest idioms.
    pub fn character_readings(&self, character: char) -> Result<Vec<CharacterReading>> {
        const EXAMPLES: usize = 3;
        let uses: Vec<(Reading, Word)> = self.store.rows(
            "SELECT DISTINCT syllable.pinyin, word FROM idiom_char
             CROSS JOIN idiom ON idiom.id = idiom_id CROSS JOIN syllable ON syllable.id = syllable_id
             WHERE char = ? AND rank = 0 AND dictionary_id = ? ORDER BY frequency DESC, word",
            params![character.to_string(), self.id],
            |row| row.try_into(),
        )?;
        let mut readings: Vec<CharacterReading> = Vec::new();
        for syllable in known_readings(character).chain(uses.iter().map(|(reading, _)| reading[0])) {
            if readings.iter().all(|known| known.pinyin != syllable.marked()) {
                let words = uses.iter().filter(|(reading, _)| reading[0] == syllable).map(|(_, word)| word);
                readings.push(CharacterReading {
                    pinyin: syllable.marked(),
                    idioms: words.clone().count(),
                    examples: words.take(EXAMPLES).cloned().collect(),
                });
            }
        }
        readings.sort_by_key(|reading| std::cmp::Reverse(reading.idioms));
        Ok(readings)
    }

    /// The idioms that a mistyped word may have meant: those that differ least in characters and sounds.
    pub fn near_matches(&self, word: &Word) -> Result<Vec<Word>> {
        const SHOWN: usize = 5;
        let sounds = |reading: &Reading| reading.iter().map(|syllable| syllable.sound).collect::<Vec<_>>();
        let (word, typed_sounds) = self
            .read(word)
            .map_or_else(|_| (word.clone(), Vec::new()), |(word, reading)| (word, sounds(&reading)));
        let query = "SELECT word, pinyin FROM idiom WHERE dictionary_id = ? ORDER BY frequency DESC, word";
        let listed: Vec<(Word, Reading)> = self.store.rows(query, [self.id], |row| row.try_into())?;
        let distance = |(other, reading): &(Word, Reading)| {
            strsim::levenshtein(word.as_str(), other.as_str())
                + strsim::generic_levenshtein(&typed_sounds, &sounds(reading))
        };
        let mut near: Vec<(usize, &Word)> = listed
            .iter()
            .map(|entry| (distance(entry), &entry.0))
            .filter(|near| near.0 <= word.len())
            .collect();
        near.sort_by_key(|near| near.0);
        let closest = near.first().map_or(0, |near| near.0);
        Ok(near
            .into_iter()
            .take_while(|near| near.0 <= closest + 1)
            .take(SHOWN)
            .map(|near| near.1.clone())
            .collect())
    }

    /// The complaint about a word that the dictionary lacks.
    pub fn unlisted(&self, word: &Word) -> Error {
        let error = Error::input(format!("{word} is not in the dictionary {}", self.name));
        match self.near_matches(word) {
            Ok(near) if !near.is_empty() => error.with_hint(format!(
                "did you mean {}?",
                near.iter().map(Word::as_str).collect::<Vec<_>>().join(", ")
            )),
            _ => error,
        }
    }
}

fn first_form<T>(word: &Word, look_up: impl Fn(&Word) -> Result<Option<T>>) -> Result<Option<T>> {
    match look_up(word)? {
        None => word.simplifications().iter().find_map(|form| look_up(form).transpose()).transpose(),
        found => Ok(found),
    }
}
