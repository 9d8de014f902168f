//! `miti wordle openers` and `bench`

use super::{MethodOptions, with_advisor};
use crate::cli::ui::numbers::count;
use crate::cli::{Context, Outcome, ui};
use crate::error::Result;
use crate::wordle::bench::{Bench, bench};

/// Rank the first guesses; the ranking is stored until the dictionary changes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle openers\n  miti wordle openers --uniform --top 3")]
pub struct OpenersArgs {
    /// How many to show
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    options: MethodOptions,
}

impl OpenersArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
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
        Ok(Outcome::Done)
    }
}

/// Play every four-character idiom as the answer, and count the guesses
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle bench --uniform\n  miti wordle bench --strategy rarity")]
pub struct BenchArgs {
    #[command(flatten)]
    options: MethodOptions,
}

impl BenchArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let result = with_advisor(context, self.options.method(), bench)?;
        context.print(&result, || describe(&result, self.options.uniform))?;
        Ok(Outcome::Done)
    }
}

fn describe(bench: &Bench, is_uniform: bool) -> String {
    const BAR_WIDTH: usize = 40;
    let mut lines = vec![
        ("answers", count(bench.answers)),
        ("opener", bench.opener.to_string()),
        ("mean", format!("{:.4}{}", bench.mean, if is_uniform { "" } else { ", weighted by frequency" })),
        ("worst", count(bench.worst)),
        ("failed", count(bench.failed)),
    ];
    lines.extend(bench.lower_bound.map(|bound| {
        (
            "bound",
            format!(
                "any other opener takes at least {bound:.4}{}",
                if bench.mean <= bound + 1e-12 { ", so none does better" } else { "" }
            ),
        )
    }));
    let bar = |(guesses, answers): (&usize, &usize)| {
        format!(
            "{guesses:>2} {:>7} {}",
            count(*answers),
            "#".repeat((BAR_WIDTH * answers).div_ceil(bench.answers))
        )
    };
    format!("{}\n{}", ui::labelled(lines), ui::joined(bench.histogram.iter().map(bar), "\n"))
}
