//! A checkpoint that is waiting in a file of its own, because the database was locked.
//!
//! The file is a line of JSON and then the solver's bytes. It counts only while it is ahead of the
//! job's row, so one that is left over, damaged or lost never makes a job skip work.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::spec::{JobId, JobStatus};
use crate::error::{Error, Result};
use crate::store::Store;
use crate::store::digest;
use crate::watch::Progress;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Header {
    /// Tells this job from one with the same number in an earlier database at the same path.
    spec_digest: i64,
    status: JobStatus,
    progress: Progress,
}

pub(super) struct Pending {
    pub status: JobStatus,
    pub progress: Progress,
    body: BufReader<File>,
}

impl Pending {
    /// The job's waiting checkpoint, if it is ahead of `saved`.
    pub fn read(store: &Store, job: JobId, saved: Progress) -> Option<Self> {
        let mut body = BufReader::new(File::open(path(store, job)).ok()?);
        let mut line = String::new();
        body.read_line(&mut line).ok()?;
        let Header { spec_digest, status, progress } = serde_json::from_str(&line).ok()?;
        let is_ahead = progress.seconds > saved.seconds && progress.done >= saved.done;
        (is_ahead && spec_digest == digest_of_spec(store, job).ok()?).then_some(Self {
            status,
            progress,
            body,
        })
    }

    pub fn into_bytes(mut self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Replaces the file in one step, so that a kill leaves the old checkpoint or the new.
    pub fn write(
        store: &Store,
        job: JobId,
        status: JobStatus,
        progress: Progress,
        work: &[u8],
    ) -> Result<()> {
        let header = Header { spec_digest: digest_of_spec(store, job)?, status, progress };
        let path = path(store, job);
        let draft = path.with_extension("draft");
        let write = || {
            fs::create_dir_all(folder(store))?;
            let mut file = File::create(&draft)?;
            writeln!(file, "{}", serde_json::to_string(&header)?)?;
            file.write_all(work)?;
            file.sync_data()?;
            fs::rename(&draft, &path)
        };
        write().map_err(|error| Error::from(error).in_file(path.display()))
    }

    pub fn remove(store: &Store, job: JobId) {
        // Usually there is none, and one that stays is harmless.
        let _ = fs::remove_file(path(store, job));
    }

    /// The jobs that have such a file.
    pub fn jobs(store: &Store) -> Vec<JobId> {
        let files = fs::read_dir(folder(store)).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().to_str()?.strip_prefix("job-")?.parse().ok()).collect()
    }
}

fn folder(store: &Store) -> PathBuf {
    store.beside("-pending")
}

fn path(store: &Store, job: JobId) -> PathBuf {
    folder(store).join(format!("job-{job}"))
}

fn digest_of_spec(store: &Store, job: JobId) -> Result<i64> {
    let spec: String = store.query_row("SELECT spec FROM job WHERE id = ?", [job], |row| row.get(0))?;
    Ok(digest([spec]))
}
