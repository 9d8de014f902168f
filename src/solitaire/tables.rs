//! Solitaire's part of the database: the graph, labels, proofs and saved games.

use rusqlite::params;

use super::board::{Board, Label};
use super::engine::transposition::Snapshot;
use super::game::{GameId, Seat, Setup, Side};
use super::graph::{Edge, Graph};
use super::network::{Key, Network, Unplayed};
use crate::dictionary::{DictName, Dictionary, LinkRule};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::store::Store;
use crate::store::job::JobId;

const SELECT_EDGES: &str = "SELECT head, tail, word, frequency FROM edge CROSS JOIN idiom ON id = idiom_id
     WHERE edge.dictionary_id = ? AND rule = ? AND length(word) = coalesce(?, length(word)) ORDER BY head, tail";

/// The graph of all idioms, or of those with `length` characters.
pub(crate) fn load_graph(
    dictionary: &Dictionary<'_>,
    rule: LinkRule,
    length: Option<usize>,
) -> Result<Graph> {
    let edges = dictionary.store.rows(SELECT_EDGES, params![dictionary.id, rule, length], |row| {
        let (head, tail, word, frequency) = row.try_into()?;
        Ok(Edge { head, tail, word, frequency })
    })?;
    Ok(Graph::new(edges))
}

/// Whether the dictionary has the contest's own `first` and `last`.
pub(crate) fn has_given_links(dictionary: &Dictionary<'_>) -> Result<bool> {
    let query = "SELECT 1 FROM idiom WHERE dictionary_id = ? AND given_head IS NOT NULL";
    Ok(dictionary.store.first_row(query, [dictionary.id], |_| Ok(()))?.is_some())
}

fn compute_labels(dictionary: &Dictionary<'_>, rule: LinkRule) -> Result<Vec<(String, Label)>> {
    let query = "SELECT head, tail, count(*) FROM edge WHERE dictionary_id = ? AND \
         rule = ? GROUP BY head, tail ORDER BY head, tail";
    let counted: Vec<(String, String, u32)> =
        dictionary.store.rows(query, params![dictionary.id, rule], |row| row.try_into())?;
    let network = Network::new(&counted);
    let board = Board::reduced(&Unplayed::all(&network));
    Ok(network.nodes().map(|node| (network.name(node).to_owned(), board.label(node))).collect())
}

fn unlabelled(store: &Store) -> Result<Vec<DictName>> {
    let query =
        "SELECT name FROM dictionary WHERE NOT EXISTS (SELECT 1 FROM node_label WHERE dictionary_id = id)
         AND EXISTS (SELECT 1 FROM edge WHERE dictionary_id = id)";
    store.rows(query, [], |row| row.get(0))
}

/// Labels the dictionaries that have changed, so that the `nodes` view is whole.
pub(crate) fn refresh_labels(store: &mut Store) -> Result<()> {
    if unlabelled(store)?.is_empty() {
        return Ok(());
    }
    store.allow_scratch_writes()?;
    store.write(|| {
        let mut insert =
            store.prepare("INSERT INTO node_label (dictionary_id, rule, node, label) VALUES (?, ?, ?, ?)")?;
        for name in unlabelled(store)? {
            let dictionary = Dictionary::open(store, &name)?;
            for rule in LinkRule::ALL {
                for (node, label) in compute_labels(&dictionary, rule)? {
                    insert.execute(params![dictionary.id, rule, node, label])?;
                }
            }
        }
        Ok(())
    })
}

pub(crate) fn mismatches(dictionary: &Dictionary<'_>) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for rule in LinkRule::ALL {
        let query = "SELECT node, label FROM node_label WHERE dictionary_id = ? AND rule = ? ORDER BY node";
        if dictionary.store.rows(query, params![dictionary.id, rule], |row| row.try_into()).ok()
            != Some(compute_labels(dictionary, rule)?)
        {
            problems.push(format!("the labels under the {rule} rule do not follow from the edges"));
        }
    }
    Ok(problems)
}

pub(super) fn is_proven_lost(store: &Store, key: Key) -> Result<bool> {
    Ok(store
        .first_row("SELECT 1 FROM lost_position WHERE key = ?", [key.0.to_be_bytes()], |_| Ok(()))?
        .is_some())
}

pub(super) fn save_proven_lost(store: &Store, key: Key) -> Result<()> {
    store.run("INSERT OR IGNORE INTO lost_position (key) VALUES (?)", [key.0.to_be_bytes()]).map(drop)
}

pub(super) fn load_snapshot(store: &Store, job: JobId) -> Result<Snapshot> {
    let query = "SELECT buckets, entries FROM proof_checkpoint WHERE job_id = ?";
    Ok(store
        .first_row(query, [job], |row| Ok(Snapshot { buckets: row.get(0)?, entries: row.get(1)? }))?
        .unwrap_or_default())
}

pub(super) fn save_snapshot(store: &Store, job: JobId, snapshot: &Snapshot) -> Result<()> {
    let replace = "INSERT OR REPLACE INTO proof_checkpoint (job_id, buckets, entries) VALUES (?, ?, ?)";
    store.run(replace, params![job, snapshot.buckets, snapshot.entries]).map(drop)
}

pub(super) fn create_game(dictionary: &Dictionary<'_>, setup: &Setup) -> Result<GameId> {
    let insert = "INSERT INTO game (dictionary_id, rule, first_player, \
         second_player) VALUES (?, ?, ?, ?) RETURNING id";
    Ok(dictionary.store.query_row(
        insert,
        params![dictionary.id, setup.rule, setup.seats[0], setup.seats[1]],
        |row| row.get(0),
    )?)
}

pub(crate) struct SavedGame {
    pub id: GameId,
    pub dictionary: DictName,
    pub setup: Setup,
    pub words: Vec<Word>,
}

/// The unfinished game of that number, or else the latest.
pub(crate) fn unfinished_game(store: &Store, id: Option<GameId>) -> Result<SavedGame> {
    let query = "SELECT id, dict, rule, first_player, second_player FROM games
         WHERE winner IS NULL AND id = coalesce(?, id) ORDER BY id DESC";
    let found: Option<(GameId, DictName, LinkRule, Seat, Seat)> =
        store.first_row(query, [id], |row| row.try_into())?;
    let missing = || {
        Error::input(format!(
            "there is no unfinished game{}",
            id.map(|id| format!(" {id}")).unwrap_or_default()
        ))
    };
    let (id, dictionary, rule, first, second) =
        found.ok_or_else(|| missing().with_hint("`miti solitaire games` lists them"))?;
    let words =
        store.rows("SELECT word FROM game_move WHERE game_id = ? ORDER BY ply", [id], |row| row.get(0))?;
    Ok(SavedGame { id, dictionary, setup: Setup { rule, seats: [first, second] }, words })
}

pub(super) fn save_move(store: &Store, game: GameId, ply: usize, word: &Word) -> Result<()> {
    store
        .run("INSERT INTO game_move (game_id, ply, word) VALUES (?, ?, ?)", params![game, ply, word])
        .map(drop)
}

pub(super) fn forget_moves_from(store: &Store, game: GameId, ply: usize) -> Result<()> {
    store.run("DELETE FROM game_move WHERE game_id = ? AND ply >= ?", params![game, ply]).map(drop)
}

pub(super) fn save_winner(store: &Store, game: GameId, winner: Side) -> Result<()> {
    store.run("UPDATE game SET winner = ? WHERE id = ?", params![winner.number(), game]).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_dictionary;

    #[test]
    fn the_graph_is_read_through_a_covering_index() {
        with_dictionary("一心一意", |dictionary| {
            let plan = dictionary.store.plan(SELECT_EDGES, params![dictionary.id, LinkRule::Sound, 4]);
            assert!(
                plan.contains("SEARCH edge USING COVERING INDEX edge_by_head (dictionary_id=? AND rule=?)"),
                "{plan}"
            );
            assert!(!plan.contains("SCAN") && !plan.contains("TEMP B-TREE"), "{plan}");
        });
    }
}
