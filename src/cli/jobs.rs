//! What the commands for all kinds of job share.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui;
use super::ui::numbers::parse_seconds;
use super::ui::progress::describe;
use crate::api::jobs::{Job, JobId, JobKind, JobStatus, MergeRequest};
use crate::api::{Database, FilePath};
use crate::error::Result;
use crate::watch::Progress;

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Pause after this long, with exit status 3
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    max_seconds: Option<Duration>,
}

impl TimeLimit {
    pub fn seconds(&self) -> Option<f64> {
        self.max_seconds.map(|limit| limit.as_secs_f64())
    }
}

pub fn shards_in(databases: &[PathBuf]) -> MergeRequest {
    MergeRequest { databases: ui::expand_wildcards(databases).into_iter().map(FilePath).collect() }
}

/// A job's progress in words. A job that has ended has no time left, whatever it left untried.
pub fn standing(status: JobStatus, progress: Progress, kind: JobKind) -> String {
    let total = progress.total.filter(|total| !status.is_finished() || *total == progress.done);
    describe(Progress { total, ..progress }, kind)
}

/// The jobs of these kinds, the oldest first.
fn jobs_of(database: &Database, kinds: &[JobKind]) -> Result<Vec<(JobKind, Job)>> {
    let mut jobs = Vec::new();
    for &kind in kinds {
        jobs.extend(database.jobs(kind)?.into_iter().map(|job| (kind, job)));
    }
    jobs.sort_by_key(|(_, job)| job.id.0);
    Ok(jobs)
}

pub fn list(context: &Context, listing: &ListingOptions, kinds: &[JobKind]) -> Result<Exit> {
    let listing = listing.open(context)?;
    let jobs = jobs_of(&context.database()?, kinds)?;
    let row = |(kind, job): &(JobKind, Job)| {
        [
            job.id.to_string(),
            job.status.to_string(),
            standing(job.status, job.progress, *kind),
            job.summary.clone(),
        ]
    };
    let columns = ["id", "status", "done", "total", "seconds", "summary"];
    let records: Vec<&Job> = jobs.iter().map(|(_, job)| job).collect();
    listing.print_records(&columns, &records, || {
        ui::table(&["job", "status", "progress", "search"], jobs.iter().map(row))
    })?;
    Ok(Exit::Done)
}

/// A job that is of none of these kinds is reported as missing from the first.
pub fn remove(context: &Context, kinds: &[JobKind], job: JobId) -> Result<Exit> {
    let database = context.database()?;
    let listed = jobs_of(&database, kinds)?.into_iter().find(|(_, listed)| listed.id == job);
    database.remove_job(listed.map_or(kinds[0], |(kind, _)| kind), job)?;
    context.print(&json!({"removed": job}), || format!("removed job {job}"))?;
    Ok(Exit::Done)
}
