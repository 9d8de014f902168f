//! Undoes a damaged file's damage record by record, and keeps what the file said.

use rayon::prelude::*;
use serde::Serialize;

use super::damage::{DamageKind, Detector, Undone, restore_text, whole_words};
use super::record::{IdiomRecord, Record};
use crate::dictionary::audit::{FindingKind, audit, derive_reading};
use crate::dictionary::builtin;
use crate::dictionary::lexicon::LexiconEntry;
use crate::reading::{Word, spellings};

/// So many records tell whether a file is damaged.
const RECORDS_EXAMINED: usize = 2_000;

/// One of a record's texts.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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
#[derive(Serialize)]
struct RestoredField {
    field: Field,
    source: String,
    repairs: Vec<(FindingKind, String, String)>,
}

/// All that was restored in one record.
pub(super) struct Restoration {
    /// As the view `restorations` reads them.
    pub json: String,
    /// The idiom's word or the entry as the file has it. An import of format 5 may have stored it so.
    pub broken_word: Option<Word>,
    pub damaged_entry: Option<Box<LexiconEntry>>,
}

/// Restores the records if their file is damaged, and returns what was done to each.
pub(super) fn restore_all(records: &mut [Record]) -> Vec<Option<Restoration>> {
    let mut detector = Detector::default();
    records.iter_mut().take(RECORDS_EXAMINED).for_each(|record| examine(&mut detector, record));
    let is_damaged = detector.is_damaged();
    records.par_iter_mut().map(|record| is_damaged.then(|| restore(record)).flatten()).collect()
}

fn examine(detector: &mut Detector, record: &mut Record) {
    for (_, text) in texts(record) {
        detector.feed(text);
        detector.feed("\n");
    }
}

/// Restores a record of a damaged file. `None` if there is nothing to do, or if the record has a
/// mark that the damage would have deleted, since then it came from elsewhere.
fn restore(record: &mut Record) -> Option<Restoration> {
    let mut detector = Detector::default();
    examine(&mut detector, record);
    if detector.is_cleared() {
        return None;
    }
    let (mut broken_word, mut damaged_entry) = (None, None);
    let mut fields = Vec::new();
    match record {
        Record::Idiom(idiom) => {
            let written = idiom.word.clone();
            fields.extend(restore_word(idiom));
            broken_word = (written != idiom.word).then_some(written);
            fields.extend(set_aside_pinyin(idiom));
        }
        Record::Lexicon(entry) => damaged_entry = Some(Box::new(entry.clone())),
    }
    let headword = headword(record).to_owned();
    for (field, text) in texts(record) {
        let is_headword = matches!(field, Field::Word | Field::Riddle);
        if let Some(restored) = restore_text(text, if is_headword { "" } else { &headword }) {
            let repairs = restored.undone.into_iter().map(as_finding).collect();
            fields.push(RestoredField { field, source: std::mem::replace(text, restored.text), repairs });
        }
    }
    let json = serde_json::to_string(&fields).ok().filter(|_| !fields.is_empty())?;
    Some(Restoration { json, broken_word, damaged_entry })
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
