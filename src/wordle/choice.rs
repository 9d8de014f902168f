//! From the candidates to the next guess.

use std::cmp::Reverse;
use std::sync::Arc;

use super::advisor::{Advisor, Narrowed, Standing};
use super::narrow::{Guessable, Observations};
use super::rivals::Weighed;
use super::round::TRIES;
use super::rules::Rules;
use super::strategy::{Chooser, Contender, Method, Pick, Pool, Strategy};
use super::unlisted::probes;
use crate::error::Result;
use crate::reading::Word;

/// Markings allowed for one suggestion; about a tenth of a second.
const WORK: u64 = 60_000_000;
/// Among built words the weights are too rough to repay as much.
const WORK_AMONG_BUILT: u64 = 4_000_000;
const MOST_BUILT_CONTENDERS: usize = 300;

pub(crate) struct Suggestion {
    pub word: Word,
    /// For a first guess: whether no other can do better.
    pub is_proven_opener: Option<bool>,
}

impl Advisor<'_> {
    /// `None` if nothing explains the clues.
    pub fn suggest(&self, observations: &Observations, narrowed: &Narrowed) -> Result<Option<Suggestion>> {
        if observations.is_empty() && !narrowed.from_phrases {
            let opener = self.best_opener()?;
            return Ok(Some(Suggestion { word: opener.word, is_proven_opener: opener.is_proven }));
        }
        let unguessed: Vec<&Weighed> = narrowed
            .candidates
            .iter()
            .filter(|found| !observations.has_guessed(&found.candidate.entry.word))
            .collect();
        let word = match narrowed.standing {
            _ if unguessed.is_empty() => {
                narrowed.candidates.first().map(|found| found.candidate.entry.word.clone())
            }
            Standing::Certain => Some(unguessed[0].candidate.entry.word.clone()),
            _ if self.method.strict => Some(self.choose_strictly(&unguessed, observations)?),
            Standing::Nearest | Standing::Unlisted => Some(self.choose_among_built(&unguessed, observations)),
            _ => Some(self.choose_among_listed(self.method, &unguessed, observations)?),
        };
        Ok(word.map(|word| Suggestion { word, is_proven_opener: None }))
    }

    fn choose_among_listed(
        &self,
        method: Method,
        candidates: &[&Weighed],
        observations: &Observations,
    ) -> Result<Word> {
        with_contenders(method, candidates, |contenders| {
            // Most choices are settled among the candidates, which spares a new process the loading.
            let mut pool = Arc::new(Pool::default());
            let mut chooser = Chooser::new(method, &pool, WORK);
            let mut pick = chooser.choose(contenders);
            if chooser.wanted_pool {
                pool = self.pool()?;
                pick = Chooser::new(method, &pool, WORK).choose(contenders);
            }
            Ok(word_of(pick, contenders, &pool, observations))
        })
    }

    /// Any four characters may be guessed, so probes take the place of the idioms that cannot be the answer.
    fn choose_among_built(&self, candidates: &[&Weighed], observations: &Observations) -> Word {
        let candidates = &candidates[..candidates.len().min(MOST_BUILT_CONTENDERS)];
        if observations.turns.len() + 1 >= TRIES {
            return candidates[0].candidate.entry.word.clone();
        }
        let method = Method { strategy: Strategy::Optimal, ..self.method };
        let weighted: Vec<_> =
            candidates.iter().map(|found| (found.candidate.entry.tiles, found.probability)).collect();
        let probes = if method.rules == Rules::Plain { Vec::new() } else { probes(&weighted) };
        let pool = Pool::new(method, Arc::new(probes.into_iter().filter_map(Guessable::built).collect()));
        with_contenders(method, candidates, |contenders| {
            word_of(
                Chooser::new(method, &pool, WORK_AMONG_BUILT).choose(contenders),
                contenders,
                &pool,
                observations,
            )
        })
    }

    /// Only an idiom that the game takes. If no candidate is one, it is the idiom that says most about them.
    fn choose_strictly(&self, candidates: &[&Weighed], observations: &Observations) -> Result<Word> {
        let mut accepted = Vec::new();
        for found in candidates.iter().filter(|found| found.is_listed) {
            accepted.extend(self.is_accepted(&found.candidate.entry.word)?.then_some(*found));
        }
        if !accepted.is_empty() {
            let word = self.choose_among_listed(self.method, &accepted, observations)?;
            let method = Method { candidates_only: true, ..self.method };
            return if self.is_accepted(&word)? {
                Ok(word)
            } else {
                self.choose_among_listed(method, &accepted, observations)
            };
        }
        let pool = self.pool()?;
        let candidates = &candidates[..candidates.len().min(MOST_BUILT_CONTENDERS)];
        let ranked = with_contenders(self.method, candidates, |contenders| {
            Chooser::new(self.method, &pool, WORK).most_telling_first(contenders)
        });
        for word in ranked.into_iter().map(|place| &pool.entries[place].word) {
            if !observations.has_guessed(word) && self.is_accepted(word)? {
                return Ok(word.clone());
            }
        }
        Ok(candidates[0].candidate.entry.word.clone())
    }
}

/// Calls `work` with the candidates as contenders, the heaviest first.
fn with_contenders<T>(
    method: Method,
    candidates: &[&Weighed],
    work: impl FnOnce(&[Contender<'_>]) -> T,
) -> T {
    let likeliest = candidates.iter().map(|found| found.probability).fold(0.0, f64::max);
    let prepared: Vec<_> = candidates
        .iter()
        .map(|found| method.prepare_with(&found.candidate.entry, found.probability / likeliest))
        .collect();
    let pairs = candidates.iter().zip(&prepared);
    let mut contenders: Vec<_> =
        pairs.map(|(found, word)| Contender { entry: &found.candidate.entry, word }).collect();
    contenders.sort_by_key(|contender| (Reverse(contender.word.weight), contender.entry.is_disputed()));
    work(&contenders)
}

fn word_of(pick: Pick, contenders: &[Contender<'_>], pool: &Pool, observations: &Observations) -> Word {
    let chosen = match pick {
        // With marks left unknown, an earlier guess can still look informative.
        Pick::Other(place) if observations.has_guessed(&pool.entries[place].word) => contenders[0].entry,
        Pick::Other(place) => &pool.entries[place],
        Pick::Contender(place) => contenders[place].entry,
    };
    chosen.word.clone()
}
