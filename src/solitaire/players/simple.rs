//! Players that look no further than the opponent's replies.

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::dictionary::Tier;
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;

#[derive(Clone, Copy)]
pub(super) enum Taste {
    Any,
    FewestReplies,
}

pub(super) struct Simple {
    /// It does not know rarer idioms, and gives up if only those are left.
    pub rarest: Tier,
    pub taste: Taste,
    pub random: Pcg64Mcg,
}

impl Player for Simple {
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let is_known = |idiom: &_| position.graph.edge(*idiom).tier <= self.rarest;
        let mut known: Vec<_> = position.legal_moves().filter(is_known).collect();
        known.shuffle(&mut self.random);
        let idiom = match self.taste {
            Taste::Any => known.first(),
            Taste::FewestReplies => known.iter().min_by_key(|idiom| position.replies_after(**idiom)),
        };
        Decision::unproven(position, idiom.copied())
    }
}
