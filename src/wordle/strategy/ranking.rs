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

/// Hears how many openers are done, of how many.
pub(crate) type Report<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// An opener with its place in the pool.
type Judged = (usize, Opener);

/// Every opener, the best first.
pub(in crate::wordle) fn rank(method: Method, pool: &Pool, report: Report<'_>) -> Vec<Opener> {
    let everyone = Vec::from_iter(0..pool.entries.len());
    in_order(method, pool, judge(method, pool, &everyone, everyone.len(), report))
}

/// The first of [`rank`] with less work; `None` where there is no such short cut.
///
/// The commonest quarter of the answers has most of the weight, so it rules out most openers alone.
pub(in crate::wordle) fn best(method: Method, pool: &Pool, report: Report<'_>) -> Option<Opener> {
    let everyone = Vec::from_iter(0..pool.entries.len());
    if method.strategy != Strategy::Optimal || method.uniform {
        return None;
    }
    let mut rough = judge(method, pool, &everyone, everyone.len() / 4, report);
    rough.sort_by(|a, b| a.1.lower_bound.total_cmp(&b.1.lower_bound));
    let best_of_first = |count: usize| {
        let mut hopeful = Vec::from_iter(rough[..count].iter().map(|(place, _)| *place));
        hopeful.sort_unstable();
        in_order(method, pool, judge(method, pool, &hopeful, everyone.len(), &|_, _| ())).into_iter().next()
    };
    let to_beat = best_of_first(rough.len().div_ceil(100))?.mean?;
    best_of_first(rough.partition_point(|(_, opener)| opener.lower_bound <= to_beat))
}

/// Marks the openers against the `counted` commonest answers, and hopes the best of the others.
fn judge(method: Method, pool: &Pool, openers: &[usize], counted: usize, report: Report<'_>) -> Vec<Judged> {
    let (answers, total, done) =
        (Answers::new(method.rules, &pool.prepared[..counted]), pool.total_weight(), AtomicU64::new(0));
    let judge_one = |splitter: &mut Splitter, &place: &usize| {
        let (guess, own_place) = (&pool.prepared[place], Some(place).filter(|place| *place < counted));
        let mut spread = splitter.spread(guess, own_place, &answers);
        spread.covered += total - answers.total;
        let entropy =
            (method.strategy == Strategy::Entropy).then(|| splitter.entropy(guess, own_place, &answers));
        report(done.fetch_add(1, Ordering::Relaxed) + 1, openers.len() as u64);
        let lower_bound = lower_bound(total, guess.weight, spread) as f64 / total as f64;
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
    openers.par_iter().with_min_len(256).map_init(Splitter::new, judge_one).collect()
}

fn in_order(method: Method, pool: &Pool, mut ranked: Vec<Judged>) -> Vec<Opener> {
    let badness = |(place, opener): &Judged| match method.strategy {
        Strategy::Optimal => opener.lower_bound,
        Strategy::Entropy => -opener.entropy.unwrap_or(0.0),
        Strategy::Rarity => -pool.rarity(&pool.entries[*place]),
    };
    ranked.sort_by(|a, b| badness(a).total_cmp(&badness(b)));
    if method.strategy == Strategy::Optimal {
        put_best_first(Method { candidates_only: false, ..method }, pool, &mut ranked);
    }
    ranked.into_iter().map(|(_, opener)| opener).collect()
}

fn put_best_first(method: Method, pool: &Pool, ranked: &mut [Judged]) {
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
        let mean = 1.0 + cost as f64 / pool.total_weight() as f64;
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::cases;
    use crate::wordle::narrow::Guessable;
    use crate::wordle::testing::{any_rules, lines, tiles};

    proptest! {
        #![proptest_config(cases(20))]

        #[test]
        fn the_short_cut_keeps_true_bounds_and_finds_the_same_opener(
            lines in lines(100..200),
            rules in any_rules(),
        ) {
            let entry = |(rank, line): (u64, &String)| Guessable {
                word: line[..12].parse().unwrap(),
                frequency: 100_000 / rank.pow(2),
                tiles: tiles(line),
                others: Vec::new(),
            };
            let method = Method { rules, ..Method::default() };
            let pool = Pool::new(method, (1..).zip(&lines).map(entry).collect());
            let everyone = Vec::from_iter(0..lines.len());
            let [rough, exact] = [lines.len() / 4, lines.len()]
                .map(|counted| judge(method, &pool, &everyone, counted, &|_, _| ()));
            prop_assert!(
                rough.iter().zip(&exact).all(|(rough, exact)| rough.1.lower_bound <= exact.1.lower_bound)
            );
            prop_assert_eq!(
                best(method, &pool, &|_, _| ()).unwrap().word,
                rank(method, &pool, &|_, _| ()).remove(0).word
            );
        }
    }
}
