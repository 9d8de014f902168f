//! `miti dict`

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::output_file::OutputFile;
use super::ui;
use super::ui::numbers::count;
use super::ui::prompt::Prompt;
use crate::api::Database;
use crate::api::editing::{RemoveDictRequest, RemovedDict};
use crate::api::export::{DictExportRequest, DictFormat};
use crate::error::{Problem, Result};

/// List, export or remove dictionaries
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  miti dict list\n  miti dict export --format csv --output idioms.csv")]
pub enum Command {
    /// List the dictionaries and what they hold
    #[command(after_help = "Examples:\n  miti dict list")]
    List(ListingOptions),
    /// Write a dictionary's idioms, with their audited readings
    #[command(after_help = "Examples:
  miti dict export > idiom.json
  miti dict export phrases --format csv --output phrases.csv")]
    Export {
        /// The dictionary [default: --dict]
        name: Option<String>,
        /// The file's format
        #[arg(long, default_value = "xinhua")]
        format: DictFormat,
        /// Write to this file instead of standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Remove a dictionary; if it has saved games or changes of yours, this asks first
    #[command(after_help = "Examples:\n  miti dict remove contest")]
    Remove {
        /// The dictionary
        name: String,
        /// Remove its saved games and your changes too, without asking
        #[arg(short, long)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?;
        match self {
            Self::List(listing) => {
                let listing = listing.open(context)?;
                let dictionaries = database.dictionaries()?;
                let columns = ["dict", "idioms", "meanings", "characters", "words", "xiehouyu"];
                listing.print_records(&columns, &dictionaries, || ui::records(&columns, &dictionaries))?;
            }
            Self::Export { name, format, output } => {
                let database =
                    database.with_dictionary(&name.unwrap_or_else(|| context.dict().to_string()))?;
                export(context, &database, format, output.as_deref())?;
            }
            Self::Remove { name, yes } => {
                let removed = remove(&database.with_dictionary(&name)?, yes)?;
                context.print(&removed, || describe(&removed))?;
            }
        }
        Ok(Exit::Done)
    }
}

fn remove(database: &Database, yes: bool) -> Result<RemovedDict> {
    match database.dict_remove(&RemoveDictRequest { yes }) {
        Err(error) if matches!(error.problem(), Problem::WouldLose { .. }) && io::stdin().is_terminal() => {
            let answer =
                Prompt::new()?.line(&format!("{error}. Remove them too? [y/N] "))?.unwrap_or_default();
            if ui::is_yes(&answer) { remove(database, true) } else { Err(error) }
        }
        removed => removed,
    }
}

fn describe(RemovedDict { removed, games, changes }: &RemovedDict) -> String {
    if games + changes == 0 {
        return format!("removed {removed}");
    }
    format!(
        "removed {removed}, with its saved games ({}) and your changes ({})",
        count(*games),
        count(*changes)
    )
}

fn export(context: &Context, database: &Database, format: DictFormat, output: Option<&Path>) -> Result<()> {
    let document = database.dict_export(&DictExportRequest { format })?;
    match output {
        Some(path) => {
            let written = OutputFile::new(path, database)?
                .replace(|draft| document.write_to(BufWriter::new(draft)))
                .map_err(|error| error.in_file(path.display()))?;
            context.print(&json!({"exported": written}), || {
                format!("wrote {} idioms to {}", count(written), path.display())
            })
        }
        None if io::stdout().is_terminal() => {
            let mut text = Vec::new();
            document.write_to(&mut text)?;
            ui::say(String::from_utf8_lossy(&text))
        }
        None => document.write_to(BufWriter::new(io::stdout())).map(drop),
    }
}
