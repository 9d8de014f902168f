//! Games that are saved move by move.
//!
//! The database holds all of a game's state, so any thread or process may make its next move. A
//! move is worked out first, and saved only if nobody else has moved meanwhile.

use derive_setters::Setters;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::standing::{Game, describe};
use super::thinking::Thinking;
use crate::api::database::Database;
use crate::api::seed::seed_or_new;
use crate::dictionary::LinkRule;
use crate::error::{Error, Problem, Result};
use crate::language::phrase;
use crate::reading::Word;
use crate::room::Name;
use crate::solitaire::arena::fair_openings;
use crate::solitaire::game::{Ending, GameId, GameStatus, GameSummary, SavedGame, Seat};
use crate::solitaire::graph::Graph;
use crate::solitaire::house::HouseRules;
use crate::solitaire::player::Player;
use crate::solitaire::players::{Friendly, PlayerKind};
use crate::solitaire::position::Position;
use crate::solitaire::tables;
use crate::store::lock::Lock;

const OPENINGS_TO_DRAW_FROM: usize = 300;

/// A new game for [`Database::game_start`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct GameRequest {
    /// Who answers the opening. By default a person.
    pub first: Seat,
    /// Who plays against them. By default `best`.
    pub second: Seat,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// They are saved with the game. The length and the tier do not bind a given opening.
    #[serde(flatten)]
    pub house: HouseRules,
    /// The first idiom. By default a random common one that does not decide the game.
    #[setters(into)]
    pub opening: Option<String>,
    /// Makes the choice of opening repeat.
    pub seed: Option<u64>,
    /// The room whose open game it becomes, and whose scores its moves count for.
    #[setters(into)]
    pub room: Option<String>,
}

with_house_rules!(GameRequest);

impl Default for GameRequest {
    fn default() -> Self {
        let second = Seat::Program(PlayerKind::Best);
        Self {
            first: Seat::Manual,
            second,
            rule: LinkRule::default(),
            house: HouseRules::default(),
            opening: None,
            seed: None,
            room: None,
        }
    }
}

/// A game as a caller knows it: a [`Game`] that they have seen, or just a [`GameId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeenGame {
    /// Its number.
    pub game: GameId,
    /// Its [`Game::stamp`] when the caller last saw it. If that has changed, the request is refused.
    pub stamp: Option<u64>,
}

impl SeenGame {
    pub(super) fn require_unchanged(self, saved: &SavedGame) -> Result<()> {
        if self.stamp.is_some_and(|stamp| stamp != saved.stamp()) {
            return Err(Problem::GameChanged { game: self.game.0 }.into());
        }
        Ok(())
    }
}

impl From<GameId> for SeenGame {
    fn from(game: GameId) -> Self {
        Self { game, stamp: None }
    }
}

impl From<&Game> for SeenGame {
    fn from(seen: &Game) -> Self {
        Self { game: seen.game, stamp: Some(seen.stamp) }
    }
}

impl Database {
    /// Starts a game with its opening played.
    pub fn game_start(&self, request: &GameRequest) -> Result<Game> {
        let graph = self.graph_under(request.rule, request.house)?;
        let opening = match &request.opening {
            Some(opening) => opening.parse()?,
            None => self.random_opening(&graph, request)?,
        };
        let mut position = Position::new(&graph);
        let opening = position.play(&opening).map_err(|illegal| self.refusal(illegal, &position))?;
        let position = position.within(request.house.vocabulary());
        let mut started = SavedGame {
            id: GameId::UNSAVED,
            dictionary: self.dictionary.clone(),
            rule: request.rule,
            house: request.house,
            seats: [request.first, request.second],
            words: graph.words(&[opening]),
            winner: None,
            ending: None,
            room: self.room_named(request.room.as_deref())?,
        };
        if position.is_stuck() {
            started.end(Ending::NoMove);
        }
        let misspelt = self.misspelt_among(&request.opening);
        Ok(Game { misspelt, ..describe(self.save_as_new(started)?, &position) })
    }

    /// The game, if this handle may change it. Otherwise a copy that it may, under a new number.
    pub fn game_adopt(&self, game: GameId) -> Result<Game> {
        self.at_position(game, |_, saved, position| {
            let own = if self.require_own(game).is_ok() {
                saved
            } else {
                self.save_as_new(SavedGame { room: None, ..saved })?
            };
            Ok(describe(own, &position))
        })
    }

    /// A saved game, whichever dictionary it is played in.
    pub fn game(&self, game: GameId) -> Result<Game> {
        self.at_position(game, |_, saved, position| Ok(describe(saved, &position)))
    }

    /// All saved games, the oldest first.
    pub fn games(&self) -> Result<Vec<GameSummary>> {
        self.read_games(|store| tables::games(store, None))
    }

    /// Forgets a game. The points that were scored in it stay.
    pub fn game_remove(&self, game: GameId) -> Result<()> {
        self.require_own(game)?;
        self.write_games(|store| store.write(|| tables::remove_game(store, game)))
    }

    /// Plays a person's idiom. An illegal one is an error, and changes nothing.
    pub fn game_play(&self, game: impl Into<SeenGame>, idiom: &str) -> Result<Game> {
        self.game_play_as(game, idiom, None)
    }

    /// The same, with a point for the person of this name if the game is in a room.
    pub fn game_play_as(&self, game: impl Into<SeenGame>, idiom: &str, name: Option<&str>) -> Result<Game> {
        let name: Option<Name> = name.map(str::parse).transpose()?;
        let mut misspelt = Vec::new();
        let played = self.change_game(game.into(), name.as_ref(), |database, saved, position| {
            require_unfinished(saved)?;
            if saved.seat(saved.side_to_move()) != Seat::Manual {
                return Err(wrong_turn(saved));
            }
            misspelt = database.misspelt_among([idiom]);
            database.add_move(saved, position, idiom)
        })?;
        Ok(Game { misspelt, ..played })
    }

    /// Has the program whose turn it is make its move. One that knows no move loses.
    pub fn game_reply(&self, game: impl Into<SeenGame>, thinking: &Thinking) -> Result<Game> {
        let mut settings = thinking.settings()?;
        self.advance(game, |database, saved, position| {
            let Seat::Program(kind) = saved.seat(saved.side_to_move()) else { return Err(wrong_turn(saved)) };
            settings.seed = seed_of_ply(settings.seed, saved.words.len());
            match database.choose(kind, settings, position)?.idiom {
                Some(idiom) => database.add_move(saved, position, &idiom)?,
                None => saved.end(Ending::GaveUp),
            }
            Ok(())
        })
    }

    /// Takes back a resignation, or else the last move of a person and any program's reply to it.
    /// A finished game then goes on.
    pub fn game_undo(&self, game: impl Into<SeenGame>) -> Result<Game> {
        self.change_game(game.into(), None, |database, saved, position| {
            if !saved.take_back(saved.ending_at(position.is_stuck())) {
                return Err(Problem::NothingToUndo.into());
            }
            *position = database.position_of(saved, position.graph)?;
            Ok(())
        })
    }

    /// Ends the game as a loss for the person who plays it. Between two people or two programs, the
    /// side to move loses.
    pub fn game_resign(&self, game: impl Into<SeenGame>) -> Result<Game> {
        self.advance(game, |_, saved, _| {
            saved.end(Ending::Resigned);
            Ok(())
        })
    }

    /// The unfinished game of that number, or else the latest.
    pub(crate) fn game_resume(&self, game: Option<GameId>) -> Result<Game> {
        let latest = || {
            let unfinished = self.games()?.into_iter().rfind(|game| game.status == GameStatus::Paused);
            Ok::<_, Error>(unfinished.ok_or(Problem::NoUnfinishedGame)?.id)
        };
        self.advance(game.map_or_else(latest, Ok)?, |_, _, _| Ok(()))
    }

    /// Keeps other terminals out of a game for as long as the lock is held.
    pub(crate) fn game_reserve(&self, game: GameId) -> Result<Option<Lock>> {
        self.write_games(|store| store.claim(&format!("game {game}")))
    }

    /// A common idiom that does not decide the game; for a friendly game, one that is easy to answer.
    fn random_opening(&self, graph: &Graph, request: &GameRequest) -> Result<Word> {
        let start = Position::new(graph).within(request.house.vocabulary());
        let mut random = Pcg64Mcg::seed_from_u64(seed_or_new(request.seed));
        let opening = if [request.first, request.second].contains(&Seat::Program(PlayerKind::Friendly)) {
            Friendly { random }.choose(&start).idiom
        } else {
            let mut openings = fair_openings(&start);
            openings.sort_by_key(|idiom| graph.edge(*idiom).obscurity());
            openings.truncate(OPENINGS_TO_DRAW_FROM);
            openings.choose(&mut random).copied()
        };
        opening.map(|idiom| graph.word(idiom).clone()).ok_or_else(|| match request.house.length {
            Some(length) => {
                let reason = phrase!("solitaire.no-opening", length = length);
                Error::phrased(|reason| Error::invalid_request("length", reason), reason)
            }
            None => self.no_idioms(),
        })
    }

    pub(super) fn no_idioms(&self) -> Error {
        Problem::EmptyDictionary { dictionary: self.dictionary.to_string(), wanted: "idioms" }.into()
    }

    fn add_move(&self, saved: &mut SavedGame, position: &mut Position<'_>, idiom: &str) -> Result<()> {
        let played = position.play(&idiom.parse()?).map_err(|illegal| self.refusal(illegal, position))?;
        saved.words.push(position.graph.word(played).clone());
        Ok(())
    }

    /// Changes an unfinished game.
    fn advance(
        &self,
        game: impl Into<SeenGame>,
        step: impl FnOnce(&Self, &mut SavedGame, &mut Position<'_>) -> Result<()>,
    ) -> Result<Game> {
        self.change_game(game.into(), None, |database, saved, position| {
            require_unfinished(saved).and_then(|()| step(database, saved, position))
        })
    }

    /// Changes a game and saves it. It ends if the mover is then left with no idiom.
    fn change_game(
        &self,
        seen: SeenGame,
        mover: Option<&Name>,
        step: impl FnOnce(&Self, &mut SavedGame, &mut Position<'_>) -> Result<()>,
    ) -> Result<Game> {
        self.at_position(seen.game, |database, before, mut position| {
            self.require_own(seen.game)?;
            seen.require_unchanged(&before)?;
            let mut after = before.clone();
            step(database, &mut after, &mut position)?;
            if after.winner.is_none() && position.is_stuck() {
                after.end(Ending::NoMove);
            }
            if after != before {
                self.write_games(|store| tables::update_game(store, &before, &after, mover))?;
            }
            Ok(describe(after, &position))
        })
    }
}

/// Each turn has a seed of its own, which no turn under another seed shares.
fn seed_of_ply(seed: u64, ply: usize) -> u64 {
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    seeds.advance(ply as u128);
    seeds.random()
}

fn require_unfinished(saved: &SavedGame) -> Result<()> {
    saved.winner.map_or(Ok(()), |_| Err(Problem::GameOver { game: saved.id.0 }.into()))
}

fn wrong_turn(saved: &SavedGame) -> Error {
    Problem::WrongTurn { game: saved.id.0, player: saved.seat(saved.side_to_move()).to_string() }.into()
}
