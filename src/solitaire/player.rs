//! What it takes to take a turn.

use super::graph::Move;
use super::position::Position;
use super::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// `None` if the player has no move, or knows none.
    pub idiom: Option<Move>,
    pub verdict: Verdict,
}

impl Decision {
    /// A move by a player that proves nothing, with whatever verdict is plain to see.
    pub(super) fn unproven(position: &Position<'_>, idiom: Option<Move>) -> Self {
        let verdict = match idiom {
            Some(idiom) if position.is_dead_end(idiom) => Verdict::Win,
            None if position.is_stuck() => Verdict::Loss,
            _ => Verdict::Unknown,
        };
        Self { idiom, verdict }
    }
}

pub(crate) trait Player: Send {
    fn choose(&mut self, position: &Position<'_>) -> Decision;
}
