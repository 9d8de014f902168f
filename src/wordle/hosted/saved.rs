//! A saved round, and what may happen to it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::daily::Day;
use crate::dictionary::DictName;
use crate::error::{Error, Problem, Result};
use crate::reading::{Reading, Word};
use crate::room::{Name, Room};
use crate::store::{stored_as_integer, stored_as_text};
use crate::wordle::round::HINTS;
use crate::wordle::rules::{Marking, ReadWord};

/// The number of a saved round in its database.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display, derive_more::FromStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RoundId(pub(crate) i64);

/// Why a round is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum RoundEnding {
    /// The answer was guessed.
    Solved,
    /// The last try missed.
    OutOfTries,
    /// The player asked for the answer.
    Resigned,
}

/// It is saved with its reading, so its marks outlast any change to the dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayedWord(pub ReadWord);

stored_as_integer!(RoundId);
stored_as_text!(RoundEnding, PlayedWord);

impl PlayedWord {
    pub fn word(self) -> Result<Word> {
        String::from_iter(self.0.characters()).parse()
    }

    pub fn is_written_as(self, other: Self) -> bool {
        self.0.characters() == other.0.characters()
    }
}

/// As a player may type it.
impl fmt::Display for PlayedWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reading: Reading = self.0.0.iter().map(|tile| tile.syllable).collect();
        write!(f, "{} {reading}", String::from_iter(self.0.characters()))
    }
}

impl FromStr for PlayedWord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (word, reading) = text.split_once(' ').unwrap_or_default();
        ReadWord::new(&word.parse()?, &reading.parse()?).map(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRound {
    pub id: RoundId,
    pub dictionary: DictName,
    pub answer: PlayedWord,
    pub daily: Option<Day>,
    pub marking: Marking,
    pub is_strict: bool,
    pub tries: usize,
    pub guesses: Vec<(PlayedWord, Option<Name>)>,
    /// For each hint, how many guesses had been made.
    pub hints_after: Vec<usize>,
    pub ending: Option<RoundEnding>,
    /// While it could still be guessed. It then scores nothing.
    pub has_shown_answer: bool,
    pub room: Option<Room>,
    /// Of a day that its room had played. It scores nothing either.
    pub is_replay: bool,
}

impl SavedRound {
    fn require_open(&self) -> Result<()> {
        self.ending.map_or(Ok(()), |_| Err(Problem::RoundOver { guesses: self.guesses.len() }.into()))
    }

    pub fn has_had(&self, guess: PlayedWord) -> bool {
        self.guesses.iter().any(|(earlier, _)| *earlier == guess)
    }

    pub fn guess(&mut self, guess: PlayedWord, name: Option<Name>) -> Result<()> {
        self.require_open()?;
        self.guesses.push((guess, name));
        if guess.is_written_as(self.answer) {
            self.ending = Some(RoundEnding::Solved);
        } else if self.guesses.len() >= self.tries {
            self.ending = Some(RoundEnding::OutOfTries);
        }
        Ok(())
    }

    /// Takes hints until so many have been given, or all, which spell the answer out.
    pub fn take_hints(&mut self, count: usize) -> Result<()> {
        self.require_open()?;
        self.hints_after.resize(count.min(HINTS).max(self.hints_after.len()), self.guesses.len());
        self.has_shown_answer |= self.hints_after.len() == HINTS;
        Ok(())
    }

    pub fn resign(&mut self) {
        self.ending.get_or_insert(RoundEnding::Resigned);
    }

    /// A day's round is compared with other people's, so none of its guesses is taken back.
    pub fn undo(&mut self) -> Result<()> {
        match self.ending {
            Some(RoundEnding::Resigned) => (self.ending, self.has_shown_answer) = (None, true),
            None if self.daily.is_none() && self.guesses.pop().is_some() => {
                self.hints_after.iter_mut().for_each(|after| *after = self.guesses.len().min(*after));
            }
            _ => return Err(Problem::NothingToUndo.into()),
        }
        Ok(())
    }

    pub fn is_fairly_solved(&self) -> bool {
        self.ending == Some(RoundEnding::Solved) && !self.has_shown_answer && !self.is_replay
    }
}
