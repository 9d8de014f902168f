//! Minimises the expected number of guesses, by branch and bound.
//!
//! A cost is the sum of each answer's weight times its guesses. After one guess, at best the
//! heaviest answer of each feedback takes one more and the others two, so a guess costs at least
//! three times the total weight, less its own and less what it covers.

use super::chooser::Chooser;
use super::pool::{Contender, Pick};
use crate::wordle::batch::Spread;

/// Marking a few answers takes as long as marking a whole vector of them.
const LEAST_MARKINGS: usize = 32;
/// Sorting the answers into parts takes about as long as marking them this many times.
const MARKINGS_PER_SPLIT: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub pick: Pick,
    pub cost: u64,
}

pub(super) fn lower_bound(total: u64, own_weight: u64, spread: Spread) -> u64 {
    3 * total - own_weight - spread.covered
}

impl Chooser<'_> {
    /// The best guess, exactly so if the work does not run out.
    pub(super) fn search(&mut self, contenders: &[Contender<'_>]) -> Plan {
        let weight = |place: usize| contenders.get(place).map_or(0, |contender| contender.word.weight);
        if contenders.len() <= 2 {
            return Plan { pick: Pick::Contender(0), cost: weight(0) + 2 * weight(1) };
        }
        // The likeliest answer is nearly always best, and its cost rules out most other guesses.
        let mut best = Plan { pick: Pick::Contender(0), cost: self.cost_of(Pick::Contender(0), contenders) };
        self.improve(&mut best, (1..contenders.len()).map(Pick::Contender), contenders);
        // A word that cannot be the answer costs at least two guesses for every answer.
        let least_cost_of_others = 2 * (0..contenders.len()).map(weight).sum::<u64>();
        if !self.method.candidates_only && best.cost > least_cost_of_others {
            self.wanted_pool = true;
            self.improve(&mut best, self.pool.picks(self.method), contenders);
        }
        best
    }

    /// Tries the picks, which come the heaviest first, in the order of their bounds.
    fn improve(&mut self, best: &mut Plan, picks: impl Iterator<Item = Pick>, contenders: &[Contender<'_>]) {
        let answers = self.answers(contenders);
        let mut hopeful = Vec::new();
        // Bounding gets half of the work that is left, so that some remains for using the bounds.
        let reserve = self.work_left / 2;
        for pick in picks {
            let own_weight = pick.own_place().map_or(0, |place| answers.weights[place]);
            if 2 * answers.total - own_weight >= best.cost {
                break;
            }
            if self.work_left <= reserve {
                self.is_exact = false;
                break;
            }
            let guess = self.word_of(pick, contenders);
            let spread = self.splitter.spread(&guess, pick.own_place(), &answers);
            self.spend(1, contenders);
            match lower_bound(answers.total, own_weight, spread) {
                cost if spread.feedbacks == contenders.len() => *best = Plan { pick, cost },
                bound if bound < best.cost && spread.feedbacks > 1 => hopeful.push((bound, pick)),
                _ => {}
            }
        }
        hopeful.sort_by_key(|(bound, _)| *bound);
        for (bound, pick) in hopeful {
            if bound >= best.cost || self.work_left == 0 {
                self.is_exact &= bound >= best.cost;
                break;
            }
            let cost = self.cost_of(pick, contenders);
            if cost < best.cost {
                *best = Plan { pick, cost };
            }
        }
    }

    /// The cost of this guess, followed by the best play.
    pub(super) fn cost_of(&mut self, pick: Pick, contenders: &[Contender<'_>]) -> u64 {
        self.spend(MARKINGS_PER_SPLIT, contenders);
        let total: u64 = contenders.iter().map(|contender| contender.word.weight).sum();
        total + self.parts(pick, contenders).iter().map(|part| self.search(part).cost).sum::<u64>()
    }

    fn spend(&mut self, guesses: u64, contenders: &[Contender<'_>]) {
        self.work_left = self.work_left.saturating_sub(guesses * contenders.len().max(LEAST_MARKINGS) as u64);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rustc_hash::FxHashMap;

    use crate::dictionary::Tier;
    use crate::testing::cases;
    use crate::wordle::narrow::Guessable;
    use crate::wordle::strategy::{Chooser, Contender, Method, Pool};
    use crate::wordle::testing::{any_marking, tiles};

    fn cost_by_brute_force(method: Method, pool: &Pool, answers: &[usize]) -> u64 {
        let cost_of = |guess: usize| {
            let mut parts: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            for &answer in answers.iter().filter(|answer| **answer != guess) {
                parts
                    .entry(method.marking().mark(&pool.entries[guess].tiles, &pool.entries[answer].tiles))
                    .or_default()
                    .push(answer);
            }
            parts
                .values()
                .all(|part| part.len() < answers.len())
                .then(|| parts.values().map(|part| cost_by_brute_force(method, pool, part)).sum::<u64>())
        };
        let guesses =
            (0..pool.entries.len()).filter(|guess| !method.candidates_only || answers.contains(guess));
        answers.iter().map(|answer| pool.prepared[*answer].weight).sum::<u64>()
            + guesses.filter_map(cost_of).min().unwrap()
    }

    proptest! {
            #![proptest_config(cases(60))]

            /// The answers differ in their last character only, which makes them hard to tell apart.
            #[test]
            fn the_search_finds_the_least_cost(
                frequencies: [u8; 7],
                mixes: [[usize; 4]; 4],
                marking in any_marking(),
                uniform: bool,
                candidates_only: bool,
            ) {
                const LAST: [(char, &str); 7] = [
                    ('马', "ma3"),
                    ('码', "ma3"),
                    ('狗', "gou3"),
                    ('鼠', "shu3"),
                    ('鸟', "niao3"),
                    ('水', "shui3"),
                    ('火', "huo3"),
                ];
                let entry = |line: String, frequency: u64| Guessable {
                    word: line[..12].parse().unwrap(),
                    frequency,
    tier: Tier::ALL[3 - (frequency as usize / 3).min(3)],
     tiles: tiles(&line),
                    others: Vec::new(),
                };
                let mut entries: Vec<Guessable> = LAST
                    .iter()
                    .zip(frequencies)
                    .map(|((last, pinyin), frequency)| {
                        entry(format!("一一一{last} yi1 yi1 yi1 {pinyin}"), frequency.into())
                    })
                    .collect();
                entries.sort_by_key(|entry| std::cmp::Reverse(entry.frequency));
                for mix in mixes.map(|mix| mix.map(|pick| LAST[pick % LAST.len()])) {
                    entries.push(entry(
                        format!(
                            "{} {}",
                            String::from_iter(mix.map(|tile| tile.0)),
                            mix.map(|tile| tile.1).join(" ")
                        ),
                        0,
                    ));
                }
                let method = Method { rules: marking.rules, symbols: marking.symbols, uniform, candidates_only, ..Method::default() };
                let pool = Pool::new(method, entries.into());
                let contenders: Vec<Contender<'_>> = pool.contenders().into_iter().take(LAST.len()).collect();
                let mut chooser = Chooser::new(method, &pool, u64::MAX);
                let plan = chooser.search(&contenders);
                prop_assert_eq!(plan.cost, cost_by_brute_force(method, &pool, &Vec::from_iter(0..LAST.len())));
                prop_assert_eq!(chooser.cost_of(plan.pick, &contenders), plan.cost);
            }
        }
}
