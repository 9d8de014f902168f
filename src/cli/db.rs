//! `miti db`

use serde_json::json;

use super::ui::numbers::count;
use super::{Context, Exit, ui};
use crate::dictionary::{Dictionary, derived};
use crate::error::{Error, Result};
use crate::store::{Store, query};
use crate::{hand, solitaire, wordle};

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
        let mut store = context.store()?;
        match self {
            Self::Info => info(context, &store)?,
            Self::Check { repair } => check(context, &mut store, repair)?,
            Self::Schema => {
                let schema = query::schema(&store, None)?;
                context.print(&json!({"schema": schema}), || schema.clone())?;
            }
        }
        Ok(Exit::Done)
    }
}

fn info(context: &Context, store: &Store) -> Result<()> {
    let (path, version, bytes) =
        (store.path().display().to_string(), store.version()?, store.path().metadata()?.len());
    let idioms = store.rows("SELECT dict, idioms FROM dictionaries", [], |row| {
        Ok((row.get::<_, String>(0)?, row.get::<_, u64>(1)?))
    })?;
    let (jobs, games, overrides): (u64, u64, u64) = store.query_row(
        "SELECT (SELECT count(*) FROM jobs), (SELECT count(*) FROM games), (SELECT count(*) FROM overrides)",
        [],
        |row| row.try_into(),
    )?;
    let dictionaries: Vec<_> =
        idioms.iter().map(|(name, idioms)| json!({"dict": name, "idioms": idioms})).collect();
    let value = json!({
        "path": path, "version": version, "bytes": bytes, "read_only": !store.is_saved(),
        "dictionaries": dictionaries, "overrides": overrides, "games": games, "jobs": jobs,
    });
    context.print(&value, || {
        let lines = [
            ("path", format!("{path}{}", if store.is_saved() { "" } else { " (read-only)" })),
            ("format", version.to_string()),
            ("size", indicatif::HumanBytes(bytes).to_string()),
            (
                "idioms",
                ui::joined(idioms.iter().map(|(name, idioms)| format!("{} in {name}", count(*idioms))), ", "),
            ),
            ("overrides", count(overrides)),
            ("games", count(games)),
            ("jobs", count(jobs)),
        ];
        ui::labelled(lines)
    })
}

fn check(context: &Context, store: &mut Store, repair: bool) -> Result<()> {
    const SHOWN: usize = 20;
    if repair {
        store.require_saved()?;
        Dictionary::all(store)?.iter().try_for_each(derived::rebuild)?;
        hand::tables::forget_patterns(store)?;
        solitaire::tables::refresh_labels(store)?;
    }
    let problems = store.snapshot(|| {
        let mut problems = store.damage()?;
        for dictionary in Dictionary::all(store)? {
            let found = [
                derived::mismatches(&dictionary)?,
                solitaire::tables::mismatches(&dictionary)?,
                wordle::tables::mismatches(&dictionary)?,
            ]
            .concat();
            problems.extend(found.iter().map(|problem| format!("{}: {problem}", dictionary.name)));
        }
        problems.extend(hand::tables::mismatches(store)?);
        Ok(problems)
    })?;
    context.print(&json!({"ok": problems.is_empty(), "problems": problems}), || {
        if problems.is_empty() { "ok".to_owned() } else { ui::joined(problems.iter().take(SHOWN), "\n") }
    })?;
    if problems.is_empty() {
        return Ok(());
    }
    Err(Error::database(format!("problems found: {}", count(problems.len()))).with_hint(
        "`miti db check --repair` derives the data again; a corrupt file \
         needs a backup or `sqlite3 FILE .recover`",
    ))
}
