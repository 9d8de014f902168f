//! Plays every four-character idiom as the answer, against a game that reads as we do.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::TRIES;
use super::advisor::Advisor;
use super::strategy::{Chooser, Contender, Pick};
use crate::error::Result;
use crate::reading::Word;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Bench {
    pub answers: usize,
    /// Weighted as the strategy weighs the answers.
    pub mean: f64,
    pub worst: usize,
    /// Answers that took more than the game's tries.
    pub failed: usize,
    pub total_guesses: usize,
    /// How many answers took each number of guesses.
    pub histogram: BTreeMap<usize, usize>,
    pub opener: Word,
    /// No play with another opener has a lower mean.
    pub lower_bound: Option<f64>,
}

/// An answer's weight and how many guesses it took.
type Game = (u64, usize);

pub(crate) fn bench(advisor: &Advisor<'_>) -> Result<Bench> {
    let (ranking, pool, method) = (advisor.openers(usize::MAX)?, advisor.pool()?, advisor.method);
    let (contenders, opener) = (pool.contenders(), ranking[0].word.clone());
    let first = contenders.iter().position(|contender| contender.entry.word == opener).unwrap_or(0);
    let new_chooser = || Chooser::new(method, pool, u64::MAX);
    let parts = new_chooser().parts(Pick::Contender(first), &contenders);
    let mut games: Vec<Game> = parts
        .par_iter()
        .with_min_len(256)
        .map_init(new_chooser, |chooser, part| play(chooser, part, 2))
        .flatten_iter()
        .collect();
    games.push((contenders[first].word.weight, 1));

    let mut histogram = BTreeMap::new();
    games.iter().for_each(|(_, guesses)| *histogram.entry(*guesses).or_default() += 1);
    let weighted: f64 = games.iter().map(|(weight, guesses)| *weight as f64 * *guesses as f64).sum();
    Ok(Bench {
        answers: games.len(),
        mean: weighted / games.iter().map(|game| game.0 as f64).sum::<f64>(),
        worst: games.iter().map(|game| game.1).max().unwrap_or(0),
        failed: games.iter().filter(|game| game.1 > TRIES).count(),
        total_guesses: games.iter().map(|game| game.1).sum(),
        histogram,
        opener,
        lower_bound: ranking[1..]
            .iter()
            .map(|other| other.mean.unwrap_or(other.lower_bound))
            .reduce(f64::min),
    })
}

/// Plays out all the games in which these answers are left at guess number `turn`.
fn play(chooser: &mut Chooser<'_>, contenders: &[Contender<'_>], turn: usize) -> Vec<Game> {
    let pick = if contenders.len() == 1 { Pick::Contender(0) } else { chooser.choose(contenders) };
    let mut games: Vec<Game> =
        chooser.parts(pick, contenders).iter().flat_map(|part| play(chooser, part, turn + 1)).collect();
    if let Pick::Contender(place) = pick {
        games.push((contenders[place].word.weight, turn));
    }
    games
}
