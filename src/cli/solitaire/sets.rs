//! `miti solitaire sets`

use super::options::GameSoFar;
use crate::api::solitaire::matches::{Sets, SetsRequest};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::error::Result;

/// Show the classic player's kill sets (K) and safe sets (S) of next syllables
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire sets 画蛇添足")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = SetsRequest { history: self.game.history()?, rule: self.game.linking.rule };
        let sets = context.database()?.solitaire_sets(&request)?;
        context.print(&sets, || describe(&sets))?;
        Ok(Exit::Done)
    }
}

fn describe(Sets { k0, k1, k2, s0, s1, s2 }: &Sets) -> String {
    let line = |(name, members): (&str, &Vec<String>)| {
        format!("{name} ({}) {}", members.len(), members.join(" ")).trim_end().to_owned()
    };
    [("K0", k0), ("K1", k1), ("K2", k2), ("S0", s0), ("S1", s1), ("S2", s2)].map(line).join("\n")
}
