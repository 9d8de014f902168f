//! How much one request may ask of a server that others share.

use std::time::Duration;

use super::requests::{ClueRequest, ExportRequest, GameMove, GameNumber, GameThinking, GlossRequest};
use crate::api::lookup::{FindRequest, ShowRequest};
use crate::api::solitaire::{
    AnalyzeRequest, ChainRequest, CheckRequest, GameRequest, GameReviewRequest, LongestRequest, MoveRequest,
    NextRequest, PathRequest, PlayerKind, Thinking,
};
use crate::api::wordle::{AdviceRequest, MarkRequest, ReviewRequest, RoundRequest, TilesRequest};
use crate::error::{Error, Result};

pub(super) const MAX_BODY_BYTES: usize = 64 << 10;
pub(super) const MAX_TIME_MS: u64 = 5_000;
pub(super) const MAX_NODES: u64 = 5_000_000;
pub(super) const MAX_SEARCHES: usize = 4;
/// Of any cost, being read or answered.
pub(super) const MAX_REQUESTS: usize = 256;
/// Of a chain, of a list to gloss, and of the candidates that are described.
const MAX_WORDS: usize = 1_000;
pub(super) const TIME_TO_SEND: Duration = Duration::from_secs(10);
/// It leaves room for the one ranking of Wordle's openers on a slow machine.
pub(super) const TIME_TO_ANSWER: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    /// It takes a fraction of a second at most.
    Quick,
    /// It keeps a core busy for as long as it may, so only a few run at once.
    Search,
}

pub(super) trait Limited {
    /// Fails if the request is past a limit.
    fn cost(&self) -> Result<Cost>;
}

fn at_most<T: PartialOrd + std::fmt::Display>(field: &'static str, value: T, most: T) -> Result<()> {
    if value > most {
        Err(Error::invalid_request(field, format!("this server allows {field} of at most {most}")))
    } else {
        Ok(())
    }
}

fn thinking(thinking: &Thinking, cost: Cost) -> Result<Cost> {
    at_most("time_ms", thinking.time_ms, MAX_TIME_MS)?;
    at_most("nodes", thinking.nodes.unwrap_or(0), MAX_NODES).map(|()| cost)
}

/// The cost of a move by this player.
fn cost_of(player: PlayerKind) -> Cost {
    if matches!(player, PlayerKind::Best | PlayerKind::Classic | PlayerKind::Mcts) {
        Cost::Search
    } else {
        Cost::Quick
    }
}

impl Limited for MoveRequest {
    fn cost(&self) -> Result<Cost> {
        thinking(&self.thinking, cost_of(self.player))
    }
}

impl Limited for AnalyzeRequest {
    fn cost(&self) -> Result<Cost> {
        thinking(&self.thinking, Cost::Search)
    }
}

impl Limited for GameThinking {
    fn cost(&self) -> Result<Cost> {
        thinking(&self.thinking, Cost::Search)
    }
}

impl Limited for GameReviewRequest {
    fn cost(&self) -> Result<Cost> {
        at_most("time_ms", self.time_ms, MAX_TIME_MS).map(|()| Cost::Search)
    }
}

impl Limited for ChainRequest {
    fn cost(&self) -> Result<Cost> {
        at_most("count", self.count, MAX_WORDS).map(|()| Cost::Quick)
    }
}

impl Limited for AdviceRequest {
    fn cost(&self) -> Result<Cost> {
        // The first guess may need the openers ranked.
        let is_opening = self.clues.is_empty() && self.hints.is_empty();
        at_most("top", self.top, MAX_WORDS).map(|()| if is_opening { Cost::Search } else { Cost::Quick })
    }
}

impl Limited for GlossRequest {
    fn cost(&self) -> Result<Cost> {
        at_most("words", self.words.len(), MAX_WORDS).map(|()| Cost::Quick)
    }
}

macro_rules! always {
    ($cost:ident: $($request:ty),+) => {$(
        impl Limited for $request {
            fn cost(&self) -> Result<Cost> {
                Ok(Cost::$cost)
            }
        }
    )+};
}

always!(Search: LongestRequest, ReviewRequest, ExportRequest);
always!(Quick: FindRequest, ShowRequest, NextRequest, CheckRequest, PathRequest, GameRequest, GameNumber, GameMove);
always!(Quick: MarkRequest, TilesRequest, ClueRequest, RoundRequest);
