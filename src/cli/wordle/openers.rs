//! `miti wordle openers`

use super::options::MethodOptions;
use crate::api::wordle::Opener;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;

/// Rank the first guesses; the ranking is stored until the dictionary changes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle openers\n  miti wordle openers --uniform --top 3")]
pub struct Args {
    /// How many to show
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    options: MethodOptions,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let openers = context.database()?.wordle_openers(self.options.method(), self.top as usize)?;
        let best = &openers[0];
        let figure = if best.entropy.is_some() { "bits" } else { "mean" };
        let header = ["rank", "opener", "feedbacks", "mean at least", figure];
        let columns = ["word", "feedbacks", "lower_bound", "mean", "entropy"];
        listing.print_records(&columns, &openers, || ui::table(&header, (1..).zip(&openers).map(row)))?;
        if best.is_proven == Some(false) {
            ui::note("the first is the best found in bounded time, and is not proven best");
        }
        Ok(Exit::Done)
    }
}

fn row((rank, opener): (usize, &Opener)) -> [String; 5] {
    let figure = opener.entropy.or(opener.mean).map(|figure| format!("{figure:.4}"));
    [
        count(rank),
        opener.word.to_string(),
        count(opener.feedbacks),
        format!("{:.4}", opener.lower_bound),
        figure.unwrap_or_default(),
    ]
}
