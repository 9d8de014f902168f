//! A word's identity: its Han characters, without punctuation or spaces.
//!
//! Lists write one idiom in many ways. Parsing drops what varies, and refuses what cannot be dropped
//! without making another word, so that equal [`Word`]s are the same entry.

use std::fmt;
use std::str::{Chars, FromStr};

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::character::{is_han, simplified};
use crate::error::{Error, Problem, Result};

/// An idiom or other word: 1 to 64 Chinese characters, without punctuation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Word(String);

impl Word {
    pub(crate) const MAX_LENGTH: usize = 64;

    /// Its characters.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn chars(&self) -> Chars<'_> {
        self.0.chars()
    }

    /// In characters; never zero.
    pub(crate) fn len(&self) -> usize {
        self.chars().count()
    }

    /// The ways to write this word in simplified characters, the likeliest first.
    pub(crate) fn simplifications(&self) -> Vec<Self> {
        const MOST: usize = 16;
        let mut ways = vec![String::new()];
        for character in self.chars() {
            let itself = [character];
            let forms = match simplified(character) {
                [] => &itself,
                forms => forms,
            };
            ways = ways
                .iter()
                .flat_map(|way| forms.iter().map(move |form| format!("{way}{form}")))
                .take(MOST)
                .collect();
        }
        ways.into_iter().map(Self).collect()
    }
}

impl FromStr for Word {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refused =
            |why: &str| Err(Problem::InvalidWord { text: text.to_owned(), reason: why.to_owned() }.into());
        let mut word = String::with_capacity(text.len().min(char::MAX_LEN_UTF8 * Self::MAX_LENGTH));
        let mut length = 0;
        for character in text.chars() {
            if is_look_alike(character) {
                word.extend(std::iter::once(character).nfkc());
            } else if is_han(character) {
                word.push(character);
            } else if character.is_alphanumeric() || stands_for_a_lost_character(character) {
                return refused(&format!("has '{character}', which is not a Chinese character"));
            } else {
                continue;
            }
            length += 1;
            if length > Self::MAX_LENGTH {
                return refused(&format!("is longer than {} characters", Self::MAX_LENGTH));
            }
        }
        if length == 0 { refused("has no Chinese characters") } else { Ok(Self(word)) }
    }
}

/// Kangxi radicals and compatibility ideographs, which look just like ordinary characters.
fn is_look_alike(character: char) -> bool {
    matches!(character, '\u{2f00}'..='\u{2fd5}' | '\u{f900}'..='\u{faff}')
}

/// A font's private code, or a decoder's replacement. Dropping one would leave a different word.
fn stands_for_a_lost_character(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}' | char::REPLACEMENT_CHARACTER)
}

impl TryFrom<String> for Word {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.0
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Word {
    fn eq(&self, text: &&str) -> bool {
        self.0 == *text
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_and_spaces_are_not_part_of_a_word() {
        assert_eq!(" 玉不琢，不成器。".parse::<Word>().unwrap().as_str(), "玉不琢不成器");
    }

    #[test]
    fn other_scripts_and_overlong_words_are_refused() {
        for text in ["", "，", "一心1意", "abc", &"一".repeat(65)] {
            assert!(text.parse::<Word>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_character_with_two_simplified_forms_gives_both() {
        let ways = "扭轉乾坤".parse::<Word>().unwrap().simplifications();
        assert_eq!(ways.iter().map(Word::as_str).collect::<Vec<_>>(), ["扭转干坤", "扭转乾坤"]);
    }
}
