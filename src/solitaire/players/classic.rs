//! The policy of czfzc/idiom-solitaire, which classes each syllable that it can move to.
//!
//! The kill set K0 holds the syllables that have no move, and K(n) those where every reply has an
//! answer into K(n-1). The safe set S0 holds those where every reply leaves a move, and S(n) those
//! where every reply has an answer into S(n-1).

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::solitaire::network::{ArcId, NodeId, Unplayed};
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;
use crate::watch::Cancel;

pub(crate) const ORIGINAL_DEPTH: u8 = 2;
/// Each round multiplies the work by some hundreds.
pub(crate) const MAX_DEPTH: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    Kill(usize),
    Safe(usize),
}

impl Set {
    /// The syllables of this set that the mover can reach, sorted.
    pub fn members<'a>(self, position: &Position<'a>, cancel: &Cancel) -> Vec<&'a str> {
        let network = position.unplayed.network;
        let mut look_ahead = LookAhead { unplayed: position.unplayed.clone(), cancel };
        let members: Vec<NodeId> = match position.node() {
            Some(_) => {
                let arcs = position.playable_arcs().filter(|arc| look_ahead.leads_into(self, *arc));
                arcs.map(|arc| network.arc(arc).tail).collect()
            }
            None => network.nodes().filter(|node| look_ahead.is_in(self, *node)).collect(),
        };
        members.into_iter().map(|node| network.name(node)).collect()
    }
}

/// Plays idioms and takes them back.
struct LookAhead<'a> {
    unplayed: Unplayed<'a>,
    cancel: &'a Cancel,
}

impl LookAhead<'_> {
    fn is_in(&mut self, set: Set, node: NodeId) -> bool {
        let shallower = match set {
            Set::Kill(0) => return self.unplayed.at(node) == 0,
            Set::Safe(0) => return self.replies(node).all(|reply| self.unplayed.replies_after(reply) > 0),
            _ if self.cancel.is_cancelled() => return true,
            Set::Kill(depth) => Set::Kill(depth - 1),
            Set::Safe(depth) => Set::Safe(depth - 1),
        };
        let has_no_answer = |this: &mut Self, replied: NodeId| {
            !this.any_move(replied, |this, answered| this.is_in(shallower, answered))
        };
        !self.any_move(node, has_no_answer)
    }

    fn leads_into(&mut self, set: Set, arc: ArcId) -> bool {
        self.after(arc, |this, tail| this.is_in(set, tail))
    }

    fn replies(&self, node: NodeId) -> impl Iterator<Item = ArcId> {
        self.unplayed.network.arcs_from(node).filter(|arc| self.unplayed.on(*arc) > 0)
    }

    fn any_move(&mut self, node: NodeId, test: impl Fn(&mut Self, NodeId) -> bool) -> bool {
        self.unplayed.network.arcs_from(node).any(|arc| self.unplayed.on(arc) > 0 && self.after(arc, &test))
    }

    fn after(&mut self, arc: ArcId, test: impl FnOnce(&mut Self, NodeId) -> bool) -> bool {
        self.unplayed.take(arc);
        let result = test(self, self.unplayed.network.arc(arc).tail);
        self.unplayed.put_back(arc);
        result
    }
}

pub(super) struct Classic {
    pub depth: usize,
    pub random: Pcg64Mcg,
    pub cancel: Cancel,
}

impl Player for Classic {
    /// Prefers the quickest kill, then the longest safety, then anything.
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let mut look_ahead = LookAhead { unplayed: position.unplayed.clone(), cancel: &self.cancel };
        let mut arcs: Vec<ArcId> = position.playable_arcs().collect();
        arcs.shuffle(&mut self.random);
        let mut preferences = (0..=self.depth).map(Set::Kill).chain((0..=self.depth).rev().map(Set::Safe));
        let preferred = preferences.find_map(|set| arcs.iter().find(|arc| look_ahead.leads_into(set, **arc)));
        Decision::unproven(position, preferred.or(arcs.first()).and_then(|arc| position.commonest_on(*arc)))
    }
}
