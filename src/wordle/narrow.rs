//! Weighs words against clues, over all the readings that a game may use.
//!
//! A game may read a word otherwise than we do, so both guess and answer are a spread of readings, and
//! a word's *likelihood* is the chance that it would have given the clues. A word that could not have
//! *contradicts* some marks.

use super::clue::{Hint, Seen};
use super::rules::{Channel, Mark, Marking, PLACES, ReadChar, ReadWord, Rules};
use crate::dictionary::Tier;
use crate::dictionary::derived::Basis;
use crate::dictionary::identity::simplified_form;
use crate::error::Result;
use crate::reading::{Reading, Syllable, Word, changed_tones};

/// How likely a game is to use such a syllable, beside 1 for the chosen one.
const SOURCE_WEIGHT: f64 = 0.2;
const DEFAULT_WEIGHT: f64 = 0.05;
const TONE_CHANGE_WEIGHT: f64 = 0.3;

/// Fitted to real answers of 汉兜, as are the weights of the tiers.
const FREQUENCY_EXPONENT: f64 = 0.15;

/// A four-character word with the syllables that each place may have.
#[derive(Clone, Debug)]
pub(crate) struct Guessable {
    pub word: Word,
    pub frequency: u64,
    pub tier: Tier,
    /// Their characters are simplified, as the games mark them.
    pub tiles: ReadWord,
    /// Syllables besides the chosen ones, each with its place and why a game may use it.
    pub others: Vec<(usize, Syllable, Basis)>,
}

impl Guessable {
    /// A word that is read in just one way, and of which nothing else is known.
    pub(super) fn unlisted(word: Word, reading: &Reading) -> Result<Self> {
        let tiles = ReadWord::new(&simplified_form(&word), reading)?;
        Ok(Self { word, frequency: 0, tier: Tier::Rare, tiles, others: Vec::new() })
    }

    /// A word that was put together from characters.
    pub(super) fn built(tiles: ReadWord) -> Option<Self> {
        let word = String::from_iter(tiles.characters()).parse().ok()?;
        Some(Self { word, frequency: 0, tier: Tier::Rare, tiles, others: Vec::new() })
    }

    /// How likely it is to be a game's answer, beside 1 for a rare word without a count.
    pub(super) fn popularity(&self) -> f64 {
        let of_tier = match self.tier {
            Tier::School => 70.0,
            Tier::Everyday => 50.0,
            Tier::WellRead => 5.0,
            Tier::Rare => 1.0,
        };
        of_tier * (self.frequency as f64 + 1.0).powf(FREQUENCY_EXPONENT)
    }

    /// Whether some game may read it otherwise than we do.
    pub fn is_disputed(&self) -> bool {
        !self.others.is_empty()
    }

    /// Every reading with its probability, the chosen one first.
    pub(super) fn readings(&self, marking: Marking) -> Vec<(ReadWord, f64)> {
        let mut readings = vec![(self.tiles, 1.0)];
        for place in 0..PLACES {
            let so_far = readings.len();
            for (syllable, weight) in self.alternatives(place, marking) {
                for index in 0..so_far {
                    let (mut tiles, weight_so_far) = readings[index];
                    tiles.0[place].syllable = syllable;
                    readings.push((tiles, weight_so_far * weight));
                }
            }
        }
        let total: f64 = readings.iter().map(|(_, weight)| weight).sum();
        for (_, weight) in &mut readings {
            *weight /= total;
        }
        readings
    }

    /// The other syllables that a game may use at a place, each with its weight.
    fn alternatives(&self, place: usize, marking: Marking) -> impl Iterator<Item = (Syllable, f64)> {
        let here = self.others.iter().filter(move |(at, ..)| *at == place);
        let listed = here.filter_map(|&(_, syllable, basis)| match basis {
            Basis::Source => Some((syllable, SOURCE_WEIGHT)),
            Basis::Default => Some((syllable, DEFAULT_WEIGHT)),
            // A repeat is only there for the pre-filter: marking borrows by itself.
            Basis::Repeat => None,
        });
        let ReadChar { character, syllable } = self.tiles.0[place];
        let changed = changed_tones(character, syllable).filter(move |_| marking.rules == Rules::Bot);
        listed.chain(changed.map(|syllable| (syllable, TONE_CHANGE_WEIGHT)))
    }
}

/// A guess that has been looked up, with its marks.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub word: Word,
    /// The likeliest first.
    pub readings: Vec<(ReadWord, f64)>,
    pub seen: Seen,
}

impl Turn {
    /// The guess in its likeliest reading.
    pub fn likeliest_tiles(&self) -> ReadWord {
        let (tiles, _) = self.readings[0];
        tiles
    }

    /// The chance that the guess would get these marks from this answer.
    fn likelihood(&self, marking: Marking, answer: &ReadWord) -> f64 {
        let fits = |guess: &ReadWord| self.seen.contradictions(marking.mark(guess, answer)).next().is_none();
        self.readings.iter().filter(|(guess, _)| fits(guess)).map(|(_, probability)| probability).sum()
    }
}

/// All that the player has seen of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Observations {
    pub marking: Marking,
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

impl Observations {
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty() && self.hints.is_empty()
    }

    pub fn has_guessed(&self, word: &Word) -> bool {
        self.turns.iter().any(|turn| turn.word == *word)
    }

    /// The characters of the guesses and the hints.
    pub(super) fn characters_named(&self) -> impl Iterator<Item = char> {
        let hinted = self.hints.iter().filter_map(|hint| match hint {
            Hint::Character(character) => Some(*character),
            Hint::Syllable(..) => None,
        });
        self.turns.iter().flat_map(|turn| turn.likeliest_tiles().characters()).chain(hinted)
    }

    /// The entries that fit every clue in some reading.
    pub(super) fn fitting(&self, entries: Vec<Guessable>) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for entry in entries {
            let likelihood = self.likelihood(&entry);
            if likelihood > 0.0 {
                candidates.push(Candidate { entry, likelihood, contradictions: Vec::new() });
            }
        }
        candidates
    }

    fn likelihood(&self, entry: &Guessable) -> f64 {
        if self.is_empty() {
            return 1.0;
        }
        let readings = entry.readings(self.marking);
        readings.iter().map(|(answer, probability)| self.weigh(answer, *probability)).sum()
    }

    /// The chance that the answer is read this way and gives all the clues.
    pub(super) fn weigh(&self, answer: &ReadWord, mut probability: f64) -> f64 {
        if !self.hints.iter().all(|hint| hint.fits(answer)) {
            return 0.0;
        }
        for turn in &self.turns {
            probability *= turn.likelihood(self.marking, answer);
            if probability == 0.0 {
                break;
            }
        }
        probability
    }

    /// How many contradictions a word may have and still be offered.
    ///
    /// One slip is always allowed, and another for every few turns. Besides, a syllable that the game
    /// reads in a way we do not know can spoil a mark in every turn.
    pub(super) fn most_contradictions(&self) -> usize {
        const TURNS_PER_SLIP: usize = 3;
        let slips = 1 + self.turns.len() / TURNS_PER_SLIP;
        let misread = self.turns.len().min(PLACES);
        slips + misread
    }

    /// The marks that a word goes against in its best reading; `None` if there are more than `most`.
    pub(super) fn fewest_contradictions(&self, entry: &Guessable, most: usize) -> Option<Vec<Contradiction>> {
        if !entry.is_disputed() && self.marking.rules != Rules::Bot {
            return self.contradictions(&entry.tiles, most);
        }
        let readings = entry.readings(self.marking);
        readings.iter().filter_map(|(answer, _)| self.contradictions(answer, most)).min_by_key(Vec::len)
    }

    /// `None` if there are more than `most`.
    fn contradictions(&self, answer: &ReadWord, most: usize) -> Option<Vec<Contradiction>> {
        let mut found: Vec<Contradiction> =
            self.hints.iter().copied().filter(|hint| !hint.fits(answer)).map(Contradiction::Hint).collect();
        for (turn, Turn { readings, seen, .. }) in self.turns.iter().enumerate() {
            let feedbacks = readings.iter().map(|(guess, _)| self.marking.mark(guess, answer));
            let counted = feedbacks.map(|feedback| (feedback, seen.slips(feedback).count()));
            let (closest, _) =
                counted.filter(|(_, count)| found.len() + count <= most).min_by_key(|(_, count)| *count)?;
            for (channel, place, due) in seen.slips(closest) {
                found.push(Contradiction::Mark { turn, channel, place, due });
            }
        }
        (found.len() <= most).then_some(found)
    }
}
