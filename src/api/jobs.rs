//! What all kinds of job share.

use std::time::{Duration, Instant};

use super::database::Database;
use crate::error::{Error, Result};
use crate::store::job::{Job, JobId, JobKind};

const A_YEAR: Duration = Duration::from_secs(365 * 86_400);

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
}

/// When a job that starts now is to pause.
pub(super) fn deadline(max_seconds: Option<f64>) -> Result<Option<Instant>> {
    let Some(seconds) = max_seconds else { return Ok(None) };
    match Duration::try_from_secs_f64(seconds) {
        Ok(limit) if limit <= A_YEAR => Ok(Some(Instant::now() + limit)),
        _ => Err(Error::invalid_request("max_seconds", "a time limit is from 0 seconds to a year")),
    }
}
