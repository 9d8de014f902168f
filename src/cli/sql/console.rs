//! Runs scripts and dot commands, and prints their rows.

use std::io::Write;

use clap::ValueEnum;
use serde_json::json;

use crate::api::sql::Parameters;
use crate::api::sql::SqlSession;
use crate::api::sql::{RECIPES, Recipe};
use crate::cli::listing::Listing;
use crate::cli::ui;
use crate::cli::ui::format::Format;
use crate::cli::ui::rows::RowPrinter;
use crate::error::{Error, Result, quoted};

const HELP: &str = "End a statement with ; to run it. Ctrl-C stops a query, Ctrl-D leaves.
.tables          the views and their columns
.schema [NAME]   the definition of one view or table, or of all
.queries         the named queries; type a name to run one
.mode FORMAT     table, json, jsonl, csv, tsv, excel or anki
.quit";

/// What stays the same for every statement of a run or a shell.
pub struct Console<'a> {
    pub session: SqlSession,
    pub parameters: Parameters,
    pub format: Format,
    pub output: &'a mut dyn Write,
    pub to_terminal: bool,
    /// How many rows have been written.
    pub rows: usize,
}

impl Console<'_> {
    /// Runs SQL, or lines that start with a dot command.
    pub fn run_script(&mut self, script: &str) -> Result<()> {
        if script.starts_with('.') {
            ui::listed_lines(script).try_for_each(|(_, line)| self.run_line(line))
        } else {
            self.run(script)
        }
    }

    pub fn run(&mut self, script: &str) -> Result<()> {
        let mut printer = RowPrinter::new(self.format, &mut *self.output, self.to_terminal);
        let changed = self.session.run(script, &self.parameters, &mut printer);
        if let Ok(changed @ 1..) = changed {
            ui::note(format!("rows changed: {changed}"));
        }
        self.rows += finish(printer, changed.map(drop))?;
        Ok(())
    }

    /// Runs a dot command, or SQL that fits on one line.
    pub fn run_line(&mut self, line: &str) -> Result<()> {
        match line.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..] {
            [".help"] => ui::say_through(&mut self.output, HELP),
            [".tables"] => {
                let mut printer = RowPrinter::new(self.format, &mut *self.output, self.to_terminal);
                let listed = self.session.views(&mut printer);
                self.rows += finish(printer, listed)?;
                Ok(())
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
                let format = Format::from_str(name, true).map_err(Error::usage)?;
                format.require_rows()?;
                refuse_workbook(format)?;
                self.format = format;
                Ok(())
            }
            [".quit" | ".exit"] => Ok(()),
            _ if !line.starts_with('.') => self.run(line),
            _ => Err(Error::usage(format!("there is no command {}", quoted(line))).with_hint("type .help")),
        }
    }
}

/// A workbook is one whole file, so it cannot be written a line at a time.
pub fn refuse_workbook(format: Format) -> Result<()> {
    if format == Format::Xlsx {
        let error = Error::usage("the shell and dot commands cannot write a workbook");
        return Err(error.with_hint("run `miti sql QUERY --output FILE.xlsx`"));
    }
    Ok(())
}

fn finish(printer: RowPrinter<impl Write>, ran: Result<()>) -> Result<usize> {
    if let Err(error) = ran {
        printer.abandon();
        return Err(error);
    }
    printer.finish()
}

pub fn list_recipes(listing: &Listing<'_>) -> Result<()> {
    let describe = |recipe: &Recipe| json!({"name": recipe.name, "description": recipe.description(), "sql": recipe.sql});
    let recipes: Vec<_> = RECIPES.iter().map(describe).collect();
    listing.print_records(&["name", "description", "sql"], &recipes, recipe_table)
}

fn recipe_table() -> String {
    let row = |recipe: &Recipe| {
        let defaults = recipe.defaults().into_iter().map(|(name, value)| format!("{name}={value}"));
        [recipe.name.clone(), ui::joined(defaults, " "), recipe.description().to_owned()]
    };
    ui::table(&["query", "--param", "finds"], RECIPES.iter().map(row))
}
