//! What it takes to take a turn.

use super::graph::Move;
use super::network::Key;
use super::position::Position;
use super::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// `None` if the player has no move, or knows none.
    pub idiom: Option<Move>,
    pub verdict: Verdict,
    /// The position after the move, if it took a search to prove it lost.
    pub(super) proof: Option<Key>,
}

impl Decision {
    pub(super) fn new(idiom: Option<Move>, verdict: Verdict) -> Self {
        Self { idiom, verdict, proof: None }
    }

    /// A move by a player that proves nothing, with whatever verdict is plain to see.
    pub(super) fn unproven(position: &Position<'_>, idiom: Option<Move>) -> Self {
        let verdict = match idiom {
            Some(idiom) if position.replies_after(idiom) == 0 => Verdict::Win,
            None if position.playable_arcs().next().is_none() => Verdict::Loss,
            _ => Verdict::Unknown,
        };
        Self::new(idiom, verdict)
    }
}

pub(crate) trait Player: Send {
    fn choose(&mut self, position: &Position<'_>) -> Decision;

    /// Tells the player of a position that an earlier run proved lost.
    fn recall(&mut self, _lost: Key) {}
}
