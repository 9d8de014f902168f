//! Ranks idioms by how well their meanings answer a query in a person's own words.
//!
//! The query is cut into *ideas*: a known word with its synonyms, or else one character or English word. An idiom earns
//! for each idea in its texts, the more the rarer that is, and again where two stand together as in the query. Its themes
//! count too, and the best idioms pass some of their score to those that are like them.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use super::ideas::{Idea, ideas_of};
use super::named::Dictionary;
use super::tags::TagKind;
use super::tier::Tier;
use crate::error::{Error, Result};
use crate::reading::Word;

/// What a synonym earns beside the word itself, a match in the idiom's own characters or after the first sentence beside
/// one in it, and a match that a negation turns round.
const SYNONYM: f32 = 0.7;
const ASIDE: f32 = 0.55;
const NEGATED: f32 = 0.1;
/// What the theme of an idea earns, beside the idea.
const THEME: f32 = 0.6;
/// So many of the best idioms lend their themes and their likes this share of the best score.
const LEADERS: usize = 12;
const LENT: f32 = 0.3;
/// An idiom with less than this share of the best score is left out.
const LEAST_SHARE: f32 = 0.25;
/// Two ideas stand together if so many bytes part them at most.
const NEAR: usize = 9;

struct Document {
    word: String,
    simplified: String,
    tier: Tier,
    /// Of the corpus: its meaning's first sentence and its English, then its other sentences and its characters.
    main: Range<usize>,
    length: usize,
}

/// One idea in one document.
struct Hit {
    idea: usize,
    place: Range<usize>,
    weight: f32,
}

impl Dictionary<'_> {
    /// The idioms as they are stored, each with its score.
    pub(super) fn scores_about(&self, query: &str) -> Result<FxHashMap<String, f32>> {
        // An idiom stands for what it means.
        let meant = query.trim().parse().ok().filter(|word: &Word| word.len() > 3);
        let meaning = meant.map(|word| self.explanation(&word)).transpose()?.flatten();
        let ideas = ideas_of(meaning.as_deref().and_then(|text| text.split('。').next()).unwrap_or(query));
        let (documents, corpus) = self.documents()?;
        let hits = hits(&ideas, &documents, &corpus)?;
        let mut scores = by_texts(&ideas, &documents, &hits);
        let places: FxHashMap<&str, usize> =
            (0..).zip(&documents).map(|(place, document)| (&*document.simplified, place)).collect();
        let mut themes: FxHashMap<String, Vec<(usize, f32)>> = FxHashMap::default();
        self.store.rows("SELECT word, value, place FROM builtin_tag WHERE kind = 'theme'", [], |row| {
            let weight = if row.get::<_, u8>(2)? == 0 { 1.0 } else { 0.7 };
            if let Some(place) = places.get(row.get_ref(0)?.as_str()?) {
                themes.entry(row.get(1)?).or_default().push((*place, weight));
            }
            Ok(())
        })?;
        for members in ideas.iter().filter(|idea| !idea.is_negated).filter_map(|idea| themes.get(idea.theme?))
        {
            let worth = THEME * rarity(members.len(), documents.len());
            members.iter().for_each(|(place, weight)| scores[*place] += worth * weight);
        }
        let mut leaders: Vec<(usize, f32)> =
            scores.iter().copied().enumerate().filter(|(_, score)| *score > 0.0).collect();
        leaders.sort_by(|a, b| b.1.total_cmp(&a.1));
        leaders.truncate(LEADERS);
        let total: f32 = leaders.iter().map(|(_, score)| score).sum();
        let best = leaders.first().map_or(0.0, |(_, score)| *score);
        for members in themes.values() {
            let led: f32 = leaders
                .iter()
                .filter(|(leader, _)| members.iter().any(|(place, _)| place == leader))
                .map(|(_, score)| score)
                .sum();
            members
                .iter()
                .filter(|_| led > 0.0)
                .for_each(|(place, weight)| scores[*place] += LENT * best * weight * led / total);
        }
        let mut lent: FxHashMap<usize, f32> = FxHashMap::default();
        for (leader, score) in &leaders {
            for like in self.tags(&documents[*leader].word.parse()?)?.values(TagKind::Similar) {
                places
                    .get(&*like)
                    .into_iter()
                    .for_each(|place| *lent.entry(*place).or_default() += LENT * score);
            }
        }
        lent.into_iter().for_each(|(place, score)| scores[place] += score.min(1.5 * LENT * best));
        let scored = documents
            .iter()
            .zip(scores)
            .map(|(document, score)| (&document.word, score * familiarity(document.tier)));
        let least = LEAST_SHARE * scored.clone().map(|(_, score)| score).fold(0.0, f32::max);
        Ok(scored.filter(|(_, score)| *score > least).map(|(word, score)| (word.clone(), score)).collect())
    }

    /// Every idiom that has a text, and all their texts as one.
    fn documents(&self) -> Result<(Vec<Document>, String)> {
        // A list of the few words that have texts of their own spares the view a search for each of the others.
        let query = "WITH own(word) AS (
                 SELECT word FROM layer_claim WHERE dictionary_id = ?1 AND coalesce(explanation, english) NOT NULL
                 UNION SELECT word FROM override WHERE dictionary_id = ?1 AND explanation NOT NULL)
             SELECT i.word, coalesce(simplified, i.word), tier, e.meaning, e.english, NULL
             FROM idiom i JOIN builtin_entry e ON e.word = coalesce(simplified, i.word)
             WHERE +dictionary_id = ?1 AND (tier < 4 OR labelled_tier IS NOT 4 OR list IS NULL) AND e.meaning NOT NULL
               AND misspelling_of IS NULL AND i.word NOT IN own
             UNION ALL
             SELECT word, simplified, tier, coalesce(plain_meaning, explanation), english, iif(plain_meaning NOT NULL, explanation, NULL)
             FROM own CROSS JOIN idioms USING (word) WHERE dict = ?2 AND misspelling_of IS NULL";
        let mut corpus = String::new();
        let documents = self.store.readable_rows(query, rusqlite::params![self.id, self.name], |row| {
            let [simplified, meaning, english, other] = [1, 3, 4, 5].map(|column| {
                row.get_ref(column).ok().and_then(|text| text.as_str().ok()).unwrap_or_default()
            });
            let (first, rest) = meaning.split_at(meaning.find('。').unwrap_or(meaning.len()));
            let (word, tier, start) = (row.get(0)?, row.get(2)?, corpus.len());
            corpus.extend([first, "\n          ", english, "\n          "]);
            let main = start..corpus.len();
            corpus.extend([rest, "\n          ", other, "\n          ", simplified, "\n"]);
            Ok::<_, rusqlite::Error>(Document {
                word,
                simplified: simplified.to_owned(),
                tier,
                main,
                length: first.len(),
            })
        })?;
        Ok((documents, corpus))
    }
}

/// Those of each document that has any, in the order of its text.
fn hits(ideas: &[Idea], documents: &[Document], corpus: &str) -> Result<Vec<(usize, Vec<Hit>)>> {
    let terms: Vec<(usize, &String)> =
        (0..).zip(ideas).flat_map(|(index, idea)| idea.terms.iter().map(move |term| (index, term))).collect();
    let searcher =
        AhoCorasick::builder().ascii_case_insensitive(true).build(terms.iter().map(|(_, term)| term));
    let mut all: Vec<(usize, Vec<Hit>)> = Vec::new();
    for found in searcher.map_err(Error::too_large)?.find_overlapping_iter(corpus) {
        let (index, term) = terms[found.pattern()];
        let (before, after) = (&corpus[..found.start()], &corpus[found.end()..]);
        let ending = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let is_within_word = before.ends_with(|letter: char| letter.is_ascii_alphabetic())
            || ending > if term.len() > 3 { 4 } else { 1 };
        // 多指… and 多用于… only say how an idiom is mostly used.
        let is_usage_note = term == "多" && after.starts_with(['指', '用', '形', '含', '比', '说', '是']);
        if (term.is_ascii() && is_within_word) || is_usage_note {
            continue;
        }
        let place = documents.partition_point(|document| document.main.start <= found.start()) - 1;
        let is_negated = before.chars().rev().take(2).any(|character| "不没毫".contains(character))
            || before.ends_with("not ");
        let weight = (if *term == ideas[index].terms[0] { 1.0 } else { SYNONYM })
            * (if documents[place].main.contains(&found.start()) { 1.0 } else { ASIDE })
            * (if is_negated == ideas[index].is_negated { 1.0 } else { NEGATED });
        if all.last().is_none_or(|(last, _)| *last != place) {
            all.push((place, Vec::new()));
        }
        all.last_mut()
            .into_iter()
            .for_each(|(_, hits)| hits.push(Hit { idea: index, place: found.range(), weight }));
    }
    Ok(all)
}

/// A feature is an idea, or an idea followed by the next.
fn by_texts(ideas: &[Idea], documents: &[Document], hits: &[(usize, Vec<Hit>)]) -> Vec<f32> {
    const USUAL_BYTES: f32 = 60.0;
    let features = |hits: &[Hit]| {
        let mut weights = vec![0.0_f32; 2 * ideas.len()];
        for hit in hits {
            weights[2 * hit.idea] = weights[2 * hit.idea].max(hit.weight * ideas[hit.idea].weight);
            for next in hits.iter().filter(|next| next.idea == hit.idea + 1) {
                let gap = next.place.start.checked_sub(hit.place.end).filter(|gap| *gap <= NEAR);
                let closeness = gap.map_or(0.0, |gap| if gap <= 1 { 0.9 } else { 0.6 });
                weights[2 * hit.idea + 1] =
                    weights[2 * hit.idea + 1].max(closeness * hit.weight.min(next.weight));
            }
        }
        weights
    };
    let found: Vec<Vec<f32>> = hits.iter().map(|(_, hits)| features(hits)).collect();
    let having = |feature: usize| found.iter().filter(|weights| weights[feature] > NEGATED).count();
    let rarities: Vec<f32> =
        (0..2 * ideas.len()).map(|feature| rarity(having(feature), documents.len())).collect();
    let mut scores = vec![0.0; documents.len()];
    for ((place, _), weights) in hits.iter().zip(&found) {
        let sum: f32 = weights.iter().zip(&rarities).map(|(weight, rarity)| weight * rarity).sum();
        // A short meaning is about nothing else.
        scores[*place] = sum / (0.7 + 0.3 * (documents[*place].length as f32 / USUAL_BYTES).min(3.0));
    }
    scores
}

/// The inverse document frequency, but no more than that of a word in a few dozen documents.
fn rarity(having: usize, documents: usize) -> f32 {
    (1.0 + documents as f32 / (having as f32 + 20.0)).ln()
}

fn familiarity(tier: Tier) -> f32 {
    match tier {
        Tier::School => 1.0,
        Tier::Everyday => 0.9,
        Tier::WellRead => 0.72,
        Tier::Rare => 0.55,
    }
}
