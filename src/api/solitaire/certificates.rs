//! Proofs written out, for a separate program to check.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::proofs::{allowance, searchable};
use crate::api::database::Database;
use crate::dictionary::LinkRule;
use crate::dictionary::identity::simplified_form;
use crate::error::{Error, Result, quoted};
use crate::reading::Spelling;
use crate::solitaire::house::HouseRules;
pub use crate::solitaire::jobs::certify::Certificate;
use crate::solitaire::jobs::certify::certify;

/// What [`Database::solitaire_certify`] is to prove. By default every node, before any idiom is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct CertificateRequest {
    /// The game so far. Without `nodes`, the position after it is proved.
    pub history: Vec<String>,
    /// Where play starts: syllables, or characters. The idioms of `history` count as played.
    pub nodes: Vec<String>,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// A lenient game cannot be searched.
    #[serde(flatten)]
    pub house: HouseRules,
    /// The most memory for the search, besides the proofs themselves. By default 512.
    pub memory_mb: u32,
    /// Stops after this long, with what is proved by then.
    pub max_seconds: Option<f64>,
}

with_house_rules!(CertificateRequest);

impl Default for CertificateRequest {
    fn default() -> Self {
        let (history, nodes, rule, house) = Default::default();
        Self { history, nodes, rule, house, memory_mb: 512, max_seconds: None }
    }
}

impl Database {
    /// Searches afresh, and keeps every step of the argument. A [`Cancel`](crate::Cancel) stops it as its limit does.
    pub fn solitaire_certify(&self, request: &CertificateRequest) -> Result<Certificate> {
        let allowance = allowance(request.memory_mb, request.max_seconds)?;
        let graph = self.graph(searchable(request.rule, request.house)?)?;
        let position = self.replay(&graph, &request.history)?.within(request.house.vocabulary());
        let unknown = |name: &str| {
            Error::invalid_request("nodes", format!("no idiom starts or ends with {}", quoted(name)))
        };
        let node = |name: &String| {
            let respelled = || graph.node_named(&node_name(request.rule, name)?);
            graph.node_named(name).or_else(respelled).ok_or_else(|| unknown(name))
        };
        let nodes = request.nodes.iter().map(node).collect::<Result<_>>()?;
        let game = format!("{} by {}{}", self.dictionary, request.rule, request.house.summary());
        certify(&position, &game, nodes, allowance, &self.watch.cancel)
    }
}

/// Of a character in either script, or of a syllable in any spelling.
fn node_name(rule: LinkRule, text: &str) -> Option<String> {
    if rule == LinkRule::Char {
        return Some(simplified_form(&text.parse().ok()?).into());
    }
    rule.node(None, Some(&Spelling::new(text.trim()).checked().ok()?))
}
