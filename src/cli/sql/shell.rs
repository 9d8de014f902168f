//! The prompt of `miti sql`.

use std::sync::atomic::Ordering;

use clap::ValueEnum;

use super::{Session, list_recipes};
use crate::cli::ui::prompt::{Input, Prompt, forgive};
use crate::cli::ui::rows::Format;
use crate::cli::ui::{self, signals};
use crate::error::{Error, Result, quoted};
use crate::store::cookbook::Recipe;
use crate::store::query;

const HELP: &str = "End a statement with ; to run it. Ctrl-C stops a query, Ctrl-D leaves.
.tables          the views and their columns
.schema [NAME]   the definition of one view or table, or of all
.queries         the named queries; type a name to run one
.mode FORMAT     table, json, jsonl, csv, tsv or excel
.quit";

/// SQLite asks whether to stop after this many of its instructions.
const STEPS_BETWEEN_CHECKS: i32 = 10_000;

pub(super) fn run(mut session: Session<'_>) -> Result<()> {
    let mut prompt = Prompt::new()?.with_history(session.store.beside("-history"));
    let interrupted = signals::catch_interrupt()?;
    session
        .store
        .progress_handler(STEPS_BETWEEN_CHECKS, Some(|| interrupted.swap(false, Ordering::Relaxed)))?;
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
        interrupted.store(false, Ordering::Relaxed);
        match line.trim() {
            ".quit" | ".exit" => return Ok(()),
            "" if statement.is_empty() => {}
            command if statement.is_empty() && command.starts_with('.') => {
                _ = forgive(run_line(&mut session, command))?
            }
            _ => {
                statement += &line;
                statement.push('\n');
                if is_complete(&statement) {
                    forgive(session.run(&std::mem::take(&mut statement)))?;
                }
            }
        }
    }
}

/// Runs a dot command, or SQL that fits on one line.
pub(super) fn run_line(session: &mut Session<'_>, line: &str) -> Result<()> {
    match line.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..] {
        [".help"] => ui::say(HELP),
        [".tables"] => session.run(
            "SELECT v.name AS view, group_concat(c.name, ', ') AS columns
             FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view' GROUP BY v.name",
        ),
        [".schema"] => ui::say(query::schema(session.store, None)?),
        [".schema", name] => match query::schema(session.store, Some(name))? {
            schema if schema.is_empty() => {
                Err(Error::input(format!("there is no view or table {}", quoted(name))))
            }
            schema => ui::say(schema),
        },
        [".queries"] => list_recipes(false),
        [".mode", name] => {
            Format::from_str(name, true).map(|format| session.format = format).map_err(Error::input)
        }
        [".quit" | ".exit"] => Ok(()),
        _ if !line.starts_with('.') => session.run(line),
        _ => Err(Error::input(format!("there is no command {}", quoted(line))).with_hint("type .help")),
    }
}

/// Whether the text is a named query, or ends with a semicolon outside quotes and comments.
fn is_complete(text: &str) -> bool {
    let (mut rest, mut is_ended) = (text.trim_start(), false);
    while let Some(first) = rest.chars().next() {
        let enclosures = [("--", "\n"), ("/*", "*/"), ("'", "'"), ("\"", "\"")];
        let after = match enclosures
            .iter()
            .find_map(|(open, close)| Some(rest.strip_prefix(open)?.split_once(close)))
        {
            Some(None) => return false,
            Some(Some((_, after))) => after,
            None => &rest[first.len_utf8()..],
        };
        is_ended = first == ';' || (is_ended && (rest.starts_with("--") || rest.starts_with("/*")));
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
