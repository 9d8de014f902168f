//! Runs scripts and dot commands, and prints their rows.

use clap::ValueEnum;
use serde_json::json;

use super::destination::Destination;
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
    pub output: Destination,
}

impl Console {
    pub fn run(&mut self, script: &str) -> Result<()> {
        let mut printer = RowPrinter::new(self.format, &mut self.output);
        let changed = self.session.run(script, &self.parameters, &mut printer);
        if let Ok(changed @ 1..) = changed {
            ui::note(format!("rows changed: {changed}"));
        }
        finish(printer, changed.map(drop))
    }

    /// Runs a dot command, or SQL that fits on one line.
    pub fn run_line(&mut self, line: &str) -> Result<()> {
        match line.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..] {
            [".help"] => ui::say_through(&mut self.output, HELP),
            [".tables"] => {
                let mut printer = RowPrinter::new(self.format, &mut self.output);
                let listed = self.session.views(&mut printer);
                finish(printer, listed)
            }
            [".schema"] => ui::say_through(&mut self.output, self.session.schema(None)?),
            [".schema", name] => match self.session.schema(Some(name))? {
                schema if schema.is_empty() => {
                    Err(Error::usage(format!("there is no view or table {}", quoted(name))))
                }
                schema => ui::say_through(&mut self.output, schema),
            },
            [".queries"] => ui::say_through(&mut self.output, recipe_table()),
            [".mode", name] => {
                self.format = Format::from_str(name, true).map_err(Error::usage)?;
                Ok(())
            }
            [".quit" | ".exit"] => Ok(()),
            _ if !line.starts_with('.') => self.run(line),
            _ => Err(Error::usage(format!("there is no command {}", quoted(line))).with_hint("type .help")),
        }
    }
}

fn finish(printer: RowPrinter<&mut Destination>, ran: Result<()>) -> Result<()> {
    if ran.is_err() {
        printer.abandon();
        return ran;
    }
    printer.finish()
}

pub fn list_recipes(as_json: bool) -> Result<()> {
    if as_json {
        let describe = |recipe: &Recipe| json!({"name": recipe.name, "description": recipe.description(), "sql": recipe.sql});
        return ui::say_json(&RECIPES.iter().map(describe).collect::<Vec<_>>());
    }
    ui::say(recipe_table())
}

fn recipe_table() -> String {
    let row = |recipe: &Recipe| {
        let defaults = recipe.defaults().map(|(name, value)| format!("{name}={value}"));
        [recipe.name.to_owned(), ui::joined(defaults, " "), recipe.description().to_owned()]
    };
    ui::table(&["query", "--param", "finds"], RECIPES.iter().map(row))
}
