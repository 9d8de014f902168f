//! `miti wordle solve`

use std::io::IsTerminal;

use super::advice::{Display, describe};
use super::board::{self, LEGEND};
use super::editor;
use super::options::MethodOptions;
use crate::api::Database;
use crate::api::wordle::{Advice, AdviceRequest, clue_line};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::prompt::Prompt;
use crate::error::{Error, Result};

const HELP: &str = "Press Enter to mark the suggested guess with keys, or type the word that you guessed.
Or type a whole clue, IDIOM TONE INITIAL FINAL [CHAR]: 1 right place, 2 elsewhere, 0 absent, ? not known.
Also: hint CHARACTER, hint SYLLABLE, undo, restart, quit.";

/// Solve a game at a prompt, guess by guess
///
/// Marks are set on a board with keys, or typed as for `miti wordle next`. The original solver's
/// line, 成语 音调 声母 韵母, works unchanged.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle solve\n  miti wordle solve --rules bot")]
pub struct Args {
    #[command(flatten)]
    display: Display,
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?;
        let request = self.display.request(self.options.method());
        let mut prompt = Prompt::new()?;
        let has_keys = prompt.is_interactive() && std::io::stderr().is_terminal();
        ui::note(format!("{HELP}\n{LEGEND}"));
        let advice = database.wordle_next(&request)?;
        let mut session = Session { database, request, advice, has_keys, context };
        session.show_advice()?;
        while !session.advice.won {
            let Some(line) = prompt.line(&format!("clue {}> ", session.request.clues.len() + 1))? else {
                break;
            };
            context.forgive(session.obey(&line))?;
        }
        context.print(&session.advice, String::new)?;
        Ok(Exit::found(session.advice.guess.is_some()))
    }
}

struct Session<'a> {
    database: Database,
    /// It holds the clues so far.
    request: AdviceRequest,
    advice: Advice,
    /// Whether marks can be set on a board.
    has_keys: bool,
    context: &'a Context,
}

impl Session<'_> {
    fn obey(&mut self, line: &str) -> Result<()> {
        match line {
            "help" | "?" | "？" => ui::note(HELP),
            "undo" | "u" => {
                let (_, earlier) = self
                    .request
                    .clues
                    .split_last()
                    .ok_or_else(|| Error::usage("there is no clue to take back"))?;
                self.set_clues(earlier.to_vec())?;
                self.show_advice()?;
            }
            "restart" => {
                self.set_clues(Vec::new())?;
                self.show_advice()?;
            }
            "" => {
                if self.has_keys
                    && let Some(suggested) = &self.advice.guess
                {
                    self.add(suggested.to_string())?;
                }
            }
            _ => self.add(line.to_owned())?,
        }
        Ok(())
    }

    /// Takes a clue, or a guess to be marked with keys.
    fn add(&mut self, mut line: String) -> Result<()> {
        let rules = self.request.method.rules;
        let mut tiles = self.database.wordle_tiles(&line, rules)?;
        let is_hint = tiles.is_empty();
        let is_unmarked = tiles.iter().flat_map(|tile| &tile.parts).all(|part| part.mark.is_none());
        if self.has_keys && is_unmarked && !is_hint {
            let Some(marked) = editor::edit(tiles)? else { return Ok(()) };
            tiles = marked;
            line = clue_line(&line, &tiles, rules);
        }
        self.set_clues([&self.request.clues[..], &[line]].concat())?;
        if !is_hint {
            board::print(self.context, &tiles)?;
        }
        self.show_advice()
    }

    /// If they are refused, nothing changes.
    fn set_clues(&mut self, clues: Vec<String>) -> Result<()> {
        let request = AdviceRequest { clues, ..self.request.clone() };
        self.advice = self.database.wordle_next(&request)?;
        self.request = request;
        Ok(())
    }

    fn show_advice(&self) -> Result<()> {
        self.context.narrate(describe(self.context, &self.request, &self.advice))
    }
}
