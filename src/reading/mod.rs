//! Words and how they are read.
//!
//! A [`Syllable`] can only be one that Mandarin has. Text that may be wrong stays a [`Spelling`]
//! until it has been checked.

mod character;
mod pattern;
mod spelling;
mod syllable;
mod word;

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

pub(crate) use character::{
    changed_tones, default_reading, dictionary_tone, is_han, known_readings, simplified,
};
pub(crate) use pattern::PinyinPattern;
pub(crate) use spelling::{Spelling, spellings, split_by_characters};
pub(crate) use syllable::{Final, Initial, Sound, Syllable, Tone};
pub use word::Word;

use crate::error::{Error, Problem, Result};

/// One syllable for each character of a word. Displays with tone marks and spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading(Vec<Syllable>);

impl Reading {
    /// Reads pinyin that a user gave for `word`, taking it as it is written.
    pub fn of(word: &Word, pinyin: &str) -> Result<Self> {
        let written = split_by_characters(pinyin, word);
        if written.len() != word.len() {
            return Err(miscounted(word, written.len()));
        }
        written.iter().map(Spelling::checked).collect()
    }

    /// The first letter of each syllable: `yffs` for 一帆风顺.
    pub fn abbreviation(&self) -> String {
        self.iter().map(|syllable| &syllable.sound.as_str()[..1]).collect()
    }
}

/// The complaint about a reading of the wrong length.
pub(crate) fn miscounted(word: &Word, syllables: usize) -> Error {
    Problem::MiscountedPinyin { word: word.to_string(), characters: word.len(), syllables }.into()
}

impl Deref for Reading {
    type Target = [Syllable];

    fn deref(&self) -> &[Syllable] {
        &self.0
    }
}

impl FromIterator<Syllable> for Reading {
    fn from_iter<I: IntoIterator<Item = Syllable>>(syllables: I) -> Self {
        Self(syllables.into_iter().collect())
    }
}

impl FromStr for Reading {
    type Err = Error;

    fn from_str(pinyin: &str) -> Result<Self> {
        let canonical: Option<Self> = pinyin.split(' ').map(Syllable::from_canonical).collect();
        match canonical {
            Some(reading) => Ok(reading),
            None => spellings(pinyin).map(|spelling| spelling.checked()).collect(),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, syllable) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            f.write_str(syllable.marked())?;
        }
        Ok(())
    }
}

impl serde::Serialize for Reading {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
