//! Rounds that are saved guess by guess.
//!
//! As with games of solitaire, a stranger's round has a number too long to guess, and knowing it is the right to play.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::round::{Review, ReviewRequest};
use super::standing::HostedRound;
use crate::api::database::Database;
use crate::api::seed::{is_secret, secret_number, seed_or_new};
use crate::dictionary::Tier;
use crate::error::{Error, Problem, Result};
use crate::room::tables::{Activity, set_activity};
use crate::store::Store;
use crate::wordle::clue::Guess;
use crate::wordle::hosted::{Day, PlayedWord, RoundId, SavedRound, tables};
use crate::wordle::round::{TRIES, draw_answer};
use crate::wordle::rules::Rules;
use crate::wordle::strategy::Method;
use crate::wordle::symbols::Symbols;

const MOST_TRIES: usize = 30;

/// A new round for [`Database::round_start`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct NewRoundRequest {
    /// The player's date, such as `2027-03-01`, for that day's idiom. `today` is the date on miti's machine.
    #[setters(into)]
    pub daily: Option<String>,
    /// Any four characters. By default a random common idiom.
    #[setters(into)]
    pub answer: Option<String>,
    /// Draws it from the idioms of this tier or commoner.
    pub tier: Option<Tier>,
    /// Makes the drawing repeat.
    pub seed: Option<u64>,
    /// Takes only idioms of the dictionary as guesses.
    pub strict: bool,
    /// How many guesses it allows: up to 30, and by default 10.
    pub tries: usize,
    /// Whose marking to follow.
    pub rules: Rules,
    /// What stands above each character.
    pub symbols: Symbols,
    /// The room whose open round it becomes. A room that has begun this day's round gets that one.
    #[setters(into)]
    pub room: Option<String>,
    /// Gives that room a new one all the same, which scores nothing.
    pub again: bool,
}

impl Default for NewRoundRequest {
    fn default() -> Self {
        let (rules, symbols) = Default::default();
        Self {
            daily: None,
            answer: None,
            tier: None,
            seed: None,
            strict: false,
            tries: TRIES,
            rules,
            symbols,
            room: None,
            again: false,
        }
    }
}

/// A guess for [`Database::round_guess`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GuessRequest {
    /// The round's number.
    #[setters(skip)]
    pub round: RoundId,
    /// Four characters, with their pinyin after them if they are to be read otherwise.
    #[setters(skip)]
    pub guess: String,
    /// Who guesses, for the scores of the round's room.
    #[setters(into)]
    pub name: Option<String>,
    /// In place of the round's own, for this answer.
    pub symbols: Option<Symbols>,
}

impl GuessRequest {
    /// By nobody in particular.
    pub fn new(round: RoundId, guess: impl Into<String>) -> Self {
        Self { round, guess: guess.into(), name: None, symbols: None }
    }
}

impl Database {
    /// Starts a round whose answer miti keeps.
    pub fn round_start(&self, request: &NewRoundRequest) -> Result<HostedRound> {
        let NewRoundRequest { tier, seed, tries, .. } = *request;
        if !(1..=MOST_TRIES).contains(&tries) {
            return Err(Error::invalid_request("tries", format!("a round has 1 to {MOST_TRIES} tries")));
        }
        if request.daily.is_some() && (request.answer.is_some() || tier.is_some() || seed.is_some()) {
            return Err(Error::invalid_request(
                "daily",
                "a day's idiom is everyone's, so it takes no answer, tier or seed",
            ));
        }
        let daily = request
            .daily
            .as_deref()
            .map(|text| if text == "today" { self.read(tables::today) } else { text.parse() });
        let daily: Option<Day> = daily.transpose()?;
        let method = Method::default().rules(request.rules).symbols(request.symbols);
        let answer = self.with_advisor(method, |advisor| match (daily, &request.answer) {
            (Some(day), _) => day.answer().map(PlayedWord),
            (None, Some(answer)) => Ok(PlayedWord(advisor.look_up(&answer.parse()?)?.tiles)),
            (None, None) => Ok(PlayedWord(draw_answer(advisor, tier, seed_or_new(seed))?.tiles)),
        })?;
        let room = self.room_named(request.room.as_deref())?;
        let start = |store: &Store| {
            let begun = room
                .as_ref()
                .zip(daily)
                .map(|(room, day)| tables::of_day(store, room, day))
                .transpose()?
                .flatten();
            if let Some(begun) = begun.filter(|_| !request.again) {
                return self.own_round(store, begun);
            }
            let new = SavedRound {
                id: if self.serves_strangers {
                    RoundId(secret_number()?)
                } else {
                    tables::next_number(store)?
                },
                dictionary: self.dictionary.clone(),
                marking: method.marking(),
                is_strict: request.strict,
                guesses: Vec::new(),
                hints_after: Vec::new(),
                ending: None,
                has_shown_answer: false,
                room: room.clone(),
                is_replay: begun.is_some(),
                answer,
                daily,
                tries,
            };
            tables::insert(store, &new).map(|()| new)
        };
        let started = self.write_games(|store| {
            store.write(|| {
                let round = start(store)?;
                let mut opened_in = room.iter().filter(|_| round.ending.is_none());
                opened_in.try_for_each(|room| set_activity(store, room, &Activity::Round(round.id.0)))?;
                Ok(round)
            })
        })?;
        self.standing(&started, Some(request.symbols))
    }

    /// How a round stands. `symbols` stand in for its own.
    pub fn round(&self, round: RoundId, symbols: Option<Symbols>) -> Result<HostedRound> {
        self.standing(&self.saved_round(round)?, symbols)
    }

    /// Marks a guess. One that is refused or repeated costs no try.
    pub fn round_guess(&self, request: &GuessRequest) -> Result<HostedRound> {
        let name = request.name.as_deref().map(str::parse).transpose()?;
        let before = self.saved_round(request.round)?;
        // So that a bad choice of symbols costs no try either.
        self.standing(&before, request.symbols)?;
        let guess = self.in_dictionary_of(&before).read_guess(&request.guess.parse()?, &before)?;
        let mut repeated = false;
        let after = self.change_round(request.round, |round| {
            repeated = round.has_had(guess);
            if repeated { Ok(()) } else { round.guess(guess, name) }
        })?;
        Ok(HostedRound { repeated, ..self.standing(&after, request.symbols)? })
    }

    /// Gives the next of the eight hints. With `hints`, it gives them until there are so many, and is safe to repeat.
    pub fn round_hint(&self, round: RoundId, hints: Option<usize>) -> Result<HostedRound> {
        let take = |round: &mut SavedRound| round.take_hints(hints.unwrap_or(round.hints_after.len() + 1));
        self.standing(&self.change_round(round, take)?, None)
    }

    /// Ends the round, unless it is over, and so shows its answer.
    pub fn round_resign(&self, round: RoundId) -> Result<HostedRound> {
        let resign = |round: &mut SavedRound| {
            round.resign();
            Ok(())
        };
        self.standing(&self.change_round(round, resign)?, None)
    }

    /// Takes back a resignation, or else the last guess of an open round that is not a day's.
    pub fn round_undo(&self, round: RoundId) -> Result<HostedRound> {
        self.standing(&self.change_round(round, SavedRound::undo)?, None)
    }

    /// Sets each guess of a finished round beside the best, as `method` chooses it under the round's own rules.
    pub fn round_review(&self, round: RoundId, method: Method) -> Result<Review> {
        let saved = self.saved_round(round)?;
        if saved.ending.is_none() {
            return Err(Error::invalid_request("round", "a review would give the answer away; resign first"));
        }
        let guesses = saved.guesses.iter().map(|(guess, _)| guess.to_string());
        let request =
            ReviewRequest::new(saved.answer.to_string(), guesses).hints_after(saved.hints_after.clone());
        self.in_dictionary_of(&saved)
            .review_within(&request.method(method.rules(saved.marking.rules)), saved.tries)
    }

    /// Forgets a round. The points that were scored in it stay.
    pub fn round_remove(&self, round: RoundId) -> Result<()> {
        self.write_games(|store| {
            store.write(|| self.own_round(store, round).and_then(|_| tables::remove(store, round)))
        })
    }

    /// Whether these characters would be taken in strict mode.
    pub(in crate::api) fn is_idiom_of_round(&self, round: RoundId, text: &str) -> bool {
        let read = |saved: SavedRound| {
            self.in_dictionary_of(&saved).read_guess(&text.parse()?, &SavedRound { is_strict: true, ..saved })
        };
        self.saved_round(round).and_then(read).is_ok()
    }

    /// The answer is always taken, and in its own reading, whatever the dictionary says of it by now.
    fn read_guess(&self, guess: &Guess, round: &SavedRound) -> Result<PlayedWord> {
        let played =
            self.with_advisor(Method::default(), |advisor| Ok(PlayedWord(advisor.look_up(guess)?.tiles)))?;
        if played.is_written_as(round.answer) {
            return Ok(round.answer);
        }
        if round.is_strict
            && self.read_dictionary(|dictionary, _| dictionary.stored_form(&guess.word))?.is_none()
        {
            return Err(self.unknown_word(&guess.word));
        }
        Ok(played)
    }

    fn saved_round(&self, round: RoundId) -> Result<SavedRound> {
        self.read_games(|store| self.own_round(store, round))
    }

    fn own_round(&self, store: &Store, round: RoundId) -> Result<SavedRound> {
        if self.serves_strangers && !is_secret(round.0) {
            return Err(Problem::UnknownRound { round: round.0 }.into());
        }
        tables::load(store, round)
    }

    fn change_round(
        &self,
        round: RoundId,
        step: impl FnOnce(&mut SavedRound) -> Result<()>,
    ) -> Result<SavedRound> {
        self.write_games(|store| {
            store.write(|| {
                let before = self.own_round(store, round)?;
                let mut after = before.clone();
                step(&mut after)?;
                if after == before { Ok(after) } else { tables::update(store, &after).map(|()| after) }
            })
        })
    }
}
