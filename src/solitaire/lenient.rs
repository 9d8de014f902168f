//! Playing a lenient game with players that search a strict one.
//!
//! Under the lenient rule an idiom starts at several nodes, so the game is no longer one on edges,
//! and neither the reductions nor the search prove anything of it. Their move is still legal, and
//! usually good. A verdict is given only where one move ends the game.

use super::graph::Move;
use super::player::Decision;
use super::position::Position;

/// The decision of `choose`, which is only ever shown a strict game.
pub(crate) fn adapted(position: &Position<'_>, choose: impl FnOnce(&Position<'_>) -> Decision) -> Decision {
    if !position.is_lenient() {
        return choose(position);
    }
    let idiom = finishing_move(position)
        .or_else(|| choose(&position.strictly()).idiom)
        .or_else(|| position.legal_moves().min_by_key(|idiom| position.replies_after(*idiom)));
    Decision::unproven(position, idiom)
}

/// The commonest move that leaves no answer.
pub(super) fn finishing_move(position: &Position<'_>) -> Option<Move> {
    position.legal_moves().find(|idiom| position.is_dead_end(*idiom))
}
