//! The options that several solitaire commands share.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::{Seed, ui};
use crate::dictionary::{Dictionary, LinkRule};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::engine::Budget;
use crate::solitaire::game::replay;
use crate::solitaire::graph::Graph;
use crate::solitaire::players::Settings;
use crate::solitaire::players::classic::ORIGINAL_DEPTH;
use crate::solitaire::position::Position;
use crate::solitaire::tables::load_graph;

const MAX_HISTORY_BYTES: u64 = 8 << 20;
/// Each round multiplies the work of `classic` by some hundreds.
const MAX_DEPTH: i64 = 3;
const A_DAY_IN_MILLISECONDS: u64 = 86_400_000;

#[derive(clap::Args)]
pub struct Rule {
    /// What must match between one idiom's end and the next one's start
    #[arg(long, default_value = "sound")]
    pub rule: LinkRule,
}

impl Rule {
    pub fn graph(&self, dictionary: &Dictionary<'_>) -> Result<Graph> {
        load_graph(dictionary, self.rule, None)
    }
}

#[derive(clap::Args)]
pub struct GameSoFar {
    /// The game so far, in order
    #[arg(value_name = "IDIOM")]
    idioms: Vec<Word>,
    /// Read the game's first idioms from a file, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    #[command(flatten)]
    pub linking: Rule,
}

impl GameSoFar {
    /// Calls `work` with the position that the idioms lead to.
    pub fn with_position<T>(
        &self,
        dictionary: &Dictionary<'_>,
        work: impl FnOnce(&Position<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut words = Vec::new();
        if let Some(file) = &self.history {
            for (number, line) in ui::listed_lines(&ui::read_file(file, MAX_HISTORY_BYTES)?) {
                words.push(
                    line.parse()
                        .map_err(|error: Error| error.at(format!("{} line {number}", file.display())))?,
                );
            }
        }
        words.extend_from_slice(&self.idioms);
        work(&replay(dictionary, &self.linking.graph(dictionary)?, &words)?)
    }
}

#[derive(clap::Args)]
pub struct Thinking {
    /// How long `best` thinks
    #[arg(long, value_name = "N", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=A_DAY_IN_MILLISECONDS))]
    time_ms: u64,
    /// Search this many positions instead, on one thread, which repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "time_ms")]
    nodes: Option<u64>,
}

impl Thinking {
    pub fn budget(&self) -> Budget {
        self.nodes.map_or(Budget::Time(Duration::from_millis(self.time_ms)), Budget::Nodes)
    }
}

#[derive(clap::Args)]
pub struct PlayerOptions {
    #[command(flatten)]
    thinking: Thinking,
    /// How many rounds `classic` looks ahead
    #[arg(long, value_name = "N", default_value_t = ORIGINAL_DEPTH as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_DEPTH))]
    depth: u8,
    #[command(flatten)]
    seed: Seed,
}

impl PlayerOptions {
    pub fn settings(&self) -> Settings {
        Settings { budget: self.thinking.budget(), depth: self.depth.into(), seed: self.seed.value() }
    }
}
