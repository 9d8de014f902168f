//! A chain of a given length, of idioms that people know.
//!
//! A depth-first search tries the moves that the friendly player likes best, first among common
//! idioms alone. If it runs out of steps, the longest chain has the last word: its start is an
//! answer, or its bound shows that there is none.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::longest::longest;
use crate::dictionary::Tier;
use crate::solitaire::graph::Move;
use crate::solitaire::players::Friendly;
use crate::solitaire::position::Position;

/// How many moves one search may take back.
const MOST_RETREATS: usize = 2000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Sought {
    Found(Vec<Move>),
    Impossible,
    GaveUp,
}

/// Continues the position's game until it has `count` idioms.
pub(crate) fn casual(start: &Position<'_>, count: usize, seed: u64) -> Sought {
    let idioms_left: u32 = start.graph.network.nodes().map(|node| start.unplayed.at(node)).sum();
    if start.history().len() + (idioms_left as usize) < count {
        return Sought::Impossible;
    }
    let mut friendly = Friendly { random: Pcg64Mcg::seed_from_u64(seed) };
    for tier in [Tier::Everyday, Tier::WellRead].into_iter().filter(|tier| *tier < start.rarest()) {
        if let found @ Sought::Found(_) = search(start.clone().up_to(tier), count, &mut friendly) {
            return found;
        }
    }
    match search(start.clone(), count, &mut friendly) {
        Sought::GaveUp => start_of_longest(start, count),
        settled => settled,
    }
}

fn search(mut position: Position<'_>, count: usize, friendly: &mut Friendly) -> Sought {
    // For each place in the chain so far, the moves not yet tried there.
    let mut untried = vec![friendly.ranking(&position)];
    let mut retreats = 0;
    while position.history().len() < count {
        let Some(moves) = untried.last_mut() else { return Sought::Impossible };
        if let Some(idiom) = moves.pop() {
            position.push(idiom);
            untried.push(friendly.ranking(&position));
        } else if retreats < MOST_RETREATS {
            retreats += 1;
            untried.pop();
            position.undo();
        } else {
            return Sought::GaveUp;
        }
    }
    Sought::Found(position.history().to_vec())
}

fn start_of_longest(start: &Position<'_>, count: usize) -> Sought {
    let chain = longest(start.strictly());
    match chain.idioms.get(..count) {
        Some(idioms) => Sought::Found(idioms.to_vec()),
        // The bound counts strict links only.
        None if chain.upper_bound < count && !start.is_lenient() => Sought::Impossible,
        None => Sought::GaveUp,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solitaire::testing::{HouseGame, house_games, seeded};

    fn can_reach(game: &HouseGame, played: &[usize], count: usize) -> bool {
        let goes_on = |index: usize| can_reach(game, &[played, &[index]].concat(), count);
        played.len() == count || game.legal_after(played).into_iter().any(goes_on)
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_legal_chain_is_found_if_there_is_one(game in house_games(), count in 1..6_usize, seed: u64) {
            let graph = game.graph();
            match casual(&game.opened(&graph), count, seed) {
                Sought::Found(chain) => {
                    let chain: Vec<usize> = graph.words(&chain).iter().map(|word| game.index_of(word)).collect();
                    prop_assert_eq!((chain[0], chain.len()), (0, count));
                    prop_assert!((1..count).all(|ply| game.legal_after(&chain[..ply]).contains(&chain[ply])));
                }
                other => prop_assert_eq!((other, can_reach(&game, &[0], count)), (Sought::Impossible, false)),
            }
        }
    }
}
