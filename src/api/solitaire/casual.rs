//! A chain of common idioms, for a lesson or a post.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use crate::api::database::Database;
use crate::api::seed::seed_or_new;
use crate::dictionary::LinkRule;
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::chains::{Sought, casual};
use crate::solitaire::house::HouseRules;

/// The terms for [`Database::solitaire_chain`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct ChainRequest {
    /// The idiom to start with. By default a random common one.
    #[setters(into, rename = "starting_with")]
    pub from: Option<String>,
    /// How many idioms, with the first: up to [`Self::MOST_IDIOMS`], and by default 10.
    pub count: usize,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// They bind every idiom but `from`.
    #[serde(flatten)]
    pub house: HouseRules,
    /// Makes the chain repeat.
    pub seed: Option<u64>,
}

with_house_rules!(ChainRequest);

impl ChainRequest {
    /// The greatest `count`.
    pub const MOST_IDIOMS: usize = 10_000;
}

impl Default for ChainRequest {
    fn default() -> Self {
        Self { from: None, count: 10, rule: LinkRule::default(), house: HouseRules::default(), seed: None }
    }
}

/// How the search for a chain ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChainStatus {
    /// There is the chain.
    Found,
    /// It is proven that no chain is so long.
    Impossible,
    /// None was found within the bound on work, though one may exist.
    Unknown,
}

/// A chain of the length that was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Chain {
    /// Empty if none was found.
    pub chain: Vec<Word>,
    /// Whether one was, and if not, whether one may exist.
    pub status: ChainStatus,
    /// It gives this chain again.
    pub seed: u64,
}

impl Database {
    /// A chain of so many idioms, as common as can be found, with none twice.
    pub fn solitaire_chain(&self, request: &ChainRequest) -> Result<Chain> {
        if !(1..=ChainRequest::MOST_IDIOMS).contains(&request.count) {
            let reason = format!("a chain has 1 to {} idioms", ChainRequest::MOST_IDIOMS);
            return Err(Error::invalid_request("count", reason));
        }
        let graph = self.graph_under(request.rule, request.house)?;
        let start = self.replay(&graph, request.from.as_slice())?.within(request.house.vocabulary());
        let seed = seed_or_new(request.seed);
        let (chain, status) = match casual(&start, request.count, seed) {
            Sought::Found(idioms) => (graph.words(&idioms), ChainStatus::Found),
            Sought::Impossible => (Vec::new(), ChainStatus::Impossible),
            Sought::GaveUp => (Vec::new(), ChainStatus::Unknown),
        };
        Ok(Chain { chain, status, seed })
    }
}
