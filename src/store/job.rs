//! Long searches that survive interruption.
//!
//! A job's progress and whatever its solver found are written in one transaction, so the
//! database always holds a state that can be resumed. One process at a time may run a job.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rusqlite::{Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lock::Lock;
use super::{Store, stored_as_integer, stored_as_text};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display, derive_more::FromStr)]
pub(crate) struct JobId(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum JobKind {
    Hand,
    Solitaire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum JobStatus {
    Running,
    Paused,
    /// It ended with the answer.
    Found,
    /// It ended with nothing left to try.
    Exhausted,
}

stored_as_integer!(JobId);
stored_as_text!(JobKind, JobStatus);

impl JobStatus {
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Found | Self::Exhausted)
    }
}

/// What a job searches. Equal specs are the same job.
pub(crate) trait Spec: Serialize + DeserializeOwned {
    const KIND: JobKind;
    /// Changes whenever a checkpoint would come to mean something else.
    const VERSION: u32;

    fn summary(&self) -> String;
}

/// How far a job has come, over all its runs.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Progress {
    pub done: u64,
    pub total: Option<u64>,
    pub seconds: f64,
}

impl Progress {
    pub fn rate(&self) -> Option<f64> {
        (self.done > 0 && self.seconds > 0.0).then(|| self.done as f64 / self.seconds)
    }

    pub fn seconds_left(&self) -> Option<f64> {
        Some(self.total?.saturating_sub(self.done) as f64 / self.rate()?)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Job {
    pub id: JobId,
    pub status: JobStatus,
    #[serde(flatten)]
    pub progress: Progress,
    pub summary: String,
}

const SELECT: &str = "SELECT id, status, done, total, seconds, summary FROM job";

impl Job {
    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (id, status, done, total, seconds, summary) = row.try_into()?;
        Ok(Self { id, status, progress: Progress { done, total, seconds }, summary })
    }

    pub fn find<S: Spec>(store: &Store, spec: &S) -> Result<Option<Self>> {
        let query = format!("{SELECT} WHERE kind = ? AND spec = ?");
        store.first_row(&query, params![S::KIND, serde_json::to_string(spec)?], Self::from_row)
    }

    /// The job for `spec`, which is created if there is none yet.
    pub fn for_spec<S: Spec>(store: &Store, spec: &S, total: Option<u64>) -> Result<Self> {
        let text = serde_json::to_string(spec)?;
        store.write(|| match Self::find(store, spec)? {
            Some(job) => Ok(job),
            None => {
                let insert = "INSERT INTO job (kind, spec, version, summary, total) VALUES (?, ?, ?, ?, ?)";
                store.run(insert, params![S::KIND, text, S::VERSION, spec.summary(), total])?;
                Self::get(store, S::KIND, JobId(store.last_insert_rowid()))
            }
        })
    }

    pub fn get(store: &Store, kind: JobKind, id: JobId) -> Result<Self> {
        store
            .first_row(&format!("{SELECT} WHERE kind = ? AND id = ?"), params![kind, id], Self::from_row)?
            .ok_or_else(|| {
                Error::input(format!("there is no {kind} job {id}"))
                    .with_hint(format!("`miti {kind} jobs` lists them"))
            })
    }

    pub fn all(store: &Store, kind: JobKind) -> Result<Vec<Self>> {
        store.rows(&format!("{SELECT} WHERE kind = ? ORDER BY id"), [kind], Self::from_row)
    }

    /// What the job searches. Refuses a job whose checkpoints this release would misread.
    pub fn spec<S: Spec>(&self, store: &Store) -> Result<S> {
        let (version, text): (u32, String) =
            store.query_row("SELECT version, spec FROM job WHERE id = ?", [self.id], |row| row.try_into())?;
        if version != S::VERSION {
            let message = format!(
                "job {} has checkpoints of version {version}, and this miti reads version {}",
                self.id,
                S::VERSION
            );
            return Err(
                Error::database(message).with_hint("resume it with the miti that made it, or remove it")
            );
        }
        serde_json::from_str(&text)
            .map_err(|error| Error::database(format!("job {} is damaged: {error}", self.id)))
    }

    pub fn remove(store: &Store, kind: JobKind, id: JobId) -> Result<()> {
        store.require_saved()?;
        let _run = Run::claim(store, kind, id)?;
        store.run("DELETE FROM job WHERE id = ?", [id]).map(drop)
    }

    /// Marks as paused the jobs whose process has died.
    pub fn release_abandoned(store: &Store) -> Result<()> {
        if store.is_saved() {
            for id in
                store.rows("SELECT id FROM job WHERE status = 'running'", [], |row| row.get::<_, JobId>(0))?
            {
                if let Some(_lock) = Lock::try_take(store.path(), &format!("job {id}"))? {
                    store
                        .run("UPDATE job SET status = 'paused' WHERE id = ? AND status = 'running'", [id])?;
                }
            }
        }
        Ok(())
    }
}

/// This process's exclusive turn at a job.
pub(crate) struct Run<'a> {
    store: &'a Store,
    pub job: Job,
    seconds_before: f64,
    started: Instant,
    _lock: Option<Lock>,
}

impl<'a> Run<'a> {
    pub fn claim(store: &'a Store, kind: JobKind, id: JobId) -> Result<Self> {
        let lock = store
            .claim(&format!("job {id}"))
            .map_err(|error| error.with_hint("watch it with: miti sql \"SELECT * FROM jobs\""))?;
        let job = Job::get(store, kind, id)?;
        Ok(Self { store, seconds_before: job.progress.seconds, job, started: Instant::now(), _lock: lock })
    }

    /// The job's progress, had it come to `done` just now.
    pub fn progress(&self, done: u64) -> Progress {
        Progress {
            done,
            seconds: self.seconds_before + self.started.elapsed().as_secs_f64(),
            ..self.job.progress
        }
    }

    /// Counts time that was spent on the job elsewhere.
    pub fn add_seconds(&mut self, seconds: f64) {
        self.seconds_before += seconds;
    }

    /// Records the progress together with whatever `save` writes, or nothing.
    pub fn checkpoint(
        &mut self,
        status: JobStatus,
        done: u64,
        save: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let progress = self.progress(done);
        self.store
            .write(|| {
                save()?;
                let update =
                    "UPDATE job SET status = ?, done = ?, seconds = ?, updated_at = unixepoch() WHERE id = ?";
                self.store.run(update, params![status, done, progress.seconds, self.job.id])
            })
            .map_err(|error| error.at(format!("job {} stopped at its last checkpoint", self.job.id)))?;
        (self.job.status, self.job.progress) = (status, progress);
        Ok(())
    }
}

/// How the caller follows a running job and asks it to pause.
#[derive(Clone, Copy)]
pub(crate) struct Control<'a> {
    pub interrupted: &'a AtomicBool,
    pub deadline: Option<Instant>,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl Control<'_> {
    /// Runs to the end, unwatched.
    pub const NONE: Control<'static> = {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Control { interrupted: &NEVER, deadline: None, report: &|_| () }
    };

    pub fn should_pause(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
