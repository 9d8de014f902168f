//! `miti wordle mark`

use serde_json::{Map, json};

use super::with_advisor;
use crate::cli::{Context, Exit};
use crate::error::Result;
use crate::wordle::clue::{Guess, Seen};
use crate::wordle::rules::{Channel, Rules};
use crate::wordle::strategy::Method;

/// Mark a guess against an answer, in the form of a clue
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti wordle mark 春风得意 画蛇添足
  miti wordle mark '好人好事 hao3 ren2 hao3 shi4' 好善恶恶 --rules bot")]
pub struct Args {
    /// Any four characters, with their pinyin after them if the game reads them otherwise
    guess: Guess,
    /// The same for the answer
    answer: Guess,
    /// Whose marking to follow
    #[arg(long, default_value = "handle")]
    rules: Rules,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        with_advisor(context, Method { rules: self.rules, ..Method::default() }, |advisor| {
            let (guess, answer) = (advisor.look_up(&self.guess)?, advisor.look_up(&self.answer)?);
            let feedback = self.rules.mark(&guess.tiles, &answer.tiles);
            let channels = self.rules.channels().iter().chain([&Channel::Char]);
            let value: Map<_, _> =
                channels.map(|channel| (channel.to_string(), json!(feedback.text(*channel)))).collect();
            context.print(&value, || format!("{} {}", guess.word, Seen::from(feedback).text(self.rules)))?;
            Ok(Exit::Done)
        })
    }
}
