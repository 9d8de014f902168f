//! Undoes a damaged file's damage record by record, and keeps what the file said.

use rusqlite::params;

use super::damage::{DamageKind, Detector, Undone, restore_text, whole_words};
use super::format::{IdiomRecord, Record};
use crate::dictionary::audit::{FindingKind, audit, derive_reading};
use crate::dictionary::builtin;
use crate::dictionary::change::Editor;
use crate::dictionary::idiom::Meaning;
use crate::dictionary::lexicon::LexiconEntry;
use crate::error::Result;
use crate::reading::{Word, spellings};

/// Stands for an entry's digest where the entry is an idiom.
const OF_AN_IDIOM: i64 = 0;

/// One of a record's texts.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Field {
    Word,
    Pinyin,
    Explanation,
    Derivation,
    Example,
    More,
    Riddle,
    Answer,
}

/// One text that was restored.
struct RestoredField {
    field: Field,
    source: String,
    repairs: Vec<(FindingKind, String, String)>,
}

/// All that was restored in one record.
pub(super) struct Restoration {
    fields: Vec<RestoredField>,
    /// The record as the file has it. An import of format 5 may have stored it so.
    pub damaged: Record,
}

/// Shows a record's texts to the detector.
pub(super) fn examine(detector: &mut Detector, record: &mut Record) {
    for (_, text) in texts(record) {
        detector.feed(text);
        detector.feed("\n");
    }
}

/// Restores a record of a damaged file. `None` if there is nothing to do, or if the record has a
/// mark that the damage would have deleted, since then it came from elsewhere.
pub(super) fn restore(record: &mut Record) -> Option<Restoration> {
    let mut detector = Detector::default();
    examine(&mut detector, record);
    if detector.is_cleared() {
        return None;
    }
    let damaged = record.clone();
    let mut fields = Vec::new();
    if let Record::Idiom(idiom) = record {
        fields.extend(restore_word(idiom));
        fields.extend(set_aside_pinyin(idiom));
    }
    let headword = headword(record).to_owned();
    for (field, text) in texts(record) {
        let is_headword = matches!(field, Field::Word | Field::Riddle);
        if let Some(restored) = restore_text(text, if is_headword { "" } else { &headword }) {
            let repairs = restored.undone.into_iter().map(as_finding).collect();
            fields.push(RestoredField { field, source: std::mem::replace(text, restored.text), repairs });
        }
    }
    (!fields.is_empty()).then_some(Restoration { fields, damaged })
}

/// A damaged word is shorter than its pinyin. Of the words that it may stand for, it is one that
/// is built in, or else one that the pinyin reads without a fault.
fn restore_word(idiom: &mut IdiomRecord) -> Option<RestoredField> {
    let pinyin = idiom.source.pinyin.as_deref();
    let fits_as_it_is = pinyin.is_some_and(|pinyin| spellings(pinyin).count() <= idiom.word.len());
    if builtin::listing(&idiom.word).is_some() || fits_as_it_is {
        return None;
    }
    let candidates: Vec<Word> =
        whole_words(idiom.word.as_str()).iter().filter_map(|whole| whole.parse().ok()).collect();
    let is_read_so =
        |whole: &&Word| pinyin.is_some() && audit(whole, pinyin).is_ok_and(|audited| !audited.is_repaired());
    let listed = candidates.iter().find(|whole| builtin::listing(whole).is_some());
    let whole = listed.or_else(|| candidates.iter().find(is_read_so))?.clone();
    let written = std::mem::replace(&mut idiom.word, whole).to_string();
    let source = idiom.source.word.get_or_insert(written.clone()).clone();
    let repairs = vec![(FindingKind::DamagedWord, written, idiom.word.to_string())];
    Some(RestoredField { field: Field::Word, source, repairs })
}

/// A damaged file is a copy of chinese-xinhua, and no second opinion on the built-in readings. Where
/// it reads a word otherwise than they do, as its 一模一样 has mó, they stand.
fn set_aside_pinyin(idiom: &mut IdiomRecord) -> Option<RestoredField> {
    let pinyin = idiom.source.pinyin.as_deref();
    if builtin::listing(&idiom.word).is_none() || pinyin == builtin::source_reading(&idiom.word) {
        return None;
    }
    let built_in = derive_reading(&idiom.word).ok()?;
    if idiom.is_trusted || audit(&idiom.word, pinyin).ok()?.reading == built_in {
        return None;
    }
    let source = idiom.source.pinyin.take()?;
    let repairs = vec![(FindingKind::WrongHere, source.clone(), built_in.to_string())];
    Some(RestoredField { field: Field::Pinyin, source, repairs })
}

fn as_finding(Undone { written, chosen, kind }: Undone) -> (FindingKind, String, String) {
    let kind = match kind {
        DamageKind::Symbol => FindingKind::DamagedSymbol,
        DamageKind::Character => FindingKind::DamagedCharacter,
        DamageKind::Quote => FindingKind::LoneQuote,
    };
    (kind, written, chosen)
}

fn headword(record: &Record) -> &str {
    match record {
        Record::Idiom(idiom) => idiom.word.as_str(),
        Record::Lexicon(entry) => entry.headword(),
    }
}

fn texts(record: &mut Record) -> impl Iterator<Item = (Field, &mut String)> {
    let fields = match record {
        Record::Idiom(IdiomRecord { meaning, .. }) => vec![
            (Field::Explanation, meaning.explanation.as_mut()),
            (Field::Derivation, meaning.derivation.as_mut()),
            (Field::Example, meaning.example.as_mut()),
        ],
        Record::Lexicon(LexiconEntry::Character(entry)) => {
            vec![(Field::Explanation, entry.explanation.as_mut()), (Field::More, entry.more.as_mut())]
        }
        Record::Lexicon(LexiconEntry::Term { word, explanation, .. }) => {
            vec![(Field::Word, Some(word)), (Field::Explanation, explanation.as_mut())]
        }
        Record::Lexicon(LexiconEntry::Riddle { riddle, answer }) => {
            vec![(Field::Riddle, Some(riddle)), (Field::Answer, Some(answer))]
        }
    };
    fields.into_iter().filter_map(|(field, text)| Some((field, text?)))
}

impl Editor<'_> {
    /// Keeps what the file said of an idiom. A broken word from an earlier import gives way to the
    /// whole one, in saved games too.
    pub(super) fn keep_restored_idiom(&self, word: &Word, restoration: &Restoration) -> Result<()> {
        if let Record::Idiom(IdiomRecord { word: broken, .. }) = &restoration.damaged
            && restoration.fields.iter().any(|restored| restored.field == Field::Word)
            && let Some(idiom) = self.idiom(broken)?
            && self.override_of(broken)?.is_none()
        {
            self.delete_idiom(idiom.id)?;
            let rename = "UPDATE game_move SET word = ?3
                 WHERE word = ?2 AND game_id IN (SELECT id FROM game WHERE dictionary_id = ?1)";
            self.store.run(rename, params![self.id, broken, word])?;
        }
        self.keep_restored(word.as_str(), OF_AN_IDIOM, restoration)
    }

    /// The same for a character, a word or a riddle.
    pub(super) fn keep_restored_entry(&self, entry: &LexiconEntry, restoration: &Restoration) -> Result<()> {
        if let Record::Lexicon(damaged) = &restoration.damaged {
            self.delete_outdated_copy(damaged, entry)?;
        }
        self.keep_restored(entry.headword(), entry.digest(), restoration)
    }

    fn keep_restored(&self, word: &str, digest: i64, restoration: &Restoration) -> Result<()> {
        for RestoredField { field, source, repairs } in &restoration.fields {
            self.store.run(
                "INSERT INTO restoration (dictionary_id, word, digest, field, source, repairs)
                 VALUES (?, ?, ?, ?, ?5, ?6)
                 ON CONFLICT DO UPDATE SET (source, repairs) = (?5, ?6) WHERE (source, repairs) != (?5, ?6)",
                params![self.id, word, digest, <&str>::from(field), source, serde_json::to_string(repairs)?],
            )?;
        }
        Ok(())
    }

    /// Forgets the repairs of those texts of an idiom that `newer` has replaced.
    pub(super) fn forget_restored(&self, word: &Word, newer: &Meaning) -> Result<()> {
        let replaced = [
            newer.explanation.as_ref().map(|_| Field::Explanation),
            newer.derivation.as_ref().map(|_| Field::Derivation),
            newer.example.as_ref().map(|_| Field::Example),
        ];
        let [first, second, third] = replaced.map(|field| field.map(<&str>::from));
        let delete = "DELETE FROM restoration
             WHERE dictionary_id = ? AND word = ? AND digest = ? AND field IN (?, ?, ?)";
        self.store.run(delete, params![self.id, word, OF_AN_IDIOM, first, second, third]).map(drop)
    }
}
