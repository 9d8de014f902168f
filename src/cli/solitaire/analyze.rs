//! `miti solitaire analyze`

use super::options::{Budget, GameSoFar, House};
use crate::api::solitaire::{AnalyzeRequest, JudgedReply};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::error::Result;
use crate::language::phrase;

/// Show each possible reply with its verdict and a main line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire analyze 画蛇添足 --rule tone")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    #[command(flatten)]
    house: House,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request = AnalyzeRequest::new(self.game.history()?)
            .rule(self.game.linking.rule)
            .house(self.house.rules())
            .thinking(self.budget.thinking());
        let analysis = context.database()?.solitaire_analyze(&request)?;
        let header = ["verdict", "to", "reply", "main line"];
        let columns = ["verdict", "next", "idiom", "alike", "line"];
        listing.print(&analysis, &columns, &analysis.replies, || {
            if analysis.over {
                return context.language_of_results().say(phrase!("solitaire.over"));
            }
            ui::table(&header, analysis.replies.iter().map(row))
        })?;
        Ok(Exit::found(!analysis.replies.is_empty()))
    }
}

fn row(reply: &JudgedReply) -> [String; 4] {
    let idioms = ui::joined([&reply.idiom].into_iter().chain(&reply.alike), " ");
    [reply.verdict.to_string(), reply.next.clone(), idioms, ui::joined(&reply.line, " ")]
}
