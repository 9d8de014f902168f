//! `miti wordle solve`

use std::io::IsTerminal;

use super::advice::{Display, describe};
use super::options::MethodOptions;
use super::{board, editor};
use crate::api::Command;
use crate::api::Database;
use crate::api::wordle::{Advice, AdviceRequest, Tile, TilesRequest, clue_line};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::prompt::Prompt;
use crate::error::{Error, Result};
use crate::language::{Language, Phrase, phrase};
use crate::text::half_width;

/// Each is followed by the number of a clue.
const EDIT_WORDS: [&str; 3] = ["edit", "修改", "改"];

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
        let language = context.language();
        ui::explain(format!("{}\n{}", help(&request, language), language.say(phrase!("wordle.legend"))));
        let advice = database.wordle_next(&request)?;
        let mut session = Session { database, request, advice, has_keys, context, language };
        session.show_advice()?;
        while !session.advice.won {
            let number = session.request.clues.len() + 1;
            let Some(line) = prompt.line(&language.say(phrase!("wordle.clue-prompt", number = number)))?
            else {
                break;
            };
            context.forgive(session.obey(&line))?;
        }
        context.print(&session.advice, String::new)?;
        Ok(Exit::found(session.advice.guess.is_some()))
    }
}

fn help(request: &AdviceRequest, language: Language) -> String {
    let has_symbols = request.method.marking().has_symbols();
    let form =
        language.say(if has_symbols { phrase!("clue.form-with-symbols") } else { phrase!("clue.form") });
    language.say(phrase!("wordle.solve-help", form = form))
}

fn refusal(reason: Phrase) -> Error {
    Error::phrased(Error::usage, reason)
}

struct Session<'a> {
    database: Database,
    /// It holds the clues so far.
    request: AdviceRequest,
    advice: Advice,
    /// Whether marks can be set on a board.
    has_keys: bool,
    context: &'a Context,
    language: Language,
}

impl Session<'_> {
    fn obey(&mut self, line: &str) -> Result<()> {
        let mut clues = self.request.clues.clone();
        let narrow = half_width(line).to_lowercase();
        let accepts = ui::is_yes(line) || (line.is_empty() && self.has_keys);
        match (Command::of(line), &self.advice.slip) {
            (Some(Command::Undo), _) => drop(clues.pop().ok_or_else(|| refusal(phrase!("wordle.no-clue")))?),
            (Some(Command::Restart), _) => clues.clear(),
            (Some(Command::Hint), _) => {
                self.show_advice()?;
                ui::note(self.language.say(phrase!("wordle.how-to-hint")));
                return Ok(());
            }
            (Some(Command::List), _) => {}
            (Some(_), _) => {
                ui::explain(help(&self.request, self.language));
                return Ok(());
            }
            (None, Some(slip)) if accepts => {
                clues[slip.correction.clue - 1] = slip.correction.corrected.clone();
                board::print(self.context, &self.tiles_of(&slip.correction.corrected)?)?;
            }
            (None, _) => {
                let (place, line) = self.place_and_line(line, &narrow)?;
                let Some(clue) = self.clue_of(line)? else { return Ok(()) };
                clues.splice(place..clues.len().min(place + 1), [clue]);
            }
        }
        // If the clues are refused, nothing changes.
        let request = AdviceRequest { clues, ..self.request.clone() };
        self.advice = self.database.wordle_next(&request)?;
        self.request = request;
        self.show_advice()
    }

    /// Where among the clues a line goes, and what it says. Left blank, that is the suggested guess or the old clue.
    fn place_and_line(&self, line: &str, narrow: &str) -> Result<(usize, String)> {
        let clues = &self.request.clues;
        let after_word = EDIT_WORDS.iter().find_map(|word| narrow.strip_prefix(word)).map(str::trim_start);
        let Some(rest) = after_word
            .filter(|rest| rest.is_empty() || rest.starts_with(|first: char| first.is_ascii_digit()))
        else {
            let suggested = self.advice.guess.as_ref().filter(|_| line.is_empty() && self.has_keys);
            return Ok((clues.len(), suggested.map_or_else(|| line.to_owned(), ToString::to_string)));
        };
        let (number, new) =
            rest.split_at(rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(rest.len()));
        let number = if number.is_empty() { clues.len() } else { number.parse().unwrap_or(0) };
        let old = number.checked_sub(1).and_then(|place| clues.get(place));
        let old = old.ok_or_else(|| refusal(phrase!("wordle.no-such-clue", clues = clues.len())))?;
        match new.trim() {
            "" if self.has_keys => Ok((number - 1, self.mark_with_keys(old)?.unwrap_or_default())),
            "" => Err(refusal(phrase!("wordle.how-to-edit"))),
            new => Ok((number - 1, new.to_owned())),
        }
    }

    /// Takes a clue, or a guess to be marked with keys, and draws it. `None` if there is none after all.
    fn clue_of(&self, line: String) -> Result<Option<String>> {
        if line.is_empty() {
            return Ok(None);
        }
        let tiles = self.tiles_of(&line)?;
        if tiles.is_empty() {
            return Ok(Some(line));
        }
        let clue = if self.has_keys && editor::is_unmarked(&tiles) {
            self.mark_with_keys(&line)?
        } else {
            Some(line)
        };
        if let Some(clue) = &clue {
            let tiles = self.tiles_of(clue)?;
            if !editor::is_unmarked(&tiles) {
                board::print(self.context, &tiles)?;
            }
        }
        Ok(clue)
    }

    fn mark_with_keys(&self, line: &str) -> Result<Option<String>> {
        let tiles = self.tiles_of(line)?;
        if tiles.is_empty() {
            return Err(refusal(phrase!("wordle.how-to-edit")));
        }
        // All but the marks: the word, and any pinyin that was given for it.
        let narrow = half_width(line);
        let pieces = narrow.split_whitespace().filter(|piece| piece.contains(char::is_alphabetic));
        let guess = ui::joined(pieces, " ");
        let word_alone = String::from_iter(tiles.iter().map(|tile| tile.char));
        let guess = if self.tiles_of(&guess).is_ok_and(|tiles| editor::is_unmarked(&tiles)) {
            guess
        } else {
            word_alone
        };
        Ok(editor::edit(tiles, self.language)?.map(|tiles| clue_line(&guess, &tiles, self.request.method)))
    }

    fn tiles_of(&self, line: &str) -> Result<Vec<Tile>> {
        let method = self.request.method;
        self.database.wordle_tiles(&TilesRequest::new(line).rules(method.rules).symbols(method.symbols))
    }

    fn show_advice(&self) -> Result<()> {
        self.context.narrate(describe(self.context, &self.request, &self.advice, self.language))?;
        if self.advice.slip.is_some() {
            let offer = if self.has_keys {
                phrase!("wordle.accept-with-enter")
            } else {
                phrase!("wordle.accept-with-y")
            };
            self.context.narrate(self.language.say(offer))?;
        }
        Ok(())
    }
}
