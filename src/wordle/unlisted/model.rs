//! How likely four characters are to be a word, from the pairs in `import/pairs.tsv`.
//!
//! Most four-character words are two halves, so a word's chance is the product of its halves' chances.
//! A half is usually a known pair, and otherwise two characters that are each common.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::dictionary::evidence;
use crate::reading::{Syllable, Tone, changed_tones, known_readings};
use crate::wordle::rules::{PLACES, Rules};

static PAIRS: &str = include_str!("../../../import/pairs.tsv");

/// How often a half is a pair that the table has.
const KNOWN_PAIR_SHARE: f64 = 0.75;
/// How often the two middle characters belong together, as in 不可思议.
const JOINED_MIDDLE_SHARE: f64 = 0.1;
/// How often a character comes again two places on, as in 一心一意.
const ECHO_SHARE: f64 = 0.02;
/// The chance of a character that the table lacks.
const UNSEEN_CHARACTER: f64 = 1e-7;

pub(super) static MODEL: LazyLock<Model> = LazyLock::new(Model::load);

pub(super) struct Model {
    /// Each character's chance, at any place.
    alone: FxHashMap<char, f64>,
    /// The characters that follow each, in their own order, with the pair's share of all pairs.
    followers: FxHashMap<char, Vec<(char, f64)>>,
}

impl Model {
    fn load() -> Self {
        let mut alone: FxHashMap<char, f64> = FxHashMap::default();
        let mut followers: FxHashMap<char, Vec<(char, f64)>> = FxHashMap::default();
        let mut total = 0.0;
        for row in PAIRS.lines().skip(1) {
            let mut cells = row.split('\t');
            let first = cells.next().and_then(|cell| cell.chars().next()).expect("the table is generated");
            let weight: f64 =
                cells.next().and_then(|cell| cell.parse().ok()).expect("the table is generated");
            let after_first = followers.entry(first).or_default();
            let known_before = after_first.len();
            for second in cells.flat_map(str::chars) {
                after_first.push((second, weight));
                *alone.entry(second).or_default() += weight;
            }
            let of_row = weight * (after_first.len() - known_before) as f64;
            *alone.entry(first).or_default() += of_row;
            total += of_row;
        }
        alone.values_mut().for_each(|weight| *weight /= 2.0 * total);
        for after_first in followers.values_mut() {
            after_first.sort_unstable_by_key(|(second, _)| *second);
            after_first.iter_mut().for_each(|(_, weight)| *weight /= total);
        }
        Self { alone, followers }
    }

    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.alone.keys().copied()
    }

    pub fn chance_of(&self, character: char) -> f64 {
        self.alone.get(&character).copied().unwrap_or(UNSEEN_CHARACTER)
    }

    /// Each with what being a known pair adds to the half's chance.
    pub fn followers(&self, first: char) -> impl Iterator<Item = (char, f64)> {
        self.followers
            .get(&first)
            .into_iter()
            .flatten()
            .map(|(second, share)| (*second, KNOWN_PAIR_SHARE * share))
    }

    /// The chance of a half of two characters that merely meet, from their own chances.
    pub fn chance_by_accident(first: f64, second: f64) -> f64 {
        (1.0 - KNOWN_PAIR_SHARE) * first * second
    }

    pub fn share_of_pair(&self, first: char, second: char) -> Option<f64> {
        let after_first = self.followers.get(&first)?;
        let place = after_first.binary_search_by_key(&second, |(second, _)| *second).ok()?;
        Some(after_first[place].1)
    }

    /// By how much a word is likelier than its halves alone make it.
    pub fn affinity(&self, [first, second, third, fourth]: [char; PLACES]) -> f64 {
        let by_chance = self.chance_of(second) * self.chance_of(third);
        let joined = self.share_of_pair(second, third).unwrap_or(0.0) / by_chance;
        let echo = |earlier: char, later: char| {
            if earlier == later { ECHO_SHARE / self.chance_of(later) } else { 0.0 }
        };
        (1.0 - JOINED_MIDDLE_SHARE + JOINED_MIDDLE_SHARE * joined)
            * (1.0 + echo(first, third) + echo(second, fourth))
    }
}

/// The ways in which a game may read a character of a word that we do not know, each with its chance.
pub(super) fn readings(character: char, rules: Rules) -> Vec<(Syllable, f64)> {
    /// A game gives the default reading at least this often, whatever the idioms do.
    const SHARE_OF_DEFAULT: f64 = 0.4;
    const USES_OF_UNHEARD: f64 = 0.02;
    const SHARE_OF_NEUTRAL: f64 = 0.001;
    const SHARE_OF_TONE_CHANGE: f64 = 0.3;
    let uses = |syllable| f64::from(evidence::uses(character, syllable)) + USES_OF_UNHEARD;
    let mut readings: Vec<(Syllable, f64)> =
        known_readings(character).map(|syllable| (syllable, uses(syllable))).collect();
    let Some(&(default, _)) = readings.first() else { return readings };
    readings[0].1 += 1.0;
    let total: f64 = readings.iter().map(|(_, uses)| uses).sum();
    readings.iter_mut().for_each(|(_, chance)| *chance *= (1.0 - SHARE_OF_DEFAULT) / total);
    readings[0].1 += SHARE_OF_DEFAULT;
    let neutral = (default.sound.with(Tone::Neutral), SHARE_OF_NEUTRAL);
    let changed = changed_tones(character, default).filter(|_| rules == Rules::Bot);
    for other in changed.map(|syllable| (syllable, SHARE_OF_TONE_CHANGE)).chain([neutral]) {
        match readings.iter_mut().find(|(known, _)| *known == other.0) {
            Some((_, chance)) => *chance += other.1,
            None => readings.push(other),
        }
    }
    readings
}
