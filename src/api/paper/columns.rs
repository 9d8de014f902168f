//! What a list on paper can say of each idiom.

use serde::{Deserialize, Serialize};

use crate::api::database::Database;
use crate::api::find::FindRequest;
use crate::api::selection::IdiomSelection;
use crate::dictionary::entry::Entry;
use crate::dictionary::tags::{TagKind, Tags};
use crate::error::Result;
use crate::language::{Language, phrase};
use crate::paper::{Run, Text};
use crate::reading::{Reading, Syllable, Word, zhuyin};

/// A column of a list on paper.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Column {
    /// The idiom
    Word,
    /// Its reading
    Pinyin,
    /// The same in zhuyin
    Zhuyin,
    /// What it means
    Meaning,
    /// A sentence that uses it
    Example,
    /// Its meaning in English
    English,
    /// Where it comes from
    Source,
    /// Whether it praises or blames
    Sentiment,
    /// Idioms like it
    Similar,
    /// Its opposites
    Opposite,
    /// Room to write in
    Notes,
}

impl Column {
    /// Of a table's width.
    pub(super) fn share(self, has_pinyin: bool) -> u32 {
        match self {
            Self::Word if has_pinyin => 15,
            Self::Sentiment => 5,
            Self::Word | Self::Similar | Self::Opposite | Self::Source => 11,
            Self::Pinyin | Self::Zhuyin => 12,
            Self::Meaning | Self::Example | Self::English | Self::Notes => 24,
        }
    }
}

/// What is known of a word, listed or not, for a reader of one language.
pub(in crate::api) struct Facts {
    word: Word,
    pub reading: Reading,
    entry: Option<Entry>,
    tags: Tags,
    language: Language,
}

impl Database {
    pub(in crate::api) fn words_or_found(&self, words: &[String], find: &FindRequest) -> Result<Vec<Word>> {
        if words.is_empty() {
            return self.selected(&IdiomSelection::default().find(find.clone()));
        }
        (1..)
            .zip(words)
            .map(|(turn, word)| word.parse::<Word>().map_err(|error| error.at_turn("idiom", turn)))
            .collect()
    }

    pub(in crate::api) fn facts_of(&self, word: &Word) -> Result<Facts> {
        self.read_dictionary(|dictionary, _| {
            let (word, reading) = dictionary.read(word)?;
            Ok(Facts {
                entry: dictionary.entry_or_phrase(&word)?,
                tags: dictionary.tags(&word)?,
                language: self.language,
                word,
                reading,
            })
        })
    }
}

impl Facts {
    pub fn text(&self, column: Column) -> String {
        let of_entry = |field: fn(&Entry) -> &Option<String>| {
            self.entry.as_ref().and_then(|entry| field(entry).clone()).unwrap_or_default()
        };
        self.language.in_own_script(&match column {
            Column::Word => self.word.to_string(),
            Column::Pinyin => self.reading.to_string(),
            Column::Zhuyin => zhuyin(&self.reading),
            Column::Meaning => of_entry(|entry| &entry.explanation),
            Column::Example => of_entry(|entry| &entry.example),
            Column::English => of_entry(|entry| &entry.english),
            Column::Source => of_entry(|entry| &entry.derivation),
            Column::Sentiment => {
                let sentiment = self.entry.as_ref().and_then(|entry| entry.sentiment);
                sentiment
                    .map(|sentiment| self.language.say(phrase!(format!("page.sentiment.{sentiment}"))))
                    .unwrap_or_default()
            }
            Column::Similar => self.language.list(self.tags.values(TagKind::Similar)),
            Column::Opposite => self.language.list(self.tags.values(TagKind::Opposite)),
            Column::Notes => String::new(),
        })
    }

    /// The idiom as it is `written`, where `□` has no syllable.
    pub(super) fn under_pinyin(&self, written: &str) -> Text {
        let syllables = self.reading.iter().map(Some).chain(std::iter::repeat(None));
        let run = |(character, syllable): (char, Option<&Syllable>)| Run {
            text: character.to_string(),
            pinyin: syllable.filter(|_| character != '□').map(|syllable| syllable.marked().to_owned()),
        };
        Text(written.chars().zip(syllables).map(run).collect())
    }
}
