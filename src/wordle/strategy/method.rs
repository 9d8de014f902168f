//! The ways to choose a guess.

use serde::{Deserialize, Serialize};

use crate::wordle::batch::Prepared;
use crate::wordle::narrow::Guessable;
use crate::wordle::rules::Rules;

/// How finely a likelihood is kept in a whole-number weight.
const LIKELIHOOD_STEPS: f64 = 1000.0;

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
#[serde(default)]
#[non_exhaustive]
pub struct Method {
    /// Whose marking to follow.
    pub rules: Rules,
    /// How to choose a guess.
    pub strategy: Strategy,
    /// Takes all idioms as equally likely, instead of going by their tiers and frequencies.
    pub uniform: bool,
    /// Guesses only words that can be the answer.
    pub candidates_only: bool,
}

impl Method {
    pub(crate) fn prior(self, entry: &Guessable) -> f64 {
        if self.uniform { 1.0 } else { entry.popularity() }
    }

    /// `likelihood` is at most 1.
    pub(in crate::wordle) fn prepare(self, entry: &Guessable, likelihood: f64) -> Prepared {
        let steps = (likelihood * LIKELIHOOD_STEPS).round().max(1.0);
        Prepared::new(self.rules, &entry.tiles, (self.prior(entry) * steps) as u64)
    }

    /// Every opener is a candidate, so `candidates_only` has no part in it.
    pub(in crate::wordle) fn ranking_name(self) -> String {
        format!("{} {} {}", self.rules, self.strategy, if self.uniform { "uniform" } else { "frequency" })
    }
}
