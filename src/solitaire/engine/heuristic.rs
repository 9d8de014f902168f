//! Where a search looks first, which depends on whether it is to finish a proof or to choose a move.
//!
//! Both go by the exits that a position leaves to its mover: few are hard to win with, and easy to
//! refute. The curves were chosen by the nodes solved, and by matches, at equal time.

use super::transposition::ProofNumbers;
use crate::solitaire::board::Board;
use crate::solitaire::network::NodeId;

/// The weight of an exit that is as good as the average one.
const AVERAGE_WEIGHT: u64 = 1024;
const HEAVIEST_WEIGHT: f32 = (64 * AVERAGE_WEIGHT) as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solitaire) enum Heuristic {
    /// Takes the smallest proof to be the nearest, and learns from `experience`.
    Proof,
    /// Follows narrow lines far, and ranks well the moves that it cannot settle.
    Play,
}

impl Heuristic {
    /// Readies a core for [`Self::first_guess`].
    pub(super) fn prepare(self, core: &mut Board<'_>) {
        let network = core.network();
        match self {
            // Random weights make the sum a hash of the exits that are left, for `experience` to know them by.
            Self::Proof => core.weigh(|node| network.node_key(node).low() as u32),
            Self::Play => weigh_by_weakness(core),
        }
    }

    /// The numbers of a position that has not been searched.
    pub(super) fn first_guess(self, board: &Board<'_>, node: NodeId) -> ProofNumbers {
        const PROOF_OF_ANY_WIN: u32 = 8;
        const MOST_EXITS_COUNTED: u32 = 1 << 16;
        const PROOF_WITH_ONE_EXIT: u64 = 1024;
        const MOST_EXITS_THAT_MATTER: u64 = 64;
        match self {
            Self::Proof => ProofNumbers {
                proof: PROOF_OF_ANY_WIN,
                disproof: PROOF_OF_ANY_WIN + 2 * board.exits(node).min(MOST_EXITS_COUNTED),
            },
            Self::Play => {
                let exits = board.weighted_exits(node).max(AVERAGE_WEIGHT / 4);
                let cube = exits.min(MOST_EXITS_THAT_MATTER * AVERAGE_WEIGHT).pow(3) / AVERAGE_WEIGHT.pow(3);
                ProofNumbers {
                    proof: 1 + (PROOF_WITH_ONE_EXIT * AVERAGE_WEIGHT / exits) as u32,
                    disproof: cube.max(1) as u32,
                }
            }
        }
    }

    /// How far a move's number may pass the runner-up's. Some slack saves switching back and forth,
    /// and lets lines end in lemmas.
    pub(super) fn overshoot(self, runner_up: u32) -> u32 {
        let slack = match self {
            Self::Proof => 1 + runner_up / 5 * 4,
            Self::Play => 1 + runner_up / 8,
        };
        runner_up.saturating_add(slack)
    }
}

/// An exit is worth more the weaker the node that it leaves the opponent at, and a node is weak if
/// its own exits are worth little. Going round a few times looks as many moves ahead.
fn weigh_by_weakness(core: &mut Board<'_>) {
    const ROUNDS: usize = 12;
    const STRENGTH_OF_AN_EXIT: f32 = 4.0;
    let mut weakness = vec![0.5_f32; core.network().nodes().len()];
    let worth = |weakness: &[f32], step| core.count(step) as f32 * weakness[core.tail(step).index()];
    for _ in 0..ROUNDS {
        let before = weakness.clone();
        for node in core.open_nodes() {
            let exits: f32 = core.outgoing(node).map(|step| worth(&before, step)).sum();
            // Going only half way keeps the rounds from swinging.
            weakness[node.index()] = before[node.index()].midpoint(1.0 / (1.0 + STRENGTH_OF_AN_EXIT * exits));
        }
    }
    let all_worth: f32 = core.all_steps().map(|step| worth(&weakness, step)).sum();
    let all_edges: f32 = core.all_steps().map(|step| core.count(step) as f32).sum();
    let scale = AVERAGE_WEIGHT as f32 * all_edges / all_worth;
    core.weigh(|node| (scale * weakness[node.index()]).min(HEAVIEST_WEIGHT) as u32);
}
