//! Ranking the first guesses, and playing every answer from the best.

use serde::Deserialize;

use crate::api::database::Database;
use crate::api::find::at_most;
use crate::error::Result;
use crate::wordle::bench::{Bench, bench};
use crate::wordle::strategy::Method;
use crate::wordle::strategy::ranking::Opener;

/// Which first guesses to list.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct OpenersRequest {
    /// How many; 0 lists all. By default 10.
    top: Option<usize>,
    #[serde(flatten)]
    method: Method,
}

impl OpenersRequest {
    pub fn openers(database: &Database, request: &Self) -> Result<Vec<Opener>> {
        database.wordle_openers(request.method, request.top.unwrap_or(10))
    }
}

/// How to play every answer.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct BenchRequest {
    #[serde(flatten)]
    pub method: Method,
}

impl Database {
    /// The `top` best first guesses, or all for 0. Ranking them marks every idiom against every other, once.
    pub fn wordle_openers(&self, method: Method, top: usize) -> Result<Vec<Opener>> {
        let ranking = self.with_advisor(method, |advisor| advisor.openers())?;
        Ok(ranking.iter().take(at_most(top)).cloned().collect())
    }

    pub(crate) fn wordle_bench(&self, request: &BenchRequest) -> Result<Bench> {
        self.with_advisor(request.method, bench)
    }
}
