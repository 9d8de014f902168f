//! What a room is playing, and has played.

use serde::{Deserialize, Serialize};

use super::quiz::{OpenQuestion, RoomQuiz};
use crate::api::database::Database;
use crate::api::solitaire::{Game, GameId, GameSummary};
use crate::api::wordle::{HostedRound, RoundId};
use crate::error::{Error, Problem, Result};
use crate::room::Room;
use crate::room::tables::{self, Activity, Score};
use crate::{solitaire, wordle};

/// How a room stands. At most one of `game`, `round` and `question` is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RoomStanding {
    /// Its open game of solitaire.
    pub game: Option<Game>,
    /// Its open round of 汉兜.
    pub round: Option<HostedRound>,
    /// The question that its quiz has come to.
    pub question: Option<OpenQuestion>,
    /// The highest first.
    pub scores: Vec<Score>,
}

/// All that is saved of a room, the oldest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RoomGames {
    /// Its games of solitaire.
    pub games: Vec<GameSummary>,
    /// The numbers of its rounds of 汉兜.
    pub rounds: Vec<RoundId>,
}

impl Database {
    /// What is open in a room, and its scores.
    pub fn room(&self, label: &str) -> Result<RoomStanding> {
        let room = self.room_labelled(label)?;
        let (activity, scores) =
            self.read_games(|store| Ok((tables::activity(store, &room)?, tables::scores(store, &room)?)))?;
        let mut standing = RoomStanding { scores, ..RoomStanding::default() };
        match activity {
            Some(Activity::Game(game)) => {
                standing.game = unless_removed(self.game(GameId(game)))?.filter(|game| game.winner.is_none())
            }
            Some(Activity::Round(round)) => {
                standing.round =
                    unless_removed(self.round(RoundId(round), None))?.filter(|round| round.ending.is_none())
            }
            Some(Activity::Quiz(quiz)) => standing.question = RoomQuiz::read(&quiz)?.open_question(),
            None => {}
        }
        Ok(standing)
    }

    /// A room's games and rounds.
    pub fn room_games(&self, label: &str) -> Result<RoomGames> {
        let room = self.room_labelled(label)?;
        self.read_games(|store| {
            Ok(RoomGames {
                games: solitaire::tables::games(store, Some(&room))?,
                rounds: wordle::hosted::tables::of_room(store, &room)?,
            })
        })
    }

    /// Forgets a room's games, rounds, answers and scores.
    pub fn room_remove(&self, label: &str) -> Result<()> {
        let room = self.room_labelled(label)?;
        self.write_games(|store| store.write(|| tables::clear(store, &room)))
    }

    pub(in crate::api) fn room_labelled(&self, label: &str) -> Result<Room> {
        let least = Room::LEAST_CHARACTERS_ON_A_SERVER;
        if self.serves_strangers && label.chars().count() < least {
            let reason = format!(
                "whoever knows a room's label may play in it, so on a server it has at least {least} characters"
            );
            return Err(Error::invalid_request("room", reason)
                .with_hint("add a secret of your own to the group's name"));
        }
        label.parse()
    }

    pub(in crate::api) fn room_named(&self, label: Option<&str>) -> Result<Option<Room>> {
        label.map(|label| self.room_labelled(label)).transpose()
    }

    pub(in crate::api) fn room_or_own(&self, label: Option<&str>) -> Result<Room> {
        self.room_labelled(label.unwrap_or(Room::OWN))
    }
}

/// A game whose last idiom has left the dictionary is as good as removed.
fn unless_removed<T>(loaded: Result<T>) -> Result<Option<T>> {
    match loaded.as_ref().map_err(Error::problem) {
        Err(Problem::UnknownGame { .. } | Problem::UnknownRound { .. } | Problem::UnknownWord { .. }) => {
            Ok(None)
        }
        _ => loaded.map(Some),
    }
}
