//! The requests about a room, whose methods take plain arguments.

use serde::Deserialize;

/// A room.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct RoomLabel {
    /// Its label. On a server that has at least 16 characters, since whoever knows it may play.
    pub room: String,
}

/// An answer to a room's open question.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct RoomChoice {
    /// Its label. On a server that has at least 16 characters, since whoever knows it may play.
    pub room: String,
    /// A letter from A to D, a number from 1 to 4, or the choice itself.
    pub choice: String,
    /// Who answers.
    pub name: Option<String>,
}
