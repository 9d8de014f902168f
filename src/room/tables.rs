//! What a room is playing, and its scores.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::label::{Name, Room};
use crate::error::Result;
use crate::store::Store;

/// What a room started last. It may be over, or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Game(i64),
    Round(i64),
    /// Its state, as JSON.
    Quiz(String),
}

/// What someone scores with.
#[derive(Clone, Copy)]
pub(crate) enum Feat {
    Idiom { game: i64, ply: usize },
    Round { round: i64 },
    Answer,
}

/// How one person stands in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Score {
    /// Who it is.
    pub name: String,
    /// One for an idiom or an answer, and three for a round.
    pub points: u64,
    /// The idioms that they have played in solitaire.
    pub idioms: u64,
    /// The rounds of 汉兜 that they have solved.
    pub rounds: u64,
    /// The questions that they have answered right.
    pub answers: u64,
}

pub(crate) fn activity(store: &Store, room: &Room) -> Result<Option<Activity>> {
    let query = "SELECT game_id, round_id, quiz FROM room WHERE label = ?";
    let row: Option<(Option<i64>, Option<i64>, Option<String>)> =
        store.first_row(query, [room], |row| row.try_into())?;
    Ok(row.and_then(|(game, round, quiz)| {
        game.map(Activity::Game).or(round.map(Activity::Round)).or(quiz.map(Activity::Quiz))
    }))
}

pub(crate) fn set_activity(store: &Store, room: &Room, activity: &Activity) -> Result<()> {
    let (game, round, quiz) = match activity {
        Activity::Game(game) => (Some(game), None, None),
        Activity::Round(round) => (None, Some(round), None),
        Activity::Quiz(quiz) => (None, None, Some(quiz)),
    };
    store.run("REPLACE INTO room VALUES (?, ?, ?, ?)", params![room, game, round, quiz]).map(drop)
}

pub(crate) fn award(store: &Store, room: &Room, name: &Name, feat: Feat) -> Result<()> {
    let (kind, source, ply) = match feat {
        Feat::Idiom { game, ply } => ("idiom", Some(game), Some(ply)),
        Feat::Round { round } => ("round", Some(round), None),
        Feat::Answer => ("answer", None, None),
    };
    store.run("INSERT INTO point VALUES (?, ?, ?, ?, ?)", params![room, name, kind, source, ply]).map(drop)
}

/// For the moves of a game from this ply on, which have been taken back.
pub(crate) fn withdraw(store: &Store, game: i64, ply: usize) -> Result<()> {
    store
        .run("DELETE FROM point WHERE kind = 'idiom' AND source = ? AND ply >= ?", params![game, ply])
        .map(drop)
}

/// The highest first.
pub(crate) fn scores(store: &Store, room: &Room) -> Result<Vec<Score>> {
    let query =
        "SELECT name, points, idioms, rounds, answers FROM scores WHERE room = ? ORDER BY points DESC, name";
    store.rows(query, [room], |row| {
        let (name, points, idioms, rounds, answers) = row.try_into()?;
        Ok(Score { name, points, idioms, rounds, answers })
    })
}

/// Forgets all that was played and scored in it.
pub(crate) fn clear(store: &Store, room: &Room) -> Result<()> {
    for table in ["game", "round", "point", "quiz_answer", "quiz_card"] {
        store.run(&format!("DELETE FROM {table} WHERE room = ?"), [room])?;
    }
    store.run("DELETE FROM room WHERE label = ?", [room]).map(drop)
}
