//! One thread's means of choosing guesses, by whichever strategy.

use std::cmp::Reverse;

use super::method::{Method, Strategy};
use super::pool::{Contender, Pick, Pool};
use crate::wordle::batch::{Answers, Prepared, Splitter};

/// Scores that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-9;

pub(in crate::wordle) struct Chooser<'a> {
    pub(super) method: Method,
    pub(super) pool: &'a Pool,
    pub(super) splitter: Splitter,
    /// How many more markings the search may do before it settles for less than the best.
    pub(super) work_left: u64,
    /// Whether the search has never had to settle.
    pub(super) is_exact: bool,
    /// Whether a word that cannot be the answer might have served, so that a pool is worth loading.
    pub wanted_pool: bool,
}

impl<'a> Chooser<'a> {
    pub fn new(method: Method, pool: &'a Pool, work: u64) -> Self {
        Self { method, pool, splitter: Splitter::new(), work_left: work, is_exact: true, wanted_pool: false }
    }

    /// `contenders` are at least one, the heaviest first.
    pub fn choose(&mut self, contenders: &[Contender<'_>]) -> Pick {
        match self.method.strategy {
            Strategy::Optimal => self.search(contenders).pick,
            Strategy::Entropy => self.most_informative(contenders),
            Strategy::Rarity => self.rarest(contenders),
        }
    }

    /// The contenders that are left after each feedback that the guess can get.
    pub fn parts<'c>(&mut self, pick: Pick, contenders: &[Contender<'c>]) -> Vec<Vec<Contender<'c>>> {
        let guess = self.word_of(pick, contenders);
        let parts = self.splitter.parts(&guess, pick.own_place(), &self.answers(contenders));
        parts.into_iter().map(|part| part.into_iter().map(|place| contenders[place]).collect()).collect()
    }

    pub(super) fn answers(&self, contenders: &[Contender<'_>]) -> Answers {
        Answers::new(self.method.marking(), contenders.iter().map(|contender| contender.word))
    }

    pub(super) fn word_of(&self, pick: Pick, contenders: &[Contender<'_>]) -> Prepared {
        match pick {
            Pick::Contender(place) => *contenders[place].word,
            Pick::Other(place) => self.pool.prepared[place],
        }
    }

    /// The places of all the words of the pool, by how many of the contenders they tell apart.
    pub fn most_telling_first(&mut self, contenders: &[Contender<'_>]) -> Vec<usize> {
        let answers = self.answers(contenders);
        let mut places: Vec<usize> = (0..self.pool.prepared.len()).collect();
        places.sort_by_cached_key(|place| {
            Reverse(self.splitter.spread(&self.pool.prepared[*place], None, &answers).covered)
        });
        places
    }

    fn most_informative(&mut self, contenders: &[Contender<'_>]) -> Pick {
        let answers = self.answers(contenders);
        let mut scored = Vec::new();
        for pick in (0..contenders.len()).map(Pick::Contender).chain(self.pool.picks(self.method)) {
            let guess = self.word_of(pick, contenders);
            if self.splitter.spread(&guess, pick.own_place(), &answers).feedbacks == contenders.len() {
                return pick;
            }
            scored.push((pick, self.splitter.entropy(&guess, pick.own_place(), &answers)));
            self.work_left = self.work_left.saturating_sub(contenders.len() as u64);
            if self.work_left == 0 {
                break;
            }
        }
        self.wanted_pool |= !self.method.candidates_only;
        first_best(scored)
    }

    fn rarest(&mut self, contenders: &[Contender<'_>]) -> Pick {
        self.wanted_pool = true;
        let rarities = contenders.iter().map(|contender| self.pool.rarity(contender.entry));
        first_best((0..).map(Pick::Contender).zip(rarities))
    }
}

/// The first pick that no later one beats by more than rounding.
fn first_best(scored: impl IntoIterator<Item = (Pick, f64)>) -> Pick {
    let mut best = Pick::Contender(0);
    let mut best_score = f64::NEG_INFINITY;
    for (pick, score) in scored {
        if score > best_score + ROUNDING {
            best = pick;
            best_score = score;
        }
    }
    best
}
