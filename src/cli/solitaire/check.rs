//! `miti solitaire check`

use super::options::{GameSoFar, House};
use crate::api::solitaire::{Check, CheckRequest};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::error::Result;
use crate::language::{Language, phrase};
use crate::text::printable;

/// Judge the last move of a game, without replying; the status is 1 if it is not legal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire check 画蛇添足 足智多谋
  miti solitaire check 意味深长 长幼有序 --lenient")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    #[command(flatten)]
    house: House,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = CheckRequest::new(self.game.history()?)
            .rule(self.game.linking.rule)
            .house(self.house.rules())
            .suggest(true);
        let language = context.language_of_results();
        let check = context.database()?.with_language(language).solitaire_check(&request)?;
        context.print(&check, || language.in_own_script(&describe(&check, language)))?;
        context.note_standard_forms(&check.misspelt);
        Ok(Exit::found(check.legal))
    }
}

fn describe(check: &Check, language: Language) -> String {
    if let Some(refusal) = &check.refusal {
        let reason = refusal.to_string();
        let verdict = language.say(phrase!(
            "solitaire.check.refused",
            code = refusal.code(),
            reason = printable(&reason)
        ));
        return refusal.hint().map_or(verdict.clone(), |hint| format!("{verdict}\n{hint}"));
    }
    let next = check.next.as_deref().unwrap_or_default();
    language.say(match check.replies {
        Some(0) => phrase!("solitaire.check.wins", next = next),
        _ => phrase!("solitaire.check.legal", next = next),
    })
}
