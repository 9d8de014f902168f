//! Groups: what a room is playing, its scores, its quiz, and its chat.
//!
//! A room is any label, and comes to be when it is first used. It has one game, round or quiz open at a time.

mod chat;
mod quiz;
pub(super) mod requests;
mod standing;
mod wording;

pub use chat::{ChatReply, ChatRequest};
pub use quiz::{OpenQuestion, Settlement};
pub use standing::{RoomGames, RoomStanding};

pub use crate::room::tables::Score;

/// The room of the file's owner, when they name none.
pub(crate) const OWN_ROOM: &str = crate::room::Room::OWN;
