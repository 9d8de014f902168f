//! Words that link although the dictionary lacks them.

use serde::{Deserialize, Serialize};

use crate::dictionary::entry::Pinyin;
use crate::dictionary::{Dictionary, Ends, Tier};
use crate::error::Result;
use crate::reading::Word;
use crate::solitaire::graph::Edge;
use crate::solitaire::tables::{self, Selection};

/// A word of a request that the dictionary lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unlisted {
    /// The word, simplified.
    pub word: Word,
    /// The reading by which it was linked.
    pub pinyin: Pinyin,
}

/// A listed idiom's edge, or else one made from a derived reading, which is noted in `unlisted`.
pub(super) fn any_edge(
    dictionary: &Dictionary<'_>,
    Selection { rule, phrases, .. }: Selection,
    word: &Word,
    unlisted: &mut Vec<Unlisted>,
) -> Result<Edge> {
    if let Some(edge) = tables::edge_of(dictionary, rule, word)? {
        return Ok(edge);
    }
    if let Some(phrases) = dictionary.phrases_if(phrases)?
        && let Some(edge) = tables::edge_of(&phrases, rule, word)?
    {
        return Ok(edge);
    }
    let (word, reading) = dictionary.read(word)?;
    let Ends { head, tail } = rule.ends(&word, &reading);
    unlisted.push(Unlisted { word: word.clone(), pinyin: Pinyin(reading) });
    Ok(Edge { head, tail, word, frequency: 0, tier: Tier::Rare, is_phrase: false })
}
