//! The player that wants the chain to go on.
//!
//! Each move costs points for what would spoil a casual game: an idiom that few know, one that
//! leaves little to answer, or one whose likely answers soon end the chain. A few points of luck
//! vary the choice, and the cheapest move is played.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::outlook::Outlook;
use crate::dictionary::Tier;
use crate::solitaire::graph::Move;
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::position::Position;

type Points = u32;

/// Luck can choose between tiers 1 and 2, but never puts a rarer or a longer idiom before its like.
const MOST_LUCK: Points = 24;
const NOT_FOUR_CHARACTERS: Points = 35;
/// For a link that only the lenient rule allows.
const LOOSE_LINK: Points = 25;
/// By how many common answers a move leaves; the last is for that many or more.
const BY_COMMON_ANSWERS: [Points; 5] = [65, 30, 15, 5, 0];
/// For the commonest answer to a move, and the next ones: how many turns to look ahead, and the cost
/// of each that the chain falls short.
const FORESIGHT: [(u32, Points); 3] = [(10, 20), (3, 15), (2, 15)];
/// More than all other costs together.
const DEAD_END: Points = 1000;

fn points_for(tier: Tier) -> Points {
    match tier {
        Tier::School => 0,
        Tier::Everyday => 10,
        Tier::WellRead => 45,
        Tier::Rare => 70,
    }
}

pub(crate) struct Friendly {
    pub random: Pcg64Mcg,
}

impl Friendly {
    /// Every legal move, the friendliest last, for a caller that looks ahead by itself.
    pub fn ranking(&mut self, position: &Position<'_>) -> Vec<Move> {
        let mut moves: Vec<Move> = position.legal_moves().collect();
        moves
            .sort_by_cached_key(|&idiom| self.own_cost(position, idiom) + cost_of_answering(position, idiom));
        moves.reverse();
        moves
    }

    fn own_cost(&mut self, position: &Position<'_>, idiom: Move) -> Points {
        let profile = position.graph.profile(idiom);
        let for_length = if profile.length == 4 { 0 } else { NOT_FOUR_CHARACTERS };
        let for_link = if position.links_strictly(idiom) { 0 } else { LOOSE_LINK };
        points_for(profile.tier) + for_length + for_link + self.random.random_range(0..=MOST_LUCK)
    }
}

fn cost_of_answering(position: &Position<'_>, idiom: Move) -> Points {
    if position.is_dead_end(idiom) {
        return DEAD_END;
    }
    let graph = position.graph;
    let common_tier = graph.common_tier();
    let common = position.answers_to(idiom).filter(|answer| graph.profile(*answer).tier <= common_tier);
    BY_COMMON_ANSWERS[common.take(BY_COMMON_ANSWERS.len() - 1).count()]
}

fn cost_ahead(position: &Position<'_>, idiom: Move) -> Points {
    let shortfall = |(answer, (turns, points)): (Move, (u32, Points))| {
        points * (turns - Outlook::turns_after(position, idiom, answer, turns))
    };
    position.answers_to(idiom).zip(FORESIGHT).map(shortfall).sum()
}

impl Player for Friendly {
    /// The dearer costs are worked out only for moves that do not cost too much already.
    fn choose(&mut self, position: &Position<'_>) -> Decision {
        let mut cheapest = None;
        let mut least_cost = Points::MAX;
        for idiom in position.legal_moves() {
            let own_cost = self.own_cost(position, idiom);
            if own_cost >= least_cost {
                continue;
            }
            let plain_cost = own_cost + cost_of_answering(position, idiom);
            if plain_cost >= least_cost {
                continue;
            }
            let cost = plain_cost + cost_ahead(position, idiom);
            if cost < least_cost {
                cheapest = Some(idiom);
                least_cost = cost;
            }
        }
        Decision::unproven(position, cheapest)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::SeedableRng;

    use super::*;
    use crate::solitaire::testing::{house_games, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn it_plays_its_cheapest_move_and_ends_a_game_only_if_it_must(game in house_games(), seed: u64) {
            let graph = game.graph();
            let position = game.opened(&graph);
            let friendly = || Friendly { random: Pcg64Mcg::seed_from_u64(seed) };
            let chosen = friendly().choose(&position).idiom;
            let mut thorough = friendly();
            let cost = |idiom: &Move| {
                thorough.own_cost(&position, *idiom) + cost_of_answering(&position, *idiom) + cost_ahead(&position, *idiom)
            };
            prop_assert_eq!(chosen, position.legal_moves().min_by_key(cost));

            let legal = game.legal_after(&[0]);
            let goes_on = |index: &usize| !game.legal_after(&[0, *index]).is_empty();
            let chosen = chosen.map(|idiom| game.index_of(graph.word(idiom)));
            prop_assert_eq!(chosen.is_some_and(|index| legal.contains(&index)), !legal.is_empty());
            prop_assert_eq!(chosen.as_ref().is_some_and(goes_on), legal.iter().any(goes_on));
        }
    }
}
