//! Plays every four-character idiom as the answer, against a game that reads as we do.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::advisor::Advisor;
use super::round::TRIES;
use super::strategy::{Chooser, Contender, Pick};
use crate::error::Result;
use crate::reading::Word;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

/// One answer, played out.
struct Game {
    weight: u64,
    guesses: usize,
}

pub(crate) fn bench(advisor: &Advisor<'_>) -> Result<Bench> {
    let ranking = advisor.openers()?;
    let pool = advisor.pool()?;
    let method = advisor.method;
    let contenders = pool.contenders();
    let opener = ranking[0].word.clone();
    let first = contenders.iter().position(|contender| contender.entry.word == opener).unwrap_or(0);
    let new_chooser = || Chooser::new(method, &pool, u64::MAX);
    let parts = new_chooser().parts(Pick::Contender(first), &contenders);
    let mut games: Vec<Game> = parts
        .par_iter()
        .with_min_len(256)
        .map_init(new_chooser, |chooser, part| play(chooser, part, 2))
        .flatten_iter()
        .collect();
    games.push(Game { weight: contenders[first].word.weight, guesses: 1 });

    let mut histogram = BTreeMap::new();
    for game in &games {
        *histogram.entry(game.guesses).or_default() += 1;
    }
    let weighted: f64 = games.iter().map(|game| game.weight as f64 * game.guesses as f64).sum();
    Ok(Bench {
        answers: games.len(),
        mean: weighted / games.iter().map(|game| game.weight as f64).sum::<f64>(),
        worst: games.iter().map(|game| game.guesses).max().unwrap_or(0),
        failed: games.iter().filter(|game| game.guesses > TRIES).count(),
        total_guesses: games.iter().map(|game| game.guesses).sum(),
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
        games.push(Game { weight: contenders[place].word.weight, guesses: turn });
    }
    games
}
