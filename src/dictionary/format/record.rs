//! What the fields of a record mean, whichever format they came in.

use strum::EnumCount;

use crate::dictionary::identity::simplified_form;
use crate::dictionary::idiom::{GivenLinks, Meaning, Source};
use crate::dictionary::lexicon::{Character, LexiconEntry};
use crate::error::{Error, Result, quoted};
use crate::reading::{Word, is_han};
use crate::store::digest;
use crate::text::{half_width, strip_formula_guard};

const MAX_PINYIN_BYTES: usize = 16 * Word::MAX_LENGTH;

/// A column or key, under each name that it goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, EnumCount)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Field {
    #[strum(
        to_string = "word",
        serialize = "words",
        serialize = "idiom",
        serialize = "idioms",
        serialize = "chengyu",
        serialize = "phrase",
        serialize = "成语",
        serialize = "成語",
        serialize = "词语",
        serialize = "词条",
        serialize = "成语名称"
    )]
    Word,
    #[strum(to_string = "pinyin", serialize = "reading", serialize = "拼音", serialize = "读音")]
    Pinyin,
    #[strum(
        to_string = "frequency",
        serialize = "freq",
        serialize = "count",
        serialize = "词频",
        serialize = "频率",
        serialize = "频次",
        serialize = "次数"
    )]
    Frequency,
    #[strum(
        to_string = "explanation",
        serialize = "meaning",
        serialize = "definition",
        serialize = "解释",
        serialize = "释义",
        serialize = "意思"
    )]
    Explanation,
    #[strum(to_string = "derivation", serialize = "source", serialize = "出处", serialize = "来源")]
    Derivation,
    #[strum(to_string = "example", serialize = "例句", serialize = "示例", serialize = "例子")]
    Example,
    First,
    Last,
    /// `pinyin_r` marks idiom-database, whose `first` and `last` only repeat its unaudited pinyin.
    PinyinR,
    /// Set on an exported reading that a user chose, which no audit should touch.
    Trusted,
    Ci,
    #[strum(to_string = "riddle", serialize = "谜面", serialize = "歇后语")]
    Riddle,
    #[strum(to_string = "answer", serialize = "谜底", serialize = "答案")]
    Answer,
    OldWord,
    Strokes,
    Radicals,
    More,
}

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok().or_else(|| {
            let plain: String =
                half_width(name).chars().filter(|character| character.is_alphanumeric()).collect();
            plain
                .to_lowercase()
                .trim_start_matches("汉语")
                .parse()
                .or_else(|_| plain.trim_start_matches("成语").parse())
                .ok()
        })
    }

    pub fn is_headword(self) -> bool {
        matches!(self, Self::Word | Self::Ci | Self::Riddle)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::dictionary) struct IdiomRecord {
    pub word: Word,
    pub source: Source,
    pub meaning: Meaning,
    pub is_trusted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::dictionary) enum Record {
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

/// Takes a record's line and its fields, or why it has none.
pub(super) type Emit<'a> = dyn FnMut(u64, Result<Fields>) -> Result<()> + 'a;

#[derive(Default)]
pub(super) struct Fields([Option<String>; Field::COUNT]);

impl Fields {
    /// Blank text counts as no value.
    pub fn set(&mut self, field: Field, text: String) {
        let trimmed = text.trim_matches(|character: char| {
            character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
        });
        if !trimmed.is_empty() {
            self.0[field as usize] =
                Some(if trimmed.len() == text.len() { text } else { trimmed.to_owned() });
        }
    }

    /// A cell of a table may carry the quote that keeps a spreadsheet from running it.
    pub fn set_cell(&mut self, field: Field, cell: &str) {
        self.set(field, strip_formula_guard(cell).to_owned());
    }

    fn has(&self, field: Field) -> bool {
        self.0[field as usize].is_some()
    }

    fn take(&mut self, field: Field) -> Option<String> {
        self.0[field as usize].take()
    }

    /// chinese-xinhua writes 无 for none.
    fn optional(&mut self, field: Field) -> Option<String> {
        self.take(field).filter(|text| text != "无")
    }

    fn required(&mut self, field: Field) -> Result<String> {
        self.take(field).ok_or_else(|| Error::bad_record(format!("the record has no {field}")))
    }

    fn count(&mut self, field: Field) -> Result<Option<u64>> {
        let refuse =
            |text: &str| Error::bad_record(format!("the {field} {} is not a whole number", quoted(text)));
        self.optional(field).map(|text| parse_count(&text).ok_or_else(|| refuse(&text))).transpose()
    }

    fn pinyin(&mut self) -> Result<Option<String>> {
        match self.optional(Field::Pinyin) {
            Some(pinyin) if pinyin.len() > MAX_PINYIN_BYTES => {
                Err(Error::bad_record(format!("the pinyin is longer than {MAX_PINYIN_BYTES} bytes")))
            }
            pinyin => Ok(pinyin),
        }
    }

    pub fn into_record(mut self) -> Result<Record> {
        let entry = if self.has(Field::Riddle) {
            LexiconEntry::Riddle {
                riddle: self.required(Field::Riddle)?,
                answer: self.required(Field::Answer)?,
            }
        } else if let Some(word) = self.take(Field::Ci) {
            if !word.contains(is_han) {
                return Err(Error::bad_record(format!("{} has no Chinese characters", quoted(&word))));
            }
            LexiconEntry::Term { word, explanation: self.optional(Field::Explanation) }
        } else if [Field::OldWord, Field::Strokes, Field::Radicals].iter().any(|field| self.has(*field)) {
            LexiconEntry::Character(self.into_character()?)
        } else {
            return self.into_idiom().map(Record::Idiom);
        };
        Ok(Record::Lexicon(entry))
    }

    fn into_character(mut self) -> Result<Character> {
        let character: Word = self.required(Field::Word)?.parse()?;
        if character.len() != 1 {
            return Err(Error::bad_record(format!(
                "\"{character}\" has strokes or a radical, but is not one character"
            )));
        }
        Ok(Character {
            character,
            pinyin: self.pinyin()?,
            traditional: self.take(Field::OldWord),
            strokes: self.count(Field::Strokes)?,
            radical: self.take(Field::Radicals),
            explanation: self.optional(Field::Explanation),
            more: self.optional(Field::More),
        })
    }

    fn into_idiom(mut self) -> Result<IdiomRecord> {
        let written = self.required(Field::Word)?;
        let word: Word = written.parse()?;
        let links = Option::zip(self.take(Field::First), self.take(Field::Last))
            .filter(|_| !self.has(Field::PinyinR));
        let source = Source {
            word: Some(written).filter(|written| written != word.as_str()),
            pinyin: self.pinyin()?,
            frequency: self.count(Field::Frequency)?,
            links: links.map(|(head, tail)| GivenLinks { head, tail }),
        };
        let meaning = Meaning {
            explanation: self.optional(Field::Explanation),
            derivation: self.optional(Field::Derivation),
            example: self.optional(Field::Example),
        };
        let is_trusted =
            self.take(Field::Trusted).is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"));
        Ok(IdiomRecord { word, source, meaning, is_trusted })
    }
}

/// A whole number as a spreadsheet may write it: `54113`, `54,113`, `54 113`, `54113.0` or `5.4113E+04`.
fn parse_count(text: &str) -> Option<u64> {
    let text = half_width(text);
    if text.contains(['e', 'E']) {
        /// Spreadsheets keep fifteen digits.
        const EXACT_BELOW: f64 = 1e15;
        let number: f64 = text.parse().ok()?;
        return (number.fract() == 0.0 && (0.0..EXACT_BELOW).contains(&number)).then_some(number as u64);
    }
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => &text,
    };
    let groups: Vec<&str> = whole.split([',', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_grouped_by_three = groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse::<i64>().ok().filter(|_| is_grouped_by_three)?.try_into().ok()
}
