//! What can follow a word, a character or a syllable, and what can come before it.

use std::cmp::Reverse;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::play::to_strings;
use super::unlisted::{Unlisted, any_edge};
use crate::api::database::Database;
use crate::api::find::at_most;
use crate::api::snapshot::Snapshot;
use crate::dictionary::identity::simplified_form;
use crate::dictionary::{Dictionary, LinkRule};
use crate::error::{Problem, Result};
use crate::reading::{Spelling, Word, is_han};
use crate::solitaire::graph::{Edge, End};
use crate::solitaire::house::HouseRules;
use crate::solitaire::tables::{self, Selection};

/// A word for [`Database::solitaire_next`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct NextRequest {
    /// The game before `word`. These idioms are left out, and are not checked against the rules.
    #[setters(skip)]
    pub history: Vec<String>,
    /// Any word, listed or not; a character; or a syllable, such as `ma` or `ma3`. If it is empty,
    /// it is the last of `history`.
    #[setters(skip)]
    pub word: String,
    /// Lists what can come before the game's first word instead.
    pub back: bool,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// Which idioms are listed.
    #[serde(flatten)]
    pub house: HouseRules,
    /// The most replies to return; 0 returns all.
    pub limit: usize,
}

with_house_rules!(NextRequest);

impl NextRequest {
    /// Asks for all that can follow this word, by sound.
    pub fn new(word: impl Into<String>) -> Self {
        Self { word: word.into(), ..Self::default() }
    }

    /// Asks for all that can be played after these idioms, by sound.
    pub fn after(history: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { history: to_strings(history), ..Self::default() }
    }
}

/// The idioms that can follow a word, or come before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Next {
    /// The word as the dictionary writes it, or the character or syllable.
    pub word: String,
    /// What they start with, or looking back end with. Several readings have `/` between them.
    pub next: String,
    /// The commonest first.
    pub replies: Vec<Word>,
    /// The word again, if the dictionary lacks it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlisted: Vec<Unlisted>,
}

/// What the listed idioms must link with.
struct Anchor {
    written: String,
    rule: LinkRule,
    nodes: Vec<String>,
    unlisted: Vec<Unlisted>,
}

impl Database {
    /// The idioms that can follow a game so far, or come before it, the commonest first.
    pub fn solitaire_next(&self, request: &NextRequest) -> Result<Next> {
        request.house.validate()?;
        let mut game: Vec<&String> = request.history.iter().collect();
        if game.is_empty() || !request.word.is_empty() {
            game.push(&request.word);
        }
        let anchor_text = if request.back { game.first() } else { game.last() }.ok_or(Problem::NoPosition)?;
        let their_end = if request.back { End::Tail } else { End::Head };
        self.read_dictionary(|dictionary, snapshot| {
            let anchor = match syllable_anchor(anchor_text)? {
                Some(anchor) => anchor,
                None => word_anchor(dictionary, snapshot, request, &anchor_text.parse()?, their_end.other())?,
            };
            let mut played = vec![anchor.written.clone()];
            for text in game.iter().filter(|text| *text != anchor_text) {
                let word = text.parse()?;
                played.push(simplified_form(&word).into());
                let edge = tables::edge_of(dictionary, anchor.rule, &word)?;
                played.extend(edge.map(|edge| String::from(edge.word)));
            }
            let mut replies = linking(dictionary, snapshot, &anchor, their_end, request.house)?;
            replies.retain(|reply| !played.iter().any(|word| word == reply.as_str()));
            replies.truncate(at_most(request.limit));
            Ok(Next {
                word: anchor.written,
                next: anchor.nodes.join("/"),
                replies,
                unlisted: anchor.unlisted,
            })
        })
    }
}

/// A syllable says by itself how to link: by tone if it has one, else by sound. `None` for a word.
fn syllable_anchor(text: &str) -> Result<Option<Anchor>> {
    if text.chars().any(is_han) || !text.chars().any(char::is_alphabetic) {
        return Ok(None);
    }
    let spelling = Spelling::new(text.trim());
    let syllable = spelling.checked()?;
    let rule = if spelling.tone.is_some() { LinkRule::Tone } else { LinkRule::Sound };
    let node = rule.node(None, Some(&syllable)).unwrap_or_default();
    Ok(Some(Anchor { written: node.clone(), rule, nodes: vec![node], unlisted: Vec::new() }))
}

/// A bare character has no context to choose its reading, so it has them all, as under the lenient rule.
fn word_anchor(
    dictionary: &Dictionary<'_>,
    snapshot: &Snapshot,
    request: &NextRequest,
    word: &Word,
    end: End,
) -> Result<Anchor> {
    let rule = request.rule;
    let mut unlisted = Vec::new();
    let edge = any_edge(dictionary, Selection::under(rule, request.house), word, &mut unlisted)?;
    let is_bare = word.len() == 1;
    if is_bare {
        unlisted.clear();
    }
    let mut nodes = vec![edge.node(end).to_owned()];
    let selection = Selection::under(rule, request.house.lenient(is_bare || request.house.lenient));
    if selection.lenient {
        let graph = snapshot.graph(dictionary, selection)?;
        let others = graph.readings_of(edge.character(end)).iter().filter(|node| *node != edge.node(end));
        nodes.extend(others.cloned());
    }
    Ok(Anchor { written: edge.word.into(), rule, nodes, unlisted })
}

/// The idioms that the house allows, and whose `end` links with the anchor.
fn linking(
    dictionary: &Dictionary<'_>,
    snapshot: &Snapshot,
    anchor: &Anchor,
    end: End,
    house: HouseRules,
) -> Result<Vec<Word>> {
    let selection = Selection::under(anchor.rule, house);
    if selection.lenient || selection.phrases {
        let graph = snapshot.graph(dictionary, selection)?;
        let links = |edge: &&Edge| {
            let loosely = graph.readings_of(edge.character(end)).iter().map(String::as_str);
            loosely.chain([edge.node(end)]).any(|node| anchor.nodes.iter().any(|wanted| wanted == node))
        };
        return Ok(commonest_first(graph.edges().iter().filter(links), house));
    }
    let at_node = |node: &String| snapshot.edges_at(dictionary, anchor.rule, end, node);
    let lists = anchor.nodes.iter().map(at_node).collect::<Result<Vec<_>>>()?;
    Ok(commonest_first(lists.iter().flat_map(|list| list.iter()), house))
}

fn commonest_first<'a>(edges: impl Iterator<Item = &'a Edge>, house: HouseRules) -> Vec<Word> {
    let mut edges: Vec<&Edge> = edges.filter(|edge| house.vocabulary().has(edge.profile())).collect();
    edges.sort_by_key(|edge| (Reverse(edge.frequency), edge.tier));
    edges.into_iter().map(|edge| edge.word.clone()).collect()
}
