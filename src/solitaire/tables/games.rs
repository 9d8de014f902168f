//! Saved games and their moves.

use rusqlite::params;

use crate::dictionary::{Dictionary, LinkRule};
use crate::error::{Problem, Result};
use crate::solitaire::game::{GameId, GameStatus, GameSummary, SavedGame, Seat, Side};
use crate::solitaire::house::HouseRules;
use crate::store::Store;

/// Makes the row of a game that has no moves yet.
pub(crate) fn create_game(
    dictionary: &Dictionary<'_>,
    rule: LinkRule,
    house: HouseRules,
    seats: [Seat; 2],
) -> Result<SavedGame> {
    let id = dictionary.store.query_row(
        "INSERT INTO game (dictionary_id, rule, lenient, length, tier, first_player, second_player)
         VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        params![dictionary.id, rule, house.lenient, house.length, house.tier, seats[0], seats[1]],
        |row| row.get(0),
    )?;
    Ok(SavedGame {
        id,
        dictionary: dictionary.name.clone(),
        rule,
        house,
        seats,
        words: Vec::new(),
        winner: None,
    })
}

pub(crate) fn game(store: &Store, id: GameId) -> Result<SavedGame> {
    let query = "SELECT name, rule, lenient, length, tier, first_player, second_player, winner
         FROM game JOIN dictionary ON dictionary.id = dictionary_id WHERE game.id = ?";
    let found = store.first_row(query, [id], |row| row.try_into())?;
    let (dictionary, rule, lenient, length, tier, first, second, winner) =
        found.ok_or(Problem::UnknownGame { game: id.0 })?;
    let words =
        store.rows("SELECT word FROM game_move WHERE game_id = ? ORDER BY ply", [id], |row| row.get(0))?;
    let house = HouseRules { lenient, length, tier };
    Ok(SavedGame { id, dictionary, rule, house, seats: [first, second], words, winner: side(winner) })
}

/// Saves what has happened in a game since it was as `before`, unless someone else has moved in it.
pub(crate) fn update_game(store: &Store, before: &SavedGame, after: &SavedGame) -> Result<()> {
    store.write(|| {
        if game(store, before.id)? != *before {
            return Err(Problem::GameChanged { game: before.id.0 }.into());
        }
        store.run(
            "DELETE FROM game_move WHERE game_id = ? AND ply >= ?",
            params![after.id, after.words.len()],
        )?;
        for (ply, word) in after.words.iter().enumerate().skip(before.words.len()) {
            store.run(
                "INSERT INTO game_move (game_id, ply, word) VALUES (?, ?, ?)",
                params![after.id, ply, word],
            )?;
        }
        store
            .run("UPDATE game SET winner = ? WHERE id = ?", params![after.winner.map(u8::from), after.id])?;
        Ok(())
    })
}

pub(crate) fn games(store: &Store) -> Result<Vec<GameSummary>> {
    let query =
        "SELECT id, dict, rule, first_player, second_player, winner, idioms, created, tier, lenient, length
         FROM games ORDER BY id";
    store.rows(query, [], |row| {
        let (id, dict, rule, first_player, second_player, winner, idioms, created, tier, lenient, length) =
            row.try_into()?;
        let winner = side(winner);
        let status = GameStatus::of(winner);
        Ok(GameSummary {
            id,
            dict,
            rule,
            first_player,
            second_player,
            status,
            winner,
            idioms,
            created,
            tier,
            lenient,
            length,
        })
    })
}

fn side(number: Option<u8>) -> Option<Side> {
    number?.try_into().ok()
}
