//! `miti wordle`

mod advice;
mod bench;
mod board;
mod editor;
mod mark;
mod next;
mod openers;
mod play;
mod solve;

use super::{Context, Exit, ui};
use crate::error::Result;
use crate::wordle::advisor::Advisor;
use crate::wordle::rules::Rules;
use crate::wordle::strategy::{Method, Strategy};

/// Solve and play idiom Wordle (汉兜)
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  miti wordle solve
  miti wordle next '春风得意 2022 0000 0020 0000'")]
pub enum Command {
    Solve(solve::Args),
    Next(next::Args),
    Play(play::Args),
    Mark(mark::Args),
    Openers(openers::Args),
    Bench(bench::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(args) => args.run(context),
            Self::Next(args) => args.run(context),
            Self::Play(args) => args.run(context),
            Self::Mark(args) => args.run(context),
            Self::Openers(args) => args.run(context),
            Self::Bench(args) => args.run(context),
        }
    }
}

#[derive(clap::Args)]
struct MethodOptions {
    /// Whose marking to follow
    #[arg(long, default_value = "handle")]
    rules: Rules,
    /// How to choose a guess
    #[arg(long, default_value = "optimal")]
    strategy: Strategy,
    /// Take all idioms as equally likely, instead of going by their frequencies
    #[arg(long)]
    uniform: bool,
    /// Guess only words that can be the answer
    #[arg(long)]
    candidates_only: bool,
}

impl MethodOptions {
    fn method(&self) -> Method {
        Method {
            rules: self.rules,
            strategy: self.strategy,
            uniform: self.uniform,
            candidates_only: self.candidates_only,
        }
    }
}

fn with_advisor<T>(
    context: &Context,
    method: Method,
    work: impl FnOnce(&Advisor<'_>) -> Result<T>,
) -> Result<T> {
    let (store, bar) = (context.store()?, ui::progress::bar("ranking first guesses, once"));
    work(&Advisor::new(context.dictionary(&store)?, method, &bar)?)
}
