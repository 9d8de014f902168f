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
use crate::api::Database;
use crate::dictionary::export::Format;
use crate::error::Result;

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
        format: Format,
        /// Write to this file instead of standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Remove a dictionary, with your changes to it and its saved games
    #[command(after_help = "Examples:\n  miti dict remove contest")]
    Remove {
        /// The dictionary
        name: String,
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
                let database = database.with_dictionary(&name.unwrap_or_else(|| context.dict.to_string()))?;
                export(context, &database, format, output.as_deref())?;
            }
            Self::Remove { name } => {
                database.with_dictionary(&name)?.remove_dictionary()?;
                context.print(&json!({"removed": name}), || format!("removed {name}"))?;
            }
        }
        Ok(Exit::Done)
    }
}

fn export(context: &Context, database: &Database, format: Format, output: Option<&Path>) -> Result<()> {
    match output {
        Some(path) => {
            database.require_dictionary()?;
            let written = OutputFile::new(path, database)?
                .replace(|draft| database.export(format, BufWriter::new(draft)))
                .map_err(|error| error.in_file(path.display()))?;
            context.print(&json!({"exported": written}), || {
                format!("wrote {} idioms to {}", count(written), path.display())
            })
        }
        None if io::stdout().is_terminal() => {
            let mut text = Vec::new();
            database.export(format, &mut text)?;
            ui::say(String::from_utf8_lossy(&text))
        }
        None => database.export(format, BufWriter::new(io::stdout())).map(drop),
    }
}
