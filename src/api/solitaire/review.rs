//! Going through a saved game, for the moves that let a win go.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::thinking::Thinking;
use crate::api::database::Database;
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::Verdict;
use crate::solitaire::game::{GameId, SavedGame, Seat, Side};
use crate::solitaire::graph::Graph;
use crate::solitaire::player::Decision;
use crate::solitaire::position::Position;

const MOST_TURNING_POINTS: usize = 3;

/// A saved game for [`Database::game_review`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GameReviewRequest {
    /// Its number.
    #[setters(skip)]
    pub game: GameId,
    /// The time for the whole game, up to [`Self::MOST_TIME_MS`]. By default 2,000. Only the
    /// position in hand is finished after it.
    #[serde(default = "default_time_ms")]
    pub time_ms: u64,
}

fn default_time_ms() -> u64 {
    GameReviewRequest::DEFAULT_TIME_MS
}

impl GameReviewRequest {
    pub(crate) const DEFAULT_TIME_MS: u64 = 2000;
    /// The greatest `time_ms`: ten minutes.
    pub const MOST_TIME_MS: u64 = 600_000;

    /// Asks about this game.
    pub fn new(game: GameId) -> Self {
        Self { game, time_ms: Self::DEFAULT_TIME_MS }
    }
}

/// A game with each turn judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameReview {
    /// Its number.
    pub game: GameId,
    /// Who won, if it is over.
    pub winner: Option<Side>,
    /// Its first idiom.
    pub opening: Word,
    /// The turns after the opening.
    pub moves: Vec<ReviewedMove>,
    /// How many of them have an unknown verdict, and so may hide a win that was let go.
    pub unsettled: usize,
}

/// One turn of a game. Its verdicts are for its own player, under the game's house rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the chain, where the opening is 0.
    pub ply: usize,
    /// Whose turn it was.
    pub side: Side,
    /// Who played that side.
    pub player: Seat,
    /// `None` if they gave up although they could move.
    pub idiom: Option<Word>,
    /// As they found the game.
    pub before: Verdict,
    /// As they left it.
    pub after: Verdict,
    /// Whether a proven win became a proven loss.
    pub let_go: bool,
    /// Whether it is one of the last few wins let go that the next move did not hand back. A game
    /// with `friendly`, where nobody plays to win, has at most one: the last by a person who lost.
    pub turning_point: bool,
    /// A move that keeps the win, if there was one and theirs is not proven to.
    pub better: Option<Word>,
}

impl Database {
    /// Judges each turn of a saved game, finished or not. What time does not settle is `unknown`.
    pub fn game_review(&self, request: &GameReviewRequest) -> Result<GameReview> {
        if request.time_ms > GameReviewRequest::MOST_TIME_MS {
            return Err(Error::invalid_request("time_ms", "a review may take at most ten minutes"));
        }
        let budget = Thinking::default().time_ms(request.time_ms).settings()?.budget;
        self.at_position(request.game, |database, saved, position| {
            let end = database.replay_saved(&saved, position.graph)?;
            let opening = end.history().first().ok_or(Error::damaged_data("the game has no opening"))?;
            let judged = database.with_engine(budget, |engine| engine.review(&end));
            self.watch.cancel.check()?;
            let gave_up = saved.winner == Some(saved.side_to_move().opponent()) && !end.is_stuck();
            let turns = 1..saved.words.len() + usize::from(gave_up);
            let mut moves: Vec<_> = turns.map(|ply| reviewed(&saved, end.graph, &judged, ply)).collect();
            mark_turning_points(&saved, &mut moves);
            let is_unsettled = |turn: &&ReviewedMove| [turn.before, turn.after].contains(&Verdict::Unknown);
            Ok(GameReview {
                game: saved.id,
                winner: saved.winner,
                opening: end.graph.word(*opening).clone(),
                unsettled: moves.iter().filter(is_unsettled).count(),
                moves,
            })
        })
    }

    /// A verdict on a move holds only if the dictionary still allows every move of the game.
    fn replay_saved<'a>(&self, saved: &SavedGame, graph: &'a Graph) -> Result<Position<'a>> {
        let position = self.replay_bound(graph, &saved.words, saved.house, true);
        position.map_err(|error| error.at(format!("game {} no longer fits its dictionary", saved.id)))
    }
}

fn mark_turning_points(saved: &SavedGame, moves: &mut [ReviewedMove]) {
    let counts = |&index: &usize| {
        let turn = &moves[index];
        let is_handed_back = moves.get(index + 1).is_some_and(|next| next.let_go);
        let is_of_losing_person = turn.player == Seat::Manual && saved.winner == Some(turn.side.opponent());
        turn.let_go && !is_handed_back && (is_of_losing_person || !saved.is_friendly())
    };
    let most = if saved.is_friendly() { 1 } else { MOST_TURNING_POINTS };
    for index in Vec::from_iter((0..moves.len()).rev().filter(counts).take(most)) {
        moves[index].turning_point = true;
    }
}

fn reviewed(saved: &SavedGame, graph: &Graph, judged: &[Decision], ply: usize) -> ReviewedMove {
    let side = Side::of_ply(ply);
    let found = judged[ply - 1];
    let after = judged.get(ply).map_or(Verdict::Loss, |left| left.verdict.reversed());
    // Every move from a lost position loses.
    let after = if found.verdict == Verdict::Loss { Verdict::Loss } else { after };
    let better = found.idiom.filter(|_| found.verdict == Verdict::Win && after != Verdict::Win);
    let better = better.map(|idiom| graph.word(idiom).clone());
    let idiom = saved.words.get(ply).cloned();
    ReviewedMove {
        ply,
        side,
        player: saved.seat(side),
        before: found.verdict,
        after,
        let_go: found.verdict == Verdict::Win && after == Verdict::Loss,
        turning_point: false,
        better: better.filter(|better| Some(better) != idiom.as_ref()),
        idiom,
    }
}
