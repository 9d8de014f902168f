//! Ranks every word as a first guess.
//!
//! Marking each against all gives each a lower bound. The game is then searched under the openers
//! with the least bounds, until no other can beat the best.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::optimal::lower_bound;
use super::{Chooser, Method, Pick, Pool, Strategy};
use crate::reading::Word;
use crate::wordle::batch::{Answers, Splitter};

const MOST_SEARCHED_OPENERS: usize = 8;
/// Markings allowed for the game under one feedback of an opener.
const WORK_PER_PART: u64 = 2_000_000_000;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Opener {
    pub word: Word,
    /// How many different feedbacks it can get.
    pub feedbacks: usize,
    /// No play that opens with it takes fewer guesses on average.
    pub lower_bound: f64,
    /// What the best play takes, if that was searched to the end.
    pub mean: Option<f64>,
    pub entropy: Option<f64>,
}

/// `report` hears how many openers are done, of how many.
pub(in crate::wordle) fn rank(
    method: Method,
    pool: &Pool,
    report: &(dyn Fn(u64, u64) + Sync),
) -> Vec<Opener> {
    let (answers, done) = (Answers::new(method.rules, &pool.prepared), AtomicU64::new(0));
    let judge = |splitter: &mut Splitter, place: usize| {
        let guess = &pool.prepared[place];
        let spread = splitter.spread(guess, Some(place), &answers);
        let entropy =
            (method.strategy == Strategy::Entropy).then(|| splitter.entropy(guess, Some(place), &answers));
        report(done.fetch_add(1, Ordering::Relaxed) + 1, pool.entries.len() as u64);
        let lower_bound = lower_bound(answers.total, guess.weight, spread) as f64 / answers.total as f64;
        (
            place,
            Opener {
                word: pool.entries[place].word.clone(),
                feedbacks: spread.feedbacks,
                lower_bound,
                mean: None,
                entropy,
            },
        )
    };
    let mut ranked: Vec<(usize, Opener)> =
        (0..pool.entries.len()).into_par_iter().with_min_len(256).map_init(Splitter::new, judge).collect();

    let badness = |(place, opener): &(usize, Opener)| match method.strategy {
        Strategy::Optimal => opener.lower_bound,
        Strategy::Entropy => -opener.entropy.unwrap_or(0.0),
        Strategy::Rarity => -pool.rarity(&pool.entries[*place]),
    };
    ranked.sort_by(|a, b| badness(a).total_cmp(&badness(b)));
    if method.strategy == Strategy::Optimal {
        put_best_first(Method { candidates_only: false, ..method }, pool, answers.total, &mut ranked);
    }
    ranked.into_iter().map(|(_, opener)| opener).collect()
}

fn put_best_first(method: Method, pool: &Pool, total: u64, ranked: &mut [(usize, Opener)]) {
    // A real game must read the opener as we do; the uniform game is about the list alone.
    let is_eligible = |place: usize| method.uniform || !pool.entries[place].is_disputed();
    let mut best: Option<(usize, f64)> = None;
    for (rank, (place, opener)) in ranked
        .iter_mut()
        .enumerate()
        .filter(|(_, (place, _))| is_eligible(*place))
        .take(MOST_SEARCHED_OPENERS)
    {
        if best.is_some_and(|best| best.1 <= opener.lower_bound) {
            break;
        }
        let (cost, is_exact) = cost_after(method, pool, *place);
        let mean = 1.0 + cost as f64 / total as f64;
        opener.mean = is_exact.then_some(mean);
        best = best.filter(|best| best.1 <= mean).or(Some((rank, mean)));
    }
    best.inspect(|(rank, _)| ranked[..=*rank].rotate_right(1));
}

/// The cost of all that follows an opener, and whether that is the least possible.
fn cost_after(method: Method, pool: &Pool, opener: usize) -> (u64, bool) {
    let parts = Chooser::new(method, pool, 0).parts(Pick::Contender(opener), &pool.contenders());
    let search = |chooser: &mut Chooser<'_>, part: &Vec<_>| {
        chooser.work_left = WORK_PER_PART;
        (chooser.search(part).cost, chooser.is_exact)
    };
    let costs = parts.par_iter().with_min_len(256).map_init(|| Chooser::new(method, pool, 0), search);
    costs.reduce(|| (0, true), |a, b| (a.0 + b.0, a.1 && b.1))
}
