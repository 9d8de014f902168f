//! A dictionary's graphs, and the labels of their nodes.

use rusqlite::{Row, params};
use rustc_hash::FxHashSet;

use crate::dictionary::identity::simplified_form;
use crate::dictionary::{Dictionary, LinkRule, Tier};
use crate::error::Result;
use crate::reading::{Reading, Syllable, Word, default_reading};
use crate::solitaire::board::{Board, Label};
use crate::solitaire::graph::{Edge, End, Graph};
use crate::solitaire::house::HouseRules;
use crate::solitaire::network::{Network, Unplayed};
use crate::solitaire::readings::Readings;

const SELECT_EDGES: &str =
    "SELECT head, tail, word, frequency, tier FROM edge CROSS JOIN idiom ON id = idiom_id
     WHERE edge.dictionary_id = ?1 AND rule = ?2 AND length(word) = coalesce(?3, length(word))
       AND iif(?4, list IS NOT 'supplement', misspelling_of IS NULL)
     ORDER BY head, tail";

/// Which graph of a dictionary is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Selection {
    pub rule: LinkRule,
    /// Keeps to idioms of this many characters.
    pub length: Option<u8>,
    /// Keeps to what the contest's server knows: xinhua with its misspellings, and no supplement.
    pub as_published: bool,
    /// Adds the loose links.
    pub lenient: bool,
    /// Adds the set phrases.
    pub phrases: bool,
}

impl Selection {
    /// By character no reading counts, so there a lenient game is the strict one.
    pub fn under(rule: LinkRule, house: HouseRules) -> Self {
        Self { lenient: house.lenient && rule != LinkRule::Char, phrases: house.phrases, ..rule.into() }
    }
}

impl From<LinkRule> for Selection {
    fn from(rule: LinkRule) -> Self {
        Self { rule, length: None, as_published: false, lenient: false, phrases: false }
    }
}

fn edge_from_row(row: &Row<'_>) -> rusqlite::Result<Edge> {
    let (head, tail, word, frequency, tier) = row.try_into()?;
    Ok(Edge { head, tail, word, frequency, tier, is_phrase: false })
}

/// A misspelt idiom is no edge of the graph, but another name for the right one.
pub(crate) fn load_graph(dictionary: &Dictionary<'_>, selection: Selection) -> Result<Graph> {
    let (mut edges, mut other_names) = (load_edges(dictionary, selection)?, load_other_names(dictionary)?);
    if let Some(phrases) = dictionary.phrases_if(selection.phrases)? {
        let listed: FxHashSet<&Word> =
            edges.iter().map(|edge| &edge.word).chain(other_names.iter().map(|(name, _)| name)).collect();
        let mut borrowed = load_edges(&phrases, selection)?;
        borrowed
            .retain(|edge| !listed.contains(&edge.word) && !listed.contains(&simplified_form(&edge.word)));
        edges.extend(borrowed.into_iter().map(|edge| Edge { is_phrase: true, ..edge }));
        other_names.extend(load_other_names(&phrases)?);
    }
    let graph = Graph::new(edges).with_other_names(other_names);
    Ok(if selection.lenient {
        graph.with_loose_links(load_readings(dictionary, selection.rule)?)
    } else {
        graph
    })
}

fn load_edges(
    dictionary: &Dictionary<'_>,
    Selection { rule, length, as_published, .. }: Selection,
) -> Result<Vec<Edge>> {
    dictionary.store.readable_rows(
        SELECT_EDGES,
        params![dictionary.id, rule, length, as_published],
        edge_from_row,
    )
}

fn load_other_names(dictionary: &Dictionary<'_>) -> Result<Vec<(Word, Word)>> {
    let query = "SELECT simplified, word FROM idiom WHERE dictionary_id = ?1 AND simplified NOT NULL
         UNION ALL SELECT coalesce(simplified, word), misspelling_of FROM idiom INDEXED BY idiom_misspelt
         WHERE dictionary_id = ?1 AND misspelling_of NOT NULL";
    dictionary.store.readable_rows(query, [dictionary.id], |row| row.try_into())
}

fn load_readings(dictionary: &Dictionary<'_>, rule: LinkRule) -> Result<Readings> {
    let query =
        "SELECT word, simplified, pinyin, tier FROM idiom WHERE dictionary_id = ? AND misspelling_of IS NULL";
    let idioms: Vec<(Word, Option<Word>, Reading, Tier)> =
        dictionary.store.readable_rows(query, [dictionary.id], |row| row.try_into())?;
    let mut in_use: FxHashSet<(char, Syllable)> = FxHashSet::default();
    let mut characters = FxHashSet::default();
    for (word, simplified, reading, tier) in &idioms {
        for form in [word].into_iter().chain(simplified) {
            characters.extend(form.chars());
            if *tier < Tier::Rare {
                in_use.extend(form.chars().zip(reading.iter().copied()));
            }
        }
    }
    in_use.extend(
        characters.into_iter().filter_map(|character| Some((character, default_reading(character)?))),
    );
    let mut readings = Readings::default();
    for (character, syllable) in in_use {
        if let Some(node) = rule.node(Some(character), Some(&syllable)) {
            readings.add(character, &node);
        }
    }
    Ok(readings)
}

/// The edge that the graph would have for a word, for those who need no graph.
pub(crate) fn edge_of(dictionary: &Dictionary<'_>, rule: LinkRule, word: &Word) -> Result<Option<Edge>> {
    let Some(entry) = dictionary.entry(word)? else { return Ok(None) };
    let right_form = entry.misspelling_of.and_then(|right| right.parse().ok());
    let stored = right_form.map(|right| dictionary.stored_form(&right)).transpose()?.flatten();
    let query = "SELECT head, tail, word, frequency, tier FROM idiom CROSS JOIN edge ON idiom_id = id
         WHERE idiom.dictionary_id = ? AND word = ? AND rule = ?";
    dictionary.store.first_row(
        query,
        params![dictionary.id, stored.unwrap_or(entry.word), rule],
        edge_from_row,
    )
}

/// The idioms that have this end at a node, the commonest first.
pub(crate) fn edges_at(
    dictionary: &Dictionary<'_>,
    rule: LinkRule,
    end: End,
    node: &str,
) -> Result<Vec<Edge>> {
    let column = if end == End::Head { "head" } else { "tail" };
    let query = format!(
        "SELECT head, tail, word, frequency, tier FROM edge CROSS JOIN idiom ON id = idiom_id
         WHERE edge.dictionary_id = ? AND rule = ? AND {column} = ? AND misspelling_of IS NULL
         ORDER BY frequency DESC, tier, head, tail, word"
    );
    dictionary.store.readable_rows(&query, params![dictionary.id, rule, node], edge_from_row)
}

/// Whether the dictionary has the contest's own `first` and `last`.
pub(crate) fn has_given_links(dictionary: &Dictionary<'_>) -> Result<bool> {
    let query = "SELECT 1 FROM idiom WHERE dictionary_id = ? AND given_head IS NOT NULL";
    dictionary.store.has_row(query, [dictionary.id])
}

fn compute_labels(dictionary: &Dictionary<'_>, rule: LinkRule) -> Result<Vec<(String, Label)>> {
    let query = "SELECT head, tail, count(*) FROM edge WHERE dictionary_id = ? AND rule = ?
           AND idiom_id NOT IN (SELECT id FROM idiom INDEXED BY idiom_misspelt WHERE misspelling_of NOT NULL)
         GROUP BY head, tail ORDER BY head, tail";
    let counted: Vec<(String, String, u32)> =
        dictionary.store.readable_rows(query, params![dictionary.id, rule], |row| row.try_into())?;
    let network = Network::new(&counted);
    let board = Board::reduced(&Unplayed::all(&network));
    Ok(network.nodes().map(|node| (network.name(node).to_owned(), board.label(node))).collect())
}

/// Fills the view `nodes` for a dictionary whose idioms have changed.
pub(crate) fn save_labels(dictionary: &Dictionary<'_>) -> Result<()> {
    let store = dictionary.store;
    store.run("DELETE FROM node_label WHERE dictionary_id = ?", [dictionary.id])?;
    let mut insert =
        store.prepare("INSERT INTO node_label (dictionary_id, rule, node, label) VALUES (?, ?, ?, ?)")?;
    for rule in LinkRule::ALL {
        for (node, label) in compute_labels(dictionary, rule)? {
            insert.execute(params![dictionary.id, rule, node, label])?;
        }
    }
    Ok(())
}

pub(crate) fn mismatches(dictionary: &Dictionary<'_>) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for rule in LinkRule::ALL {
        let query = "SELECT node, label FROM node_label WHERE dictionary_id = ? AND rule = ? ORDER BY node";
        let stored = dictionary.store.rows(query, params![dictionary.id, rule], |row| row.try_into());
        if stored.ok() != Some(compute_labels(dictionary, rule)?) {
            problems.push(format!("the labels under the {rule} rule do not follow from the edges"));
        }
    }
    Ok(problems)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_dictionary;

    #[test]
    fn the_graph_is_read_through_a_covering_index() {
        with_dictionary("一心一意", |dictionary| {
            let plan = dictionary.store.plan(SELECT_EDGES, params![dictionary.id, LinkRule::Sound, 4, false]);
            assert!(
                plan.contains("SEARCH edge USING COVERING INDEX edge_by_head (dictionary_id=? AND rule=?)"),
                "{plan}"
            );
            assert!(!plan.contains("SCAN") && !plan.contains("TEMP B-TREE"), "{plan}");
        });
    }
}
