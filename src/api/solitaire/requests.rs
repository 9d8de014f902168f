//! The requests about a saved game, whose methods take plain arguments.

use serde::Deserialize;

use super::games::Game;
use super::hints::Hint;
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

/// A person's move in a saved game.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct GameMove {
    /// Its number.
    game: GameId,
    /// The move.
    idiom: String,
}

impl GameMove {
    pub fn play(database: &Database, request: &Self) -> Result<Game> {
        database.game_play(request.game, &request.idiom)
    }
}

/// A saved game to think about.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct GameThinking {
    /// Its number.
    game: GameId,
    #[serde(flatten)]
    thinking: Thinking,
}

impl GameThinking {
    pub fn reply(database: &Database, request: &Self) -> Result<Game> {
        database.game_reply(request.game, &request.thinking)
    }

    pub fn hint(database: &Database, request: &Self) -> Result<Hint> {
        database.game_hint(request.game, &request.thinking)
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
