//! Describing, checking and repairing the file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::database::Database;
use crate::dictionary::{Dictionary, rederive};
use crate::error::Result;
use crate::job::{Job, JobKind};
use crate::store::{migrate, query};
use crate::{hand, solitaire, wordle};

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Info {
    pub path: String,
    /// Of the format.
    pub version: u32,
    pub bytes: u64,
    pub read_only: bool,
    pub dictionaries: Vec<IdiomCount>,
    pub overrides: usize,
    pub games: usize,
    pub jobs: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct IdiomCount {
    pub dict: String,
    pub idioms: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Health {
    pub ok: bool,
    pub problems: Vec<String>,
}

/// How to check the file.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CheckDbRequest {
    /// First derives again whatever can be, and drops the rankings and pattern tables.
    #[serde(default)]
    pub repair: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct DbSchema {
    pub schema: String,
}

impl Database {
    pub(crate) fn db_info(&self) -> Result<Info> {
        self.read(|store| {
            let overrides =
                Dictionary::all(store)?.into_iter().map(|dictionary| Ok(dictionary.overrides()?.len()));
            let summaries = Dictionary::summaries(store)?.into_iter();
            Ok(Info {
                path: store.path().display().to_string(),
                version: migrate::format(store)?,
                bytes: store.query_row(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                    [],
                    |row| row.get(0),
                )?,
                read_only: store.is_file_read_only(),
                dictionaries: summaries
                    .map(|found| IdiomCount { dict: found.dict, idioms: found.idioms })
                    .collect(),
                overrides: overrides.sum::<Result<_>>()?,
                games: solitaire::tables::games(store, None)?.len(),
                jobs: Job::all(store, JobKind::Hand)?.len() + Job::all(store, JobKind::Solitaire)?.len(),
            })
        })
    }

    /// Verifies the file's integrity and all derived data.
    pub(crate) fn db_check(&self, request: &CheckDbRequest) -> Result<Health> {
        if request.repair {
            self.change(|change| {
                hand::tables::forget_patterns(change.store)?;
                change.rederive_all()
            })?;
        }
        self.read(|store| {
            let mut problems = store.damage()?;
            for dictionary in Dictionary::all(store)? {
                let found = [
                    rederive::mismatches(&dictionary)?,
                    solitaire::tables::mismatches(&dictionary)?,
                    wordle::tables::mismatches(&dictionary)?,
                ];
                problems
                    .extend(found.concat().iter().map(|problem| format!("{}: {problem}", dictionary.name)));
            }
            problems.extend(hand::tables::mismatches(store)?);
            Ok(Health { ok: problems.is_empty(), problems })
        })
    }

    pub(crate) fn db_schema(&self) -> Result<DbSchema> {
        self.read(|store| Ok(DbSchema { schema: query::schema(store, None)? }))
    }

    /// The path of a file that belongs with the database, such as a prompt's history.
    pub(crate) fn path_beside(&self, suffix: &str) -> Result<PathBuf> {
        self.read(|store| Ok(store.beside(suffix)))
    }

    /// Whether writing to this path would destroy the database.
    pub(crate) fn is_own_file(&self, canonical: &Path) -> Result<bool> {
        self.read(|store| Ok(["", "-wal", "-shm"].iter().any(|suffix| store.beside(suffix) == canonical)))
    }
}
