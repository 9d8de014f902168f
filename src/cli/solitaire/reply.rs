//! `miti solitaire move`

use super::options::{GameSoFar, House, PlayerOptions};
use crate::api::solitaire::Verdict;
use crate::api::solitaire::{MoveRequest, PlayerKind};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::error::Result;
use crate::language::phrase;

/// Reply to a game so far, with a verdict that is a proof or `unknown`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire move 一心一意
  miti solitaire move 画蛇添足 足智多谋 --rule char --json
  miti solitaire move 画蛇添足 --player friendly --length 4")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    /// Who chooses
    #[arg(long, default_value = "best")]
    player: PlayerKind,
    #[command(flatten)]
    house: House,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = MoveRequest {
            history: self.game.history()?,
            rule: self.game.linking.rule,
            house: self.house.rules(),
            player: self.player,
            thinking: self.options.thinking(),
        };
        let reply = context.database()?.solitaire_reply(&request)?;
        context
            .print(&reply, || context.language().in_own_script(reply.idiom.as_deref().unwrap_or_default()))?;
        if !context.json {
            context.note_standard_forms(&reply.misspelt);
            context.note(match (&reply.idiom, reply.verdict) {
                (None, Verdict::Loss) => phrase!("move.lost"),
                (None, _) => phrase!("move.gives-up"),
                (_, Verdict::Win) => phrase!("move.win"),
                (_, Verdict::Loss) => phrase!("move.loss"),
                (_, Verdict::Unknown) => phrase!("move.unknown"),
            });
        }
        Ok(Exit::found(reply.idiom.is_some()))
    }
}
