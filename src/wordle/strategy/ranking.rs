//! Ranks words as first guesses.
//!
//! Marking an opener against all answers gives it a lower bound. The game is then searched under the
//! openers with the least bounds, until no other can beat the best. Both steps have a limit on their
//! work; where one is reached, the best opener found is not proven best.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::chooser::Chooser;
use super::method::{Method, Strategy};
use super::optimal::lower_bound;
use super::pool::{Contender, Pick, Pool};
use crate::error::Result;
use crate::reading::Word;
use crate::watch::{Event, Watch};
use crate::wordle::batch::{Answers, Splitter};

/// Marking every word against every other takes the square of this.
const MOST_WORDS_TO_PROVE: usize = 50_000;
/// In a longer list, so many words are tried against each other, and the best of them against all.
const SAMPLE: usize = 12_000;
const SHORTLIST: usize = 256;

/// One answer in so many is counted for a rough bound, and one opener in so many is then judged in full.
const COMMON_SHARE: usize = 4;
const LIKELY_SHARE: usize = 100;

const MOST_SEARCHED_OPENERS: usize = 8;
/// Markings allowed for searching the games under all those openers; some seconds.
const SEARCH_WORK: u64 = 2_000_000_000;
/// The most of that for the game under one feedback.
const WORK_PER_PART: u64 = SEARCH_WORK / 4;

/// Fewer items are not worth handing to another thread.
const LEAST_BATCH: usize = 256;

/// A first guess, with how well it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Opener {
    /// The guess.
    pub word: Word,
    /// How many different feedbacks it can get.
    pub feedbacks: usize,
    /// No play that opens with it takes fewer guesses on average.
    pub lower_bound: f64,
    /// What the best play takes, if that was searched to the end.
    pub mean: Option<f64>,
    /// The information in its feedback, in bits, under the strategy `entropy`.
    pub entropy: Option<f64>,
    /// For the first of a ranking: whether no other opener can do better.
    #[serde(rename = "proven")]
    pub is_proven: Option<bool>,
}

struct Judged {
    /// In the pool.
    place: usize,
    opener: Opener,
}

/// Makes a ranking of a pool that is not empty.
pub(in crate::wordle) type Ranker = fn(Method, &Pool, &Watch) -> Result<Vec<Opener>>;

/// Every opener, the best first.
pub(in crate::wordle) fn rank_all(method: Method, pool: &Pool, watch: &Watch) -> Result<Vec<Opener>> {
    let ranking = Ranking { method, pool, watch };
    let everyone = ranking.everyone();
    ranking.in_order(ranking.judge(&everyone, &everyone)?)
}

/// The best opener alone, in bounded time.
pub(in crate::wordle) fn find_best(method: Method, pool: &Pool, watch: &Watch) -> Result<Vec<Opener>> {
    let ranking = Ranking { method, pool, watch };
    let best = if pool.entries.len() > MOST_WORDS_TO_PROVE {
        ranking.best_of_sample(SAMPLE)?
    } else if method.strategy == Strategy::Optimal && !method.uniform {
        ranking.best_by_common_answers()?
    } else {
        rank_all(method, pool, watch)?.swap_remove(0)
    };
    Ok(vec![best])
}

struct Ranking<'a> {
    method: Method,
    pool: &'a Pool,
    watch: &'a Watch,
}

impl Ranking<'_> {
    fn everyone(&self) -> Vec<usize> {
        (0..self.pool.entries.len()).collect()
    }

    /// The commonest quarter of the answers has most of the weight, so it rules out most openers
    /// alone. The best of a few likely ones sets the mean that the others must be able to beat.
    fn best_by_common_answers(&self) -> Result<Opener> {
        let everyone = self.everyone();
        let mut rough = self.judge(&everyone, &everyone[..everyone.len() / COMMON_SHARE])?;
        self.sort(&mut rough);
        let likely = self.best_of(&rough[..rough.len().div_ceil(LIKELY_SHARE)])?;
        let Some(to_beat) = likely.mean else { return Ok(Opener { is_proven: Some(false), ..likely }) };
        self.best_of(&rough[..rough.partition_point(|judged| judged.opener.lower_bound <= to_beat)])
    }

    /// The sample is the commonest words, and as many again from all through the rest.
    fn best_of_sample(&self, size: usize) -> Result<Opener> {
        let everyone = self.everyone();
        let (commonest, rest) = everyone.split_at(size / 2);
        let spread = rest.iter().step_by(rest.len().div_ceil(size / 2));
        let sample: Vec<usize> = commonest.iter().chain(spread).copied().collect();
        let mut rough = self.judge(&sample, &sample)?;
        self.sort(&mut rough);
        rough.truncate(SHORTLIST);
        let mut shortlist = self.judge(&places(&rough), &everyone)?;
        self.sort(&mut shortlist);
        let first_eligible = shortlist.iter().position(|judged| self.is_eligible(judged.place)).unwrap_or(0);
        Ok(Opener { is_proven: Some(false), ..shortlist.swap_remove(first_eligible).opener })
    }

    fn best_of(&self, hopeful: &[Judged]) -> Result<Opener> {
        Ok(self.in_order(self.judge(&places(hopeful), &self.everyone())?)?.swap_remove(0))
    }

    /// Marks the openers against the `counted` answers, which are sorted, and hopes the best of the others.
    fn judge(&self, openers: &[usize], counted: &[usize]) -> Result<Vec<Judged>> {
        let Self { method, pool, watch } = *self;
        let answers = Answers::new(method.marking(), counted.iter().map(|place| &pool.prepared[*place]));
        let total = pool.total_weight();
        let done = AtomicU64::new(0);
        let judge_one = |splitter: &mut Splitter, &place: &usize| {
            watch.cancel.check()?;
            let guess = &pool.prepared[place];
            let own_place = counted.binary_search(&place).ok();
            let mut spread = splitter.spread(guess, own_place, &answers);
            spread.covered += total - answers.total;
            let opener = Opener {
                word: pool.entries[place].word.clone(),
                feedbacks: spread.feedbacks,
                lower_bound: lower_bound(total, guess.weight, spread) as f64 / total as f64,
                mean: None,
                entropy: (method.strategy == Strategy::Entropy)
                    .then(|| splitter.entropy(guess, own_place, &answers)),
                is_proven: None,
            };
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            watch.tell(Event::RankingOpeners { done, total: openers.len() as u64 });
            Ok(Judged { place, opener })
        };
        openers.par_iter().with_min_len(LEAST_BATCH).map_init(Splitter::new, judge_one).collect()
    }

    fn sort(&self, judged: &mut [Judged]) {
        let badness = |judged: &Judged| match self.method.strategy {
            Strategy::Optimal => judged.opener.lower_bound,
            Strategy::Entropy => -judged.opener.entropy.unwrap_or(0.0),
            Strategy::Rarity => -self.pool.rarity(&self.pool.entries[judged.place]),
        };
        judged.sort_by(|a, b| badness(a).total_cmp(&badness(b)));
    }

    fn in_order(&self, mut ranked: Vec<Judged>) -> Result<Vec<Opener>> {
        self.sort(&mut ranked);
        let is_proven = self.method.strategy != Strategy::Optimal || self.put_best_first(&mut ranked)?;
        ranked[0].opener.is_proven = Some(is_proven);
        Ok(ranked.into_iter().map(|judged| judged.opener).collect())
    }

    /// A real game must read the opener as we do; the uniform game is about the list alone.
    fn is_eligible(&self, place: usize) -> bool {
        self.method.uniform || !self.pool.entries[place].is_disputed()
    }

    /// Searches the game under each eligible opener in the order of their bounds. Tells whether it
    /// has ruled out all but the best.
    fn put_best_first(&self, ranked: &mut [Judged]) -> Result<bool> {
        let eligible: Vec<usize> =
            (0..ranked.len()).filter(|rank| self.is_eligible(ranked[*rank].place)).collect();
        let Some(mut best_rank) = eligible.first().copied() else { return Ok(false) };
        let mut best_mean = f64::INFINITY;
        let mut is_proven = true;
        let spent = AtomicU64::new(0);
        for (searched, &rank) in eligible.iter().enumerate() {
            let Judged { place, opener } = &mut ranked[rank];
            if best_mean <= opener.lower_bound {
                break;
            }
            if searched < MOST_SEARCHED_OPENERS {
                opener.mean = self.least_mean(*place, &spent);
            }
            self.watch.cancel.check()?;
            let Some(mean) = opener.mean else {
                is_proven = false;
                break;
            };
            if mean < best_mean {
                best_rank = rank;
                best_mean = mean;
            }
        }
        ranked[..=best_rank].rotate_right(1);
        Ok(is_proven)
    }

    /// The mean of the best play after an opener; `None` if the work runs out. Whether it does
    /// depends only on the sum over all parts, not on the order in which threads take them.
    fn least_mean(&self, opener: usize, spent: &AtomicU64) -> Option<f64> {
        let method = Method { candidates_only: false, ..self.method };
        let new_chooser = || Chooser::new(method, self.pool, 0);
        let has_work_left =
            || spent.load(Ordering::Relaxed) <= SEARCH_WORK && !self.watch.cancel.is_cancelled();
        let least_cost = |chooser: &mut Chooser<'_>, part: &Vec<Contender<'_>>| {
            if !has_work_left() {
                return None;
            }
            chooser.work_left = WORK_PER_PART;
            let cost = chooser.search(part).cost;
            spent.fetch_add(WORK_PER_PART - chooser.work_left, Ordering::Relaxed);
            chooser.is_exact.then_some(cost)
        };
        let parts = new_chooser().parts(Pick::Contender(opener), &self.pool.contenders());
        let cost: Option<u64> =
            parts.par_iter().with_min_len(LEAST_BATCH).map_init(new_chooser, least_cost).sum();
        Some(1.0 + cost.filter(|_| has_work_left())? as f64 / self.pool.total_weight() as f64)
    }
}

/// In the order of the pool, so that of equal openers the commoner comes first.
fn places(judged: &[Judged]) -> Vec<usize> {
    let mut places: Vec<usize> = judged.iter().map(|judged| judged.place).collect();
    places.sort_unstable();
    places
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::{Method, Pool, Ranking, Watch, find_best, rank_all};
    use crate::dictionary::Tier;
    use crate::testing::cases;
    use crate::wordle::narrow::Guessable;
    use crate::wordle::testing::{any_marking, lines, tiles};

    fn pool_of(method: Method, lines: &[String]) -> Pool {
        let entry = |(rank, line): (u64, &String)| Guessable {
            word: line[..12].parse().unwrap(),
            frequency: 100_000 / rank.pow(2),
            tier: Tier::ALL[(rank as usize / 12).min(3)],
            tiles: tiles(line),
            others: Vec::new(),
        };
        Pool::new(method, Arc::new((1..).zip(lines).map(entry).collect()))
    }

    proptest! {
        #![proptest_config(cases(20))]

        #[test]
        fn the_short_cut_keeps_true_bounds_and_finds_the_same_opener(
            lines in lines(100..200),
            marking in any_marking(),
        ) {
            let method = Method { rules: marking.rules, symbols: marking.symbols, ..Method::default() };
            let pool = pool_of(method, &lines);
            let watch = Watch::default();
            let ranking = Ranking { method, pool: &pool, watch: &watch };
            let everyone = ranking.everyone();
            let rough = ranking.judge(&everyone, &everyone[..lines.len() / 4]).unwrap();
            let exact = ranking.judge(&everyone, &everyone).unwrap();
            for (rough, exact) in rough.iter().zip(&exact) {
                prop_assert!(rough.opener.lower_bound <= exact.opener.lower_bound);
            }
            prop_assert_eq!(
                &find_best(method, &pool, &watch).unwrap()[0],
                &rank_all(method, &pool, &watch).unwrap()[0]
            );
        }

        #[test]
        fn an_opener_from_a_sample_has_its_true_bound_and_is_not_called_proven(lines in lines(100..200)) {
            let method = Method::default();
            let pool = pool_of(method, &lines);
            let watch = Watch::default();
            let sampled = Ranking { method, pool: &pool, watch: &watch }.best_of_sample(20).unwrap();
            let all = rank_all(method, &pool, &watch).unwrap();
            let same = all.iter().find(|opener| opener.word == sampled.word).unwrap();
            prop_assert_eq!((sampled.lower_bound, sampled.is_proven), (same.lower_bound, Some(false)));
        }
    }
}
