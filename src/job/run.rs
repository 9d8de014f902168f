//! One caller's turn at a job, and its checkpoints.

use std::time::Duration;

use rusqlite::params;
use web_time::Instant;

use super::pending::Pending;
use super::record::Job;
use super::spec::{Checkpoint, JobId, JobStatus, Spec};
use crate::error::{Problem, Result};
use crate::store::Store;
use crate::store::lock::Lock;
use crate::watch::{Event, Progress, Watch};

/// Enough to sit out another job's checkpoint, but not an import.
const CHECKPOINT_PATIENCE: Duration = Duration::from_millis(100);

pub(crate) struct Run<'a, S> {
    store: &'a Store,
    watch: Watch,
    pub job: Job,
    pub spec: S,
    key: String,
    seconds_before: f64,
    started: Instant,
    _lock: Option<Lock>,
}

impl<'a, S: Spec> Run<'a, S> {
    /// Takes the job, and returns with it the work done so far.
    pub fn claim(store: &'a Store, id: JobId) -> Result<(Self, S::Work)> {
        Job::row(store, S::KIND, id)?;
        let lock = store.claim(&id.lock_name())?;
        let (job, spec, work) = Job::load::<S>(store, id)?;
        let run = Self {
            store,
            watch: store.watch(),
            key: spec.key(),
            seconds_before: job.progress.seconds,
            started: Instant::now(),
            job,
            spec,
            _lock: lock,
        };
        Ok((run, work))
    }

    /// Tells the caller that the job has come to `done`.
    pub fn report(&self, done: u64) {
        self.watch.tell(Event::Progress(self.progress(done)));
    }

    fn progress(&self, done: u64) -> Progress {
        let seconds = self.seconds_before + self.started.elapsed().as_secs_f64();
        Progress { done, seconds, ..self.job.progress }
    }

    /// Counts time that was spent on the job elsewhere.
    pub fn add_seconds(&mut self, seconds: f64) {
        self.seconds_before += seconds;
    }

    /// Saves the progress together with the work, or neither. It never waits long.
    pub fn checkpoint(&mut self, status: JobStatus, done: u64, work: &S::Work) -> Result<()> {
        let store = self.store;
        let ahead = Job { status, progress: self.progress(done), ..self.job.clone() };
        let saved = match store.with_patience(CHECKPOINT_PATIENCE, || save(store, &ahead, &self.key, work)) {
            Err(error) if matches!(error.problem(), Problem::Busy | Problem::Cancelled) => {
                Pending::write(store, ahead.id, status, ahead.progress, &work.to_bytes()?)
            }
            saved => saved,
        };
        saved.map_err(|error| error.at(format!("job {} stopped at its last checkpoint", ahead.id)))?;
        self.job = ahead;
        Ok(())
    }
}

fn save(store: &Store, job: &Job, key: &str, work: &impl Checkpoint) -> Result<()> {
    store.write(|| {
        work.save(store, job.id)?;
        store.run(
            "UPDATE job SET status = ?, done = ?, seconds = ?, key = ?, updated_at = unixepoch() WHERE id = ?",
            params![job.status, job.progress.done, job.progress.seconds, key, job.id],
        )
    })?;
    if store.is_writable() {
        Pending::remove(store, job.id);
    }
    Ok(())
}

/// Brings up to date the rows of jobs that nobody is running: those whose process was killed, and
/// those with a pending checkpoint. What cannot be done at once is left for a later call.
pub(crate) fn tidy<S: Spec>(store: &Store) -> Result<()> {
    if !store.is_shared_with_processes() {
        return Ok(());
    }
    let said_to_run = "SELECT id FROM job WHERE kind = ? AND status = 'running'";
    let mut ids: Vec<JobId> = store.rows(said_to_run, [S::KIND], |row| row.get(0))?;
    ids.extend(Pending::jobs(store));
    for id in ids {
        let Ok(Some(_not_running)) = Lock::try_take(store.path(), &id.lock_name()) else { continue };
        let Ok((mut job, spec, work)) = Job::load::<S>(store, id) else { continue };
        if job.status == JobStatus::Running {
            job.status = JobStatus::Paused;
        }
        let _or_later = store.with_patience(Duration::ZERO, || save(store, &job, &spec.key(), &work));
    }
    Ok(())
}
