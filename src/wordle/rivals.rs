//! Weighs three explanations of the clues against one another.
//!
//! The answer is a listed word and the marks are right; or it is listed and a mark is wrong; or it is
//! in no list. Each word's weight is the chance that a game would choose it and give these clues.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::narrow::{Candidate, Contradiction, Guessable, Observations};
use super::rules::{Channel, PLACES, ReadWord};
use super::unlisted::{self, Unlisted};
use crate::reading::{Tone, Word, known_readings};

/// How often a game's answer is among the idioms, among the phrases, and in neither list. Of 424 real
/// answers all but two were built-in idioms; other games and other dictionaries leave more out.
pub(super) const SHARE_OF_IDIOMS: f64 = 0.97;
pub(super) const SHARE_OF_PHRASES: f64 = 0.01;
const SHARE_OF_UNLISTED: f64 = 0.02;
/// The chance that one mark is entered as one other: a slip in about every thirtieth clue.
const SLIP: f64 = 0.001;
/// The chance that a game reads one character in one way that we do not expect. That spoils several marks.
const MISREADING: f64 = 0.0002;

/// How likely each explanation of the clues is. They add up to 1, or to 0 if none will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Chances {
    /// The answer is a listed word, and every mark is right.
    pub listed: f64,
    /// It is a listed word, and a mark is wrong or the game reads it otherwise.
    pub wrong_mark: f64,
    /// It is in no list.
    pub unlisted: f64,
}

/// A candidate with its weight, which becomes its probability once all are known.
#[derive(Clone, Debug)]
pub(crate) struct Weighed {
    pub candidate: Candidate,
    pub probability: f64,
    pub is_listed: bool,
}

#[derive(Default)]
pub(super) struct Rivals {
    pub fitting: Vec<Weighed>,
    pub near: Vec<Weighed>,
    pub unlisted: Vec<Weighed>,
    /// The weight of the unlisted words that were not reached.
    unreached: f64,
}

impl Rivals {
    /// Adds the listed words that go against a few marks. `prior` is the chance that a game chooses one.
    pub fn add_near(
        &mut self,
        observations: &Observations,
        words: &[Guessable],
        prior: impl Fn(&Guessable) -> f64 + Sync,
    ) {
        /// Beside a word that fits, one that needs more slips than this has no chance.
        const MOST_BESIDE_A_FIT: usize = 2;
        let most =
            if self.fitting.is_empty() { observations.most_contradictions() } else { MOST_BESIDE_A_FIT };
        let weigh = |entry: &Guessable| {
            let contradictions =
                observations.fewest_contradictions(entry, most).filter(|found| !found.is_empty())?;
            let likelihood = likelihood_of_faults(observations, entry, &contradictions);
            let candidate = Candidate { entry: entry.clone(), likelihood, contradictions };
            Some(Weighed { probability: prior(entry) * likelihood, candidate, is_listed: true })
        };
        let is_new = |near: &Weighed| {
            let word = &near.candidate.entry.word;
            !observations.has_guessed(word)
                && self.near.iter().all(|earlier| earlier.candidate.entry.word != *word)
        };
        let near: Vec<Weighed> =
            words.par_iter().with_min_len(4096).filter_map(weigh).filter(is_new).collect();
        self.near.extend(near);
    }

    /// Adds the words built from characters. With none that fit, one clue is taken to have a slip too.
    pub fn add_unlisted(
        &mut self,
        observations: &Observations,
        found: Unlisted,
        is_listed: impl Fn(&Word) -> bool,
    ) {
        let Unlisted { words, unreached } = found;
        self.unreached = SHARE_OF_UNLISTED * unreached;
        self.take_built(observations, words, &is_listed);
        for doubted in (0..observations.turns.len()).rev().filter(|_| observations.turns.len() > 1) {
            if !self.unlisted.is_empty() || !self.fitting.is_empty() || !self.near.is_empty() {
                break;
            }
            let mut others = observations.clone();
            others.turns.remove(doubted);
            self.take_built(observations, unlisted::search(&others).words, &is_listed);
        }
    }

    fn take_built(
        &mut self,
        observations: &Observations,
        words: Vec<(ReadWord, f64)>,
        is_listed: impl Fn(&Word) -> bool,
    ) {
        for (tiles, chance) in words {
            let Some(entry) = Guessable::built(tiles).filter(|entry| !is_listed(&entry.word)) else {
                continue;
            };
            let Some(contradictions) = observations.fewest_contradictions(&entry, 1) else { continue };
            let likelihood = SLIP.powi(contradictions.len() as i32);
            let candidate = Candidate { entry, likelihood, contradictions };
            let probability = SHARE_OF_UNLISTED * chance * likelihood;
            self.unlisted.push(Weighed { candidate, probability, is_listed: false });
        }
    }

    /// Turns the weights into probabilities.
    pub fn settle(&mut self) -> Chances {
        // The standard sum of nothing is −0, which would be printed so.
        let sum = |words: &[Weighed]| words.iter().fold(0.0, |sum, word| sum + word.probability);
        let listed = sum(&self.fitting);
        let wrong_mark = sum(&self.near);
        let unlisted = sum(&self.unlisted) + self.unreached;
        let total = listed + wrong_mark + unlisted;
        if total <= 0.0 {
            return Chances::default();
        }
        for words in [&mut self.fitting, &mut self.near, &mut self.unlisted] {
            words.iter_mut().for_each(|word| word.probability /= total);
            likeliest_first(words);
        }
        Chances { listed: listed / total, wrong_mark: wrong_mark / total, unlisted: unlisted / total }
    }

    /// The one mark that is likeliest to be wrong, with that chance.
    pub fn likeliest_slip(&self) -> Option<(Contradiction, f64)> {
        let mut slips: Vec<(Contradiction, f64)> = Vec::new();
        for Weighed { candidate, probability, .. } in self.near.iter().chain(&self.unlisted) {
            let [slip @ Contradiction::Mark { .. }] = candidate.contradictions[..] else { continue };
            match slips.iter_mut().find(|(known, _)| *known == slip) {
                Some((_, chance)) => *chance += probability,
                None => slips.push((slip, *probability)),
            }
        }
        slips.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}

pub(super) fn likeliest_first(words: &mut [Weighed]) {
    words.sort_by(|a, b| b.probability.total_cmp(&a.probability));
}

/// Several wrong marks are as many slips, unless one unexpected reading explains them all.
fn likelihood_of_faults(
    observations: &Observations,
    entry: &Guessable,
    contradictions: &[Contradiction],
) -> f64 {
    let as_slips = SLIP.powi(contradictions.len() as i32);
    let is_of_character =
        |fault: &Contradiction| matches!(fault, Contradiction::Mark { channel: Channel::Char, .. });
    if contradictions.len() == 1 || contradictions.iter().any(is_of_character) {
        return as_slips;
    }
    let explains = |place: usize| {
        let tile = entry.tiles.0[place];
        let other_tones = Tone::ALL.map(|tone| tile.syllable.sound.with(tone));
        known_readings(tile.character).chain(other_tones).any(|syllable| {
            let mut misread = entry.tiles;
            misread.0[place].syllable = syllable;
            observations.weigh(&misread, 1.0) > 0.0
        })
    };
    if (0..PLACES).any(explains) { MISREADING } else { as_slips }
}
