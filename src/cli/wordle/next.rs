//! `miti wordle next`

use super::advice::Display;
use super::{MethodOptions, with_advisor};
use crate::cli::{Context, Exit};
use crate::error::{Error, Result};
use crate::wordle::clue::{Clue, Hint};

/// Suggest a guess from the clues so far
///
/// A clue is IDIOM TONE INITIAL FINAL [CHAR], four marks each: 1 right place, 2 elsewhere, 0 absent,
/// ? not known, - nothing shown. The bot's syllable marks may follow, and so may the pinyin that the
/// game displayed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti wordle next
  miti wordle next '春风得意 2022 0000 0020 0000' --explain
  miti wordle next '一心一意 1??? 1000 1000 yi1 xin1 yi1 yi4' --hint 马")]
pub struct Args {
    /// One argument for each guess
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,
    /// A character or a syllable that the game says is somewhere in the answer
    #[arg(long)]
    hint: Vec<Hint>,
    #[command(flatten)]
    display: Display,
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let parsed = (1..)
            .zip(&self.clues)
            .map(|(number, line)| line.parse().map_err(|error: Error| error.at(format!("clue {number}"))));
        let clues =
            parsed.chain(self.hint.iter().map(|hint| Ok(Clue::Hint(*hint)))).collect::<Result<Vec<_>>>()?;
        with_advisor(context, self.options.method(), |advisor| {
            let evidence = advisor.evidence(&clues)?;
            let advice = advisor.advise(&evidence)?;
            let text = self.display.text(advisor, &evidence, &advice)?;
            context.print(&self.display.json(&evidence, &advice), || text)?;
            Ok(Exit::found(advice.guess.is_some()))
        })
    }
}
