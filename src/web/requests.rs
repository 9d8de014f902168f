//! Bodies for the operations that take plain arguments in Rust.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::lookup::FindRequest;
use crate::api::solitaire::{GameId, Thinking};
use crate::api::wordle::{Method, Tile};

/// Words to gloss.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GlossRequest {
    /// Listed or not.
    pub words: Vec<String>,
}

/// A saved game.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GameNumber {
    /// Its number.
    pub game: GameId,
}

/// A person's move in a saved game.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GameMove {
    /// Its number.
    pub game: GameId,
    /// The move.
    pub idiom: String,
}

/// A saved game to think about.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GameThinking {
    /// Its number.
    pub game: GameId,
    /// How hard.
    #[serde(flatten)]
    pub thinking: Thinking,
}

/// A guess whose tiles a person has marked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ClueRequest {
    /// The word.
    pub guess: String,
    /// As `/api/wordle/tiles` gave them, with their marks set.
    pub tiles: Vec<Tile>,
    /// Which game it is.
    #[serde(flatten)]
    pub method: Method,
}

/// A clue as text.
#[derive(Serialize, JsonSchema)]
pub(super) struct ClueLine {
    /// It can be given to `/api/wordle/next`.
    pub clue: String,
}

/// A list to download: the words, if there are any, or else what `find` gives.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ExportRequest {
    /// The kind of file.
    pub format: ExportFormat,
    /// Such as a chain.
    #[serde(default)]
    pub words: Vec<String>,
    /// The conditions.
    #[serde(default)]
    pub find: FindRequest,
}

/// A workbook, Anki's notes in plain text, or CSV for Excel.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum ExportFormat {
    Xlsx,
    Anki,
    Csv,
}
