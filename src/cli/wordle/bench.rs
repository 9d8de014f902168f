//! `miti wordle bench`

use super::{MethodOptions, with_advisor};
use crate::cli::ui::numbers::count;
use crate::cli::{Context, Exit, ui};
use crate::error::Result;
use crate::wordle::bench::{Bench, bench};

/// Play every four-character idiom as the answer, and count the guesses
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle bench --uniform\n  miti wordle bench --strategy rarity")]
pub struct Args {
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let result = with_advisor(context, self.options.method(), bench)?;
        context.print(&result, || describe(&result, self.options.uniform))?;
        Ok(Exit::Done)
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
