//! Runs scripts and dot commands, and prints their rows.

use clap::ValueEnum;
use serde_json::json;

use crate::api::sql::SqlSession;
use crate::cli::ui;
use crate::cli::ui::rows::{Format, RowPrinter};
use crate::error::{Error, Result, quoted};
use crate::store::cookbook::{RECIPES, Recipe};
use crate::store::query::Parameters;

const HELP: &str = "End a statement with ; to run it. Ctrl-C stops a query, Ctrl-D leaves.
.tables          the views and their columns
.schema [NAME]   the definition of one view or table, or of all
.queries         the named queries; type a name to run one
.mode FORMAT     table, json, jsonl, csv, tsv or excel
.quit";

/// What stays the same for every statement of a run or a shell.
pub struct Console {
    pub session: SqlSession,
    pub parameters: Parameters,
    pub format: Format,
    pub has_printed: bool,
}

impl Console {
    pub fn run(&mut self, script: &str) -> Result<()> {
        let mut printer = RowPrinter::new(self.format);
        let changed = self.session.run(script, &self.parameters, &mut printer);
        if let Ok(changed @ 1..) = changed {
            ui::note(format!("rows changed: {changed}"));
        }
        self.finish(printer, changed.map(drop))
    }

    /// Runs a dot command, or SQL that fits on one line.
    pub fn run_line(&mut self, line: &str) -> Result<()> {
        match line.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..] {
            [".help"] => ui::say(HELP),
            [".tables"] => {
                let mut printer = RowPrinter::new(self.format);
                let listed = self.session.views(&mut printer);
                self.finish(printer, listed)
            }
            [".schema"] => ui::say(self.session.schema(None)?),
            [".schema", name] => match self.session.schema(Some(name))? {
                schema if schema.is_empty() => {
                    Err(Error::usage(format!("there is no view or table {}", quoted(name))))
                }
                schema => ui::say(schema),
            },
            [".queries"] => list_recipes(false),
            [".mode", name] => {
                self.format = Format::from_str(name, true).map_err(Error::usage)?;
                Ok(())
            }
            [".quit" | ".exit"] => Ok(()),
            _ if !line.starts_with('.') => self.run(line),
            _ => Err(Error::usage(format!("there is no command {}", quoted(line))).with_hint("type .help")),
        }
    }

    fn finish(&mut self, printer: RowPrinter, ran: Result<()>) -> Result<()> {
        if ran.is_err() {
            self.has_printed |= printer.abandon();
            return ran;
        }
        self.has_printed = true;
        printer.finish()
    }
}

pub fn list_recipes(as_json: bool) -> Result<()> {
    if as_json {
        let describe = |recipe: &Recipe| json!({"name": recipe.name, "description": recipe.description(), "sql": recipe.sql});
        return ui::say_json(&RECIPES.iter().map(describe).collect::<Vec<_>>());
    }
    let row = |recipe: &Recipe| {
        let defaults = recipe.defaults().map(|(name, value)| format!("{name}={value}"));
        [recipe.name.to_owned(), ui::joined(defaults, " "), recipe.description().to_owned()]
    };
    ui::say(ui::table(&["query", "--param", "finds"], RECIPES.iter().map(row)))
}
