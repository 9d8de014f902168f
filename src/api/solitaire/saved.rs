//! Loading and storing saved games, and who may change one.
//!
//! A stranger's game has a random number, too long to guess, and knowing it is the right to move.
//! The owner's games are numbered from 1, so a stranger may change none of them.

use crate::api::database::Database;
use crate::api::seed::{is_secret, secret_number};
use crate::dictionary::Dictionary;
use crate::error::{Problem, Result};
use crate::solitaire::game::{GameId, SavedGame};
use crate::solitaire::graph::Graph;
use crate::solitaire::position::Position;
use crate::solitaire::tables;
use crate::store::Store;
use crate::threads::lock;

impl Database {
    pub(super) fn saved_game(&self, game: GameId) -> Result<SavedGame> {
        self.read_games(|store| tables::game(store, game))
    }

    /// Saves a game under a new number.
    pub(super) fn save_as_new(&self, game: SavedGame) -> Result<SavedGame> {
        self.write_games(|store| {
            store.write(|| {
                let id = if self.serves_strangers {
                    GameId(secret_number()?)
                } else {
                    tables::next_game_number(store)?
                };
                let new = SavedGame { id, ..game };
                tables::insert_game(&Dictionary::open(store, &new.dictionary)?, &new).map(|()| new)
            })
        })
    }

    pub(super) fn require_own(&self, game: GameId) -> Result<()> {
        if self.serves_strangers && !is_secret(game.0) {
            return Err(Problem::ForeignGame { game: game.0 }.into());
        }
        Ok(())
    }

    /// Calls `work` with a handle on the game's own dictionary, the game, and its position.
    pub(super) fn at_position<T>(
        &self,
        game: GameId,
        work: impl FnOnce(&Self, SavedGame, Position<'_>) -> Result<T>,
    ) -> Result<T> {
        let saved = self.saved_game(game)?;
        let database = Self { dictionary: saved.dictionary.clone(), ..self.clone() };
        let graph = database.graph_under(saved.rule, saved.house)?;
        let position = database.position_of(&saved, &graph)?;
        work(&database, saved, position)
    }

    pub(super) fn position_of<'a>(&self, saved: &SavedGame, graph: &'a Graph) -> Result<Position<'a>> {
        let position = Position::of_saved_game(graph, &saved.words).map_err(|illegal| {
            self.refusal(illegal, &Position::new(graph))
                .at(format!("game {} no longer fits its dictionary", saved.id))
        })?;
        Ok(position.within(saved.house.vocabulary()))
    }

    pub(in crate::api) fn read_games<T>(&self, mut work: impl FnMut(&Store) -> Result<T>) -> Result<T> {
        if let Some(copy) = &*lock(&self.shared.unsaved_games) {
            return work(copy);
        }
        self.read(work)
    }

    /// The games of a read-only file go on in one copy, which all threads share.
    pub(in crate::api) fn write_games<T>(&self, work: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        if let Some(copy) = &*lock(&self.shared.unsaved_games) {
            return work(copy);
        }
        let store = self.writable_or_scratch()?;
        if store.is_writable() {
            return work(&store);
        }
        work(lock(&self.shared.unsaved_games).get_or_insert(store.into_store()))
    }
}
