//! `miti wordle mark`

use crate::api::wordle::Rules;
use crate::api::wordle::{MarkRequest, Symbols};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::error::Result;

/// Mark a guess against an answer, in the form of a clue
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti wordle mark 春风得意 画蛇添足
  miti wordle mark '好人好事 hao3 ren2 hao3 shi4' 好善恶恶 --rules bot
  miti wordle mark 罪应万死 手不应心 --symbols zhuyin")]
pub struct Args {
    /// Any four characters, with their pinyin after them if the game reads them otherwise
    guess: String,
    /// The same for the answer
    answer: String,
    /// Whose marking to follow
    #[arg(long, default_value = "handle")]
    rules: Rules,
    /// What the game is set to show above each character
    #[arg(long, default_value = "pinyin")]
    symbols: Symbols,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let marked = context.database()?.wordle_marks(
            &MarkRequest::new(self.guess, self.answer).rules(self.rules).symbols(self.symbols),
        )?;
        context.print(&marked, || marked.clue.clone())?;
        Ok(Exit::Done)
    }
}
