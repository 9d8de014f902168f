//! Results to standard output, and remarks to standard error.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::numbers;
use crate::error::{Error, Result};
use crate::language::{Language, phrase};
use crate::text::{printable, printable_json};

/// Prints lines of a result. Empty text prints nothing.
pub fn say(text: impl AsRef<str>) -> Result<()> {
    say_through(io::stdout().lock(), text)
}

/// The same, through a writer that leads to standard output.
pub fn say_through(output: impl Write, text: impl AsRef<str>) -> Result<()> {
    let mut output = io::BufWriter::new(output);
    for line in text.as_ref().lines() {
        writeln!(output, "{}", printable(line))?;
    }
    Ok(output.flush()?)
}

pub fn say_json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable_json(value)?)?)
}

/// Prints a remark that is not part of the result. Nobody can be told if that fails.
pub fn note(text: impl AsRef<str>) {
    for line in text.as_ref().lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// A long remark, which a terminal would otherwise break in the middle of a word.
pub fn explain(text: impl AsRef<str>) {
    match console::Term::stderr().size_checked() {
        Some((_, width)) => note(textwrap::fill(text.as_ref(), usize::from(width))),
        None => note(text),
    }
}

pub fn complain(error: &Error, language: Language) {
    note(language.say(phrase!("complaint.error", message = printable(&error.to_string()))));
    if let Some(hint) = error.hint() {
        note(language.say(phrase!("complaint.hint", hint = printable(hint))));
    }
}

/// The error has gone to standard error too, so it does not matter if this fails.
pub fn say_json_error(error: &Error) {
    let _ = say_json(&json!({"error": error}));
}

#[derive(clap::Args)]
pub struct Limit {
    /// Show at most this many; 0 shows all [default: 50 in a table on a terminal, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Limit {
    /// How many of so many items to show. Says so if some are left out.
    pub fn of(&self, total: usize, is_on_screen: bool, language: Language) -> usize {
        const SCREENFUL: usize = 50;
        match self.limit.or(is_on_screen.then_some(SCREENFUL)) {
            Some(limit) if (1..total).contains(&limit) => {
                note(language.say(phrase!("listing.first", limit = limit, total = numbers::count(total))));
                limit
            }
            _ => total,
        }
    }
}
