//! What rooms and people are called.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::store::stored_as_text;

const MOST_CHARACTERS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) struct Room(String);

/// Of whoever moved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
pub(crate) struct Name(String);

stored_as_text!(Room, Name);

impl Room {
    /// Whoever knows a server's room may play in it, so its label has to leave space for a secret.
    pub const LEAST_CHARACTERS_ON_A_SERVER: usize = 16;

    /// That of the file's owner, when they name none. It is too short for a stranger to use.
    pub const OWN: &str = "me";
}

fn checked(field: &str, text: &str) -> Result<String> {
    if text.trim().is_empty() || text.chars().count() > MOST_CHARACTERS || text.contains(char::is_control) {
        return Err(Error::invalid_request(
            field,
            format!("a {field} is 1 to {MOST_CHARACTERS} printable characters"),
        ));
    }
    Ok(text.to_owned())
}

impl FromStr for Room {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        checked("room", text).map(Self)
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        checked("name", text).map(Self)
    }
}
