//! How a whole word is read.
//!
//! A [`Reading`] holds only real syllables, but says nothing of whether they suit the word's
//! characters. That is for the dictionary's audit to judge.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::spelling::{Spelling, spellings, split_by_characters};
use super::syllable::Syllable;
use super::word::Word;
use crate::error::{Error, Problem, Result};

/// One syllable for each character of a word. Displays with tone marks and spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
        // Stored readings need no normalising, and are by far the most often parsed.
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
            if index > 0 {
                f.write_str(" ")?;
            }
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
