//! `miti wordle next`

use super::advice::{Display, describe};
use super::options::MethodOptions;
use crate::api::wordle::AdviceRequest;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::error::Result;

/// Suggest a guess from the clues so far
///
/// A clue is IDIOM TONE INITIAL FINAL [CHAR], four marks each: 1 right place, 2 elsewhere, 0 absent,
/// ? not known, - nothing shown. The bot's syllable marks may follow, and so may the pinyin that the
/// game displayed. Outside pinyin a clue is IDIOM TONE SYMBOLS [CHAR], with commas between the tiles.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti wordle next
  miti wordle next '春风得意 2022 0000 0020 0000' --explain
  miti wordle next '一心一意 1??? 1000 1000 yi1 xin1 yi1 yi4' --hint 马
  miti wordle next --symbols zhuyin '罪应万死 0112 020,22,00,0 0200'")]
pub struct Args {
    /// One argument for each guess
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,
    /// A character or a syllable that the game says is somewhere in the answer
    #[arg(long)]
    hint: Vec<String>,
    #[command(flatten)]
    display: Display,
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = AdviceRequest {
            clues: self.clues,
            hints: self.hint,
            ..self.display.request(self.options.method())
        };
        let advice = context.database()?.wordle_next(&request)?;
        context.print(&advice, || describe(context, &request, &advice, context.language_of_results()))?;
        Ok(Exit::found(advice.guess.is_some()))
    }
}
