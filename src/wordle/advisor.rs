//! From clues to advice: narrow the candidates, then choose a guess.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::clue::{Clue, Guess, Hint};
use super::loaded::Loaded;
use super::narrow::{Candidate, Evidence, Guessable, Turn};

use super::strategy::ranking::{self, Opener};
use super::strategy::{Chooser, Contender, Method, Pick, Pool};
use super::tables::{self, Prefilter};
use crate::dictionary::derived::Basis;
use crate::dictionary::identity::simplified_form;
use crate::dictionary::{DictName, Dictionary, Tier};
use crate::error::{Error, Result};
use crate::reading::{Word, default_reading};
use crate::threads::on_own_threads;

const MAX_CLUES: usize = 50;
/// Markings allowed for one suggestion; about a tenth of a second.
const WORK: u64 = 60_000_000;
const WORDLE_IDIOMS: &str = "four-character idioms";

/// How far the clues have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// Several listed words fit.
    Open,
    /// One listed word fits, though an unlisted one might too.
    LastListed,
    /// The marks on the characters allow nothing else.
    Certain,
    /// The answer is among the guesses already made.
    Solved,
    /// No word fits; the candidates are those that come nearest.
    Nearest,
    /// No word even comes near.
    Unknown,
}

/// What the clues leave.
pub(crate) struct Narrowed {
    pub standing: Standing,
    /// The likeliest first.
    pub candidates: Vec<Weighed>,
    /// Whether they come from the built-in phrases, since no idiom fits.
    pub from_phrases: bool,
    pub filters: Vec<FilterReport>,
}

pub(crate) struct Weighed {
    pub candidate: Candidate,
    pub probability: f64,
}

pub(crate) struct FilterReport {
    pub dictionary: DictName,
    pub filter: Prefilter,
    pub rows_kept: usize,
}

pub(crate) struct Suggestion {
    pub word: Word,
    /// For a first guess: whether no other can do better.
    pub is_proven_opener: Option<bool>,
}

/// A dictionary, with what is loaded of it.
pub(crate) struct List<'a> {
    pub dictionary: Dictionary<'a>,
    pub loaded: Arc<Loaded>,
}

pub(crate) struct Advisor<'a> {
    pub idioms: List<'a>,
    /// Tried when no idiom fits.
    pub phrases: Option<List<'a>>,
    pub method: Method,
}

impl<'a> Advisor<'a> {
    pub fn dictionary(&self) -> &Dictionary<'a> {
        &self.idioms.dictionary
    }

    fn lists(&self) -> impl Iterator<Item = &List<'a>> {
        [&self.idioms].into_iter().chain(&self.phrases)
    }

    /// Any four characters, with the readings that a game may give them.
    pub fn look_up(&self, guess: &Guess) -> Result<Guessable> {
        let read = self.dictionary().read(&guess.word);
        if let Some(displayed) = &guess.displayed {
            return Guessable::unlisted(
                read.map_or_else(|_| guess.word.clone(), |(word, _)| word),
                displayed,
            );
        }
        let (word, reading) = read?;
        for list in self.lists() {
            if let Some(entry) = tables::entry(&list.dictionary, &word)? {
                return Ok(entry);
            }
        }
        let differing_default = |(place, character): (usize, char)| {
            let default = default_reading(character).filter(|default| *default != reading[place])?;
            Some((place, default, Basis::Default))
        };
        let others = word.chars().enumerate().filter_map(differing_default).collect();
        Ok(Guessable { others, ..Guessable::unlisted(word, &reading)? })
    }

    pub fn evidence(&self, clues: &[Clue]) -> Result<Evidence> {
        if clues.len() > MAX_CLUES {
            return Err(Error::too_large(format!("there are more than {MAX_CLUES} clues")));
        }
        let mut evidence = Evidence { rules: self.method.rules, ..Evidence::default() };
        for clue in clues {
            match clue {
                Clue::Marked(guess, seen) => {
                    let entry = self.look_up(guess)?;
                    let mut readings = entry.readings(self.method.rules);
                    if guess.displayed.is_some() {
                        readings.truncate(1);
                    }
                    evidence.turns.push(Turn { word: entry.word, readings, seen: *seen });
                }
                Clue::Hint(Hint::Character(character)) => {
                    let simplified = simplified_form(&character.to_string().parse()?).chars().next();
                    evidence.hints.push(Hint::Character(simplified.unwrap_or(*character)));
                }
                Clue::Hint(hint) => evidence.hints.push(*hint),
            }
        }
        Ok(evidence)
    }

    pub fn narrow(&self, evidence: &Evidence) -> Result<Narrowed> {
        let mut narrowed = Narrowed {
            standing: Standing::Solved,
            candidates: Vec::new(),
            from_phrases: false,
            filters: Vec::new(),
        };
        let only = |entry| vec![Candidate { entry, likelihood: 1.0, contradictions: Vec::new() }];
        if let Some(won) = evidence.turns.last().filter(|turn| turn.seen.is_win()) {
            let (tiles, _) = won.readings[0];
            let entry = Guessable {
                word: won.word.clone(),
                frequency: 0,
                tier: Tier::Rare,
                tiles,
                others: Vec::new(),
            };
            return Ok(Narrowed { candidates: self.weigh(only(entry)), ..narrowed });
        }
        let mut candidates = self.listed_candidates(evidence, &mut narrowed)?;
        let spelled_out = evidence.spelled_out();
        if let Some(word) =
            spelled_out.clone().filter(|word| candidates.is_empty() && !evidence.has_guessed(word))
        {
            candidates = only(self.look_up(&Guess { word, displayed: None })?);
        }
        narrowed.standing = match candidates.len() {
            0 => {
                candidates = evidence.nearest(self.every_word()?);
                if candidates.is_empty() { Standing::Unknown } else { Standing::Nearest }
            }
            _ if candidates.iter().all(|found| evidence.has_guessed(&found.entry.word)) => Standing::Solved,
            1 if spelled_out.is_some() => Standing::Certain,
            1 => Standing::LastListed,
            _ => Standing::Open,
        };
        Ok(Narrowed { candidates: self.weigh(candidates), ..narrowed })
    }

    /// The words that fit, from the first list that has one which has not been guessed.
    fn listed_candidates(&self, evidence: &Evidence, narrowed: &mut Narrowed) -> Result<Vec<Candidate>> {
        let is_unguessed = |candidate: &Candidate| !evidence.has_guessed(&candidate.entry.word);
        let mut candidates = Vec::new();
        for List { dictionary, loaded } in self.lists() {
            let is_fallback = dictionary.id != self.dictionary().id;
            let filter = Prefilter::new(dictionary, evidence);
            let kept = if evidence.is_empty() {
                loaded.words(dictionary)?.to_vec()
            } else {
                filter.entries(dictionary)?
            };
            narrowed.filters.push(FilterReport {
                dictionary: dictionary.name.clone(),
                filter,
                rows_kept: kept.len(),
            });
            candidates.extend(
                evidence.fitting(kept).into_iter().filter(|found| !is_fallback || is_unguessed(found)),
            );
            if candidates.iter().any(is_unguessed) {
                narrowed.from_phrases = is_fallback;
                break;
            }
        }
        Ok(candidates)
    }

    fn every_word(&self) -> Result<Vec<Guessable>> {
        let mut words = Vec::new();
        for list in self.lists() {
            words.extend_from_slice(&list.loaded.words(&list.dictionary)?);
        }
        words.sort_by(|a, b| a.word.cmp(&b.word));
        words.dedup_by(|a, b| a.word == b.word);
        Ok(words)
    }

    fn weigh(&self, candidates: Vec<Candidate>) -> Vec<Weighed> {
        let weight = |candidate: &Candidate| self.method.prior(&candidate.entry) * candidate.likelihood;
        let total: f64 = candidates.iter().map(weight).sum();
        let weigh_one = |candidate| Weighed { probability: weight(&candidate) / total, candidate };
        let mut weighed: Vec<_> = candidates.into_iter().map(weigh_one).collect();
        weighed.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        weighed
    }

    /// `None` if no word comes near the clues.
    pub fn suggest(&self, evidence: &Evidence, narrowed: &Narrowed) -> Result<Option<Suggestion>> {
        let mut candidates = narrowed.candidates.iter().map(|weighed| &weighed.candidate);
        let word = match narrowed.standing {
            Standing::Solved | Standing::Unknown => candidates.next().map(|found| found.entry.word.clone()),
            _ if evidence.is_empty() && !narrowed.from_phrases => {
                let opener = self.best_opener()?;
                return Ok(Some(Suggestion { word: opener.word, is_proven_opener: opener.is_proven }));
            }
            _ => {
                let unguessed: Vec<_> =
                    candidates.filter(|found| !evidence.has_guessed(&found.entry.word)).collect();
                Some(self.choose(&unguessed, evidence)?)
            }
        };
        Ok(word.map(|word| Suggestion { word, is_proven_opener: None }))
    }

    fn choose(&self, candidates: &[&Candidate], evidence: &Evidence) -> Result<Word> {
        let likeliest = candidates.iter().map(|candidate| candidate.likelihood).fold(0.0, f64::max);
        let prepared: Vec<_> = candidates
            .iter()
            .map(|candidate| self.method.prepare(&candidate.entry, candidate.likelihood / likeliest))
            .collect();
        let mut contenders: Vec<Contender<'_>> = candidates
            .iter()
            .zip(&prepared)
            .map(|(candidate, word)| Contender { entry: &candidate.entry, word })
            .collect();
        contenders.sort_by_key(|contender| (Reverse(contender.word.weight), contender.entry.is_disputed()));

        // Most choices are settled among the candidates, which spares a new process the loading.
        let mut pool = Arc::new(Pool::default());
        let mut chooser = Chooser::new(self.method, &pool, WORK);
        let mut pick = chooser.choose(&contenders);
        if chooser.wanted_pool {
            pool = self.pool()?;
            pick = Chooser::new(self.method, &pool, WORK).choose(&contenders);
        }
        let chosen = match pick {
            // With marks left unknown, an earlier guess can still look informative.
            Pick::Other(place) if evidence.has_guessed(&pool.entries[place].word) => contenders[0].entry,
            Pick::Other(place) => &pool.entries[place],
            Pick::Contender(place) => contenders[place].entry,
        };
        Ok(chosen.word.clone())
    }

    pub(super) fn pool(&self) -> Result<Arc<Pool>> {
        self.idioms.loaded.pool(self.dictionary(), self.method)
    }

    /// Every first guess, the best first.
    pub fn openers(&self) -> Result<Arc<Vec<Opener>>> {
        self.ranking(&self.method.ranking_name(), ranking::rank_all)
    }

    /// Does without the whole ranking, unless that is already stored.
    fn best_opener(&self) -> Result<Opener> {
        let name = self.method.ranking_name();
        let first_of_all = tables::ranking(self.dictionary(), &name, 1)?.pop();
        match first_of_all.filter(|opener| opener.is_proven.is_some()) {
            Some(opener) => Ok(opener),
            None => Ok(self.ranking(&format!("{name} best"), ranking::find_best)?[0].clone()),
        }
    }

    fn ranking(&self, name: &str, rank: ranking::Ranker) -> Result<Arc<Vec<Opener>>> {
        let dictionary = self.dictionary();
        self.idioms.loaded.ranking(dictionary, name, || {
            let pool = self.pool()?;
            if pool.entries.is_empty() {
                return Err(dictionary.lacks(WORDLE_IDIOMS));
            }
            let method = self.method;
            let watch = dictionary.store.watch();
            on_own_threads(|| rank(method, &pool, &watch))?
        })
    }

    /// Every four-character idiom, the commonest first. There is at least one.
    pub fn commonest_first(&self) -> Result<Arc<Vec<Guessable>>> {
        let words = self.idioms.loaded.commonest_first(self.dictionary())?;
        if words.is_empty() { Err(self.dictionary().lacks(WORDLE_IDIOMS)) } else { Ok(words) }
    }
}
