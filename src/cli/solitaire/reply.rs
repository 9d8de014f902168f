//! `miti solitaire move`

use serde_json::json;

use super::options::{GameSoFar, PlayerOptions};
use crate::cli::{Context, Exit, ui};
use crate::error::Result;
use crate::solitaire::Verdict;
use crate::solitaire::game::decide;
use crate::solitaire::players::PlayerKind;

/// Reply to a game so far, with a verdict that is a proof or `unknown`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire move 一心一意
  miti solitaire move 画蛇添足 足智多谋 --rule char --json")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    /// Who chooses
    #[arg(long, default_value = "best")]
    player: PlayerKind,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        self.game.with_position(&context.dictionary(&store)?, |position| {
            let decision =
                decide(&store, &mut *self.player.player(position.graph, self.options.settings()), position)?;
            let idiom = decision.idiom.map(|idiom| position.graph.word(idiom));
            context.print(&json!({"idiom": idiom, "verdict": decision.verdict}), || ui::joined(idiom, ""))?;
            ui::note(match (idiom, decision.verdict) {
                _ if context.json => "",
                (None, Verdict::Loss) => "there is no move: the game is lost",
                (None, _) => "this player knows no move",
                (_, Verdict::Win) => "a proven win",
                (_, Verdict::Loss) => "a proven loss against best play",
                (_, Verdict::Unknown) => "the outcome is unknown",
            });
            Ok(Exit::found(idiom.is_some()))
        })
    }
}
