//! `miti wordle`

mod advice;
mod bench;
mod board;
mod editor;
mod mark;
mod next;
mod openers;
mod options;
mod play;
mod solve;

use super::context::Context;
use super::exit::Exit;
use crate::error::Result;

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
