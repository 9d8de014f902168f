//! A question and its kinds.

use serde::{Deserialize, Serialize};

use crate::reading::{Word, spellings};
use crate::store::stored_as_text;
use crate::text::half_width;

/// What a question asks.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum QuestionKind {
    /// Choose the idiom for a meaning
    Meaning,
    /// Choose the idiom that fills a sentence
    Cloze,
    /// Choose the character that fills an idiom
    Blank,
    /// Choose the right spelling
    Spelling,
    /// Choose how a polyphone is read in an idiom
    Reading,
    /// Choose the opposite
    Opposite,
}

stored_as_text!(QuestionKind);

/// One question of a quiz.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Question {
    /// What it asks.
    pub kind: QuestionKind,
    /// What to do, in the request's language.
    pub instruction: String,
    /// A meaning, a sentence with a gap, an idiom with `□` or `【】`, its pinyin, or an idiom.
    pub prompt: String,
    /// Four of them.
    pub choices: Vec<String>,
    /// The one that is right.
    pub answer: String,
    /// The idiom that it is about.
    pub word: Word,
    /// Whether that was missed before, and is due again.
    pub review: bool,
}

impl Question {
    /// What its choices are called.
    pub const LETTERS: [char; 4] = ['A', 'B', 'C', 'D'];

    /// The choice that someone means by its letter, its number or its text.
    pub fn choice_meant_by(&self, text: &str) -> Option<&str> {
        let typed = half_width(text);
        let typed = typed.trim().trim_end_matches(['.', '。', '!']);
        let bare = typed.strip_prefix(['选', '選']).unwrap_or(typed).trim();
        let syllable =
            |text: &str| spellings(text).map(|spelling| spelling.syllable()).collect::<Option<Vec<_>>>();
        let is_meant = |(place, choice): &(usize, &String)| {
            let names = [Self::LETTERS[*place].to_string(), (place + 1).to_string(), (*choice).clone()];
            names.iter().any(|name| name == typed || name.eq_ignore_ascii_case(bare))
                || (self.kind == QuestionKind::Reading && syllable(typed) == syllable(choice))
        };
        self.choices
            .iter()
            .take(Self::LETTERS.len())
            .enumerate()
            .find(is_meant)
            .map(|(_, choice)| choice.as_str())
    }

    /// The letter of the right choice.
    pub fn answer_letter(&self) -> char {
        let lettered =
            Self::LETTERS.into_iter().zip(&self.choices).find(|(_, choice)| **choice == self.answer);
        lettered.map_or('?', |(letter, _)| letter)
    }
}
