//! The rest of chinese-xinhua: characters, words and riddles, with derived pinyin.

use rusqlite::params;

use super::audit::{audit, derive_reading};
use super::{Dictionary, LinkRule};
use crate::error::Result;
use crate::reading::{Reading, Word, is_han, spellings};
use crate::store::digest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Character {
    pub character: Word,
    pub pinyin: Option<String>,
    pub traditional: Option<String>,
    pub strokes: Option<u64>,
    pub radical: Option<String>,
    pub explanation: Option<String>,
    pub more: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum LexiconEntry {
    Character(Character),
    /// Kept as written, since words such as 卡拉OK are not all Han.
    Term {
        word: String,
        explanation: Option<String>,
    },
    Riddle {
        riddle: String,
        answer: String,
    },
}

impl LexiconEntry {
    /// Tells apart the entries that share a headword.
    pub fn digest(&self) -> i64 {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        digest(match self {
            Self::Character(entry) => [
                "character".to_owned(),
                entry.character.to_string(),
                text(&entry.pinyin) + &text(&entry.explanation),
            ],
            Self::Term { word, explanation } => ["term".to_owned(), word.clone(), text(explanation)],
            Self::Riddle { riddle, answer } => ["riddle".to_owned(), riddle.clone(), answer.clone()],
        })
    }
}

pub(super) struct Stored {
    pub is_new: bool,
    pub is_repaired: bool,
}

pub(super) fn put(dictionary: &Dictionary<'_>, entry: &LexiconEntry) -> Result<Stored> {
    let (store, id, digest) = (dictionary.store, dictionary.id, entry.digest());
    let mut is_repaired = false;
    let inserted = match entry {
        LexiconEntry::Character(entry) => {
            let first_written = entry.pinyin.as_deref().and_then(|pinyin| spellings(pinyin).next());
            // This file is itself a source on rare readings, so any real syllable is believed.
            let believed = first_written.as_ref().and_then(|written| written.syllable());
            let syllable = believed.or_else(|| Some(audit(&entry.character, first_written.as_ref().map(|written| &*written.text)).ok()?.reading[0]));
            is_repaired = first_written.is_some() && believed != syllable;
            store.run(
                "INSERT OR IGNORE INTO hanzi (dictionary_id, char, digest, pinyin, initial, final, tone,
                 source_pinyin, traditional, strokes, radical, explanation, more)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    id,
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
            )?
        }
        LexiconEntry::Term { word, explanation } => {
            let read = read_han(word);
            let reading = read.as_ref().map(|read| &read.1);
            let (head, tail) = read.as_ref().map(|(word, reading)| LinkRule::Sound.ends(word, reading)).unzip();
            store.run(
                "INSERT OR IGNORE INTO term (dictionary_id, word, digest, pinyin, abbreviation, head, tail, explanation)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                params![id, word, digest, reading, reading.map(Reading::abbreviation), head, tail, explanation],
            )?
        }
        LexiconEntry::Riddle { riddle, answer } => store.run(
            "INSERT OR IGNORE INTO riddle (dictionary_id, riddle, digest, answer, riddle_pinyin, answer_pinyin)
             VALUES (?, ?, ?, ?, ?, ?)",
            params![id, riddle, digest, answer, read_clauses(riddle), read_clauses(answer)],
        )?,
    };
    Ok(Stored { is_new: inserted > 0, is_repaired })
}

/// The Han characters of a text and their derived reading.
fn read_han(text: &str) -> Option<(Word, Reading)> {
    let word: Word = text.chars().filter(|character| is_han(*character)).collect::<String>().parse().ok()?;
    derive_reading(&word).ok().map(|reading| (word, reading))
}

/// Reads each of the alternatives that `；` joins.
fn read_clauses(text: &str) -> Option<String> {
    let clauses = text.split(['；', ';']).filter(|clause| clause.contains(is_han));
    let readings: Option<Vec<String>> =
        clauses.map(|clause| read_han(clause).map(|read| read.1.to_string())).collect();
    readings.map(|readings| readings.join("; "))
}
