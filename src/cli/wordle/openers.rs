//! `miti wordle openers`

use super::{MethodOptions, with_advisor};
use crate::cli::ui::numbers::count;
use crate::cli::{Context, Exit, ui};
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
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let openers =
            with_advisor(context, self.options.method(), |advisor| advisor.openers(self.top as usize))?;
        context.print(&openers, || {
            let rows = (1..).zip(&openers).map(|(rank, opener)| {
                let figure =
                    opener.entropy.or(opener.mean).map(|figure| format!("{figure:.4}")).unwrap_or_default();
                [
                    count(rank),
                    opener.word.to_string(),
                    count(opener.feedbacks),
                    format!("{:.4}", opener.lower_bound),
                    figure,
                ]
            });
            ui::table(
                &[
                    "rank",
                    "opener",
                    "feedbacks",
                    "mean at least",
                    if openers[0].entropy.is_some() { "bits" } else { "mean" },
                ],
                rows,
            )
        })?;
        Ok(Exit::Done)
    }
}
