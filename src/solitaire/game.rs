//! Games that are saved move by move, and proofs that outlive the process that found them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::engine::previous_board;
use super::graph::Graph;
use super::player::{Decision, Player};
use super::players::PlayerKind;
use super::position::{IllegalMove, Position};
use super::tables;
use crate::dictionary::{Dictionary, LinkRule};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::store::lock::Lock;
use crate::store::{Store, stored_as_integer, stored_as_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display, derive_more::FromStr)]
pub(crate) struct GameId(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Manual,
    Program(PlayerKind),
}

stored_as_integer!(GameId);
stored_as_text!(Seat);

impl FromStr for Seat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_lowercase().parse() {
            Ok(kind) => Ok(Self::Program(kind)),
            Err(_) if name == "manual" => Ok(Self::Manual),
            Err(_) => {
                Err(Error::input("a player is manual, best, classic, mcts, greedy, random, medium or easy"))
            }
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Manual => f.pad("manual"),
            Self::Program(kind) => kind.fmt(f),
        }
    }
}

/// The first side answers the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub fn of_ply(ply: usize) -> Self {
        if ply % 2 == 1 { Self::First } else { Self::Second }
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub rule: LinkRule,
    pub seats: [Seat; 2],
}

/// Plays a word, with a hint at what was meant if it is unknown.
pub(crate) fn play_word(dictionary: &Dictionary<'_>, position: &mut Position<'_>, word: &Word) -> Result<()> {
    match position.play(word) {
        Ok(_) => Ok(()),
        Err(IllegalMove::Unknown(word)) => Err(dictionary.unlisted(&word)),
        Err(illegal) => Err(illegal.into()),
    }
}

pub(crate) fn replay<'a>(
    dictionary: &Dictionary<'_>,
    graph: &'a Graph,
    words: &[Word],
) -> Result<Position<'a>> {
    let mut position = Position::new(graph);
    for (number, word) in (1..).zip(words) {
        play_word(dictionary, &mut position, word).map_err(|error| error.at(format!("idiom {number}")))?;
    }
    Ok(position)
}

/// Asks a player to move. A win that it proves is noted, so that a later process converts it.
pub(crate) fn decide(store: &Store, player: &mut dyn Player, position: &Position<'_>) -> Result<Decision> {
    if let Some((board, node)) = previous_board(position)
        && tables::is_proven_lost(store, board.key(node))?
    {
        player.recall(board.key(node));
    }
    let decision = player.choose(position);
    if let Some(lost) = decision.proof.filter(|_| store.is_saved()) {
        tables::save_proven_lost(store, lost)?;
    }
    Ok(decision)
}

pub(crate) struct Game<'a> {
    pub id: GameId,
    pub dictionary: &'a Dictionary<'a>,
    pub setup: Setup,
    pub position: Position<'a>,
    _lock: Option<Lock>,
}

impl<'a> Game<'a> {
    pub fn start(
        dictionary: &'a Dictionary<'a>,
        graph: &'a Graph,
        setup: Setup,
        opening: &Word,
    ) -> Result<Self> {
        dictionary.store.write(|| {
            let mut game =
                Self::resume(dictionary, graph, tables::create_game(dictionary, &setup)?, setup, &[])?;
            game.play(opening).map(|()| game)
        })
    }

    pub fn resume(
        dictionary: &'a Dictionary<'a>,
        graph: &'a Graph,
        id: GameId,
        setup: Setup,
        words: &[Word],
    ) -> Result<Self> {
        let lock = dictionary.store.claim(&format!("game {id}"))?;
        let position = replay(dictionary, graph, words)
            .map_err(|error| error.at(format!("game {id} no longer fits its dictionary")))?;
        Ok(Self { id, dictionary, setup, position, _lock: lock })
    }

    pub fn side_to_move(&self) -> Side {
        Side::of_ply(self.position.history().len())
    }

    pub fn seat(&self, side: Side) -> Seat {
        self.setup.seats[side as usize]
    }

    pub fn play(&mut self, word: &Word) -> Result<()> {
        let ply = self.position.history().len();
        play_word(self.dictionary, &mut self.position, word)?;
        tables::save_move(
            self.dictionary.store,
            self.id,
            ply,
            self.position.graph.word(self.position.history()[ply]),
        )
    }

    /// Takes back moves to the last turn of a person.
    pub fn undo(&mut self) -> Result<()> {
        let is_manual = |ply: &usize| self.seat(Side::of_ply(*ply)) == Seat::Manual;
        let ply = (1..self.position.history().len())
            .rfind(is_manual)
            .ok_or_else(|| Error::input("there is no move to take back"))?;
        (ply..self.position.history().len()).for_each(|_| self.position.undo());
        tables::forget_moves_from(self.dictionary.store, self.id, ply)
    }

    /// Ends the game as a loss for the side to move, and returns the winner.
    pub fn concede(&self) -> Result<Side> {
        let winner = Side::of_ply(self.position.history().len() + 1);
        tables::save_winner(self.dictionary.store, self.id, winner).map(|()| winner)
    }
}
