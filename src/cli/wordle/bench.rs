//! `miti wordle bench`

use super::options::MethodOptions;
use crate::api::wordle::{Bench, BenchRequest};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;

/// Play every four-character idiom as the answer, and count the guesses
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle bench --uniform\n  miti wordle bench --strategy rarity")]
pub struct Args {
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let result = context.database()?.wordle_bench(&BenchRequest { method: self.options.method() })?;
        context.print(&result, || describe(&result, self.options.uniform))?;
        Ok(Exit::Done)
    }
}

fn describe(bench: &Bench, is_uniform: bool) -> String {
    const BAR_WIDTH: usize = 40;
    let mut lines = vec![
        ("answers", count(bench.answers)),
        ("opener", bench.opener.to_string()),
        ("mean", format!("{:.4}{}", bench.mean, if is_uniform { "" } else { ", weighted by commonness" })),
        ("worst", count(bench.worst)),
        ("failed", count(bench.failed)),
    ];
    if let Some(bound) = bench.lower_bound {
        const ROUNDING: f64 = 1e-12;
        let conclusion = if bench.mean <= bound + ROUNDING { ", so none does better" } else { "" };
        lines.push(("bound", format!("any other opener takes at least {bound:.4}{conclusion}")));
    }
    let bar = |(guesses, answers): (&usize, &usize)| {
        format!(
            "{guesses:>2} {:>7} {}",
            count(*answers),
            "#".repeat((BAR_WIDTH * answers).div_ceil(bench.answers))
        )
    };
    format!("{}\n{}", ui::labelled(lines), ui::joined(bench.histogram.iter().map(bar), "\n"))
}
