//! The programs that can take a turn.

pub(crate) mod classic;
mod mcts;
mod simple;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::engine::{Budget, Engine};
use super::graph::Graph;
use super::player::Player;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PlayerKind {
    /// Reductions and proof-number search
    #[strum(to_string = "best", serialize = "hard")]
    Best,
    /// The original program's kill and safe sets
    Classic,
    /// The contest's opponent: Monte Carlo tree search
    Mcts,
    /// Leaves the fewest replies
    Greedy,
    /// Any legal idiom
    Random,
    /// Knows the 6,000 commonest idioms, and leaves the fewest replies
    Medium,
    /// Knows the 2,000 commonest idioms, and plays any of them
    Easy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub budget: Budget,
    /// How many rounds `classic` looks ahead.
    pub depth: usize,
    pub seed: u64,
}

impl PlayerKind {
    pub fn player(self, graph: &Graph, settings: Settings) -> Box<dyn Player> {
        let random = Pcg64Mcg::seed_from_u64(settings.seed);
        let simple = |vocabulary: usize, is_greedy| {
            Box::new(simple::Simple {
                least_frequency: graph.frequency_of_top(vocabulary),
                is_greedy,
                random: random.clone(),
            })
        };
        match self {
            Self::Best => Box::new(Engine::new(settings.budget)),
            Self::Classic => Box::new(classic::Classic { depth: settings.depth, random }),
            Self::Mcts => Box::new(mcts::Mcts::new(random)),
            Self::Greedy => simple(usize::MAX, true),
            Self::Random => simple(usize::MAX, false),
            Self::Medium => simple(6000, true),
            Self::Easy => simple(2000, false),
        }
    }
}
