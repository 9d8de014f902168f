//! The ways to choose a guess.

use serde::{Deserialize, Serialize};

use crate::wordle::batch::Prepared;
use crate::wordle::narrow::Guessable;
use crate::wordle::rules::{Marking, Rules};
use crate::wordle::symbols::Symbols;

/// Weights are whole numbers: so many for a prior of 1, or for the likeliest of some candidates.
const WEIGHT_OF_UNIT_PRIOR: f64 = 1e3;
const WEIGHT_OF_LIKELIEST: f64 = 1e6;

/// What makes one guess better than another.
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
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// The fewest guesses on average
    #[default]
    Optimal,
    /// The most informative feedback
    Entropy,
    /// The original solver's: the candidate with the rarest parts
    Rarity,
}

/// Which game is being solved, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Method {
    /// Whose marking to follow.
    pub rules: Rules,
    /// What the game is set to show.
    pub symbols: Symbols,
    /// How to choose a guess.
    pub strategy: Strategy,
    /// Takes all idioms as equally likely, instead of going by their tiers and frequencies.
    pub uniform: bool,
    /// Guesses only words that can be the answer.
    pub candidates_only: bool,
    /// Guesses only idioms that 汉兜 accepts in its strict mode.
    pub strict: bool,
}

impl Method {
    pub(crate) fn marking(self) -> Marking {
        Marking { rules: self.rules, symbols: self.symbols }
    }

    pub(crate) fn prior(self, entry: &Guessable) -> f64 {
        if self.uniform { 1.0 } else { entry.popularity() }
    }

    pub(in crate::wordle) fn prepare(self, entry: &Guessable) -> Prepared {
        Prepared::new(self.marking(), &entry.tiles, (self.prior(entry) * WEIGHT_OF_UNIT_PRIOR) as u64)
    }

    /// `share` is its probability, beside 1 for the likeliest candidate.
    pub(in crate::wordle) fn prepare_with(self, entry: &Guessable, share: f64) -> Prepared {
        Prepared::new(self.marking(), &entry.tiles, (share * WEIGHT_OF_LIKELIEST).round().max(1.0) as u64)
    }

    /// Every opener is a candidate, so `candidates_only` has no part in it.
    pub(in crate::wordle) fn ranking_name(self) -> String {
        let game =
            if self.marking().has_symbols() { self.symbols.to_string() } else { self.rules.to_string() };
        format!("{game} {} {}", self.strategy, if self.uniform { "uniform" } else { "frequency" })
    }
}
