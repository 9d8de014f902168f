//! Finding idioms, counting them, and saying why there are none.

use derive_setters::Setters;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::operation::Cost;
use super::seed::seed_or_new;
use crate::dictionary::entry::Entry;
use crate::dictionary::find::Conditions;
use crate::dictionary::pattern::{PartAt, Shape};
use crate::dictionary::{Dictionary, Sentiment, Tier};
use crate::error::{Error, Problem, Result};
use crate::reading::Word;

/// The conditions for [`Database::find`], which must all hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct FindRequest {
    /// Characters (`?` is any one, `*` any run, `[马牛]` one of those), pinyin or zhuyin with or without tones, or first letters.
    #[setters(into)]
    pub pattern: Option<String>,
    /// Initials at positions, each like `1=zh`. A position counts from 1, or is `last`.
    pub initial: Vec<String>,
    /// Finals at positions, each like `last=ang`.
    #[setters(rename = "finals")]
    pub r#final: Vec<String>,
    /// Tones at positions, each like `2=4`; 0 is neutral.
    pub tone: Vec<String>,
    /// Words that the explanation contains, with spaces or punctuation between them.
    #[setters(into)]
    pub meaning: Option<String>,
    /// What you want to say, in Chinese or English. The idioms that say it best come first.
    #[setters(into)]
    pub about: Option<String>,
    /// Themes that it must have, such as `勤奋` or `animals`.
    pub theme: Vec<String>,
    /// Whether it praises or blames.
    pub sentiment: Option<Sentiment>,
    /// Which of its characters are the same, such as `AABB`.
    #[setters(into)]
    pub shape: Option<String>,
    /// Labels of an imported list, each a value such as `第一单元`, or `NAME=VALUE`.
    pub label: Vec<String>,
    /// The number of characters.
    pub length: Option<u8>,
    /// Keeps to idioms of this tier or commoner.
    pub tier: Option<Tier>,
    /// The most idioms to return; 0 returns all.
    pub limit: usize,
    /// Draws this many of the matches at random, and returns them in the order drawn.
    pub random: Option<usize>,
    /// Makes the draw repeat.
    pub seed: Option<u64>,
}

impl FindRequest {
    /// The idioms as they are stored.
    pub(super) fn matches(&self, dictionary: &Dictionary<'_>) -> Result<Vec<String>> {
        if self.random == Some(0) {
            return Err(Error::invalid_request("random", "a random draw takes at least one idiom"));
        }
        let initials = self.initial.iter().map(|text| PartAt::initial(text));
        let finals = self.r#final.iter().map(|text| PartAt::r#final(text));
        let tones = self.tone.iter().map(|text| PartAt::tone(text));
        let conditions = Conditions {
            pattern: self.pattern.as_deref(),
            parts: initials.chain(finals).chain(tones).collect::<Result<_>>()?,
            meaning: self.meaning.as_deref().filter(|text| !text.trim().is_empty()),
            about: self.about.as_deref().filter(|text| !text.trim().is_empty()),
            themes: &self.theme,
            sentiment: self.sentiment,
            shape: self.shape.as_deref().map(Shape::parse).transpose()?,
            labels: &self.label,
            length: self.length,
            tier: self.tier,
        };
        if conditions.meaning.or(conditions.about).is_some() && !dictionary.has_meanings()? {
            return Err(Problem::NoMeanings { dictionary: dictionary.name.to_string() }.into());
        }
        let mut matches = dictionary.matches(&conditions)?;
        if let Some(wanted) = self.random {
            matches.shuffle(&mut Pcg64Mcg::seed_from_u64(seed_or_new(self.seed)));
            matches.truncate(wanted);
        }
        matches.truncate(at_most(self.limit));
        Ok(matches)
    }

    pub(super) fn cost(&self, _: &Database) -> Cost {
        const A_FEW_SCREENS: usize = 1_000;
        let most = at_most(self.limit).min(self.random.unwrap_or(usize::MAX));
        if most > A_FEW_SCREENS { Cost::Bulk } else { Cost::Quick }
    }
}

/// The size of a selection.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Count {
    /// How many rows `find` and `export` give for the same conditions.
    idioms: usize,
}

/// What to try when a search finds nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NearMisses {
    /// Each condition without which there would be idioms.
    pub hidden_by: Vec<Hiding>,
    /// The idioms that the pattern may have meant.
    pub suggestions: Vec<Word>,
}

/// A condition that hides idioms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hiding {
    /// Its key in the request.
    pub field: String,
    /// How many there are without it.
    pub idioms: usize,
}

impl Database {
    /// The idioms that meet every condition, the commonest first unless they are ranked, labelled or drawn at random.
    pub fn find(&self, request: &FindRequest) -> Result<Vec<Entry>> {
        self.with_matches(request, |_, entries| entries.collect())
    }

    /// The same, loaded one by one as `consume` takes them. It is also told how many there are.
    pub(crate) fn with_matches<T>(
        &self,
        request: &FindRequest,
        mut consume: impl FnMut(usize, &mut dyn Iterator<Item = Result<Entry>>) -> Result<T>,
    ) -> Result<T> {
        self.read_dictionary(|dictionary, _| {
            let matches = request.matches(dictionary)?;
            let entries = matches.iter().filter_map(|word| dictionary.entry_as_stored(word).transpose());
            consume(matches.len(), &mut entries.map(|entry| Ok(self.entry_in_script(entry?))))
        })
    }

    pub(super) fn count(&self, request: &FindRequest) -> Result<Count> {
        self.with_matches(request, |idioms, _| Ok(Count { idioms }))
    }

    /// For a search that finds nothing: the conditions that hide what the others find, and what a slip may have meant.
    pub fn near_misses(&self, request: &FindRequest) -> Result<NearMisses> {
        const MOST_SUGGESTED: usize = 5;
        let whole = FindRequest { limit: 0, random: None, seed: None, ..request.clone() };
        let (given, unset) = (serde_json::to_value(&whole)?, serde_json::to_value(FindRequest::default())?);
        let fields: Vec<&String> = given
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(field, value)| **value != unset[*field])
            .map(|(field, _)| field)
            .collect();
        let mut misses = NearMisses::default();
        for field in fields.iter().filter(|field| fields.len() > 1 && **field != "pattern") {
            let mut without = given.clone();
            without[*field] = unset[*field].clone();
            let Count { idioms } = self.count(&serde_json::from_value(without)?)?;
            misses.hidden_by.extend((idioms > 0).then(|| Hiding { field: (*field).clone(), idioms }));
        }
        if let Some(pattern) = request.pattern.as_deref().filter(|_| misses.hidden_by.is_empty()) {
            misses.suggestions =
                self.read_dictionary(|dictionary, snapshot| match pattern.parse::<Word>() {
                    Ok(word) => snapshot.near_matches(dictionary, &word),
                    Err(_) => Ok(snapshot.neighbours(dictionary)?.nearest_in_sound(pattern, MOST_SUGGESTED)),
                })?;
        }
        Ok(misses)
    }
}

/// A limit of 0 is none.
pub(super) fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}
