//! The shortest and longest chains.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::unlisted::{Unlisted, any_edge};
use crate::api::database::Database;
use crate::dictionary::{LinkRule, Tier};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::chains::{longest, shortest};
use crate::solitaire::house::{HouseRules, Vocabulary};
use crate::solitaire::tables::Selection;

/// Two words for [`Database::solitaire_path`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PathRequest {
    /// The first word, listed or not.
    #[setters(skip)]
    pub from: String,
    /// The last word, listed or not.
    #[setters(skip)]
    pub to: String,
    /// Keeps to idioms of this tier or commoner, between the two.
    #[setters(strip_option)]
    pub tier: Option<Tier>,
    /// Keeps to idioms of this many characters, between the two.
    #[setters(strip_option)]
    pub length: Option<u8>,
    /// Takes set phrases too.
    pub phrases: bool,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
}

/// The terms for [`Database::solitaire_longest`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct LongestRequest {
    /// The idiom to start with.
    #[setters(into, rename = "starting_with")]
    pub from: Option<String>,
    /// Keeps to idioms of this many characters.
    pub length: Option<u8>,
    /// Keeps to idioms of this tier or commoner, after the first.
    pub tier: Option<Tier>,

    /// Takes set phrases too.
    pub phrases: bool,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
}

impl PathRequest {
    /// Asks for a chain between these words, by sound.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }
}

/// A shortest chain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Path {
    /// With both ends; empty if no chain joins them.
    pub chain: Vec<Word>,
    /// Those of the ends that the dictionary lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlisted: Vec<Unlisted>,
}

/// The longest chain found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Longest {
    /// Its idioms.
    pub chain: Vec<Word>,
    /// How many they are.
    pub length: usize,
    /// No chain is longer.
    pub upper_bound: usize,
}

impl Database {
    /// The shortest chain between two words; of several, the one with the commonest idioms.
    pub fn solitaire_path(&self, request: &PathRequest) -> Result<Path> {
        let PathRequest { length, tier, phrases, .. } = *request;
        let house = HouseRules { lenient: false, length, tier, phrases };
        house.validate()?;
        let selection = Selection { length, ..Selection::under(request.rule, house) };
        let first: Word = request.from.parse()?;
        let last: Word = request.to.parse()?;
        self.read_dictionary(|dictionary, snapshot| {
            let mut unlisted = Vec::new();
            let from = any_edge(dictionary, selection, &first, &mut unlisted)?;
            let to = any_edge(dictionary, selection, &last, &mut unlisted)?;
            let graph = snapshot.graph(dictionary, selection)?;
            let chain = match shortest(&graph, &from.tail, &to.head, house.vocabulary()) {
                _ if from.word == to.word => vec![from.word],
                Some(between) => [vec![from.word], graph.words(&between), vec![to.word]].concat(),
                None => Vec::new(),
            };
            Ok(Path { chain, unlisted })
        })
    }

    /// A longest chain, with a bound on how long any can be.
    pub fn solitaire_longest(&self, request: &LongestRequest) -> Result<Longest> {
        let from: Option<Word> = request.from.as_deref().map(str::parse).transpose()?;
        if let (Some(from), Some(length)) = (&from, request.length)
            && from.len() != usize::from(length)
        {
            return Err(Error::invalid_request("length", format!("{from} has {} characters", from.len())));
        }
        let LongestRequest { length, tier, phrases, .. } = *request;
        let graph = self.graph(Selection { length, phrases, ..request.rule.into() })?;
        let found =
            longest(self.replay(&graph, from.as_slice())?.within(Vocabulary { length: None, tier, phrases }));
        Ok(Longest {
            chain: graph.words(&found.idioms),
            length: found.idioms.len(),
            upper_bound: found.upper_bound,
        })
    }
}
