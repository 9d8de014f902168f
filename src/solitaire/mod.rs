//! Idiom solitaire (成语接龙).
//!
//! Syllables are nodes and idioms are edges. No idiom is played twice, and whoever cannot move
//! loses. Idioms with the same two ends are interchangeable, so the algorithms count them per arc.

pub(crate) mod arena;
mod board;
pub(crate) mod chains;
#[cfg(feature = "network")]
pub(crate) mod contest;
pub(crate) mod engine;
pub(crate) mod game;
pub(crate) mod graph;
mod network;
pub(crate) mod players;
pub(crate) mod position;
pub(crate) mod prove;
pub(crate) mod tables;
#[cfg(test)]
mod testing;

/// Who wins with best play, for the player to move. A win or a loss is proven, never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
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
