//! The rest of chinese-xinhua: characters, words and riddles, with derived pinyin.
//!
//! A layer keeps each as JSON, in a form that must stay readable, and their tables are filled from the layers in order.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::audit::audit;
use super::change::Editor;
use super::layers::ImportId;
use super::link::LinkRule;
use crate::error::Result;
use crate::reading::{Reading, Syllable, Word, is_han, spellings};
use crate::store::digest;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Character {
    pub character: Word,
    pub pinyin: Option<String>,
    pub traditional: Option<String>,
    pub strokes: Option<u64>,
    pub radical: Option<String>,
    pub explanation: Option<String>,
    pub more: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LexiconEntry {
    Character(Character),
    /// Kept as written, since words such as 卡拉OK are not all Han.
    Term {
        word: String,
        pinyin: Option<String>,
        explanation: Option<String>,
    },
    Riddle {
        riddle: String,
        answer: String,
    },
}

impl LexiconEntry {
    pub fn headword(&self) -> &str {
        match self {
            Self::Character(entry) => entry.character.as_str(),
            Self::Term { word, .. } => word,
            Self::Riddle { riddle, .. } => riddle,
        }
    }

    pub fn explanation(&self) -> Option<&str> {
        match self {
            Self::Character(Character { explanation, .. }) | Self::Term { explanation, .. } => {
                explanation.as_deref()
            }
            Self::Riddle { answer, .. } => Some(answer),
        }
    }

    /// Tells apart the entries that share a headword.
    pub fn digest(&self) -> i64 {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        digest(match self {
            Self::Character(entry) => [
                "character".to_owned(),
                entry.character.to_string(),
                text(&entry.pinyin) + &text(&entry.explanation),
            ],
            Self::Term { word, explanation, .. } => ["term".to_owned(), word.clone(), text(explanation)],
            Self::Riddle { riddle, answer } => ["riddle".to_owned(), riddle.clone(), answer.clone()],
        })
    }
}

impl Editor<'_> {
    /// `damaged` is the entry before it was restored, and `restored` says how it was.
    pub(crate) fn add_entry(
        &self,
        layer: ImportId,
        entry: &LexiconEntry,
        damaged: Option<&LexiconEntry>,
        restored: Option<&str>,
    ) -> Result<Stored> {
        let covered = damaged.map(|damaged| self.delete_outdated_copy(damaged, entry)).transpose()?;
        let damaged = damaged.filter(|_| covered == Some(true)).map(serde_json::to_string).transpose()?;
        self.store.run(
            "INSERT INTO layer_entry (layer_id, word, entry, damaged, restored) VALUES (?, ?, ?, ?, ?)",
            params![layer, entry.headword(), serde_json::to_string(entry)?, damaged, restored],
        )?;
        put(self, entry)
    }

    pub(super) fn refill_lexicon(&self) -> Result<()> {
        for table in ["hanzi", "term", "riddle"] {
            self.store.run(&format!("DELETE FROM {table} WHERE dictionary_id = ?"), [self.id])?;
        }
        let query = "SELECT entry, damaged FROM layer_entry e JOIN layer l ON l.id = layer_id WHERE dictionary_id = ? ORDER BY e.id";
        for (entry, damaged) in
            self.store.rows(query, [self.id], |row| <(String, Option<String>)>::try_from(row))?
        {
            let Ok(entry) = serde_json::from_str(&entry) else { continue };
            if let Some(damaged) = damaged {
                self.delete_outdated_copy(&serde_json::from_str(&damaged)?, &entry)?;
            }
            put(self, &entry)?;
        }
        Ok(())
    }

    /// Deletes `outdated`, unless it is stored just as `current` would be. Tells whether it was there.
    fn delete_outdated_copy(&self, outdated: &LexiconEntry, current: &LexiconEntry) -> Result<bool> {
        let key = params![self.id, outdated.headword(), outdated.digest()];
        match (outdated, current) {
            // The digest leaves `more` out.
            (LexiconEntry::Character(outdated), LexiconEntry::Character(current)) => self.store.run(
                "DELETE FROM hanzi WHERE dictionary_id = ? AND char = ? AND digest = ?
                   AND (explanation, more) IS NOT (?, ?)",
                params![key[0], outdated.character, key[2], current.explanation, current.more],
            ),
            (LexiconEntry::Riddle { .. }, _) => self
                .store
                .run("DELETE FROM riddle WHERE dictionary_id = ? AND riddle = ? AND digest = ?", key),
            _ => self.store.run("DELETE FROM term WHERE dictionary_id = ? AND word = ? AND digest = ?", key),
        }
        .map(|deleted| deleted > 0)
    }
}

pub(crate) struct Stored {
    pub is_new: bool,
    pub is_repaired: bool,
}

fn put(dictionary: &Editor<'_>, entry: &LexiconEntry) -> Result<Stored> {
    let digest = entry.digest();
    let inserted = match entry {
        LexiconEntry::Character(character) => return put_character(dictionary, character, digest),
        LexiconEntry::Term { word, pinyin, explanation } => {
            let read = read_han(word, pinyin.as_deref());
            let reading = read.as_ref().map(|(_, reading)| reading);
            let ends = read.as_ref().map(|(word, reading)| LinkRule::Sound.ends(word, reading));
            dictionary.store.run(
                "INSERT OR IGNORE INTO term (dictionary_id, word, digest, pinyin, abbreviation, head, tail, explanation)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    dictionary.id,
                    word,
                    digest,
                    reading,
                    reading.map(Reading::abbreviation),
                    ends.as_ref().map(|ends| &ends.head),
                    ends.as_ref().map(|ends| &ends.tail),
                    explanation
                ],
            )?
        }
        LexiconEntry::Riddle { riddle, answer } => dictionary.store.run(
            "INSERT OR IGNORE INTO riddle (dictionary_id, riddle, digest, answer, riddle_pinyin, answer_pinyin)
             VALUES (?, ?, ?, ?, ?, ?)",
            params![dictionary.id, riddle, digest, answer, read_clauses(riddle), read_clauses(answer)],
        )?,
    };
    Ok(Stored { is_new: inserted > 0, is_repaired: false })
}

fn put_character(dictionary: &Editor<'_>, entry: &Character, digest: i64) -> Result<Stored> {
    let written = entry.pinyin.as_deref().and_then(|pinyin| spellings(pinyin).next());
    // This file is itself a source on rare readings, so any real syllable is believed.
    let believed = written.as_ref().and_then(|written| written.syllable());
    let repaired = || -> Option<Syllable> {
        let audited = audit(&entry.character, written.as_ref().map(|written| written.text.as_str())).ok()?;
        Some(audited.reading[0])
    };
    let syllable = believed.or_else(repaired);
    let is_repaired = written.is_some() && believed != syllable;
    if complete_character(dictionary, entry, believed, digest)? {
        return Ok(Stored { is_new: false, is_repaired });
    }
    let inserted = dictionary.store.run(
        "INSERT OR IGNORE INTO hanzi (dictionary_id, char, digest, pinyin, initial, final, tone,
             source_pinyin, traditional, strokes, radical, explanation, more)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            dictionary.id,
            entry.character,
            digest,
            syllable.map(|syllable| syllable.marked()),
            syllable.map(|syllable| syllable.sound.initial().as_str()),
            syllable.map(|syllable| syllable.sound.written_final().as_str()),
            syllable.map(|syllable| syllable.tone.number()),
            entry.pinyin,
            entry.traditional,
            entry.strokes,
            entry.radical,
            entry.explanation,
            entry.more
        ],
    )?;
    Ok(Stored { is_new: inserted > 0, is_repaired })
}

/// Some lists spread a character over several files, one with its strokes and another with its
/// meanings. Where this entry or a stored one has no explanation, they fill each other's gaps.
/// Tells whether that leaves nothing to add.
fn complete_character(
    dictionary: &Editor<'_>,
    entry: &Character,
    reading: Option<Syllable>,
    digest: i64,
) -> Result<bool> {
    let completed = dictionary.store.run(
        "UPDATE OR IGNORE hanzi SET traditional = coalesce(traditional, ?4), strokes = coalesce(strokes, ?5),
             radical = coalesce(radical, ?6), explanation = coalesce(explanation, ?7), more = coalesce(more, ?8),
             digest = iif(?7 IS NULL, digest, ?9)
         WHERE char = ?2 AND dictionary_id = ?1 AND pinyin IS coalesce(?3, pinyin) AND (explanation IS NULL OR ?7 IS NULL)",
        params![
            dictionary.id,
            entry.character,
            reading.map(Syllable::marked),
            entry.traditional,
            entry.strokes,
            entry.radical,
            entry.explanation,
            entry.more,
            digest
        ],
    )?;
    Ok(completed > 0)
}

/// The Han characters of a text and their reading.
fn read_han(text: &str, pinyin: Option<&str>) -> Option<(Word, Reading)> {
    let word: Word = text.chars().filter(|character| is_han(*character)).collect::<String>().parse().ok()?;
    audit(&word, pinyin).ok().map(|audited| (word, audited.reading))
}

/// Reads each of the alternatives that `；` joins.
fn read_clauses(text: &str) -> Option<String> {
    let clauses = text.split(['；', ';']).filter(|clause| clause.contains(is_han));
    let readings: Option<Vec<String>> =
        clauses.map(|clause| read_han(clause, None).map(|(_, reading)| reading.to_string())).collect();
    readings.map(|readings| readings.join("; "))
}
