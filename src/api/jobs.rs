//! What all kinds of job share.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::database::Database;
use super::operation::FilePath;
use crate::error::{Error, Result};
use crate::job::{Gathered, Piece, Sharded};
pub(crate) use crate::job::{Job, JobId, JobKind, JobStatus};
use crate::store::Store;
use crate::store::migrate::{self, CURRENT_FORMAT};

const A_YEAR: Duration = Duration::from_secs(365 * 86_400);

/// Which jobs to list.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct JobsRequest {
    /// Whose they are.
    pub kind: JobKind,
}

/// One job.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct JobRequest {
    /// Whose it is.
    pub kind: JobKind,
    /// Its number.
    pub job: JobId,
}

/// Shards to join.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct MergeRequest {
    /// Their databases, which are only read. Shards in this one are always included.
    #[serde(default)]
    pub databases: Vec<FilePath>,
}

/// What shards were joined into.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "{T}List"))]
pub(crate) struct Joined<T> {
    /// One for each search among them.
    pub jobs: Vec<T>,
}

impl Database {
    /// The jobs of one kind, the oldest first. Those of other processes are among them.
    pub fn jobs(&self, kind: JobKind) -> Result<Vec<Job>> {
        let store = self.shared.connections.for_reading(&self.watch)?;
        let mut jobs = Job::all(&store, kind)?;
        if kind == JobKind::Hand {
            crate::hand::search::name_spellings(&store, &mut jobs);
        }
        Ok(jobs)
    }

    /// Forgets a job that is not running, with all that it has found.
    pub fn remove_job(&self, kind: JobKind, job: JobId) -> Result<()> {
        Job::remove(&*self.writable()?, kind, job)
    }

    /// The shards in these databases and in `store`. `what` names such a job, for a file that has none.
    pub(super) fn shards_to_merge<S: Sharded>(
        &self,
        store: &Store,
        request: &MergeRequest,
        what: &str,
    ) -> Result<Vec<Gathered<S>>> {
        let mut pieces = Vec::new();
        for FilePath(path) in &request.databases {
            // Whatever is wrong there is a fault of the input, not of this database.
            let found = self
                .pieces_in(path)
                .map_err(|error| Error::bad_file(&error).caused_by(error).in_file(path.display()))?;
            if found.is_empty() {
                return Err(Error::bad_file(format!("{} has no {what}", path.display())));
            }
            pieces.extend(found);
        }
        Piece::gather(store, pieces)
    }

    /// Changes nothing in that file.
    fn pieces_in<S: Sharded>(&self, path: &Path) -> Result<Vec<Piece<S>>> {
        path.metadata()?;
        let mut other = Store::open(path, &self.watch)?;
        if migrate::format(&other)? < CURRENT_FORMAT {
            other = other.into_copy()?;
            migrate::upgrade(&mut other)?;
        }
        Piece::all_in(&other)
    }
}

/// When a job that starts now is to pause.
pub(super) fn deadline(max_seconds: Option<f64>) -> Result<Option<Instant>> {
    let Some(seconds) = max_seconds else { return Ok(None) };
    match Duration::try_from_secs_f64(seconds) {
        Ok(limit) if limit <= A_YEAR => Ok(Some(Instant::now() + limit)),
        _ => Err(Error::invalid_request("max_seconds", "a time limit is from 0 seconds to a year")),
    }
}
