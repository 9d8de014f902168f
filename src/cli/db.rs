//! `miti db`

use serde_json::json;

use super::context::Context;
use super::exit::Exit;
use super::ui;
use super::ui::numbers::count;
use crate::api::maintenance::{CheckDbRequest, Health, Info};
use crate::error::{Error, Result};

/// Inspect and check the database
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  miti db info\n  miti db check")]
pub enum Command {
    /// Show the path, the format version and the contents
    #[command(after_help = "Examples:\n  miti db info")]
    Info,
    /// Verify the file's integrity and all derived data; exits 2 if anything is wrong
    #[command(after_help = "Examples:\n  miti db check\n  miti db check --repair")]
    Check {
        /// First derive syllables and edges again, and drop rankings, labels and pattern tables
        #[arg(long)]
        repair: bool,
    },
    /// Print the schema
    #[command(after_help = "Examples:\n  miti db schema")]
    Schema,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?;
        match self {
            Self::Info => {
                let info = database.db_info()?;
                context.print(&info, || describe(&info))?;
            }
            Self::Check { repair } => {
                return report(context, &database.db_check(&CheckDbRequest { repair })?);
            }
            Self::Schema => {
                let schema = database.db_schema()?;
                context.print(&schema, || schema.schema.clone())?;
            }
        }
        Ok(Exit::Done)
    }
}

fn describe(info: &Info) -> String {
    let idioms = info.dictionaries.iter().map(|list| format!("{} in {}", count(list.idioms), list.dict));
    ui::labelled([
        ("path", format!("{}{}", info.path, if info.read_only { " (read-only)" } else { "" })),
        ("format", info.version.to_string()),
        ("size", indicatif::HumanBytes(info.bytes).to_string()),
        ("idioms", ui::joined(idioms, ", ")),
        ("overrides", count(info.overrides)),
        ("games", count(info.games)),
        ("jobs", count(info.jobs)),
    ])
}

fn report(context: &Context, health: &Health) -> Result<Exit> {
    const SHOWN: usize = 20;
    if health.ok {
        return context.print(health, || "ok".to_owned()).map(|()| Exit::Done);
    }
    let error =
        context.explain(Error::damaged_data(format!("problems found: {}", count(health.problems.len()))));
    // One JSON value is both the answer and the error.
    let mut value = json!(health);
    value["error"] = json!(error);
    context.print(&value, || ui::joined(health.problems.iter().take(SHOWN), "\n"))?;
    ui::complain(&error, context.language());
    Ok(Exit::Failed)
}
