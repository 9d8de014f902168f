//! Finds an endgame by working backwards from a dead end.
//!
//! A node with few idioms becomes a *trap* once a game has spent all of them but one, which leads to where the attacker
//! has the next trap. A whole dictionary by sound has no win in two until that has happened.

use rand::{Rng, RngExt};

use super::proof::{Prover, plain_distances};
use crate::solitaire::chains::{Bridges, Route};
use crate::solitaire::graph::Move;
use crate::solitaire::network::NodeId;
use crate::solitaire::position::Position;

/// Luck is drawn anew for each round of planning, and so many of its cheapest plans are tried.
const ROUNDS: usize = 12;
const PLANS_TRIED: usize = 8;
const MOST_SPENT: usize = 24;
/// For all proofs together.
const MOST_WORK: u64 = 60_000_000;

/// What makes a puzzle worse: an idiom that must have been played, and one of each tier that the attacker must know.
const COST_OF_SPENDING: u32 = 10;
const COST_OF_KNOWING: [u32; 4] = [0, 4, 30, 60];
/// With fewer idioms to choose from, a win is found by just trying them.
const ENOUGH_CHOICES: u32 = 5;
const COST_OF_BRIDGES: [u32; 4] = [10, 12, 24, 36];
const MOST_LUCK: u32 = 24;

pub(crate) struct Endgame {
    pub history: Vec<Move>,
    pub answers: Vec<Move>,
}

#[derive(Clone, Default)]
struct Plan {
    spent: Vec<Move>,
    /// Its main line, backwards.
    line: Vec<Move>,
    traps: Vec<NodeId>,
    cost: u32,
}

/// `start` is before the opening. The history ends with one of `last_idioms`, the earlier the better.
pub(crate) fn set_endgame(
    start: &Position<'_>,
    moves: u8,
    last_idioms: &[Move],
    random: &mut impl Rng,
) -> Option<Endgame> {
    let graph = start.graph;
    let bridges = Bridges::new(graph, COST_OF_BRIDGES, |idiom| start.is_left(idiom));
    let mut leading_to = vec![Vec::new(); graph.network.nodes().len()];
    last_idioms
        .iter()
        .filter(|idiom| start.is_left(**idiom))
        .for_each(|idiom| leading_to[graph.tail(*idiom).index()].push(*idiom));
    let distances = plain_distances(&start.unplayed, moves);
    let mut work = 0;
    for _ in 0..ROUNDS {
        let with_last = |(plan, idioms): (Option<Plan>, &Vec<Move>)| {
            let mut plan = plan?;
            let last = *idioms
                .iter()
                .find(|idiom| !plan.traps.contains(&graph.head(**idiom)) && !plan.line.contains(idiom))?;
            let lacking_choices = ENOUGH_CHOICES.saturating_sub(start.unplayed.at(graph.tail(last)));
            plan.cost += cost_of_knowing(start, last) + COST_OF_SPENDING * lacking_choices;
            Some((plan, last))
        };
        let mut plans = Vec::from_iter(
            won_in(start, moves, &distances, random).into_iter().zip(&leading_to).filter_map(with_last),
        );
        plans.sort_by_key(|(plan, _)| plan.cost);
        for (plan, last) in plans.into_iter().take(PLANS_TRIED) {
            let route = Route { first: None, stops: &plan.spent, last: Some(last) };
            let Ok(history) = bridges.through(&route, &plan.line, 1, random) else { continue };
            let mut position = start.clone();
            history.iter().for_each(|idiom| position.push(*idiom));
            let mut prover = Prover::new(&position, moves);
            let has_none_sooner = prover.winning_moves(moves - 1).is_ok_and(|sooner| sooner.is_empty());
            let answers =
                has_none_sooner.then(|| prover.winning_moves(moves).ok()).flatten().unwrap_or_default();
            work += prover.work;
            if !answers.is_empty() || work > MOST_WORK {
                return (!answers.is_empty()).then_some(Endgame { history, answers });
            }
        }
    }
    None
}

fn cost_of_knowing(start: &Position<'_>, idiom: Move) -> u32 {
    COST_OF_KNOWING[start.graph.profile(idiom).tier as usize - 1]
}

/// For each node, the cheapest plan by which its mover wins in so many moves.
fn won_in(
    start: &Position<'_>,
    moves: u8,
    distances: &[Option<u8>],
    random: &mut impl Rng,
) -> Vec<Option<Plan>> {
    let (graph, network) = (start.graph, &start.graph.network);
    let idioms_at = |node| graph.moves_at(Some(node)).iter().copied().filter(|idiom| start.is_left(*idiom));
    let is_won_within =
        |node: NodeId, moves: u8| distances[node.index()].is_some_and(|distance| distance <= moves);
    let mut won: Vec<Option<Plan>> = Vec::new();
    for level in 0..moves {
        let mut trap_at = |node: NodeId| {
            let mut plan = match level {
                0 => Plan::default(),
                _ => {
                    let onward = idioms_at(node)
                        .filter_map(|idiom| Some((won[graph.tail(idiom).index()].as_ref()?, idiom)));
                    let is_apart = |plan: &Plan| {
                        plan.line.iter().all(|idiom| graph.head(*idiom) != node)
                            && !plan.traps.contains(&node)
                    };
                    let (plan, reply) =
                        onward.filter(|(plan, _)| is_apart(plan)).min_by_key(|(plan, _)| plan.cost)?;
                    Plan { line: [&plan.line[..], &[reply]].concat(), ..plan.clone() }
                }
            };
            let escapes = idioms_at(node)
                .filter(|idiom| !plan.line.contains(idiom) && !is_won_within(graph.tail(*idiom), level));
            let escapes = Vec::from_iter(escapes.take(MOST_SPENT + 1));
            plan.cost += COST_OF_SPENDING * escapes.len() as u32 + random.random_range(0..=MOST_LUCK);
            plan.spent.extend(escapes);
            plan.traps.push(node);
            (plan.spent.len() <= MOST_SPENT).then_some(plan)
        };
        let traps = Vec::from_iter(network.nodes().map(&mut trap_at));
        let win_at = |node: NodeId| {
            let has_no_shortcut = |plan: &Plan| {
                let leads_to = |trap: &NodeId| {
                    network.between(node, *trap).is_some_and(|arc| start.unplayed.on(arc) > 0)
                };
                !plan.traps.contains(&node) && !plan.traps[..plan.traps.len() - 1].iter().any(leads_to)
            };
            let attacks =
                idioms_at(node).filter_map(|idiom| Some((traps[graph.tail(idiom).index()].as_ref()?, idiom)));
            let attacks = attacks.filter(|(plan, _)| !is_won_within(node, level) && has_no_shortcut(plan));
            let (cost, plan, attack) = attacks
                .map(|(plan, idiom)| (plan.cost + cost_of_knowing(start, idiom), plan, idiom))
                .min_by_key(|found| found.0)?;
            Some(Plan {
                line: [&plan.line[..], &[attack]].concat(),
                cost: cost + random.random_range(0..=MOST_LUCK),
                ..plan.clone()
            })
        };
        won = network.nodes().map(win_at).collect();
    }
    won
}
