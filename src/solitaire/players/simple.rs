//! Players that look no further than the opponent's replies.

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;

pub(super) struct Simple {
    /// It does not know rarer idioms, and gives up if only those are left.
    pub least_frequency: u64,
    pub is_greedy: bool,
    pub random: Pcg64Mcg,
}

impl Player for Simple {
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let mut known = position.legal_moves();
        known.retain(|idiom| position.graph.edge(*idiom).frequency >= self.least_frequency);
        known.shuffle(&mut self.random);
        Decision::unproven(
            position,
            known.into_iter().min_by_key(|idiom| self.is_greedy.then(|| position.replies_after(*idiom))),
        )
    }
}
