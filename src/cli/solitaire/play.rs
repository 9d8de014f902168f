//! `miti solitaire play`

use super::names;
use super::options::{House, PlayerOptions, Rule};
use crate::api::Command;
use crate::api::Database;
use crate::api::solitaire::Verdict;
use crate::api::solitaire::{Ending, Game, GameId, GameRequest, Seat, Side, Thinking};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::prompt::Prompt;
use crate::error::{Error, ErrorKind, Result};
use crate::language::{Language, Phrase, phrase};
use crate::text::printable;

const REPLIES_LISTED: usize = 20;
const NAME_COLUMNS: usize = 8;

/// Play a game in the terminal; it is saved move by move
///
/// The players are manual (you); friendly, which keeps the chain alive; best, classic, mcts, greedy
/// and random; and the easier levels medium and easy, which keep to common idioms.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire play --level friendly
  miti solitaire play --level easy --lenient --length 4 --tier 2
  miti solitaire play classic random --opening 一心一意
  miti solitaire play --resume")]
pub struct Args {
    /// Who answers the opening
    #[arg(default_value = "manual")]
    first: Seat,
    /// Who plays against them
    #[arg(default_value = "best")]
    second: Seat,
    /// The second player, by another name: friendly, easy, medium or hard
    #[arg(long, conflicts_with = "second")]
    level: Option<Seat>,
    /// The first idiom [default: a random common one]
    #[arg(long, value_name = "IDIOM")]
    opening: Option<String>,
    /// Continue a saved game [default: the latest unfinished one]
    #[arg(long, value_name = "GAME")]
    #[arg(conflicts_with_all = ["first", "second", "level", "opening", "rule", "lenient", "length", "tier", "phrases"])]
    resume: Option<Option<GameId>>,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    house: House,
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
                house: self.house.rules(),
                opening: self.opening,
                seed: thinking.seed,
                room: None,
            })?,
        };
        let _only_terminal = database.game_reserve(game.game)?;
        let database = database.with_dictionary(&game.dict)?.with_cancel(ui::signals::catch_interrupt()?);
        let language = context.language();
        let mut session = Session { database, game, thinking, context, language, prompt: Prompt::new()? };
        match session.play_out() {
            // The game is saved as far as it has come.
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::ClosedPipe) => {}
            played => played?,
        }
        let game = &session.game;
        context.print(game, || language.say(ending(game, language)))?;
        if game.invites_a_friendly_game() {
            context.note(phrase!("solitaire.try-friendly", game = game.game));
        }
        Ok(if game.winner.is_some() { Exit::Done } else { Exit::Paused })
    }
}

fn ending(game: &Game, language: Language) -> Phrase {
    let Some(side) = game.winner else { return phrase!("solitaire.paused", game = game.game) };
    let player = names::player(game.players[side as usize], language);
    match game.chain.len() {
        1 => phrase!("solitaire.wins-at-once", player = player, side = u8::from(side)),
        idioms => phrase!("solitaire.wins", player = player, side = u8::from(side), idioms = idioms),
    }
}

struct Session<'a> {
    database: Database,
    game: Game,
    thinking: Thinking,
    context: &'a Context,
    language: Language,
    prompt: Prompt,
}

impl Session<'_> {
    /// Returns when the game is over, or the user leaves.
    fn play_out(&mut self) -> Result<()> {
        if self.game.players.contains(&Seat::Manual) {
            let rules = names::rules(self.game.rule, self.game.house_rules(), self.language);
            self.context.note(phrase!("solitaire.start", game = self.game.game, rules = rules));
            ui::explain(self.language.say(phrase!("solitaire.help")));
        }
        self.context.note_standard_forms(&self.game.misspelt);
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
        let Game { ending, turn, forced_dead_end, players, .. } = &self.game;
        if *forced_dead_end {
            let player = names::player(players[turn.side.opponent() as usize], self.language);
            self.narrate(phrase!("solitaire.forced-dead-end", player = player))?;
        }
        let player = names::player(turn.player, self.language);
        match ending {
            Some(Ending::NoMove) => self.narrate(phrase!("solitaire.stuck", next = turn.next)),
            Some(Ending::GaveUp) => self.narrate(phrase!("solitaire.gives-up", player = player)),
            _ => self.narrate(phrase!("solitaire.resigns", player = player)),
        }
    }

    fn let_program_move(&mut self) -> Result<()> {
        let after = self.database.game_reply(self.game.game, &self.thinking)?;
        if after.chain.len() > self.game.chain.len() {
            return self.go_on_from(after);
        }
        self.game = after;
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let id = self.game.game;
        match Command::of(line) {
            None => self.go_on_from(self.database.game_play(id, line)?)?,
            Some(Command::Resign) => self.game = self.database.game_resign(id)?,
            Some(Command::Help) => ui::explain(self.language.say(phrase!("solitaire.help"))),
            Some(Command::List) => {
                let replies = ui::joined(self.database.game_replies(id)?.iter().take(REPLIES_LISTED), " ");
                ui::note(self.language.in_own_script(&replies));
            }
            Some(Command::Hint) => self.hint()?,
            Some(Command::Undo) => self.go_on_from(self.database.game_undo(id)?)?,
            Some(_) => return Err(Error::phrased(Error::usage, phrase!("complaint.no-such-command"))),
        }
        Ok(())
    }

    fn hint(&self) -> Result<()> {
        let hint = self.database.game_hint(self.game.game, &self.thinking)?;
        let idiom = hint.idiom.unwrap_or_default();
        self.context.note(match hint.verdict {
            Verdict::Win => phrase!("solitaire.hint.win", idiom = idiom),
            Verdict::Loss => phrase!("solitaire.hint.loss", idiom = idiom),
            Verdict::Unknown => phrase!("solitaire.hint.unknown", idiom = idiom),
        });
        if let Some(meaning) = self.database.gloss(&idiom).ok().and_then(|gloss| gloss.explanation) {
            ui::note(self.language.in_own_script(&meaning));
        }
        if !hint.common.is_empty() {
            self.context.note(phrase!("solitaire.hint.common", idioms = self.language.list(&hint.common)));
        }
        Ok(())
    }

    fn narrate(&self, phrase: Phrase) -> Result<()> {
        self.context.narrate(self.language.say(phrase))
    }

    /// Shows the idiom that is now the last.
    fn go_on_from(&mut self, game: Game) -> Result<()> {
        self.game = game;
        self.context.note_standard_forms(&self.game.misspelt);
        self.show(self.game.chain.len() - 1)
    }

    fn show(&self, ply: usize) -> Result<()> {
        let gloss = self.database.gloss(self.game.chain[ply].as_str())?;
        let player = if ply == 0 {
            self.language.say(phrase!("solitaire.opening"))
        } else {
            names::player(self.game.players[Side::of_ply(ply) as usize], self.language)
        };
        let player = console::pad_str(&player, NAME_COLUMNS, console::Alignment::Left, None);
        let meaning = gloss.explanation.map(|meaning| format!("  {}", ui::shortened(&meaning)));
        self.context.narrate(format!(
            "{player} {}  {}{}",
            gloss.word,
            gloss.pinyin,
            meaning.unwrap_or_default()
        ))
    }
}
