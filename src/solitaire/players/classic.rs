//! The policy of czfzc/idiom-solitaire, which classes each syllable that it can move to.
//!
//! X is in K0 if X has no move, and in K(n) if every reply has an answer into K(n-1). X is in S0
//! if every reply leaves a move, and in S(n) if every reply has an answer into S(n-1).

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::solitaire::network::{ArcId, NodeId, Unplayed};
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;

pub(crate) const ORIGINAL_DEPTH: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    Kill(usize),
    Safe(usize),
}

impl Set {
    /// The syllables of this set that the mover can reach, sorted.
    pub fn members<'a>(self, position: &Position<'a>) -> Vec<&'a str> {
        let (mut unplayed, network) = (position.unplayed.clone(), position.unplayed.network);
        let members: Vec<NodeId> = match position.node() {
            Some(_) => position
                .playable_arcs()
                .filter(|arc| after(&mut unplayed, *arc, |unplayed, tail| self.holds(unplayed, tail)))
                .map(|arc| network.arc(arc).tail)
                .collect(),
            None => network.nodes().filter(|node| self.holds(&mut unplayed, *node)).collect(),
        };
        members.into_iter().map(|node| network.name(node)).collect()
    }

    fn holds(self, unplayed: &mut Unplayed<'_>, node: NodeId) -> bool {
        let shallower = match self {
            Self::Kill(0) => return unplayed.at(node) == 0,
            Self::Safe(0) => {
                return unplayed
                    .network
                    .arcs_from(node)
                    .all(|reply| unplayed.on(reply) == 0 || unplayed.replies_after(reply) > 0);
            }
            Self::Kill(depth) => Self::Kill(depth - 1),
            Self::Safe(depth) => Self::Safe(depth - 1),
        };
        !any_move(unplayed, node, &mut |unplayed, replied| {
            !any_move(unplayed, replied, &mut |unplayed, answered| shallower.holds(unplayed, answered))
        })
    }
}

fn after(
    unplayed: &mut Unplayed<'_>,
    arc: ArcId,
    test: impl FnOnce(&mut Unplayed<'_>, NodeId) -> bool,
) -> bool {
    unplayed.take(arc);
    let result = test(unplayed, unplayed.network.arc(arc).tail);
    unplayed.put_back(arc);
    result
}

fn any_move(
    unplayed: &mut Unplayed<'_>,
    node: NodeId,
    test: &mut impl FnMut(&mut Unplayed<'_>, NodeId) -> bool,
) -> bool {
    unplayed.network.arcs_from(node).any(|arc| unplayed.on(arc) > 0 && after(unplayed, arc, &mut *test))
}

pub(super) struct Classic {
    pub depth: usize,
    pub random: Pcg64Mcg,
}

impl Player for Classic {
    /// Prefers the quickest kill, then the longest safety, then anything.
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let (mut unplayed, mut arcs) =
            (position.unplayed.clone(), position.playable_arcs().collect::<Vec<_>>());
        arcs.shuffle(&mut self.random);
        let mut preferences = (0..=self.depth).map(Set::Kill).chain((0..=self.depth).rev().map(Set::Safe));
        let preferred = preferences.find_map(|set| {
            arcs.iter().find(|arc| after(&mut unplayed, **arc, |unplayed, tail| set.holds(unplayed, tail)))
        });
        Decision::unproven(position, preferred.or(arcs.first()).and_then(|arc| position.commonest_on(*arc)))
    }
}
