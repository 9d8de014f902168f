//! What the commands for all kinds of job share.

use std::time::Duration;

use serde_json::json;

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui;
use super::ui::numbers::parse_seconds;
use super::ui::progress::describe;
use crate::error::Result;
use crate::store::job::{Job, JobId, JobKind, JobStatus};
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

/// A job's progress in words. A job that has ended has no time left, whatever it left untried.
pub fn standing(status: JobStatus, progress: Progress, unit: &str) -> String {
    let total = progress.total.filter(|total| !status.is_finished() || *total == progress.done);
    describe(Progress { total, ..progress }, unit)
}

pub fn list(context: &Context, listing: &ListingOptions, kind: JobKind, unit: &str) -> Result<Exit> {
    let listing = listing.open(context)?;
    let jobs = context.database()?.jobs(kind)?;
    let row = |job: &Job| {
        [
            job.id.to_string(),
            job.status.to_string(),
            standing(job.status, job.progress, unit),
            job.summary.clone(),
        ]
    };
    let columns = ["id", "status", "done", "total", "seconds", "summary"];
    listing.print_records(&columns, &jobs, || {
        ui::table(&["job", "status", "progress", "search"], jobs.iter().map(row))
    })?;
    Ok(Exit::Done)
}

pub fn remove(context: &Context, kind: JobKind, job: JobId) -> Result<Exit> {
    context.database()?.remove_job(kind, job)?;
    context.print(&json!({"removed": job}), || format!("removed job {job}"))?;
    Ok(Exit::Done)
}
