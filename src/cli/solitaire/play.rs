//! `miti solitaire play`

use super::options::{PlayerOptions, Rule};
use crate::api::Database;
use crate::api::solitaire::{Game, GameId, GameRequest, Seat, Side, Thinking};
use crate::cli::context::{Context, TierLimit};
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::prompt::Prompt;
use crate::error::{ErrorKind, Result};
use crate::solitaire::Verdict;
use crate::text::printable;

const HELP: &str = "Type an idiom, or: hint, list, undo, resign, quit (the game stays saved).";

const REPLIES_LISTED: usize = 20;

/// Play a game in the terminal; it is saved move by move
///
/// The players are manual (you), best, classic, mcts, greedy, random, and the easier levels medium
/// and easy, which keep to common idioms.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire play --level easy
    miti solitaire play --tier 2
  miti solitaire play classic random --opening 一心一意
  miti solitaire play --resume")]
pub struct Args {
    /// Who answers the opening
    #[arg(default_value = "manual")]
    first: Seat,
    /// Who plays against them
    #[arg(default_value = "best")]
    second: Seat,
    /// The second player, by another name: easy, medium or hard
    #[arg(long, conflicts_with = "second")]
    level: Option<Seat>,
    /// The first idiom [default: a random common one]
    #[arg(long, value_name = "IDIOM")]
    opening: Option<String>,
    /// Continue a saved game [default: the latest unfinished one]
    #[arg(long, value_name = "GAME", conflicts_with_all = ["first", "second", "level", "opening", "rule", "tier"])]
    resume: Option<Option<GameId>>,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    rarest: TierLimit,

    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?;
        let thinking = self.options.thinking();
        let game = match self.resume {
            Some(game) => database.game_resume(game)?,
            None => database.game_start(&GameRequest {
                first: self.first,
                second: self.level.unwrap_or(self.second),
                rule: self.linking.rule,
                tier: self.rarest.tier,
                opening: self.opening,
                seed: thinking.seed,
            })?,
        };
        let _only_terminal = database.game_reserve(game.game)?;
        let database = database.with_dictionary(&game.dict)?.with_cancel(ui::signals::catch_interrupt()?);
        let mut session = Session { database, game, thinking, context, prompt: Prompt::new()? };
        match session.play_out() {
            // The game is saved as far as it has come.
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::ClosedPipe) => {}
            played => played?,
        }
        let game = &session.game;
        context.print(game, || ending(game))?;
        Ok(if game.winner.is_some() { Exit::Done } else { Exit::Paused })
    }
}

fn ending(game: &Game) -> String {
    match game.winner {
        Some(side) => {
            let player = game.players[side as usize];
            format!("{player} (player {}) wins after {} idioms", u8::from(side), game.chain.len())
        }
        None => format!("game {0} is paused; continue with: miti solitaire play --resume {0}", game.game),
    }
}

struct Session<'a> {
    database: Database,
    game: Game,
    thinking: Thinking,
    context: &'a Context,
    prompt: Prompt,
}

impl Session<'_> {
    /// Returns when the game is over, or the user leaves.
    fn play_out(&mut self) -> Result<()> {
        if self.game.players.contains(&Seat::Manual) {
            ui::note(format!("Game {}, linked by {}. {HELP}", self.game.game, self.game.rule));
        }
        for ply in 0..self.game.chain.len() {
            self.show(ply)?;
        }
        while self.game.winner.is_none() {
            if self.game.turn.player != Seat::Manual {
                self.let_program_move()?;
                continue;
            }
            let prompt = format!("{}> ", printable(&self.game.turn.next));
            let Some(line) = self.prompt.command(&prompt)? else { return Ok(()) };
            self.context.forgive(self.obey(&line))?;
        }
        if self.game.turn.replies == 0 {
            self.context.narrate(format!("no idiom is left that starts with {}", self.game.turn.next))?;
        }
        Ok(())
    }

    fn let_program_move(&mut self) -> Result<()> {
        let after = self.database.game_reply(self.game.game, &self.thinking)?;
        if after.chain.len() > self.game.chain.len() {
            return self.go_on_from(after);
        }
        self.game = after;
        self.context.narrate(format!("{} cannot think of one", self.game.turn.player))
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let id = self.game.game;
        match line {
            "resign" | "认输" => self.game = self.database.game_resign(id)?,
            "help" | "?" | "？" => ui::note(HELP),
            "list" => ui::note(ui::joined(self.database.game_replies(id)?.iter().take(REPLIES_LISTED), " ")),
            "hint" | "提示" => {
                let hint = self.database.game_hint(id, &self.thinking)?;
                let remark = match hint.verdict {
                    Verdict::Win => ", which wins",
                    Verdict::Loss => ", though best play beats it",
                    Verdict::Unknown => "",
                };
                ui::note(format!("try {}{remark}", hint.idiom.unwrap_or_default()));
            }
            "undo" | "悔棋" => self.go_on_from(self.database.game_undo(id)?)?,
            idiom => self.go_on_from(self.database.game_play(id, idiom)?)?,
        }
        Ok(())
    }

    /// Shows the idiom that is now the last.
    fn go_on_from(&mut self, game: Game) -> Result<()> {
        self.game = game;
        self.show(self.game.chain.len() - 1)
    }

    fn show(&self, ply: usize) -> Result<()> {
        let gloss = self.database.gloss(self.game.chain[ply].as_str())?;
        let player = if ply == 0 {
            "opening".to_owned()
        } else {
            self.game.players[Side::of_ply(ply) as usize].to_string()
        };
        let meaning = gloss.explanation.map(|meaning| format!("  {}", ui::shortened(&meaning)));
        self.context.narrate(format!(
            "{player:<8} {}  {}{}",
            gloss.word,
            gloss.pinyin,
            meaning.unwrap_or_default()
        ))
    }
}
