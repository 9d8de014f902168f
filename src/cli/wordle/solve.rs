//! `miti wordle solve`

use std::io::IsTerminal;

use super::advice::Display;
use super::board::{self, Board, LEGEND};
use super::{MethodOptions, editor, with_advisor};
use crate::cli::ui::prompt::{Prompt, forgive};
use crate::cli::{Context, Exit, ui};
use crate::error::{Error, Result};
use crate::wordle::advisor::{Advice, Advisor};
use crate::wordle::clue::{Clue, Guess};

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
        with_advisor(context, self.options.method(), |advisor| {
            let mut session = Session { advisor, prompt: Prompt::new()?, clues: Vec::new(), context };
            ui::note(format!("{HELP}\n{LEGEND}"));
            loop {
                let evidence = advisor.evidence(&session.clues)?;
                let advice = advisor.advise(&evidence)?;
                context.narrate(self.display.text(advisor, &evidence, &advice)?)?;
                let is_won = evidence.turns.last().is_some_and(|turn| turn.seen.is_win());
                if is_won || !session.await_change(&advice)? {
                    context.print(&self.display.json(&evidence, &advice), String::new)?;
                    return Ok(Exit::found(advice.guess.is_some()));
                }
            }
        })
    }
}

struct Session<'a> {
    advisor: &'a Advisor<'a>,
    prompt: Prompt,
    clues: Vec<Clue>,
    context: &'a Context,
}

impl Session<'_> {
    /// Reads lines until the clues change. Returns false once the user leaves.
    fn await_change(&mut self, advice: &Advice) -> Result<bool> {
        let before = self.clues.clone();
        while self.clues == before {
            let Some(line) = self.prompt.line(&format!("clue {}> ", self.clues.len() + 1))? else {
                return Ok(false);
            };
            forgive(self.take(&line, advice))?;
        }
        Ok(true)
    }

    fn take(&mut self, line: &str, advice: &Advice) -> Result<()> {
        let has_keys = self.prompt.is_interactive() && std::io::stderr().is_terminal();
        match (line, &advice.guess, line.parse::<Guess>()) {
            ("help" | "?" | "？", ..) => ui::note(HELP),
            ("undo" | "u", ..) => {
                _ = self.clues.pop().ok_or_else(|| Error::input("there is no clue to take back"))?
            }
            ("restart", ..) => self.clues.clear(),
            ("", Some(word), _) if has_keys => {
                self.mark_with_keys(Guess { word: word.clone(), displayed: None })?
            }
            ("", ..) => {}
            (.., Ok(guess)) if has_keys => self.mark_with_keys(guess)?,
            _ => self.add(line.parse()?)?,
        }
        Ok(())
    }

    fn mark_with_keys(&mut self, guess: Guess) -> Result<()> {
        let seen = editor::edit(self.advisor.method.rules, self.advisor.look_up(&guess)?.tiles)?;
        seen.map_or(Ok(()), |seen| self.add(Clue::Marked(guess, seen)))
    }

    fn add(&mut self, clue: Clue) -> Result<()> {
        let clues = [&self.clues[..], std::slice::from_ref(&clue)].concat();
        self.advisor.evidence(&clues)?;
        self.clues = clues;
        match clue {
            Clue::Marked(guess, seen) => board::print(
                self.context,
                &Board { rules: self.advisor.method.rules, tiles: self.advisor.look_up(&guess)?.tiles, seen },
            ),
            Clue::Hint(_) => Ok(()),
        }
    }
}
