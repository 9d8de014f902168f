//! What it takes for one idiom to follow another.

use serde::{Deserialize, Serialize};

use super::identity::simplified_form;
use crate::reading::{Reading, Syllable, Word};
use crate::store::stored_as_text;

/// What joins one idiom to the next in solitaire. Each idiom has one edge per rule.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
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
pub enum LinkRule {
    /// The same syllable, in any tone
    #[default]
    Sound,
    /// The same syllable and tone
    Tone,
    /// The same character, in either script
    Char,
}

stored_as_text!(LinkRule);

/// The nodes that a word leads from and to, named like `yi`, `yi1` or `一`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ends {
    pub head: String,
    pub tail: String,
}

impl LinkRule {
    pub(crate) const ALL: [Self; 3] = [Self::Sound, Self::Tone, Self::Char];

    pub(crate) fn ends(self, word: &Word, reading: &Reading) -> Ends {
        let word = if self == Self::Char { &simplified_form(word) } else { word };
        Ends {
            head: self.node(word.chars().next(), reading.first()).unwrap_or_default(),
            tail: self.node(word.chars().next_back(), reading.last()).unwrap_or_default(),
        }
    }

    pub(crate) fn node(self, character: Option<char>, syllable: Option<&Syllable>) -> Option<String> {
        match self {
            Self::Sound => syllable.map(|syllable| syllable.sound.as_str().to_owned()),
            Self::Tone => syllable.map(|syllable| syllable.numbered()),
            Self::Char => character.map(String::from),
        }
    }
}
