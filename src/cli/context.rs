//! The options that every command takes, and what follows from them.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use serde::Serialize;

use super::ui;
use crate::api::open_store;
use crate::dictionary::{DictName, Dictionary};
use crate::error::{Error, Result};
use crate::store::Store;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// The database, built on first use [default: miti/miti.db in the platform's data directory]
    #[arg(long, global = true, env = "MITI_DB", hide_env_values = true, value_name = "PATH")]
    db: Option<PathBuf>,
    /// The dictionary to use
    #[arg(long, global = true, default_value = "xinhua", value_name = "NAME")]
    pub dict: DictName,
    /// How many threads a search may use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON value
    #[arg(long, global = true)]
    pub json: bool,
}

impl Context {
    pub fn prepare_process(&self) -> Result<()> {
        ui::signals::survive_file_size_limit()?;
        let Some(threads) = self.threads else { return Ok(()) };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(|error| Error::input(format!("cannot start {threads} threads: {error}")))
    }

    pub fn path(&self) -> Result<PathBuf> {
        let default = || Some(dirs::data_dir()?.join("miti").join("miti.db"));
        self.db
            .clone()
            .or_else(default)
            .ok_or_else(|| Error::input("this system has no data directory").with_hint("give --db PATH"))
    }

    pub fn store(&self) -> Result<Store> {
        let path = self.path()?;
        if !path.exists() {
            ui::note(format!("building {} from the built-in lists", path.display()));
        }
        open_store(&path)
    }

    /// For work that keeps derived tables, which it can also make afresh if the file is read-only.
    pub fn caching_store(&self) -> Result<Store> {
        let mut store = self.store()?;
        store.allow_scratch_writes()?;
        Ok(store)
    }

    /// For jobs and games, which run on a read-only file too, but cannot be resumed.
    pub fn saving_store(&self) -> Result<Store> {
        let store = self.caching_store()?;
        if !store.is_saved() {
            ui::note("the database is read-only, so nothing of this run is saved");
        }
        Ok(store)
    }

    pub fn dictionary<'a>(&self, store: &'a Store) -> Result<Dictionary<'a>> {
        Dictionary::open(store, &self.dict)
    }

    /// Prints a step on the way to a result. Under `--json` it goes to standard error.
    pub fn narrate(&self, text: impl AsRef<str>) -> Result<()> {
        if self.json {
            ui::note(text);
            Ok(())
        } else {
            ui::say(text)
        }
    }

    /// Prints a result: `value` under `--json`, else what `text` makes.
    pub fn print(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { ui::say_json(value) } else { ui::say(text()) }
    }
}

#[derive(clap::Args)]
pub struct Seed {
    /// Make the random choices repeat [default: a new seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn value(&self) -> u64 {
        // Short enough to type again.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
    }
}
