//! A chain of common idioms, for a lesson or a post.

use derive_setters::Setters;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use crate::api::database::Database;
use crate::api::seed::seed_or_new;
use crate::api::selection::with_hint_to_import;
use crate::dictionary::{LinkRule, Tier};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::chains::{Bridges, Route, Sought, casual};
use crate::solitaire::graph::Move;
use crate::solitaire::house::HouseRules;
use crate::solitaire::position::Position;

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
    /// Up to 300 idioms that it must pass through, in any order. It is then as long as that takes, with school idioms between them.
    pub through: Vec<String>,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// They bind every idiom but `from` and those of `through`.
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
        Self {
            from: None,
            count: 10,
            through: Vec::new(),
            rule: LinkRule::default(),
            house: HouseRules::default(),
            seed: None,
        }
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
    /// It is proven that there is no such chain.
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
    /// Those between the given idioms that are rarer than school idioms, since none of those would link.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rarer: Vec<Word>,
    /// If none passes through all the idioms that were given, those that stood in the way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlinked: Vec<Word>,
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
        if !request.through.is_empty() {
            return self.chain_through(&start, request, seed);
        }
        let (chain, status) = match casual(&start, request.count, seed) {
            Sought::Found(idioms) => (graph.words(&idioms), ChainStatus::Found),
            Sought::Impossible => (Vec::new(), ChainStatus::Impossible),
            Sought::GaveUp => (Vec::new(), ChainStatus::Unknown),
        };
        Ok(Chain { chain, status, rarer: Vec::new(), unlinked: Vec::new(), seed })
    }

    fn chain_through(&self, start: &Position<'_>, request: &ChainRequest, seed: u64) -> Result<Chain> {
        const MOST_STOPS: usize = 300;
        const ATTEMPTS: usize = 40;
        /// A detour of several school idioms is better than one rarer idiom.
        const COSTS: [u32; 4] = [10, 70, 160, 300];
        if request.through.len() > MOST_STOPS {
            return Err(Error::too_large(format!(
                "a chain passes through at most {MOST_STOPS} given idioms"
            )));
        }
        let (graph, first) = (start.graph, start.history().first().copied());
        let mut stops: Vec<Move> = Vec::new();
        for (turn, text) in (1..).zip(&request.through) {
            let word = text.parse()?;
            let refusal = || {
                self.phrase_or(&word, || with_hint_to_import(self.unknown_word(&word))).at_turn("idiom", turn)
            };
            let stop = graph.find(&word).ok_or_else(refusal)?;
            if Some(stop) != first && !stops.contains(&stop) {
                stops.push(stop);
            }
        }
        let route = Route { first, stops: &stops, last: None };
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut within = |tier: Tier| {
            let vocabulary = request.house.vocabulary().up_to(tier);
            Bridges::new(graph, COSTS, |idiom| vocabulary.has(graph.profile(idiom))).through(
                &route,
                &[],
                ATTEMPTS,
                &mut random,
            )
        };
        let wider = Tier::ALL.into_iter().skip(1).filter(|tier| tier.is_within(request.house.tier));
        let found = wider.fold(within(Tier::School), |found, tier| found.or_else(|_| within(tier)));
        let (idioms, status, unlinked) = match found {
            Ok(idioms) => (idioms, ChainStatus::Found, Vec::new()),
            // The bridges are strict links only.
            Err(failed) if failed.is_proven && !request.house.lenient => {
                (Vec::new(), ChainStatus::Impossible, failed.stops)
            }
            Err(failed) => (Vec::new(), ChainStatus::Unknown, failed.stops),
        };
        let is_rarer = |idiom: &Move| {
            graph.profile(*idiom).tier > Tier::School && !stops.contains(idiom) && first != Some(*idiom)
        };
        let rarer = graph.words(&Vec::from_iter(idioms.iter().copied().filter(is_rarer)));
        Ok(Chain { chain: graph.words(&idioms), status, rarer, unlinked: graph.words(&unlinked), seed })
    }
}
