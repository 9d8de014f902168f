//! A job's row: finding it, making it and reading it.

use std::time::Duration;

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::pending::Pending;
use super::spec::{Checkpoint, JobId, JobKind, JobStatus, Spec};
use crate::error::{Error, Problem, Result};
use crate::store::Store;
use crate::store::USUAL_PATIENCE;
use crate::store::lock::Lock;
use crate::watch::{Event, Progress};

/// Even a search with no time left sits out another job's checkpoint, so that it gets its row.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);

const SELECT: &str = "SELECT id, status, done, total, seconds, summary FROM job";

/// A long search, as of its last checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Job {
    /// Its number.
    pub id: JobId,
    /// Whether it is running, paused or over.
    pub status: JobStatus,
    /// How far it has come.
    #[serde(flatten)]
    pub progress: Progress,
    /// What it searches, in English.
    pub summary: String,
}

impl Job {
    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (id, status, done, total, seconds, summary) = row.try_into()?;
        Ok(Self { id, status, progress: Progress { done, total, seconds }, summary })
    }

    /// The number of the job that searches for this, if there is one.
    pub(crate) fn find<S: Spec>(store: &Store, spec: &S) -> Result<Option<JobId>> {
        let key = spec.key();
        let by_key = "SELECT id FROM job WHERE kind = ? AND key = ?";
        if let Some(id) = store.first_row(by_key, params![S::KIND, key], |row| row.get(0))? {
            return Ok(Some(id));
        }
        let without_key = "SELECT id, spec FROM job WHERE kind = ? AND key IS NULL";
        let older: Vec<(JobId, String)> = store.rows(without_key, [S::KIND], |row| row.try_into())?;
        let has_key = |text: &str| serde_json::from_str::<S>(text).is_ok_and(|saved| saved.key() == key);
        Ok(older.into_iter().find(|(_, text)| has_key(text)).map(|(id, _)| id))
    }

    /// Only a new job needs the write lock.
    pub(crate) fn find_or_create<S: Spec>(store: &Store, spec: &S, total: Option<u64>) -> Result<JobId> {
        if let Some(id) = Self::find(store, spec)? {
            return Ok(id);
        }
        store.write(|| {
            if let Some(made_meanwhile) = Self::find(store, spec)? {
                return Ok(made_meanwhile);
            }
            store.run(
                "INSERT INTO job (kind, key, spec, version, summary, total) VALUES (?, ?, ?, ?, ?, ?)",
                params![S::KIND, spec.key(), serde_json::to_string(spec)?, S::VERSION, spec.summary(), total],
            )?;
            Ok(JobId(store.last_insert_rowid()))
        })
    }

    /// Like [`Self::find_or_create`], for a search that is about to run. The wait for the write lock
    /// is part of the run, so its deadline or its caller may pause it there: then this is `None`.
    pub(crate) fn start<S: Spec>(
        store: &Store,
        spec: &S,
        total: Option<u64>,
        deadline: Option<Instant>,
    ) -> Result<Option<JobId>> {
        let time_left = deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        let patience = time_left.clamp(LEAST_PATIENCE, USUAL_PATIENCE);
        match store.with_patience(patience, || Self::find_or_create(store, spec, total)) {
            Err(error) if matches!(error.problem(), Problem::Busy | Problem::Cancelled) => {
                store.watch().tell(Event::NotStarted);
                Ok(None)
            }
            started => started.map(Some),
        }
    }

    /// What to report of a search that paused before it had a row.
    pub(crate) fn not_started(spec: &impl Spec, total: Option<u64>) -> Self {
        Self {
            id: JobId::NOT_STARTED,
            status: JobStatus::Paused,
            progress: Progress { done: 0, total, seconds: 0.0 },
            summary: spec.summary(),
        }
    }

    /// The row alone, which may be behind a pending checkpoint.
    pub(super) fn row(store: &Store, kind: JobKind, id: JobId) -> Result<Self> {
        let query = format!("{SELECT} WHERE kind = ? AND id = ?");
        let found = store.first_row(&query, params![kind, id], Self::from_row)?;
        found.ok_or_else(|| Problem::UnknownJob { kind: kind.to_string(), job: id.0 }.into())
    }

    /// Every job of a kind as it really stands, though its row may not say so yet.
    pub(crate) fn all(store: &Store, kind: JobKind) -> Result<Vec<Self>> {
        let mut jobs = store.rows(&format!("{SELECT} WHERE kind = ? ORDER BY id"), [kind], Self::from_row)?;
        for job in &mut jobs {
            if let Some(pending) = Pending::read(store, job.id, job.progress) {
                job.catch_up_with(&pending);
            }
            if job.status == JobStatus::Running && Lock::is_free(store.path(), &job.id.lock_name()) {
                job.status = JobStatus::Paused;
            }
        }
        Ok(jobs)
    }

    /// A job with what it searches and the work of its latest checkpoint.
    pub(crate) fn load<S: Spec>(store: &Store, id: JobId) -> Result<(Self, S, S::Work)> {
        store.read(|| {
            let job = Self::row(store, S::KIND, id)?;
            let spec = job.spec(store)?;
            if let Some(pending) = Pending::read(store, id, job.progress) {
                let mut ahead = job.clone();
                ahead.catch_up_with(&pending);
                if let Some(work) = pending.into_bytes().and_then(|bytes| S::Work::from_bytes(&bytes)) {
                    return Ok((ahead, spec, work));
                }
            }
            Ok((job, spec, S::Work::load(store, id)?))
        })
    }

    /// What a job searches, without its work, which may be large.
    pub(crate) fn spec_of<S: Spec>(store: &Store, id: JobId) -> Result<S> {
        store.read(|| Self::row(store, S::KIND, id)?.spec(store))
    }

    fn catch_up_with(&mut self, pending: &Pending) {
        self.status = pending.status;
        self.progress = pending.progress;
    }

    /// Refuses a job whose checkpoints this release would misread.
    fn spec<S: Spec>(&self, store: &Store) -> Result<S> {
        let (version, text): (u32, String) =
            store.query_row("SELECT version, spec FROM job WHERE id = ?", [self.id], |row| row.try_into())?;
        if version != S::VERSION {
            return Err(Problem::JobVersion { job: self.id.0, version, supported: S::VERSION }.into());
        }
        serde_json::from_str(&text).map_err(|error| {
            Error::damaged_data(format!("job {} is damaged: {error}", self.id)).caused_by(error)
        })
    }

    pub(crate) fn remove(store: &Store, kind: JobKind, id: JobId) -> Result<()> {
        store.require_writable()?;
        Self::row(store, kind, id)?;
        let _not_running = store.claim(&id.lock_name())?;
        store.write(|| store.run("DELETE FROM job WHERE id = ?", [id]))?;
        Pending::remove(store, id);
        Ok(())
    }
}
