//! Makes the records of a row, whichever format it came in.

use strum::EnumCount;

use super::cell::{self, MAX_PINYIN_BYTES, trimmed};
use super::field::Field;
use super::grid::{Grid, Row};
use super::header::part_of_list;
use super::layout::Layout;
use super::report::ImportOptions;
use crate::dictionary::audit::audit;
use crate::dictionary::claim::Meaning;
use crate::dictionary::identity::{simplified_form, traditional_form};
use crate::dictionary::idiom::{GivenLinks, Source};
use crate::dictionary::lexicon::{Character, LexiconEntry};
use crate::dictionary::tags::{Tag, TagKind};
use crate::dictionary::{Sentiment, builtin};
use crate::error::{Error, Result, quoted};
use crate::reading::{
    Reading, Word, default_reading, is_han, miscounted, spellings, split_by_characters,
    zhuyin_reading_as_pinyin,
};
use crate::text::is_placeholder;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct IdiomRecord {
    pub word: Word,
    pub source: Source,
    pub meaning: Meaning,
    pub tags: Vec<Tag>,
    pub rank: Option<u64>,
    pub is_trusted: bool,
}

impl IdiomRecord {
    /// Takes in a later record of the same word.
    pub fn absorb(&mut self, repeat: Self) {
        self.meaning.append(repeat.meaning);
        self.tags.extend(repeat.tags);
        self.rank = self.rank.or(repeat.rank);
        self.source.frequency = self.source.frequency.or(repeat.source.frequency);
        if self.source.pinyin.is_none() {
            (self.source.pinyin, self.is_trusted) = (repeat.source.pinyin, repeat.is_trusted);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Record {
    Idiom(IdiomRecord),
    Lexicon(LexiconEntry),
}

/// What a row gives.
#[expect(clippy::large_enum_variant, reason = "nearly every row is a record, which a box would only slow")]
pub(super) enum Outcome {
    Record(Record),
    /// It, or one of its words, could not be read.
    Bad(Error),
    /// One of its values could not be read, which costs only that value.
    Flawed(Error),
}

/// How the cells of one grid are taken.
pub(super) struct RowReader<'a> {
    names: &'a [Option<String>],
    layout: &'a Layout,
    options: &'a ImportOptions,
    is_own_export: bool,
    is_verbatim: bool,
}

impl<'a> RowReader<'a> {
    pub fn new(grid: &'a Grid, layout: &'a Layout, options: &'a ImportOptions) -> Self {
        let names = || grid.names.iter().map(|name| name.as_deref().unwrap_or_default());
        let is_gloss_export =
            ["meaning", "explanation"].iter().any(|last| names().eq(["word", "pinyin", last]));
        let is_own_export = grid.is_own_export();
        Self {
            names: &grid.names,
            layout,
            options,
            is_own_export,
            is_verbatim: is_own_export || is_gloss_export,
        }
    }

    pub fn read(&self, mut row: Row) -> Vec<Outcome> {
        let mut fields = Fields { is_verbatim: self.is_verbatim, ..Fields::default() };
        let mut more_words = Vec::new();
        for &(column, field) in &self.layout.columns {
            let text = row.cells.get_mut(column).map(std::mem::take).unwrap_or_default();
            match field {
                Field::Label | Field::Theme | Field::Similar | Field::Opposite => {
                    fields.tags.extend(tags(field, self.names[column].as_deref(), trimmed(&text)));
                }
                Field::Word if fields.values[field as usize].is_some() => more_words.push(text),
                _ => fields.offer(field, text),
            }
        }
        fields.is_verbatim |= fields.is_set(Field::Verbatim);
        let others = more_words.into_iter().filter(|word| !cell::is_missing(trimmed(word))).map(|word| {
            let mut other = Fields { tags: fields.tags.clone(), ..Fields::default() };
            other.offer(Field::Word, word);
            other
        });
        let others: Vec<Fields> = others.collect();
        let mut outcomes = Vec::with_capacity(1);
        for mut fields in [fields].into_iter().chain(others) {
            match fields.records(self.layout.kind).and_then(|records| {
                records.into_iter().map(|record| self.checked(record)).collect::<Result<Vec<_>>>()
            }) {
                Ok(records) => outcomes.extend(records.into_iter().map(Outcome::Record)),
                Err(error) => outcomes.push(Outcome::Bad(error)),
            }
            outcomes.extend(fields.flaw.map(Outcome::Flawed));
        }
        outcomes
    }

    /// Decides whether an idiom's reading is to be kept as it is, and makes sure that it can have one.
    fn checked(&self, mut record: Record) -> Result<Record> {
        let Record::Idiom(IdiomRecord { word, source: Source { pinyin, .. }, is_trusted, .. }) = &mut record
        else {
            return Ok(record);
        };
        if let Some(pinyin) = pinyin.as_deref() {
            let as_written = || {
                Reading::of(word, pinyin)
                    .ok()
                    .filter(|_| spellings(pinyin).any(|spelling| spelling.tone.is_some()))
            };
            // If the audit would change a reading that miti exported, its user chose it.
            let was_chosen =
                |reading| audit(word, Some(pinyin)).ok().is_none_or(|audited| audited.reading != reading);
            *is_trusted |= (self.options.keep_readings && as_written().is_some())
                || (self.is_own_export && as_written().is_some_and(was_chosen));
            if *is_trusted {
                return Reading::of(word, pinyin).map(|_| record);
            }
            // A reading of the wrong length is replaced, not repaired, so a strict import does not let it pass.
            let is_checked = self.options.strict && builtin::ruling(simplified_form(word).as_str()).is_none();
            if is_checked
                && let syllables = split_by_characters(pinyin, word).len()
                && syllables != word.len()
            {
                return Err(miscounted(word, syllables));
            }
        }
        if word.chars().any(|character| default_reading(character).is_none()) {
            audit(word, pinyin.as_deref())?;
        }
        Ok(record)
    }
}

fn tags(field: Field, column_name: Option<&str>, text: &str) -> Vec<Tag> {
    let tag = |kind, name: &str, value: &str| Tag { kind, name: name.to_owned(), value: value.to_owned() };
    let related = |kind| cell::words_in(text).iter().map(|word| tag(kind, "", word.as_str())).collect();
    let name = column_name.or(part_of_list(text)).unwrap_or("label");
    let is_list = field == Field::Theme || name == "tags";
    let parts =
        |mark: char| mark == '\n' || (is_list && (mark.is_whitespace() || "、,，;；/|".contains(mark)));
    let values = text.split(parts).map(trimmed).filter(|value| !value.is_empty());
    match field {
        _ if cell::is_missing(text) => Vec::new(),
        Field::Similar => related(TagKind::Similar),
        Field::Opposite => related(TagKind::Opposite),
        Field::Theme => values.map(|value| tag(TagKind::Theme, name, value)).collect(),
        _ => values.map(|value| tag(TagKind::Label, name, value)).collect(),
    }
}

#[derive(Default)]
struct Fields {
    values: [Option<String>; Field::COUNT],
    tags: Vec<Tag>,
    /// A text such as 无 is meant as it stands.
    is_verbatim: bool,
    flaw: Option<Error>,
}

impl Fields {
    /// Blank text counts as no value, and of two values the first stands.
    fn offer(&mut self, field: Field, text: String) {
        let bare = trimmed(&text);
        let is_open = self.values[field as usize]
            .as_deref()
            .is_none_or(|first| !self.is_verbatim && is_placeholder(first));
        if !bare.is_empty() && is_open {
            self.values[field as usize] = Some(if bare.len() == text.len() { text } else { bare.to_owned() });
        }
    }

    fn take(&mut self, field: Field) -> Option<String> {
        self.values[field as usize].take()
    }

    fn optional(&mut self, field: Field) -> Option<String> {
        self.take(field).filter(|text| !is_placeholder(text))
    }

    fn text(&mut self, field: Field) -> Option<String> {
        if self.is_verbatim { self.take(field) } else { self.optional(field) }
    }

    fn is_set(&mut self, flag: Field) -> bool {
        self.take(flag).is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"))
    }

    fn required(&mut self, field: Field) -> Result<String> {
        self.take(field).ok_or_else(|| Error::bad_record(format!("the record has no {field}")))
    }

    fn number(&mut self, field: Field) -> Option<u64> {
        let text = self.optional(field)?;
        let number = cell::as_count(&text);
        if number.is_none() {
            self.flaw = Some(Error::bad_record(format!("{} is no {field}, and is left out", quoted(&text))));
        }
        number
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
        self.text(Field::Meaning).or_else(|| self.text(Field::English))
    }

    /// A character gives a record for each of its readings, and any other headword gives one.
    fn records(&mut self, kind: Field) -> Result<Vec<Record>> {
        let entries = match kind {
            Field::Riddle => vec![LexiconEntry::Riddle {
                riddle: self.required(Field::Riddle)?,
                answer: self.required(Field::Answer)?,
            }],
            Field::Term => vec![self.term()?],
            Field::Character => self.characters()?,
            _ => return Ok(vec![Record::Idiom(self.idiom()?)]),
        };
        Ok(entries.into_iter().map(Record::Lexicon).collect())
    }

    fn term(&mut self) -> Result<LexiconEntry> {
        let word = self.required(Field::Term)?;
        if !word.contains(is_han) {
            return Err(Error::bad_record(format!("{} has no Chinese characters", quoted(&word))));
        }
        let pinyin =
            Option::zip(self.reading()?, word.parse().ok()).map(|(cell, word)| cell::pinyin_in(cell, &word));
        Ok(LexiconEntry::Term { word, pinyin, explanation: self.explanation() })
    }

    fn characters(&mut self) -> Result<Vec<LexiconEntry>> {
        let character: Word = self.required(Field::Character)?.parse()?;
        if character.len() != 1 {
            return Err(Error::bad_record(format!("\"{character}\" is not one character")));
        }
        let entry = Character {
            character,
            pinyin: self.reading()?,
            traditional: self.take(Field::Traditional),
            strokes: self.number(Field::Strokes),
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

    fn idiom(&mut self) -> Result<IdiomRecord> {
        let mut traditional = self.take(Field::Traditional);
        let written = self.required(Field::Word).or_else(|error| traditional.take().ok_or(error))?;
        let word: Word = cell::without_brackets(&written).parse()?;
        if word != written.as_str() && cell::is_several_words(&written) {
            return Err(Error::bad_record(format!("{} is more than one word", quoted(&written))));
        }
        let links = Option::zip(self.take(Field::First), self.take(Field::Last));
        let source = Source {
            word: traditional
                .filter(|form| is_own_traditional_form(form, &word))
                .or(Some(written).filter(|written| written != word.as_str())),
            pinyin: self.reading()?.map(|cell| cell::pinyin_in(cell, &word)),
            frequency: self.number(Field::Count),
            links: links.map(|(head, tail)| GivenLinks { head, tail }),
        };
        let is_trusted = self.is_set(Field::Trusted);
        let mut tags = std::mem::take(&mut self.tags);
        tags.retain(|tag| word != tag.value.as_str() || tag.kind == TagKind::Label);
        Ok(IdiomRecord {
            meaning: self.meaning(),
            rank: self.number(Field::Rank),
            word,
            source,
            tags,
            is_trusted,
        })
    }

    /// A meaning in English is kept apart, under whatever name it came, so that it replaces no Chinese one.
    fn meaning(&mut self) -> Meaning {
        let mut explanation = self.text(Field::Meaning);
        let mut english = self.text(Field::English);
        if english.is_none() || english == explanation {
            english = explanation.take_if(|text| cell::is_latin(text)).or(english);
        }
        Meaning {
            explanation,
            english,
            derivation: self.text(Field::Source),
            example: self.text(Field::Example),
            sentiment: self.optional(Field::Sentiment).and_then(|name| Sentiment::named(&name)),
        }
    }
}

/// Whether the file spells the word in traditional characters otherwise than miti would.
fn is_own_traditional_form(form: &str, word: &Word) -> bool {
    form.parse()
        .is_ok_and(|form: Word| form.len() == word.len() && form != *word && form != traditional_form(word))
}
