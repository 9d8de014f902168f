//! The requests about a saved game, whose methods take plain arguments.

use serde::Deserialize;

use super::games::SeenGame;
use super::hints::Hint;
use super::standing::Game;
use super::thinking::Thinking;
use crate::api::database::Database;
use crate::api::operation::Cost;
use crate::error::Result;
use crate::solitaire::game::{GameId, Seat};

/// A saved game.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct GameNumber {
    /// Its number.
    pub game: GameId,
}

/// A saved game to change.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct GameChange {
    /// Its number.
    game: GameId,
    /// Its `stamp` when you last saw it. If that has changed, the request is refused as `game-changed`.
    stamp: Option<u64>,
}

impl GameChange {
    pub fn seen(&self) -> SeenGame {
        SeenGame { game: self.game, stamp: self.stamp }
    }
}

/// A person's move in a saved game.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct GameMove {
    /// Its number.
    game: GameId,
    /// The move.
    idiom: String,
    /// Who plays it, for the scores of the game's room.
    name: Option<String>,
    /// Its `stamp` when you last saw it. If that has changed, the request is refused as `game-changed`.
    stamp: Option<u64>,
}

impl GameMove {
    pub fn play(database: &Database, request: &Self) -> Result<Game> {
        let seen = SeenGame { game: request.game, stamp: request.stamp };
        database.game_play_as(seen, &request.idiom, request.name.as_deref())
    }
}

/// A saved game to think about.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct GameThinking {
    /// Its number.
    game: GameId,
    /// Its `stamp` when you last saw it. If that has changed, the request is refused as `game-changed`.
    stamp: Option<u64>,
    #[serde(flatten)]
    thinking: Thinking,
}

impl GameThinking {
    fn seen(&self) -> SeenGame {
        SeenGame { game: self.game, stamp: self.stamp }
    }

    pub fn reply(database: &Database, request: &Self) -> Result<Game> {
        database.game_reply(request.seen(), &request.thinking)
    }

    pub fn hint(database: &Database, request: &Self) -> Result<Hint> {
        database.game_hint(request.seen(), &request.thinking)
    }

    /// It goes by both seats, since the turn may pass before the request runs.
    pub fn cost_of_reply(&self, database: &Database) -> Cost {
        let searches = |seat: &Seat| matches!(seat, Seat::Program(kind) if kind.searches());
        match database.saved_game(self.game) {
            Ok(saved) if saved.seats.iter().any(searches) => Cost::Search,
            _ => Cost::Write,
        }
    }

    pub fn cost_of_hint(&self, database: &Database) -> Cost {
        match database.saved_game(self.game) {
            Ok(saved) if !saved.is_friendly() => Cost::Search,
            _ => Cost::Quick,
        }
    }
}
