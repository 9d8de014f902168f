//! The rest of chinese-xinhua: characters, words and riddles, with derived pinyin.

use rusqlite::params;

use super::audit::audit;
use super::change::Editor;
use super::link::LinkRule;
use crate::error::Result;
use crate::reading::{Reading, Syllable, Word, is_han, spellings};
use crate::store::digest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Character {
    pub character: Word,
    pub pinyin: Option<String>,
    pub traditional: Option<String>,
    pub strokes: Option<u64>,
    pub radical: Option<String>,
    pub explanation: Option<String>,
    pub more: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Deletes `outdated`, unless it is stored just as `current` would be.
    pub(crate) fn delete_outdated_copy(&self, outdated: &LexiconEntry, current: &LexiconEntry) -> Result<()> {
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
        .map(drop)
    }
}

pub(crate) struct Stored {
    pub is_new: bool,
    pub is_repaired: bool,
}

pub(crate) fn put(dictionary: &Editor<'_>, entry: &LexiconEntry) -> Result<Stored> {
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
