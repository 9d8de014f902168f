//! What the audit has to say of a reading.

use crate::store::stored_as_text;

/// Where an idiom's chosen reading comes from.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display, strum::EnumString, serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// The imported file, as it stands.
    Source,
    /// The imported file, with faults repaired from evidence.
    Repaired,
    /// A model-labelled ruling.
    Ruling,
    /// The built-in list, since the file had none.
    Builtin,
    /// The word's characters, since no list has it.
    Derived,
    /// The user.
    User,
}

/// What the audit found in a reading, or in the text of a damaged file.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Serialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
    strum::EnumString,
    serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// No such syllable exists
    NotASyllable,
    /// The character is never read with that sound
    WrongSound,
    /// The character never has that tone
    WrongTone,
    /// The tone mark is on the wrong vowel
    MisplacedMark,
    /// 一 or 不 is written with its changed tone
    ToneChange,
    /// There are too few or too many syllables
    Miscounted,
    /// The character can be read so, but not in this word
    WrongHere,
    /// Kept, though no other idiom reads the character so
    Unusual,
    /// It looks wrong, and was ruled right
    Confirmed,
    /// The user set another reading
    Overridden,
    /// A damaged file had fused two characters of the word
    DamagedWord,
    /// A damaged file had a symbol for a full stop and a character
    DamagedSymbol,
    /// A damaged file had one character for two
    DamagedCharacter,
    /// A damaged file had a closing quote without its opening one
    LoneQuote,
}

stored_as_text!(Origin, FindingKind);

impl FindingKind {
    /// Whether the audit changed what the source wrote.
    pub(crate) fn is_repair(self) -> bool {
        !matches!(self, Self::Unusual | Self::Confirmed | Self::Overridden)
    }
}

/// Something that the audit changed in a reading, or thinks worth a look.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// From 1; 0 for the reading as a whole, or for a text.
    pub position: usize,
    /// What was found.
    pub kind: FindingKind,
    /// What the source wrote.
    pub written: String,
    /// What is used instead.
    pub chosen: String,
    /// Why, in English.
    pub reason: String,
}
