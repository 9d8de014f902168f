//! Reads lines: with editing and history from a terminal, plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::api::Command;
use crate::api::import::read_text;
use crate::error::{Error, Result};

const MAX_LINE_BYTES: u64 = 64 << 10;

pub enum Input {
    Line(String),
    /// Ctrl-C.
    Interrupted,
    End,
}

pub struct Prompt {
    editor: Option<DefaultEditor>,
    history: Option<PathBuf>,
}

impl Prompt {
    pub fn new() -> Result<Self> {
        let config = Config::builder().behavior(Behavior::PreferTerm).auto_add_history(true).build();
        let editor = io::stdin()
            .is_terminal()
            .then(|| DefaultEditor::with_config(config))
            .transpose()
            .map_err(unreadable)?;
        Ok(Self { editor, history: None })
    }

    /// History is a convenience: a file that cannot be read or written is done without.
    pub fn with_history(mut self, path: PathBuf) -> Self {
        if let Some(editor) = &mut self.editor {
            let _ = editor.load_history(&path);
        }
        Self { history: Some(path), ..self }
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn read(&mut self, prompt: &str) -> Result<Input> {
        let Some(editor) = &mut self.editor else { return read_piped() };
        match editor.readline(prompt) {
            Ok(line) => {
                if let Some(path) = &self.history {
                    let _ = editor.append_history(path);
                }
                Ok(Input::Line(line))
            }
            Err(ReadlineError::Interrupted) => Ok(Input::Interrupted),
            Err(ReadlineError::Eof) => Ok(Input::End),
            Err(error) => Err(unreadable(error)),
        }
    }

    /// The next line, trimmed; `None` once the user leaves.
    pub fn line(&mut self, prompt: &str) -> Result<Option<String>> {
        let Input::Line(line) = self.read(prompt)? else { return Ok(None) };
        let line = line.trim_start_matches('\u{feff}').trim();
        Ok((Command::of(line) != Some(Command::Quit)).then(|| line.to_owned()))
    }

    /// The next line that is not blank.
    pub fn command(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            match self.line(prompt)? {
                Some(line) if line.is_empty() => {}
                line => return Ok(line),
            }
        }
    }
}

fn read_piped() -> Result<Input> {
    let mut line = Vec::new();
    match io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(Input::End),
        length if length > MAX_LINE_BYTES => {
            Err(unreadable(format!("a line is longer than {} KiB", MAX_LINE_BYTES >> 10)))
        }
        // On Windows a pipe carries the console's code page, which for Chinese is GBK or Big5.
        _ => read_text("standard input", &line[..], MAX_LINE_BYTES).map(Input::Line),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::io(cause).at("standard input")
}
