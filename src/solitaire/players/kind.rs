//! The players by name.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::classic::Classic;
use super::friendly::Friendly;
use super::mcts::Mcts;
use super::simple::{Simple, Taste};
use crate::dictionary::Tier;
use crate::solitaire::engine::{Budget, Engine};
use crate::solitaire::graph::Graph;
use crate::solitaire::player::Player;
use crate::watch::Cancel;

/// In a dictionary with fewer idioms of tier 1 than this, `easy` knows rarer ones too.
const LEAST_EASY_VOCABULARY: usize = 1000;

/// A program that plays solitaire.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum PlayerKind {
    /// Reductions and proof-number search
    #[default]
    #[serde(alias = "hard")]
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
    /// Knows the idioms of tiers 1 and 2, and leaves the fewest replies
    Medium,
    /// Knows the idioms of tier 1, and plays any of them
    Easy,
    /// Keeps the chain alive, with common idioms
    Friendly,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub budget: Budget,
    /// How many rounds `classic` looks ahead.
    pub depth: usize,
    pub seed: u64,
}

impl PlayerKind {
    /// Whether it looks ahead along edges, which holds only for strict links.
    pub(crate) fn searches(self) -> bool {
        matches!(self, Self::Best | Self::Classic | Self::Mcts)
    }

    /// Once `cancel` is set, the player returns some legal move as soon as it can.
    pub(crate) fn player(self, graph: &Graph, settings: Settings, cancel: &Cancel) -> Box<dyn Player> {
        let random = Pcg64Mcg::seed_from_u64(settings.seed);
        let simple = |rarest, taste| Box::new(Simple { rarest, taste, random: random.clone() });
        match self {
            Self::Best => Box::new(Engine::new(settings.budget, cancel)),
            Self::Classic => Box::new(Classic { depth: settings.depth, random, cancel: cancel.clone() }),
            Self::Mcts => Box::new(Mcts::new(random)),
            Self::Greedy => simple(Tier::Rare, Taste::FewestReplies),
            Self::Random => simple(Tier::Rare, Taste::Any),
            Self::Medium => simple(graph.common_tier(), Taste::FewestReplies),
            Self::Easy => simple(graph.widened(Tier::School, LEAST_EASY_VOCABULARY), Taste::Any),
            Self::Friendly => Box::new(Friendly { random }),
        }
    }
}
