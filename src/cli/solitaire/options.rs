//! The options that several solitaire commands share.

use std::path::PathBuf;

use crate::api::LinkRule;
use crate::api::solitaire::{HouseRules, Thinking};
use crate::api::solitaire::{MAX_DEPTH, ORIGINAL_DEPTH};
use crate::cli::context::{Seed, TierLimit};
use crate::cli::ui;
use crate::error::Result;
use crate::reading::Word;

const MAX_HISTORY_BYTES: u64 = 8 << 20;
const A_DAY_IN_MILLISECONDS: u64 = 86_400_000;

#[derive(clap::Args)]
pub struct Rule {
    /// What must match between one idiom's end and the next one's start
    #[arg(long, default_value = "sound")]
    pub rule: LinkRule,
}

#[derive(clap::Args)]
pub struct House {
    /// Also link by the same character, or by any reading of a polyphone
    #[arg(long)]
    lenient: bool,
    /// Keep to idioms of this many characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    /// Take set phrases too, such as 到此为止
    #[arg(long)]
    phrases: bool,
    #[command(flatten)]
    rarest: TierLimit,
}

impl House {
    pub fn rules(&self) -> HouseRules {
        HouseRules {
            lenient: self.lenient,
            length: self.length,
            tier: self.rarest.tier,
            phrases: self.phrases,
        }
    }
}

#[derive(clap::Args)]
pub struct GameSoFar {
    /// The game so far, in order
    #[arg(value_name = "IDIOM")]
    idioms: Vec<String>,
    /// Read the game's first idioms from a file, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    #[command(flatten)]
    pub linking: Rule,
}

impl GameSoFar {
    pub fn history(&self) -> Result<Vec<String>> {
        let from_file = self.history.as_ref().map(|file| ui::read_list::<Word>(file, MAX_HISTORY_BYTES));
        Ok([from_file.transpose()?.unwrap_or_default(), self.idioms.clone()].concat())
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// How long `best` thinks
    #[arg(long, value_name = "N", default_value_t = Thinking::default().time_ms)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=A_DAY_IN_MILLISECONDS))]
    time_ms: u64,
    /// Search this many positions instead, on one thread, which repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "time_ms")]
    nodes: Option<u64>,
}

impl Budget {
    pub fn thinking(&self) -> Thinking {
        Thinking { time_ms: self.time_ms, nodes: self.nodes, ..Thinking::default() }
    }
}

#[derive(clap::Args)]
pub struct PlayerOptions {
    #[command(flatten)]
    budget: Budget,
    /// How many rounds `classic` looks ahead
    #[arg(long, value_name = "N", default_value_t = ORIGINAL_DEPTH)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_DEPTH)))]
    depth: u8,
    #[command(flatten)]
    seed: Seed,
}

impl PlayerOptions {
    pub fn thinking(&self) -> Thinking {
        Thinking { depth: self.depth, seed: self.seed.seed, ..self.budget.thinking() }
    }
}
