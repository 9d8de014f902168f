//! Where rounds are saved.

use rusqlite::params;

use super::daily::Day;
use super::saved::{RoundId, SavedRound};
use crate::error::{Error, Problem, Result};
use crate::room::Room;
use crate::room::tables::{Feat, award};
use crate::store::Store;
use crate::wordle::rules::Marking;

/// On this machine's clock, and in its time zone.
pub(crate) fn today(store: &Store) -> Result<Day> {
    Ok(store.query_row("SELECT date('now', 'localtime')", [], |row| row.get(0))?)
}

pub(crate) fn next_number(store: &Store) -> Result<RoundId> {
    let update =
        "UPDATE property SET value = value + 1 WHERE name = 'last_round' RETURNING CAST(value AS INTEGER)";
    Ok(store.query_row(update, [], |row| row.get(0))?)
}

pub(crate) fn insert(store: &Store, round: &SavedRound) -> Result<()> {
    let SavedRound { id, dictionary, answer, daily, marking, is_strict, tries, room, is_replay, .. } = round;
    let (rules, symbols) = (marking.rules.to_string(), marking.symbols.to_string());
    store.run(
        "INSERT INTO round (id, dict, answer, daily, rules, symbols, strict, tries, room, is_replay) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, dictionary, answer, daily, rules, symbols, is_strict, tries, room, is_replay],
    )?;
    update(store, round)
}

pub(crate) fn load(store: &Store, id: RoundId) -> Result<SavedRound> {
    let query = "SELECT dict, answer, daily, rules, symbols, strict, tries, hints_after, ending, has_shown_answer, room, is_replay
         FROM round WHERE id = ?";
    let row =
        store.first_row(query, [id], |row| row.try_into())?.ok_or(Problem::UnknownRound { round: id.0 })?;
    let (
        dictionary,
        answer,
        daily,
        rules,
        symbols,
        is_strict,
        tries,
        hints_after,
        ending,
        has_shown_answer,
        room,
        is_replay,
    ) = row;
    let [rules, symbols, hints_after]: [String; 3] = [rules, symbols, hints_after];
    let marking = Marking {
        rules: rules.parse().map_err(Error::damaged_data)?,
        symbols: symbols.parse().map_err(Error::damaged_data)?,
    };
    let hints_after = serde_json::from_str(&hints_after).map_err(Error::damaged_data)?;
    let guesses =
        store.rows("SELECT guess, name FROM round_guess WHERE round_id = ? ORDER BY turn", [id], |row| {
            row.try_into()
        })?;
    Ok(SavedRound {
        id,
        dictionary,
        answer,
        daily,
        marking,
        is_strict,
        tries,
        guesses,
        hints_after,
        ending,
        has_shown_answer,
        room,
        is_replay,
    })
}

/// A solved round never changes again, so it scores once.
pub(crate) fn update(store: &Store, round: &SavedRound) -> Result<()> {
    let SavedRound { id, guesses, hints_after, ending, has_shown_answer, room, .. } = round;
    let update = "UPDATE round SET (hints_after, ending, has_shown_answer) = (?, ?, ?) WHERE id = ?";
    store.run(update, params![serde_json::to_string(hints_after)?, ending, has_shown_answer, id])?;
    store.run("DELETE FROM round_guess WHERE round_id = ?", [id])?;
    for (turn, (guess, name)) in (1..).zip(guesses) {
        store.run("INSERT INTO round_guess VALUES (?, ?, ?, ?)", params![id, turn, guess, name])?;
    }
    match (room, guesses.last()) {
        (Some(room), Some((_, Some(name)))) if round.is_fairly_solved() => {
            award(store, room, name, Feat::Round { round: id.0 })
        }
        _ => Ok(()),
    }
}

pub(crate) fn remove(store: &Store, id: RoundId) -> Result<()> {
    load(store, id)?;
    store.run("DELETE FROM round WHERE id = ?", [id]).map(drop)
}

/// The oldest first.
pub(crate) fn of_room(store: &Store, room: &Room) -> Result<Vec<RoundId>> {
    store.rows("SELECT id FROM round WHERE room = ? ORDER BY created_at, id", [room], |row| row.get(0))
}

/// The one that counts.
pub(crate) fn of_day(store: &Store, room: &Room, day: Day) -> Result<Option<RoundId>> {
    store.first_row(
        "SELECT id FROM round WHERE room = ? AND daily = ? AND NOT is_replay",
        params![room, day],
        |row| row.get(0),
    )
}

pub(crate) fn days_solved(store: &Store, room: &Room) -> Result<Vec<Day>> {
    let query = "SELECT daily FROM round WHERE room = ? AND daily NOT NULL AND ending = 'solved' AND NOT has_shown_answer AND NOT is_replay";
    store.readable_rows(query, [room], |row| row.get(0))
}
