//! The arguments of `miti sql`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use rusqlite::types::Value;

use super::console::{Console, list_recipes, refuse_workbook};
use super::destination::Destination;
use super::shell;
use crate::api::sql::{MAX_SCRIPT_BYTES, Parameters, Permission};
use crate::api::sql::{require_all_used, value_of_text};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::error::{Error, ErrorKind, Result, quoted};

/// Run SQL or a named query, or open a shell
///
/// The views idioms, syllables, edges and jobs are the place to start. `:dict` is bound to --dict.
/// Queries may use REGEXP, the mathematical functions, median(x), pinyin(text) and simplified(text).
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti sql \"SELECT word, pinyin FROM idioms WHERE word LIKE '%马%' ORDER BY frequency DESC LIMIT 5\"
  miti sql 'SELECT word FROM edges WHERE rule = ? AND head = ?' char 龙 --csv
  miti sql aabb --output aabb.xlsx
  miti sql --list
  miti sql rhymes --param word=画蛇添足")]
pub struct Args {
    /// SQL, or the name of a query from --list [default: standard input, or a shell on a terminal]
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// Values for the query's ? parameters, or for those of a named query
    #[arg(value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
    /// Read the SQL from a file; - is standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
    /// A value for :NAME; plain numbers are bound as numbers
    #[arg(short, long = "param", value_name = "NAME=VALUE")]
    params: Vec<String>,
    #[command(flatten)]
    listing: ListingOptions,
    /// Allow statements that change the database; temporary tables need no leave
    #[arg(long)]
    write: bool,
    /// List the named queries
    #[arg(long, conflicts_with_all = ["query", "file"])]
    list: bool,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        if self.list {
            return list_recipes(&listing).map(|()| Exit::Done);
        }
        let script = self.script()?;
        if script.as_ref().is_none_or(|script| script.starts_with('.')) {
            refuse_workbook(listing.format)?;
        }
        if script.is_none() && listing.file.is_some() {
            return Err(Error::usage("--output needs a query").with_hint("give one, or --file"));
        }
        let parameters = Parameters {
            named: self.params.iter().map(|pair| parse_parameter(pair)).collect::<Result<_>>()?,
            positional: self.values.iter().map(|text| value_of_text(text)).collect(),
        };
        if let Some(script) = script.as_ref().filter(|script| !script.starts_with('.')) {
            require_all_used(script, &parameters)?;
        }
        let mut database = context.database()?;
        if script.is_none() {
            database = database.with_cancel(ui::signals::catch_interrupt()?);
        }
        let permission = if self.write { Permission::Write } else { Permission::Read };
        let session = database.sql_session(permission)?;
        let run = |output: &mut dyn Write| {
            let to_terminal = listing.file.is_none() && io::stdout().is_terminal();
            let mut console =
                Console { session, parameters, format: listing.format, output, to_terminal, rows: 0 };
            match &script {
                Some(script) => console.run_script(script)?,
                None => shell::run(context, &mut console, database.path_beside("-history")?)?,
            }
            console.session.close().map(|()| console.rows)
        };
        if let Some(file) = &listing.file {
            let rows = file.replace(|mut draft| run(&mut draft))?;
            return listing.report(file, rows).map(|()| Exit::Done);
        }
        // Under `--json` the one value is the rows or the error, and only the end of the script tells which.
        let mut output = if context.json && script.is_some() {
            Destination::holding(permission)
        } else {
            Destination::streaming(permission)
        };
        match run(&mut output).and_then(|_| Ok(output.release()?)) {
            // Rows too many to hold are already the one JSON value, so the error's goes to standard error.
            Err(error) if context.json && output.has_printed() && error.kind() != ErrorKind::ClosedPipe => {
                let error = context.explain(error);
                ui::complain(&error, context.language());
                ui::note(serde_json::json!({"error": error}).to_string());
                Ok(Exit::Failed)
            }
            ran => ran.map(|()| Exit::Done),
        }
    }

    /// `None` asks for the shell.
    fn script(&mut self) -> Result<Option<String>> {
        let read = |path: &Path| ui::read_file(path, MAX_SCRIPT_BYTES as u64).map(Some);
        match (&self.file, self.query.take()) {
            (Some(file), first_value) => {
                self.values.splice(..0, first_value);
                read(file)
            }
            (None, None) if io::stdin().is_terminal() => Ok(None),
            (None, Some(flag)) if flag.len() > 1 && flag.starts_with('-') && !flag.contains('\n') => {
                Err(Error::usage(format!("there is no option {}", quoted(&flag)))
                    .with_hint("see `miti sql --help`"))
            }
            (None, Some(query)) if query != "-" => Ok(Some(query)),
            (None, _) => read("-".as_ref()),
        }
    }
}

fn parse_parameter(pair: &str) -> Result<(String, Value)> {
    let malformed = || Error::usage(format!("--param {} is not NAME=VALUE", quoted(pair)));
    let (name, text) = pair.split_once('=').ok_or_else(malformed)?;
    Ok((name.to_owned(), value_of_text(text)))
}
