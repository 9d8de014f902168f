//! Weighs words against clues, over all the readings that a game may use.

use super::clue::{Hint, Seen};
use super::rules::{Channel, Mark, PLACES, Rules, Tiles};
use crate::dictionary::derived::Basis;
use crate::reading::{Syllable, Word, changed_tones};

/// How likely a game is to use such a syllable, beside 1 for the chosen one.
const SOURCE_WEIGHT: f64 = 0.2;
const DEFAULT_WEIGHT: f64 = 0.05;
const TONE_CHANGE_WEIGHT: f64 = 0.3;
/// What each contradicted mark costs a word, once nothing fits exactly.
const CONTRADICTION_WEIGHT: f64 = 0.01;

/// A four-character word with the syllables that each place may have.
#[derive(Clone, Debug)]
pub(crate) struct Guessable {
    pub word: Word,
    pub frequency: u64,
    pub tiles: Tiles,
    pub others: Vec<(usize, Syllable, Basis)>,
}

impl Guessable {
    /// Whether some game may read it otherwise than we do.
    pub fn is_disputed(&self) -> bool {
        !self.others.is_empty()
    }

    /// Every reading with its probability, the chosen one first.
    pub(super) fn readings(&self, rules: Rules) -> Vec<(Tiles, f64)> {
        let mut readings = vec![(self.tiles, 1.0)];
        for (place, tile) in self.tiles.0.iter().enumerate() {
            // A repeat is only there for the pre-filter: marking borrows by itself.
            let listed = self.others.iter().filter(|other| other.0 == place && other.2 != Basis::Repeat);
            let listed = listed.map(|(_, syllable, basis)| {
                (*syllable, if *basis == Basis::Source { SOURCE_WEIGHT } else { DEFAULT_WEIGHT })
            });
            let changed = changed_tones(tile.character, tile.syllable)
                .filter(|_| rules == Rules::Bot)
                .map(|syllable| (syllable, TONE_CHANGE_WEIGHT));
            let known = readings.len();
            for (syllable, weight) in listed.chain(changed) {
                readings.extend_from_within(..known);
                for reading in readings.iter_mut().rev().take(known) {
                    (reading.0.0[place].syllable, reading.1) = (syllable, reading.1 * weight);
                }
            }
        }
        let total: f64 = readings.iter().map(|reading| reading.1).sum();
        readings.iter_mut().for_each(|reading| reading.1 /= total);
        readings
    }
}

/// A guess that has been looked up, with its marks.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub word: Word,
    /// The likeliest first.
    pub readings: Vec<(Tiles, f64)>,
    pub seen: Seen,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub rules: Rules,
    pub turns: Vec<Turn>,
    pub hints: Vec<Hint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    /// In this turn, channel and place, the word would have got the mark `due`.
    Mark {
        turn: usize,
        channel: Channel,
        place: usize,
        due: Mark,
    },
    Hint(Hint),
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub entry: Guessable,
    /// Of the clues, if this is the answer.
    pub likelihood: f64,
    /// Empty for a word that fits.
    pub contradictions: Vec<Contradiction>,
}

impl Evidence {
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty() && self.hints.is_empty()
    }

    pub fn has_guessed(&self, word: &Word) -> bool {
        self.turns.iter().any(|turn| turn.word == *word)
    }

    /// The entries that fit every clue in some reading.
    pub(super) fn fitting(&self, entries: Vec<Guessable>) -> Vec<Candidate> {
        let candidate = |entry| {
            Some(Candidate { likelihood: self.likelihood(&entry), entry, contradictions: Vec::new() })
                .filter(|candidate| candidate.likelihood > 0.0)
        };
        entries.into_iter().filter_map(candidate).collect()
    }

    fn likelihood(&self, entry: &Guessable) -> f64 {
        if self.is_empty() {
            return 1.0;
        }
        let of_turn = |turn: &Turn, answer: &Tiles| -> f64 {
            turn.readings
                .iter()
                .filter(|(guess, _)| {
                    turn.seen.contradictions(self.rules.mark(guess, answer)).next().is_none()
                })
                .map(|guess| guess.1)
                .sum()
        };
        let answers = entry
            .readings(self.rules)
            .into_iter()
            .filter(|(answer, _)| self.hints.iter().all(|hint| hint.fits(answer)));
        answers
            .filter_map(|(answer, weight)| {
                self.turns.iter().try_fold(weight, |weight, turn| {
                    Some(weight * of_turn(turn, &answer)).filter(|weight| *weight > 0.0)
                })
            })
            .sum()
    }

    /// The words not yet guessed that contradict the fewest marks, or one more than that.
    pub(super) fn nearest(&self, entries: Vec<Guessable>) -> Vec<Candidate> {
        use rayon::prelude::*;
        // A syllable that the game reads in a way we do not know can spoil marks in every turn.
        let most = 1 + self.turns.len().min(PLACES) + self.turns.len() / 3;
        let candidate = |entry: Guessable| {
            let answers = entry
                .readings(self.rules)
                .into_iter()
                .filter_map(|(answer, _)| self.contradictions(&answer, most));
            let contradictions = answers.min_by_key(Vec::len).filter(|_| !self.has_guessed(&entry.word))?;
            Some(Candidate {
                entry,
                likelihood: CONTRADICTION_WEIGHT.powi(contradictions.len() as i32),
                contradictions,
            })
        };
        let mut near: Vec<Candidate> = entries.into_par_iter().filter_map(candidate).collect();
        let fewest = near.iter().map(|candidate| candidate.contradictions.len()).min().unwrap_or(0);
        near.retain(|candidate| candidate.contradictions.len() <= fewest + 1);
        near
    }

    /// `None` if there are more than `most`.
    fn contradictions(&self, answer: &Tiles, most: usize) -> Option<Vec<Contradiction>> {
        let mut found: Vec<Contradiction> =
            self.hints.iter().copied().filter(|hint| !hint.fits(answer)).map(Contradiction::Hint).collect();
        for (turn, Turn { readings, seen, .. }) in self.turns.iter().enumerate() {
            let feedback = readings
                .iter()
                .map(|(guess, _)| self.rules.mark(guess, answer))
                .min_by_key(|feedback| seen.contradictions(*feedback).count())?;
            found.extend(seen.contradictions(feedback).map(|(channel, place, due)| Contradiction::Mark {
                turn,
                channel,
                place,
                due,
            }));
            if found.len() > most {
                break;
            }
        }
        (found.len() <= most).then_some(found)
    }
}
