//! A game between two seats, as it is saved move by move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::house::HouseRules;
use super::players::PlayerKind;
use crate::dictionary::{DictName, LinkRule, Tier};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::room::Room;
use crate::store::{stored_as_integer, stored_as_text};

/// The number of a saved game in its database.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    derive_more::Display,
    derive_more::FromStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GameId(pub i64);

impl GameId {
    pub(crate) const UNSAVED: Self = Self(0);
}

/// Who makes one side's moves. It is written `manual`, or as the program's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Seat {
    /// A person.
    Manual,
    /// One of miti's players.
    Program(PlayerKind),
}

stored_as_integer!(GameId);
stored_as_text!(Seat, Ending);

impl FromStr for Seat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_lowercase().as_str() {
            "manual" => Ok(Self::Manual),
            program => program.parse().map(Self::Program).map_err(|_| {
                let known =
                    "a player is manual, friendly, best, classic, mcts, greedy, random, medium or easy";
                Error::invalid_request("player", known)
            }),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Manual => f.pad("manual"),
            Self::Program(kind) => kind.fmt(f),
        }
    }
}

impl From<Seat> for String {
    fn from(seat: Seat) -> Self {
        seat.to_string()
    }
}

impl TryFrom<String> for Seat {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

/// One of a game's two sides. It is written 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Side {
    /// It answers the opening.
    First,
    /// It answers the first.
    Second,
}

impl Side {
    /// Who plays the idiom at this place of the chain. The opening, at 0, counts as the second's.
    pub(crate) fn of_ply(ply: usize) -> Self {
        if ply % 2 == 1 { Self::First } else { Self::Second }
    }

    pub(crate) fn opponent(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> Self {
        side as u8 + 1
    }
}

impl TryFrom<u8> for Side {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            _ => Err(Error::invalid_request("side", "a side is 1 or 2")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub id: GameId,
    pub dictionary: DictName,
    pub rule: LinkRule,
    /// They bind every idiom but the opening.
    pub house: HouseRules,
    pub seats: [Seat; 2],
    /// From the opening on.
    pub words: Vec<Word>,
    pub winner: Option<Side>,
    /// A game that ended before format 12 has none.
    pub ending: Option<Ending>,
    pub room: Option<Room>,
}

impl SavedGame {
    pub fn side_to_move(&self) -> Side {
        Side::of_ply(self.words.len())
    }

    pub fn seat(&self, side: Side) -> Seat {
        self.seats[side as usize]
    }

    pub fn is_friendly(&self) -> bool {
        self.seats.contains(&Seat::Program(PlayerKind::Friendly))
    }

    /// Tells apart the ways in which one game can stand. It is short enough for JavaScript to hold exactly.
    pub fn stamp(&self) -> u64 {
        let words: Vec<&str> = self.words.iter().map(Word::as_str).collect();
        let digest = md5::compute(format!("{} {}", words.join(" "), self.winner.map_or(0, u8::from)));
        (u128::from_be_bytes(digest.0) >> 80) as u64
    }

    /// Takes back a resignation, or else the last move of a person and any program's reply to it.
    /// Tells whether there was one.
    pub fn take_back(&mut self, ending: Option<Ending>) -> bool {
        if ending != Some(Ending::Resigned) {
            let is_manual = |ply: &usize| self.seat(Side::of_ply(*ply)) == Seat::Manual;
            let Some(ply) = (1..self.words.len()).rfind(is_manual) else { return false };
            self.words.truncate(ply);
        }
        (self.winner, self.ending) = (None, None);
        true
    }

    /// The side to move loses, unless it is a program whose opponent resigns.
    pub fn end(&mut self, ending: Ending) {
        let mover = self.side_to_move();
        let is_out_of_turn = ending == Ending::Resigned
            && self.seat(mover) != Seat::Manual
            && self.seat(mover.opponent()) == Seat::Manual;
        self.winner = Some(if is_out_of_turn { mover } else { mover.opponent() });
        self.ending = Some(ending);
    }

    /// Why it ended: as recorded, or else as far as its last position tells.
    pub fn ending_at(&self, is_stuck: bool) -> Option<Ending> {
        self.ending.or(Some(match self.seat(self.winner?.opponent()) {
            _ if is_stuck => Ending::NoMove,
            Seat::Manual => Ending::Resigned,
            Seat::Program(_) => Ending::GaveUp,
        }))
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// No idiom was left for the loser to play.
    NoMove,
    /// The loser resigned.
    Resigned,
    /// The loser is a program that knew none of the idioms that were left.
    GaveUp,
}

/// Whether a game can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum GameStatus {
    /// It waits for the next move.
    Paused,
    /// It has a winner.
    Finished,
}

impl GameStatus {
    pub(crate) fn of(winner: Option<Side>) -> Self {
        if winner.is_some() { Self::Finished } else { Self::Paused }
    }
}

/// A saved game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameSummary {
    /// Its number.
    pub id: GameId,
    /// The dictionary that it is played in.
    pub dict: String,
    /// What joins its idioms.
    pub rule: LinkRule,
    /// Who answers the opening.
    pub first_player: Seat,
    /// Who plays against them.
    pub second_player: Seat,
    /// Whether it can go on.
    pub status: GameStatus,
    /// Who won, once it is over.
    pub winner: Option<Side>,
    /// Why it is over, if that was recorded.
    pub ending: Option<Ending>,
    /// How many idioms it has, with the opening.
    pub idioms: usize,
    /// When it began, in UTC.
    pub created: String,
    /// The rarest tier that may be played.
    pub tier: Option<Tier>,
    /// Whether any reading of a character links.
    pub lenient: bool,
    /// Whether set phrases may be played.
    pub phrases: bool,
    /// How many characters an idiom must have.
    pub length: Option<u8>,
    /// The room that it is played in.
    pub room: Option<String>,
}
