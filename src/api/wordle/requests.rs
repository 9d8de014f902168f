//! The requests about a saved round, whose methods take plain arguments.

use serde::Deserialize;

use crate::wordle::hosted::RoundId;
use crate::wordle::strategy::Method;
use crate::wordle::symbols::Symbols;

/// A saved round.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct RoundNumber {
    /// Its number.
    pub round: RoundId,
}

/// A saved round to look at.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct RoundView {
    /// Its number.
    pub round: RoundId,
    /// In place of the round's own.
    pub symbols: Option<Symbols>,
}

/// A saved round to take a hint in.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct RoundHint {
    /// Its number.
    pub round: RoundId,
    /// How many there are to be in all, which makes the request safe to repeat. By default one more.
    pub hints: Option<usize>,
}

/// A finished round, and how its best guesses are chosen.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct RoundMethod {
    /// Its number.
    pub round: RoundId,
    #[serde(flatten)]
    pub method: Method,
}
