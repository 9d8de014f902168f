//! Chooses a guess for a set of weighted answers.

mod optimal;
pub(crate) mod ranking;

use rustc_hash::FxHashMap;

use super::batch::{Answers, Prepared, Splitter};
use super::narrow::Guessable;
use super::rules::{Channel, Rules};

/// How finely a likelihood is kept in a whole-number weight.
const LIKELIHOOD_STEPS: f64 = 1000.0;
/// Keeps sums of weights far from overflowing.
const MAX_FREQUENCY: u64 = 1_000_000_000;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Strategy {
    /// The fewest guesses on average
    #[default]
    Optimal,
    /// The most informative feedback
    Entropy,
    /// The original solver's: the candidate with the rarest parts
    Rarity,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Method {
    pub rules: Rules,
    pub strategy: Strategy,
    /// All idioms are equally likely, instead of going by their frequencies.
    pub uniform: bool,
    pub candidates_only: bool,
}

impl Method {
    pub fn prior(self, entry: &Guessable) -> f64 {
        if self.uniform { 1.0 } else { entry.frequency.min(MAX_FREQUENCY) as f64 + 1.0 }
    }

    /// `likelihood` is at most 1.
    pub(super) fn prepare(self, entry: &Guessable, likelihood: f64) -> Prepared {
        Prepared::new(
            self.rules,
            &entry.tiles,
            (self.prior(entry) * (likelihood * LIKELIHOOD_STEPS).round().max(1.0)) as u64,
        )
    }

    /// Every opener is a candidate, so `candidates_only` has no part in it.
    pub(super) fn ranking_name(self) -> String {
        format!("{} {} {}", self.rules, self.strategy, if self.uniform { "uniform" } else { "frequency" })
    }
}

/// Every word of the dictionary, as guesses that need not be possible answers.
#[derive(Default)]
pub(super) struct Pool {
    pub entries: Vec<Guessable>,
    pub prepared: Vec<Prepared>,
    /// Places in `entries`, the undisputed words first.
    by_preference: Vec<usize>,
    uses: FxHashMap<(usize, Option<u32>), f64>,
}

impl Pool {
    /// `entries` come the commonest first.
    pub fn new(method: Method, entries: Vec<Guessable>) -> Self {
        let mut by_preference: Vec<usize> = (0..entries.len()).collect();
        by_preference.sort_by_key(|place| entries[*place].is_disputed());
        let mut uses = FxHashMap::default();
        if method.strategy == Strategy::Rarity {
            entries
                .iter()
                .flat_map(parts_of)
                .for_each(|part| *uses.entry(part).or_default() += 1.0 / entries.len() as f64);
        }
        Self {
            prepared: entries.iter().map(|entry| method.prepare(entry, 1.0)).collect(),
            entries,
            by_preference,
            uses,
        }
    }

    fn total_weight(&self) -> u64 {
        self.prepared.iter().map(|word| word.weight).sum()
    }

    pub fn contenders(&self) -> Vec<Contender<'_>> {
        self.entries.iter().zip(&self.prepared).map(|(entry, word)| Contender { entry, word }).collect()
    }

    /// The sum of 1 / (frequency + 1e-6) over the word's initials, finals and tones.
    fn rarity(&self, entry: &Guessable) -> f64 {
        parts_of(entry).map(|part| 1.0 / (self.uses.get(&part).unwrap_or(&0.0) + 1e-6)).sum()
    }

    fn picks(&self, method: Method) -> impl Iterator<Item = Pick> {
        self.by_preference.iter().copied().map(Pick::Other).take(if method.candidates_only {
            0
        } else {
            usize::MAX
        })
    }
}

fn parts_of(entry: &Guessable) -> impl Iterator<Item = (usize, Option<u32>)> {
    let parts =
        |channel: Channel| entry.tiles.0.map(|tile| (channel as usize, Rules::Plain.value(channel, tile)));
    Rules::Plain.channels().iter().copied().flat_map(parts)
}

/// A possible answer.
#[derive(Clone, Copy)]
pub(super) struct Contender<'a> {
    pub entry: &'a Guessable,
    pub word: &'a Prepared,
}

/// A guess, by its place among the contenders or in the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    Contender(usize),
    Other(usize),
}

impl Pick {
    fn own_place(self) -> Option<usize> {
        if let Self::Contender(place) = self { Some(place) } else { None }
    }
}

/// One thread's means of choosing guesses.
pub(super) struct Chooser<'a> {
    method: Method,
    pool: &'a Pool,
    splitter: Splitter,
    /// How many more markings the search may do before it settles for less than the best.
    work_left: u64,
    /// Whether the search has never had to settle.
    is_exact: bool,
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
            Strategy::Rarity => {
                self.wanted_pool = true;
                first_best(
                    (0..contenders.len())
                        .map(|place| (Pick::Contender(place), self.pool.rarity(contenders[place].entry))),
                )
            }
        }
    }

    /// The contenders that are left after each feedback that the guess can get.
    pub fn parts<'c>(&mut self, pick: Pick, contenders: &[Contender<'c>]) -> Vec<Vec<Contender<'c>>> {
        let (guess, answers) = (self.word_of(pick, contenders), self.answers(contenders));
        let parts = self.splitter.parts(&guess, pick.own_place(), &answers);
        parts.into_iter().map(|part| part.into_iter().map(|place| contenders[place]).collect()).collect()
    }

    fn answers(&self, contenders: &[Contender<'_>]) -> Answers {
        Answers::new(self.method.rules, contenders.iter().map(|contender| contender.word))
    }

    fn word_of(&self, pick: Pick, contenders: &[Contender<'_>]) -> Prepared {
        match pick {
            Pick::Contender(place) => *contenders[place].word,
            Pick::Other(place) => self.pool.prepared[place],
        }
    }

    fn most_informative(&mut self, contenders: &[Contender<'_>]) -> Pick {
        let (answers, mut scored) = (self.answers(contenders), Vec::new());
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
}

/// The first pick that no later one beats by more than rounding.
fn first_best(scored: impl IntoIterator<Item = (Pick, f64)>) -> Pick {
    let best = scored.into_iter().reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best });
    best.map_or(Pick::Contender(0), |best| best.0)
}
