//! Makes a record of a row's fields, whichever format they came in.

use strum::EnumCount;

use super::cell::{self, MAX_PINYIN_BYTES, trimmed};
use super::field::Field;
use crate::dictionary::identity::{simplified_form, traditional_form};
use crate::dictionary::idiom::{GivenLinks, Meaning, Source};
use crate::dictionary::lexicon::{Character, LexiconEntry};
use crate::dictionary::related::Related;
use crate::error::{Error, Result, quoted};
use crate::reading::{Word, is_han, spellings, zhuyin_reading_as_pinyin};
use crate::store::digest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::import) struct IdiomRecord {
    pub word: Word,
    pub source: Source,
    pub meaning: Meaning,
    pub related: Related,
    pub rank: Option<u64>,
    pub is_trusted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::import) enum Record {
    Idiom(IdiomRecord),
    Lexicon(LexiconEntry),
}

impl Record {
    /// Equal for records that are the same entry.
    pub fn identity(&self) -> i64 {
        match self {
            Self::Idiom(idiom) => digest([simplified_form(&idiom.word).as_str()]),
            Self::Lexicon(entry) => entry.digest(),
        }
    }
}

#[derive(Default)]
pub(super) struct Fields([Option<String>; Field::COUNT]);

impl Fields {
    /// Blank text counts as no value, and of two values the first stands.
    pub fn offer(&mut self, field: Field, text: String) {
        let bare = trimmed(&text);
        if !bare.is_empty() && self.0[field as usize].is_none() {
            self.0[field as usize] = Some(if bare.len() == text.len() { text } else { bare.to_owned() });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    fn take(&mut self, field: Field) -> Option<String> {
        self.0[field as usize].take()
    }

    fn optional(&mut self, field: Field) -> Option<String> {
        self.take(field).filter(|text| !cell::is_missing(text))
    }

    fn required(&mut self, field: Field) -> Result<String> {
        self.take(field).ok_or_else(|| Error::bad_record(format!("the record has no {field}")))
    }

    fn number(&mut self, field: Field) -> Result<Option<u64>> {
        let refuse =
            |text: &str| Error::bad_record(format!("the {field} {} is not a whole number", quoted(text)));
        self.optional(field).map(|text| cell::as_count(&text).ok_or_else(|| refuse(&text))).transpose()
    }

    fn reading(&mut self) -> Result<Option<String>> {
        match self.optional(Field::Pinyin).or_else(|| self.optional(Field::Zhuyin)) {
            Some(pinyin) if pinyin.len() > MAX_PINYIN_BYTES => {
                Err(Error::bad_record(format!("the pinyin is longer than {MAX_PINYIN_BYTES} bytes")))
            }
            pinyin => Ok(pinyin),
        }
    }

    fn explanation(&mut self) -> Option<String> {
        self.optional(Field::Meaning).or_else(|| self.optional(Field::English))
    }

    /// A character gives a record for each of its readings, and any other headword gives one.
    pub fn into_records(mut self, headword: Field) -> Result<Vec<Record>> {
        let entries = match headword {
            Field::Riddle => vec![LexiconEntry::Riddle {
                riddle: self.required(Field::Riddle)?,
                answer: self.required(Field::Answer)?,
            }],
            Field::Term => vec![self.into_term()?],
            Field::Character => self.into_characters()?,
            _ => return Ok(vec![Record::Idiom(self.into_idiom()?)]),
        };
        Ok(entries.into_iter().map(Record::Lexicon).collect())
    }

    fn into_term(mut self) -> Result<LexiconEntry> {
        let word = self.required(Field::Term)?;
        if !word.contains(is_han) {
            return Err(Error::bad_record(format!("{} has no Chinese characters", quoted(&word))));
        }
        let pinyin =
            Option::zip(self.reading()?, word.parse().ok()).map(|(cell, word)| cell::pinyin_in(cell, &word));
        Ok(LexiconEntry::Term { word, pinyin, explanation: self.explanation() })
    }

    fn into_characters(mut self) -> Result<Vec<LexiconEntry>> {
        let character: Word = self.required(Field::Character)?.parse()?;
        if character.len() != 1 {
            return Err(Error::bad_record(format!("\"{character}\" is not one character")));
        }
        let entry = Character {
            character,
            pinyin: self.reading()?,
            traditional: self.take(Field::Traditional),
            strokes: self.number(Field::Strokes)?,
            radical: self.take(Field::Radical),
            explanation: self.explanation(),
            more: self.optional(Field::More),
        };
        let written = zhuyin_reading_as_pinyin(entry.pinyin.as_deref().unwrap_or_default());
        let readings: Vec<_> = spellings(&written).filter(|reading| reading.syllable().is_some()).collect();
        if readings.is_empty() {
            return Ok(vec![LexiconEntry::Character(entry)]);
        }
        let read_as = |pinyin| LexiconEntry::Character(Character { pinyin: Some(pinyin), ..entry.clone() });
        Ok(readings.into_iter().map(|reading| read_as(reading.text)).collect())
    }

    fn into_idiom(mut self) -> Result<IdiomRecord> {
        let mut traditional = self.take(Field::Traditional);
        let written = match self.required(Field::Word) {
            Ok(written) => written,
            Err(error) => traditional.take().ok_or(error)?,
        };
        let word: Word = written.parse()?;
        if word != written.as_str() {
            refuse_several_words(&written, &word)?;
        }
        let links = Option::zip(self.take(Field::First), self.take(Field::Last));
        let source = Source {
            word: traditional
                .filter(|form| is_own_traditional_form(form, &word))
                .or(Some(written).filter(|written| written != word.as_str())),
            pinyin: self.reading()?.map(|cell| cell::pinyin_in(cell, &word)),
            frequency: self.number(Field::Count)?,
            links: links.map(|(head, tail)| GivenLinks { head, tail }),
        };
        let mut words = |field| self.optional(field).map(|list| cell::words_in(&list)).unwrap_or_default();
        let related = Related { similar: words(Field::Similar), opposite: words(Field::Opposite) };
        let is_trusted =
            self.take(Field::Trusted).is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"));
        let rank = self.number(Field::Rank)?;
        Ok(IdiomRecord { word, source, meaning: self.meaning(), related, rank, is_trusted })
    }

    /// A meaning in English is kept apart, under whatever name it came, so that it replaces no Chinese one.
    fn meaning(&mut self) -> Meaning {
        let mut explanation = self.optional(Field::Meaning);
        let mut english = self.optional(Field::English);
        if english.is_none() || english == explanation {
            english = explanation.take_if(|text| cell::is_latin(text)).or(english);
        }
        Meaning {
            explanation,
            english,
            derivation: self.optional(Field::Source),
            example: self.optional(Field::Example),
        }
    }
}

/// Whether the file spells the word in traditional characters otherwise than miti would.
fn is_own_traditional_form(form: &str, word: &Word) -> bool {
    form.parse()
        .is_ok_and(|form: Word| form.len() == word.len() && form != *word && form != traditional_form(word))
}

/// A word's punctuation is dropped, which would fuse a pair of words, or a word and its meaning.
fn refuse_several_words(written: &str, word: &Word) -> Result<()> {
    const PARTS_WORDS: &str = "—–-=＝/／|→、。：:(（[\t\n\0";
    let pieces =
        written.split(|character| PARTS_WORDS.contains(character)).filter(|piece| piece.contains(is_han));
    let spaced = written.split_whitespace().filter(|piece| piece.contains(is_han));
    let is_several =
        pieces.count() > 1 || (spaced.clone().count() > 1 && spaced.into_iter().any(cell::is_idiom));
    if written.contains('\0') || (is_several && !cell::is_listed(word)) {
        return Err(Error::bad_record(format!("{} is more than one word", quoted(written))));
    }
    Ok(())
}
