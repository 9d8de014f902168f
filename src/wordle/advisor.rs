//! From clues to candidates: look up the guesses, narrow the lists, and weigh the rival explanations.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::clue::{Clue, Guess, Hint, Seen, invalid};
use super::loaded::Loaded;
use super::narrow::{Candidate, Contradiction, Guessable, Observations, Turn};
use super::rivals::{Chances, Rivals, SHARE_OF_IDIOMS, SHARE_OF_PHRASES, Weighed, likeliest_first};
use super::rules::{Mark, Marking, PLACES, ReadChar, SYMBOL_CHANNELS};
use super::strategy::ranking::{self, Opener};
use super::strategy::{Method, Pool};
use super::tables::{self, Prefilter};
use super::unlisted;
use crate::dictionary::derived::Basis;
use crate::dictionary::identity::simplified_form;
use crate::dictionary::{self, DictName, Dictionary, is_of_xinhua};
use crate::error::{Error, Result};
use crate::language::phrase;
use crate::reading::{Word, default_reading, known_readings};
use crate::threads::{on_own_threads, side_by_side};

const MAX_CLUES: usize = 50;
/// A word that no list has, or that goes against a mark, is a candidate only if it is this likely, beside 1 for the likeliest.
const LEAST_SHARE: f64 = 1e-4;
const WORDLE_IDIOMS: &str = "four-character idioms";

/// How far the clues have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// No listed word fits, and most likely a mark is wrong.
    Nearest,
    /// No listed word fits, and most likely the answer is in no list.
    Unlisted,
    /// The marks contradict one another.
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
    /// `None` before the first clue, and after a win.
    pub chances: Option<Chances>,
    /// The one mark that is likeliest to be wrong, with that chance.
    pub slip: Option<(Contradiction, f64)>,
}

pub(crate) struct FilterReport {
    pub dictionary: DictName,
    pub filter: Prefilter,
    pub rows_kept: usize,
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
    /// The game's own list, if it has been imported.
    pub accepted: Option<Dictionary<'a>>,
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

    /// A guess that no list has needs the lists and the means to read it, which load side by side.
    fn load_for(&self, clues: &[Clue]) -> Result<()> {
        for clue in clues {
            if let Clue::Marked(guess, _) = clue
                && self.dictionary().entry_or_phrase(&guess.word)?.is_none()
            {
                let load_lists =
                    || self.lists().try_for_each(|list| list.loaded.words(&list.dictionary).map(drop));
                return side_by_side(load_lists, dictionary::evidence::load).0;
            }
        }
        Ok(())
    }

    pub fn observations(&self, clues: &[Clue]) -> Result<Observations> {
        if clues.len() > MAX_CLUES {
            return Err(Error::too_large(format!("there are more than {MAX_CLUES} clues")));
        }
        self.load_for(clues)?;
        let mut observations = Observations { marking: self.method.marking(), ..Observations::default() };
        for clue in clues {
            match clue {
                Clue::Marked(guess, seen) => {
                    let entry = self.look_up(guess)?;
                    let mut readings = entry.readings(observations.marking);
                    let seen = without_misread_tile(observations.marking, &entry, *seen)?;
                    if guess.displayed.is_some() {
                        readings.truncate(1);
                    }
                    observations.turns.push(Turn { word: entry.word, readings, seen });
                }
                Clue::Hint(Hint::Character(character)) => {
                    let simplified = simplified_form(&character.to_string().parse()?).chars().next();
                    observations.hints.push(Hint::Character(simplified.unwrap_or(*character)));
                }
                Clue::Hint(hint) => observations.hints.push(*hint),
            }
        }
        Ok(observations)
    }

    pub fn narrow(&self, observations: &Observations) -> Result<Narrowed> {
        let mut narrowed = Narrowed {
            standing: Standing::Solved,
            candidates: Vec::new(),
            from_phrases: false,
            filters: Vec::new(),
            chances: None,
            slip: None,
        };
        if let Some(won) = observations.turns.last().filter(|turn| turn.seen.is_win()) {
            let entry = Guessable::built(won.likeliest_tiles())
                .map(|entry| Guessable { word: won.word.clone(), ..entry });
            return Ok(Narrowed { candidates: entry.into_iter().map(certain).collect(), ..narrowed });
        }
        let mut rivals = Rivals::default();
        if observations.is_empty() {
            rivals.fitting = self.fitting(observations, &mut narrowed)?;
            rivals.settle();
        } else {
            self.find_rivals(observations, &mut narrowed, &mut rivals)?;
            narrowed.chances = Some(rivals.settle());
            narrowed.slip = rivals.likeliest_slip();
        }
        let Rivals { fitting, near, unlisted, .. } = rivals;
        let has_fit = !fitting.is_empty();
        narrowed.candidates = if has_fit { fitting } else { likely_ones([near, unlisted].concat()) };
        let spelled_out = observations.spelled_out();
        if let Some(word) = spelled_out.clone().filter(|word| !has_fit && !observations.has_guessed(word)) {
            let weighed =
                narrowed.candidates.iter().find(|found| found.candidate.entry.word == word).cloned();
            let unweighed = || self.look_up(&Guess { word, displayed: None }).map(certain);
            narrowed.candidates = vec![weighed.map_or_else(unweighed, Ok)?];
        }
        let is_won = |found: &Weighed| {
            observations
                .turns
                .iter()
                .any(|turn| turn.word == found.candidate.entry.word && turn.seen.is_win_by_sound())
        };
        let is_spelled_out =
            |found: &Weighed| spelled_out.as_ref() == Some(&simplified_form(&found.candidate.entry.word));
        narrowed.standing = match &narrowed.candidates[..] {
            [] => Standing::Unknown,
            all if has_fit && all.iter().all(is_won) => Standing::Solved,
            [only] if is_spelled_out(only) => Standing::Certain,
            [_] if has_fit => Standing::LastListed,
            _ if has_fit => Standing::Open,
            _ if narrowed.chances.is_some_and(|chances| chances.wrong_mark > chances.unlisted) => {
                Standing::Nearest
            }
            _ => Standing::Unlisted,
        };
        Ok(narrowed)
    }

    /// The chance that a game chooses each word of a list.
    fn prior_in(&self, list: &List<'_>) -> Result<impl Fn(&Guessable) -> f64 + Sync + use<>> {
        let method = self.method;
        let share =
            if list.dictionary.id == self.dictionary().id { SHARE_OF_IDIOMS } else { SHARE_OF_PHRASES };
        let total: f64 = list.loaded.words(&list.dictionary)?.iter().map(|word| method.prior(word)).sum();
        Ok(move |word: &Guessable| share * method.prior(word) / total)
    }

    /// The unlisted words are built on a second thread, while this one reads the lists.
    fn find_rivals(
        &self,
        observations: &Observations,
        narrowed: &mut Narrowed,
        rivals: &mut Rivals,
    ) -> Result<()> {
        let mut lists = Vec::new();
        let read_lists = || {
            rivals.fitting = self.fitting(observations, narrowed)?;
            // Beside an idiom that fits, the phrases are not worth loading.
            let has_idiom =
                rivals.fitting.iter().any(|found| !observations.has_guessed(&found.candidate.entry.word));
            let add_near = || {
                for list in self.lists().take(if has_idiom { 1 } else { usize::MAX }) {
                    let words = list.loaded.words(&list.dictionary)?;
                    rivals.add_near(observations, &words, self.prior_in(list)?);
                    lists.push(words);
                }
                Ok::<_, Error>(())
            };
            // Without one, the suggestion may well be a built word, which must then be read.
            side_by_side(add_near, || (!has_idiom).then(dictionary::evidence::load)).0
        };
        let (read, built) = side_by_side(read_lists, || unlisted::search(observations));
        read?;
        let is_in =
            |words: &[Guessable], word: &Word| words.binary_search_by(|entry| entry.word.cmp(word)).is_ok();
        let fitting: FxHashSet<Word> =
            rivals.fitting.iter().map(|found| simplified_form(&found.candidate.entry.word)).collect();
        rivals.add_unlisted(observations, built, |word| {
            fitting.contains(word) || lists.iter().any(|words| is_in(words, word))
        });
        Ok(())
    }

    /// The words that fit, from the first list that has one which has not been guessed.
    fn fitting(&self, observations: &Observations, narrowed: &mut Narrowed) -> Result<Vec<Weighed>> {
        let is_unguessed = |candidate: &Candidate| !observations.has_guessed(&candidate.entry.word);
        let mut candidates = Vec::new();
        for list in self.lists() {
            let List { dictionary, loaded } = list;
            let is_fallback = dictionary.id != self.dictionary().id;
            let filter = Prefilter::new(dictionary, observations);
            let kept = if observations.is_empty() {
                loaded.words(dictionary)?.to_vec()
            } else {
                filter.entries(dictionary)?
            };
            narrowed.filters.push(FilterReport {
                dictionary: dictionary.name.clone(),
                filter,
                rows_kept: kept.len(),
            });
            let prior = self.prior_in(list)?;
            let weigh = |candidate: Candidate| Weighed {
                probability: prior(&candidate.entry) * candidate.likelihood,
                candidate,
                is_listed: true,
            };
            let fitting =
                observations.fitting(kept).into_iter().filter(|found| !is_fallback || is_unguessed(found));
            candidates.extend(fitting.map(weigh));
            if candidates.iter().any(|found: &Weighed| is_unguessed(&found.candidate)) {
                narrowed.from_phrases = is_fallback;
                break;
            }
        }
        Ok(candidates)
    }

    /// Whether 汉兜 takes the word in its strict mode. Its list is nearly chinese-xinhua's, so without
    /// that list, the default dictionary answers for those idioms alone.
    pub(super) fn is_accepted(&self, word: &Word) -> Result<bool> {
        match &self.accepted {
            Some(own_list) => Ok(own_list.stored_form(word)?.is_some()),
            None if self.dictionary().name == DictName::xinhua() => Ok(is_of_xinhua(word)),
            None => Ok(self.dictionary().stored_form(word)?.is_some()),
        }
    }

    pub(super) fn pool(&self) -> Result<Arc<Pool>> {
        self.idioms.loaded.pool(self.dictionary(), self.method)
    }

    /// Every first guess, the best first.
    pub fn openers(&self) -> Result<Arc<Vec<Opener>>> {
        self.ranking(&self.method.ranking_name(), ranking::rank_all)
    }

    pub(super) fn best_opener(&self) -> Result<Opener> {
        let best = self.best_of_all_openers()?;
        if self.method.strict && !self.is_accepted(&best.word)? {
            for opener in self.openers()?.iter() {
                if self.is_accepted(&opener.word)? {
                    return Ok(Opener { is_proven: None, ..opener.clone() });
                }
            }
        }
        Ok(best)
    }

    /// Does without the whole ranking, unless that is already stored.
    fn best_of_all_openers(&self) -> Result<Opener> {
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

fn certain(entry: Guessable) -> Weighed {
    let candidate = Candidate { entry, likelihood: 1.0, contradictions: Vec::new() };
    Weighed { candidate, probability: 1.0, is_listed: false }
}

fn likely_ones(mut words: Vec<Weighed>) -> Vec<Weighed> {
    likeliest_first(&mut words);
    let least = words.first().map_or(0.0, |likeliest| LEAST_SHARE * likeliest.probability);
    words.retain(|word| word.probability >= least);
    words
}

/// A tile may have marks for more or fewer symbols than any reading that we know gives it. If it is the
/// only one, the game may read it so, and its marks are set aside. If not, the clue is mistyped.
fn without_misread_tile(marking: Marking, guess: &Guessable, mut seen: Seen) -> Result<Seen> {
    let symbols = |tile: ReadChar| SYMBOL_CHANNELS.map(|channel| marking.label(channel, tile)).concat();
    let marks = |place: usize| SYMBOL_CHANNELS.map(|channel| seen.at(channel, place));
    let given = |place: usize| marks(place).iter().filter(|mark| **mark != Some(Mark::Hidden)).count();
    let is_odd = |&place: &usize| {
        let tile = guess.tiles.0[place];
        let mut readings = known_readings(tile.character).chain([tile.syllable]);
        marks(place).iter().any(Option::is_some)
            && readings.all(|syllable| symbols(ReadChar { syllable, ..tile }).chars().count() != given(place))
    };
    match (0..PLACES).filter(|_| marking.has_symbols()).filter(is_odd).collect::<Vec<_>>()[..] {
        [] => {}
        [place] => SYMBOL_CHANNELS.into_iter().for_each(|channel| seen.0[channel as usize][place] = None),
        [place, ..] => {
            let tile = guess.tiles.0[place];
            let fault =
                phrase!("clue.symbols", char = tile.character, symbols = symbols(tile), marks = given(place));
            return Err(invalid(fault).at(&guess.word));
        }
    }
    Ok(seen)
}
