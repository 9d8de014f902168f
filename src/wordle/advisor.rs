//! From clues to advice: narrow the candidates, then choose a guess.

use std::cell::OnceCell;

use serde::Serialize;

use super::clue::{Clue, Guess, Hint};
use super::narrow::{Candidate, Evidence, Guessable, Turn};
use super::rules::Tiles;
use super::strategy::ranking::{Opener, Report, best, rank};
use super::strategy::{Chooser, Contender, Method, Pick, Pool};
use super::tables::{self, Prefilter};
use crate::dictionary::derived::Basis;
use crate::dictionary::{DictName, Dictionary, Revision};
use crate::error::{Error, Result};
use crate::reading::{Word, default_reading};

pub(crate) const MAX_CLUES: usize = 50;
/// Markings allowed for one suggestion; about a tenth of a second.
const WORK: u64 = 60_000_000;

/// How far the clues have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

pub(crate) struct Advice {
    pub guess: Option<Word>,
    pub standing: Standing,
    /// With their probabilities, the likeliest first.
    pub candidates: Vec<(f64, Candidate)>,
    /// Whether they come from the built-in phrases, since no idiom fits.
    pub from_phrases: bool,
    pub filters: Vec<FilterReport>,
}

pub(crate) struct FilterReport {
    pub dictionary: DictName,
    pub filter: Prefilter,
    pub rows_kept: usize,
}

pub(crate) struct Advisor<'a> {
    pub dictionary: Dictionary<'a>,
    phrases: Option<Dictionary<'a>>,
    pub method: Method,
    /// Loaded only when a choice needs it.
    pool: OnceCell<(Revision, Pool)>,
    /// Hears how far a new ranking of openers has come.
    report: Report<'a>,
}

impl<'a> Advisor<'a> {
    pub fn new(dictionary: Dictionary<'a>, method: Method, report: Report<'a>) -> Result<Self> {
        let phrases = Dictionary::find(dictionary.store, &DictName::phrases())?
            .filter(|phrases| phrases.id != dictionary.id);
        Ok(Self { dictionary, phrases, method, pool: OnceCell::new(), report })
    }

    fn lists(&self) -> impl Iterator<Item = &Dictionary<'a>> {
        [&self.dictionary].into_iter().chain(&self.phrases)
    }

    /// Any four characters, simplified, with the readings that a game may give them.
    pub fn look_up(&self, guess: &Guess) -> Result<Guessable> {
        if let Some(displayed) = &guess.displayed {
            let word = self.dictionary.read(&guess.word).map_or_else(|_| guess.word.clone(), |read| read.0);
            return Ok(Guessable {
                tiles: Tiles::new(&word, displayed)?,
                word,
                frequency: 0,
                others: Vec::new(),
            });
        }
        let (word, reading) = self.dictionary.read(&guess.word)?;
        if let Some(entry) = self.lists().find_map(|list| tables::entry(list, &word).transpose()) {
            return entry;
        }
        let defaults = word
            .chars()
            .map(default_reading)
            .enumerate()
            .filter_map(|(place, default)| Some((place, default?, Basis::Default)));
        let others = defaults.filter(|other| other.1 != reading[other.0]).collect();
        Ok(Guessable { tiles: Tiles::new(&word, &reading)?, word, frequency: 0, others })
    }

    pub fn evidence(&self, clues: &[Clue]) -> Result<Evidence> {
        if clues.len() > MAX_CLUES {
            return Err(Error::input(format!("there are more than {MAX_CLUES} clues")));
        }
        let mut evidence = Evidence { rules: self.method.rules, ..Evidence::default() };
        for clue in clues {
            match clue {
                Clue::Marked(guess, seen) => {
                    let entry = self.look_up(guess)?;
                    let mut readings = entry.readings(self.method.rules);
                    readings.truncate(if guess.displayed.is_some() { 1 } else { usize::MAX });
                    evidence.turns.push(Turn { word: entry.word, readings, seen: *seen });
                }
                Clue::Hint(Hint::Character(character)) => {
                    let simplified = self
                        .dictionary
                        .read(&character.to_string().parse()?)
                        .ok()
                        .and_then(|read| read.0.chars().next());
                    evidence.hints.push(Hint::Character(simplified.unwrap_or(*character)));
                }
                Clue::Hint(hint) => evidence.hints.push(*hint),
            }
        }
        Ok(evidence)
    }

    pub fn advise(&self, evidence: &Evidence) -> Result<Advice> {
        let mut advice = self.narrow(evidence)?;
        let unguessed: Vec<&Candidate> = advice
            .candidates
            .iter()
            .map(|(_, candidate)| candidate)
            .filter(|candidate| !evidence.has_guessed(&candidate.entry.word))
            .collect();
        advice.guess = match advice.standing {
            Standing::Solved | Standing::Unknown => {
                advice.candidates.first().map(|(_, candidate)| candidate.entry.word.clone())
            }
            _ if evidence.is_empty() && !advice.from_phrases => Some(self.best_opener()?),
            _ => Some(self.choose(&unguessed, evidence)?),
        };
        Ok(advice)
    }

    /// The advice without its guess.
    pub fn narrow(&self, evidence: &Evidence) -> Result<Advice> {
        let mut advice = Advice {
            guess: None,
            standing: Standing::Solved,
            candidates: Vec::new(),
            from_phrases: false,
            filters: Vec::new(),
        };
        let spelled_out =
            evidence.spelled_out().map(|word| self.look_up(&Guess { word, displayed: None })).transpose()?;
        let only = |entry| vec![Candidate { entry, likelihood: 1.0, contradictions: Vec::new() }];
        if let Some(won) = evidence.turns.last().filter(|turn| turn.seen.is_win()) {
            let entry = Guessable {
                word: won.word.clone(),
                frequency: 0,
                tiles: won.readings[0].0,
                others: Vec::new(),
            };
            return Ok(Advice { candidates: self.with_probabilities(only(entry)), ..advice });
        }
        let mut candidates = Vec::new();
        let is_unguessed = |candidate: &Candidate| !evidence.has_guessed(&candidate.entry.word);
        for list in self.lists() {
            let filter = Prefilter::new(list, evidence);
            let kept = filter.entries(list)?;
            advice.filters.push(FilterReport {
                dictionary: list.name.clone(),
                filter,
                rows_kept: kept.len(),
            });
            candidates.extend(
                evidence
                    .fitting(kept)
                    .into_iter()
                    .filter(|found| list.id == self.dictionary.id || is_unguessed(found)),
            );
            if candidates.iter().any(is_unguessed) {
                advice.from_phrases = list.id != self.dictionary.id;
                break;
            }
        }
        let is_spelled_out = spelled_out.is_some();
        if let Some(unlisted) =
            spelled_out.filter(|entry| candidates.is_empty() && !evidence.has_guessed(&entry.word))
        {
            candidates = only(unlisted);
        }
        advice.standing = match candidates.len() {
            0 => {
                let mut entries = self.lists().map(tables::all_entries).collect::<Result<Vec<_>>>()?.concat();
                entries.sort_by(|a, b| a.word.cmp(&b.word));
                entries.dedup_by(|a, b| a.word == b.word);
                candidates = evidence.nearest(entries);
                if candidates.is_empty() { Standing::Unknown } else { Standing::Nearest }
            }
            _ if !candidates.iter().any(is_unguessed) => Standing::Solved,
            1 if is_spelled_out => Standing::Certain,
            1 => Standing::LastListed,
            _ => Standing::Open,
        };
        Ok(Advice { candidates: self.with_probabilities(candidates), ..advice })
    }

    fn with_probabilities(&self, candidates: Vec<Candidate>) -> Vec<(f64, Candidate)> {
        let weight = |candidate: &Candidate| self.method.prior(&candidate.entry) * candidate.likelihood;
        let total: f64 = candidates.iter().map(weight).sum();
        let mut weighed: Vec<_> =
            candidates.into_iter().map(|candidate| (weight(&candidate) / total, candidate)).collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        weighed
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
        contenders.sort_by_key(|contender| {
            (std::cmp::Reverse(contender.word.weight), contender.entry.is_disputed())
        });

        let no_pool = Pool::default();
        let (mut pool, mut chooser) = (&no_pool, Chooser::new(self.method, &no_pool, WORK));
        let mut pick = chooser.choose(&contenders);
        if chooser.wanted_pool {
            pool = self.pool()?;
            pick = Chooser::new(self.method, pool, WORK).choose(&contenders);
        }
        Ok(match pick {
            // With marks left unknown, an earlier guess can still look informative.
            Pick::Other(place) if evidence.has_guessed(&pool.entries[place].word) => {
                contenders[0].entry.word.clone()
            }
            Pick::Other(place) => pool.entries[place].word.clone(),
            Pick::Contender(place) => contenders[place].entry.word.clone(),
        })
    }

    pub(super) fn pool(&self) -> Result<&Pool> {
        Ok(&self.pool_with_revision()?.1)
    }

    fn pool_with_revision(&self) -> Result<&(Revision, Pool)> {
        if let Some(loaded) = self.pool.get() {
            return Ok(loaded);
        }
        let (revision, entries) = self
            .dictionary
            .store
            .snapshot(|| Ok((self.dictionary.revision()?, tables::all_entries(&self.dictionary)?)))?;
        Ok(self.pool.get_or_init(|| (revision, Pool::new(self.method, entries))))
    }

    fn no_idioms(&self) -> Error {
        Error::input(format!("the dictionary {} has no four-character idioms", self.dictionary.name))
    }

    /// The best first guesses, in order.
    pub fn openers(&self, most: usize) -> Result<Vec<Opener>> {
        let ranking =
            self.stored_or(&self.method.ranking_name(), most, |pool| rank(self.method, pool, self.report))?;
        if ranking.is_empty() { Err(self.no_idioms()) } else { Ok(ranking) }
    }

    /// Does without the whole ranking where it can.
    fn best_opener(&self) -> Result<Word> {
        let name = self.method.ranking_name();
        let mut found = tables::ranking(&self.dictionary, &name, 1)?;
        if found.is_empty() {
            found = self.stored_or(&format!("{name} best"), 1, |pool| {
                Vec::from_iter(best(self.method, pool, self.report))
            })?;
        }
        Ok(if found.is_empty() { self.openers(1)? } else { found }.swap_remove(0).word)
    }

    /// A ranking is computed once for each state of the dictionary.
    fn stored_or(
        &self,
        name: &str,
        most: usize,
        compute: impl FnOnce(&Pool) -> Vec<Opener>,
    ) -> Result<Vec<Opener>> {
        let mut ranking = tables::ranking(&self.dictionary, name, most)?;
        if ranking.is_empty() {
            let (revision, pool) = self.pool_with_revision()?;
            ranking = compute(pool);
            if self.dictionary.store.is_saved() {
                tables::save_ranking(&self.dictionary, *revision, name, &ranking)?;
            }
            ranking.truncate(most);
        }
        Ok(ranking)
    }

    /// The `count` commonest idioms.
    pub fn commonest(&self, count: usize) -> Result<&[Guessable]> {
        let entries = &self.pool()?.entries;
        if entries.is_empty() { Err(self.no_idioms()) } else { Ok(&entries[..count.min(entries.len())]) }
    }
}
