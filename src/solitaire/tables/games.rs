//! Saved games and their moves.

use rusqlite::params;

use crate::dictionary::Dictionary;
use crate::error::{Problem, Result};
use crate::room::tables::{Activity, Feat, award, set_activity, withdraw};
use crate::room::{Name, Room};
use crate::solitaire::game::{GameId, GameStatus, GameSummary, SavedGame, Side};
use crate::solitaire::house::HouseRules;
use crate::store::Store;

/// SQLite's own count would go on from the last secret number.
pub(crate) fn next_game_number(store: &Store) -> Result<GameId> {
    let count =
        "UPDATE property SET value = value + 1 WHERE name = 'last_game' RETURNING CAST(value AS INTEGER)";
    Ok(store.query_row(count, [], |row| row.get(0))?)
}

pub(crate) fn insert_game(dictionary: &Dictionary<'_>, game: &SavedGame) -> Result<()> {
    let SavedGame { id, rule, house, seats, room, .. } = game;
    dictionary.store.run(
        "INSERT INTO game (id, dictionary_id, rule, lenient, length, tier, phrases, first_player, second_player, room)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, dictionary.id, rule, house.lenient, house.length, house.tier, house.phrases, seats[0], seats[1], room],
    )?;
    room.iter().try_for_each(|room| set_activity(dictionary.store, room, &Activity::Game(id.0)))?;
    save_from(dictionary.store, game, 0)
}

pub(crate) fn game(store: &Store, id: GameId) -> Result<SavedGame> {
    let query =
        "SELECT name, rule, lenient, length, tier, phrases, first_player, second_player, winner, ending, room
         FROM game JOIN dictionary ON dictionary.id = dictionary_id WHERE game.id = ?";
    let found = store.first_row(query, [id], |row| row.try_into())?;
    let (dictionary, rule, lenient, length, tier, phrases, first, second, winner, ending, room) =
        found.ok_or(Problem::UnknownGame { game: id.0 })?;
    let words =
        store.rows("SELECT word FROM game_move WHERE game_id = ? ORDER BY ply", [id], |row| row.get(0))?;
    let house = HouseRules { lenient, length, tier, phrases };
    Ok(SavedGame {
        id,
        dictionary,
        rule,
        house,
        seats: [first, second],
        words,
        winner: side(winner),
        ending,
        room,
    })
}

/// Saves what has happened in a game since it was as `before`, unless someone else has moved in it.
pub(crate) fn update_game(
    store: &Store,
    before: &SavedGame,
    after: &SavedGame,
    mover: Option<&Name>,
) -> Result<()> {
    store.write(|| {
        if game(store, before.id)? != *before {
            return Err(Problem::GameChanged { game: before.id.0 }.into());
        }
        let (game, ply) = (after.id.0, before.words.len().min(after.words.len()));
        if let Some(room) = &after.room {
            withdraw(store, game, ply)?;
            mover.iter().try_for_each(|name| award(store, room, name, Feat::Idiom { game, ply }))?;
        }
        save_from(store, after, ply)
    })
}

pub(crate) fn remove_game(store: &Store, id: GameId) -> Result<()> {
    game(store, id)?;
    store.run("DELETE FROM game WHERE id = ?", [id]).map(drop)
}

/// Writes the moves from this ply on, and how the game stands.
fn save_from(store: &Store, game: &SavedGame, first_ply: usize) -> Result<()> {
    store.run("DELETE FROM game_move WHERE game_id = ? AND ply >= ?", params![game.id, first_ply])?;
    for (ply, word) in game.words.iter().enumerate().skip(first_ply) {
        store.run(
            "INSERT INTO game_move (game_id, ply, word) VALUES (?, ?, ?)",
            params![game.id, ply, word],
        )?;
    }
    let update = "UPDATE game SET winner = ?, ending = ? WHERE id = ?";
    store.run(update, params![game.winner.map(u8::from), game.ending, game.id]).map(drop)
}

/// All of them, or those of one room.
pub(crate) fn games(store: &Store, room: Option<&Room>) -> Result<Vec<GameSummary>> {
    let condition = if room.is_some() { "room = ?" } else { "? IS NULL" };
    store.rows(&format!("SELECT * FROM games WHERE {condition} ORDER BY created, id"), [room], |row| {
        let winner = side(row.get("winner")?);
        Ok(GameSummary {
            id: row.get("id")?,
            dict: row.get("dict")?,
            rule: row.get("rule")?,
            first_player: row.get("first_player")?,
            second_player: row.get("second_player")?,
            status: GameStatus::of(winner),
            winner,
            ending: row.get("ending")?,
            idioms: row.get("idioms")?,
            created: row.get("created")?,
            tier: row.get("tier")?,
            lenient: row.get("lenient")?,
            phrases: row.get("phrases")?,
            length: row.get("length")?,
            room: row.get("room")?,
        })
    })
}

fn side(number: Option<u8>) -> Option<Side> {
    number?.try_into().ok()
}
