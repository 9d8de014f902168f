//! The policy of czfzc/idiom-solitaire, which classes each syllable that it can move to.
//!
//! X is in K0 if X has no move, and in K(n) if every reply has an answer into K(n-1). X is in S0
//! if every reply leaves a move, and in S(n) if every reply has an answer into S(n-1).

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::{Decision, Player};
use crate::solitaire::network::{ArcId, NodeId, Stock};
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
        let (mut stock, network) = (position.stock.clone(), position.stock.network);
        let members: Vec<NodeId> = match position.node() {
            Some(_) => position
                .playable_arcs()
                .filter(|arc| after(&mut stock, *arc, |stock, tail| self.holds(stock, tail)))
                .map(|arc| network.arc(arc).tail)
                .collect(),
            None => network.nodes().filter(|node| self.holds(&mut stock, *node)).collect(),
        };
        members.into_iter().map(|node| network.name(node)).collect()
    }

    fn holds(self, stock: &mut Stock<'_>, node: NodeId) -> bool {
        let shallower = match self {
            Self::Kill(0) => return stock.at(node) == 0,
            Self::Safe(0) => {
                return stock
                    .network
                    .arcs_from(node)
                    .all(|reply| stock.on(reply) == 0 || stock.replies_after(reply) > 0);
            }
            Self::Kill(depth) => Self::Kill(depth - 1),
            Self::Safe(depth) => Self::Safe(depth - 1),
        };
        !any_move(stock, node, &mut |stock, replied| {
            !any_move(stock, replied, &mut |stock, answered| shallower.holds(stock, answered))
        })
    }
}

fn after(stock: &mut Stock<'_>, arc: ArcId, test: impl FnOnce(&mut Stock<'_>, NodeId) -> bool) -> bool {
    stock.take(arc);
    let result = test(stock, stock.network.arc(arc).tail);
    stock.put_back(arc);
    result
}

fn any_move(
    stock: &mut Stock<'_>,
    node: NodeId,
    test: &mut impl FnMut(&mut Stock<'_>, NodeId) -> bool,
) -> bool {
    stock.network.arcs_from(node).any(|arc| stock.on(arc) > 0 && after(stock, arc, &mut *test))
}

pub(super) struct Classic {
    pub depth: usize,
    pub random: Pcg64Mcg,
}

impl Player for Classic {
    /// Prefers the quickest kill, then the longest safety, then anything.
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let (mut stock, mut arcs) = (position.stock.clone(), position.playable_arcs().collect::<Vec<_>>());
        arcs.shuffle(&mut self.random);
        let mut preferences = (0..=self.depth).map(Set::Kill).chain((0..=self.depth).rev().map(Set::Safe));
        let preferred = preferences.find_map(|set| {
            arcs.iter().find(|arc| after(&mut stock, **arc, |stock, tail| set.holds(stock, tail)))
        });
        Decision::unproven(position, preferred.or(arcs.first()).and_then(|arc| position.commonest_on(*arc)))
    }
}
