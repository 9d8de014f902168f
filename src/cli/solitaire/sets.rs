//! `miti solitaire sets`

use serde_json::{Map, json};

use super::options::GameSoFar;
use crate::cli::{Context, Exit, ui};
use crate::error::Result;
use crate::solitaire::players::classic::{ORIGINAL_DEPTH, Set};

/// Show the classic player's kill sets (K) and safe sets (S) of next syllables
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire sets 画蛇添足")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        self.game.with_position(&context.dictionary(&store)?, |position| {
            let kills = (0..=ORIGINAL_DEPTH).map(|depth| (format!("k{depth}"), Set::Kill(depth)));
            let safes = (0..=ORIGINAL_DEPTH).map(|depth| (format!("s{depth}"), Set::Safe(depth)));
            let sets: Vec<(String, Vec<&str>)> =
                kills.chain(safes).map(|(name, set)| (name, set.members(position))).collect();
            let value: Map<_, _> =
                sets.iter().map(|(name, members)| (name.clone(), json!(members))).collect();
            let line = |(name, members): &(String, Vec<&str>)| {
                format!("{} ({}) {}", name.to_uppercase(), members.len(), members.join(" "))
                    .trim_end()
                    .to_owned()
            };
            context.print(&value, || ui::joined(sets.iter().map(line), "\n"))?;
            Ok(Exit::Done)
        })
    }
}
