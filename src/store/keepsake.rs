//! What a user has made in a database, apart from the dictionaries: small enough for a browser to keep after each move.
//!
//! It names its format, and a later release passes it through the same migrations as a file.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::connection::Store;
use super::migrate::{CURRENT_FORMAT, migrate_to};
use crate::error::{Problem, Result};

/// Each table with the condition on its rows, parents first.
const KEPT: [(&str, &str); 12] = [
    ("property", "name IN ('last_game', 'last_round')"),
    ("game", "true"),
    ("game_move", "true"),
    ("round", "true"),
    ("round_guess", "true"),
    ("room", "true"),
    ("point", "true"),
    ("quiz_answer", "true"),
    ("quiz_card", "true"),
    ("job", "kind = 'hand'"),
    ("hand_range", "true"),
    ("hand_match", "true"),
];

#[derive(Serialize, Deserialize)]
struct Keepsake {
    format: u32,
    /// The rows of each, as objects.
    tables: Map<String, Value>,
}

pub(crate) fn take(store: &Store) -> Result<String> {
    Ok(serde_json::to_string(&Keepsake::of(store, CURRENT_FORMAT)?)?)
}

/// Replaces all that the database has of those tables.
pub(crate) fn restore(store: &Store, text: &str) -> Result<()> {
    let mut keepsake: Keepsake = serde_json::from_str(text)?;
    if keepsake.format > CURRENT_FORMAT {
        return Err(Problem::NewerDatabase { format: keepsake.format, supported: CURRENT_FORMAT }.into());
    }
    if keepsake.format < CURRENT_FORMAT {
        let mut scratch = Connection::open_in_memory()?;
        scratch.pragma_update(None, "foreign_keys", false)?;
        migrate_to(&mut scratch, keepsake.format)?;
        keepsake.put_in(&scratch)?;
        migrate_to(&mut scratch, CURRENT_FORMAT)?;
        keepsake = Keepsake::of(&scratch, CURRENT_FORMAT)?;
    }
    store.write_in_bulk(|| keepsake.put_in(store))
}

impl Keepsake {
    fn of(connection: &Connection, format: u32) -> Result<Self> {
        let mut tables = Map::new();
        for (table, condition) in KEPT {
            let Some(members) = for_each_column(connection, table, "'%s', \"%w\"")? else { continue };
            let query =
                format!("SELECT json_group_array(json_object({members})) FROM {table} WHERE {condition}");
            let rows: String = connection.prepare_cached(&query)?.query_row([], |row| row.get(0))?;
            tables.insert(table.to_owned(), serde_json::from_str(&rows)?);
        }
        Ok(Self { format, tables })
    }

    fn put_in(&self, connection: &Connection) -> Result<()> {
        for (table, condition) in KEPT {
            let Some(values) = for_each_column(connection, table, "value ->> '%s'")? else { continue };
            connection.execute(&format!("DELETE FROM {table} WHERE {condition}"), [])?;
            let rows = self.tables.get(table).map(Value::to_string);
            connection.execute(&format!("INSERT INTO {table} SELECT {values} FROM json_each(?)"), [rows])?;
        }
        Ok(())
    }
}

/// The template filled in with each column's name, between commas. `None` if this format lacks the table.
fn for_each_column(connection: &Connection, table: &str, template: &str) -> Result<Option<String>> {
    let query = "SELECT group_concat(format(?, name, name) ORDER BY cid) FROM pragma_table_info(?)";
    Ok(connection.prepare_cached(query)?.query_row([template, table], |row| row.get(0))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_dictionary;

    #[test]
    fn one_of_an_earlier_format_is_migrated_and_one_of_a_later_is_refused() {
        let mut earlier = Connection::open_in_memory().unwrap();
        migrate_to(&mut earlier, 11).unwrap();
        let game = "INSERT INTO dictionary (id, name) VALUES (1, 'xinhua');
            INSERT INTO game (id, dictionary_id, rule, first_player, second_player) VALUES (7, 1, 'char', 'manual', 'best');
            INSERT INTO game_move VALUES (7, 0, '一心一意')";
        earlier.execute_batch(game).unwrap();
        let text = |format| serde_json::to_string(&Keepsake::of(&earlier, format).unwrap()).unwrap();
        with_dictionary("一心一意", |dictionary| {
            let store = dictionary.store;
            restore(store, &text(11)).unwrap();
            assert!(
                store
                    .has_row("SELECT 1 FROM games WHERE id = 7 AND idioms = 1 AND rule = 'char'", [])
                    .unwrap()
            );
            let kept = take(store).unwrap();
            assert_eq!(restore(store, &text(CURRENT_FORMAT + 1)).unwrap_err().code(), "newer-database");
            restore(store, &kept).unwrap();
            assert_eq!(take(store).unwrap(), kept);
        });
    }
}
