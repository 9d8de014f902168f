//! A round that miti sets for a person: its answer, its hints and its review.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::advisor::Advisor;
use super::clue::{Clue, Guess};
use super::narrow::Guessable;
use super::rules::{PLACES, ReadWord};
use super::symbols::Symbols;
use crate::dictionary::Tier;
use crate::error::Result;
use crate::reading::{Syllable, Word, zhuyin};

/// How many guesses the game allows.
pub(crate) const TRIES: usize = 10;
/// A syllable and a character for each tile.
pub(crate) const HINTS: usize = 2 * PLACES;
const ANSWERS_TO_DRAW_FROM: usize = 2000;

/// One guess of a round beside the best, each with how many candidates it left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparison {
    /// How many hints the player had taken by then.
    pub hints: usize,
    /// How many words could be the answer before the guess.
    pub candidates: usize,
    /// The player's guess.
    pub guess: Word,
    /// How many could after it.
    pub left: usize,
    /// What miti would have guessed.
    pub best: Word,
    /// How many could after that.
    pub left_by_best: usize,
}

/// Any idiom within the tier, or with no tier one of the commonest.
pub(crate) fn draw_answer(advisor: &Advisor<'_>, tier: Option<Tier>, seed: u64) -> Result<Guessable> {
    let words = advisor.commonest_first()?;
    let answers: Vec<&Guessable> = match tier {
        Some(tier) => words.iter().filter(|word| word.tier <= tier).collect(),
        None => words.iter().take(ANSWERS_TO_DRAW_FROM).collect(),
    };
    let answer = answers.choose(&mut Pcg64Mcg::seed_from_u64(seed));
    Ok((*answer.ok_or_else(|| advisor.dictionary().lacks("four-character idioms of that tier"))?).clone())
}

/// For each tile its syllable and then its character. The first tile gives most away, so it comes last.
pub(crate) fn hints(answer: &ReadWord, symbols: Symbols) -> impl Iterator<Item = String> {
    let spelled = move |syllable: Syllable| {
        if symbols == Symbols::Zhuyin { zhuyin(&[syllable]) } else { syllable.marked().to_owned() }
    };
    let mut tiles = answer.0;
    tiles.rotate_left(1);
    tiles.into_iter().flat_map(move |tile| [spelled(tile.syllable), tile.character.to_string()])
}

/// `hints_after` has, for each hint taken, how many guesses had been made.
pub(crate) fn review(
    advisor: &Advisor<'_>,
    guesses: &[Guessable],
    hints_after: &[usize],
    answer: &Guessable,
) -> Result<Vec<Comparison>> {
    let clue_of = |guess: &Guessable| {
        let displayed = Some(guess.tiles.0.iter().map(|tile| tile.syllable).collect());
        let feedback = advisor.method.marking().mark(&guess.tiles, &answer.tiles);
        Clue::Marked(Guess { word: guess.word.clone(), displayed }, feedback.into())
    };
    let mut clues = Vec::new();
    let mut comparisons = Vec::new();
    let mut hints_taken = 0;
    for (made, guess) in guesses.iter().enumerate() {
        let taken_by_now = hints_after.iter().filter(|after| **after <= made).count();
        for hint in hints(&answer.tiles, Symbols::Pinyin).take(taken_by_now).skip(hints_taken) {
            clues.push(Clue::Hint(hint.parse()?));
            hints_taken += 1;
        }
        let observations = advisor.observations(&clues)?;
        let narrowed = advisor.narrow(&observations)?;
        let best = match advisor.suggest(&observations, &narrowed)? {
            Some(suggestion) => advisor.look_up(&Guess { word: suggestion.word, displayed: None })?,
            None => guess.clone(),
        };
        let left_by = |guess: &Guessable| {
            let observations = advisor.observations(&[&clues[..], &[clue_of(guess)]].concat())?;
            advisor.narrow(&observations).map(|narrowed| narrowed.candidates.len())
        };
        comparisons.push(Comparison {
            hints: hints_taken,
            candidates: narrowed.candidates.len(),
            guess: guess.word.clone(),
            left: left_by(guess)?,
            left_by_best: left_by(&best)?,
            best: best.word,
        });
        clues.push(clue_of(guess));
    }
    Ok(comparisons)
}
