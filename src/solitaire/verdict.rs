//! What a search can say of a position.

use crate::store::stored_as_text;

/// Who wins with best play, for the player to move. A win or a loss is proven, never guessed.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The mover can force a win.
    Win,
    /// The search did not settle it.
    Unknown,
    /// The opponent can force a win.
    Loss,
}

stored_as_text!(Verdict);

impl Verdict {
    /// The same verdict, for the other player.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Unknown => Self::Unknown,
            Self::Loss => Self::Win,
        }
    }
}
