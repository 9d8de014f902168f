//! `miti wordle`

mod advice;
mod board;
mod editor;
mod measure;
mod play;
mod solve;

use serde_json::{Map, json};

use super::{Context, Outcome, ui};
use crate::error::Result;
use crate::wordle::advisor::Advisor;
use crate::wordle::clue::{Guess, Seen};
use crate::wordle::rules::{Channel, Rules};
use crate::wordle::strategy::{Method, Strategy};

/// Solve and play idiom Wordle (汉兜)
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  miti wordle solve
  miti wordle next '春风得意 2022 0000 0020 0000'")]
pub enum Command {
    Solve(solve::Args),
    Next(advice::NextArgs),
    Play(play::Args),
    Mark(MarkArgs),
    Openers(measure::OpenersArgs),
    Bench(measure::BenchArgs),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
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

/// Mark a guess against an answer, in the form of a clue
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti wordle mark 春风得意 画蛇添足
  miti wordle mark '好人好事 hao3 ren2 hao3 shi4' 好善恶恶 --rules bot")]
pub struct MarkArgs {
    /// Any four characters, with their pinyin after them if the game reads them otherwise
    guess: Guess,
    /// The same for the answer
    answer: Guess,
    /// Whose marking to follow
    #[arg(long, default_value = "handle")]
    rules: Rules,
}

impl MarkArgs {
    fn run(self, context: &Context) -> Result<Outcome> {
        with_advisor(context, Method { rules: self.rules, ..Method::default() }, |advisor| {
            let (guess, answer) = (advisor.look_up(&self.guess)?, advisor.look_up(&self.answer)?);
            let feedback = self.rules.mark(&guess.tiles, &answer.tiles);
            let channels = self.rules.channels().iter().chain([&Channel::Char]);
            let value: Map<_, _> =
                channels.map(|channel| (channel.to_string(), json!(feedback.text(*channel)))).collect();
            context.print(&value, || format!("{} {}", guess.word, Seen::from(feedback).text(self.rules)))?;
            Ok(Outcome::Done)
        })
    }
}
