//! `miti dict`

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::ui::numbers::count;
use super::ui::rows::print_query;
use super::{Context, Exit, ui};
use crate::dictionary::export::Format;
use crate::dictionary::{DictName, Dictionary};
use crate::error::{Error, Result};

/// List, export or remove dictionaries
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  miti dict list\n  miti dict export --format csv --output idioms.csv")]
pub enum Command {
    /// List the dictionaries and what they hold
    #[command(after_help = "Examples:\n  miti dict list")]
    List,
    /// Write a dictionary's idioms, with their audited readings
    #[command(after_help = "Examples:
  miti dict export > idiom.json
  miti dict export phrases --format csv --output phrases.csv")]
    Export {
        /// The dictionary [default: --dict]
        name: Option<DictName>,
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
        name: DictName,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        match self {
            Self::List => print_query(store, "SELECT * FROM dictionaries", Vec::new(), context.json)?,
            Self::Export { name, format, output } => {
                let dictionary = Dictionary::open(&store, name.as_ref().unwrap_or(&context.dict))?;
                match output {
                    Some(path) => {
                        let written = export_to_file(&dictionary, format, &path)
                            .map_err(|error| error.at(path.display()))?;
                        context.print(&json!({"exported": written}), || {
                            format!("wrote {} idioms to {}", count(written), path.display())
                        })?;
                    }
                    None if io::stdout().is_terminal() => {
                        let mut text = Vec::new();
                        dictionary.export(format, &mut text)?;
                        ui::say(String::from_utf8_lossy(&text))?;
                    }
                    None => _ = dictionary.export(format, BufWriter::new(io::stdout()))?,
                }
            }
            Self::Remove { name } => {
                Dictionary::open(&store, &name)?.remove()?;
                context.print(&json!({"removed": name}), || format!("removed {name}"))?;
            }
        }
        Ok(Exit::Done)
    }
}

/// An existing file is replaced only by a whole export.
fn export_to_file(dictionary: &Dictionary<'_>, format: Format, path: &Path) -> Result<usize> {
    let Ok(existing) = path.canonicalize() else {
        return dictionary.export(format, BufWriter::new(std::fs::File::create(path)?));
    };
    if existing == dictionary.store.beside("") || !existing.is_file() {
        return Err(
            Error::input("this is the database itself, or not a file").with_hint("choose another --output")
        );
    }
    let draft = tempfile::NamedTempFile::new_in(existing.parent().unwrap_or(&existing))?;
    draft.as_file().set_permissions(existing.metadata()?.permissions())?;
    let written = dictionary.export(format, BufWriter::new(&draft))?;
    draft.persist(existing).map_err(io::Error::from)?;
    Ok(written)
}
