//! The prompt of `miti sql`.

use std::path::PathBuf;

use super::console::Console;
use crate::api::sql::Recipe;
use crate::cli::context::Context;
use crate::cli::ui::prompt::{Input, Prompt};
use crate::cli::ui::{self, signals};
use crate::error::{ErrorKind, Result};

/// What opens and closes text in which a semicolon ends nothing.
const COMMENTS: [(&str, &str); 2] = [("--", "\n"), ("/*", "*/")];
const QUOTES: [(&str, &str); 2] = [("'", "'"), ("\"", "\"")];

pub(super) fn run(context: &Context, console: &mut Console<'_>, history: PathBuf) -> Result<()> {
    let mut prompt = Prompt::new()?.with_history(history);
    ui::note("Type .help for help.");
    let mut statement = String::new();
    loop {
        let line = match prompt.read(if statement.is_empty() { "miti> " } else { " ...> " })? {
            Input::Line(line) => line,
            Input::Interrupted => {
                statement.clear();
                continue;
            }
            Input::End => return Ok(()),
        };
        signals::forget_interrupt();
        let ran = match line.trim() {
            ".quit" | ".exit" => return Ok(()),
            "" if statement.is_empty() => continue,
            command if statement.is_empty() && command.starts_with('.') => console.run_line(command),
            _ => {
                statement += &line;
                statement.push('\n');
                if !is_complete(&statement) {
                    continue;
                }
                console.run(&std::mem::take(&mut statement))
            }
        };
        match ran {
            Err(error) if error.kind() == ErrorKind::Cancelled => ui::note("the query was interrupted"),
            ran => context.forgive(ran).map(drop)?,
        }
    }
}

/// Whether the text is a named query, or ends with a semicolon outside quotes and comments.
fn is_complete(text: &str) -> bool {
    let mut rest = text.trim_start();
    let mut is_ended = false;
    while let Some(first) = rest.chars().next() {
        let is_comment = COMMENTS.iter().any(|(open, _)| rest.starts_with(open));
        is_ended = first == ';' || (is_ended && is_comment);
        let after = match COMMENTS.iter().chain(&QUOTES).find(|(open, _)| rest.starts_with(open)) {
            Some((open, close)) => match rest[open.len()..].split_once(close) {
                Some((_, after)) => after,
                None => return false,
            },
            None => &rest[first.len_utf8()..],
        };
        rest = after.trim_start();
    }
    is_ended || Recipe::named(text.trim()).is_some()
}

#[cfg(test)]
mod tests {
    use super::is_complete;

    #[test]
    fn a_statement_ends_at_a_bare_semicolon() {
        for text in ["SELECT 1;\n", "SELECT 'it''s'; -- don't\n", "aabb\n"] {
            assert!(is_complete(text), "{text}");
        }
        for text in ["SELECT 1\n", "SELECT 'a;\n", "SELECT 1 -- ;\n", "SELECT 1; SELECT\n"] {
            assert!(!is_complete(text), "{text}");
        }
    }
}
