//! What the commands for all kinds of job share.

use std::time::Duration;

use serde_json::json;

use super::ui::numbers::parse_seconds;
use super::ui::progress::describe;
use super::{Context, ui};
use crate::error::Result;
use crate::store::job::{Job, JobId, JobKind, Progress};

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Pause after this long, with exit status 3
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub max_seconds: Option<Duration>,
}

/// One job's progress in words. A job that has ended has no time left, whatever it left untried.
pub fn standing(job: &Job, unit: &str) -> String {
    describe(
        Progress {
            total: job
                .progress
                .total
                .filter(|total| !job.status.is_finished() || *total == job.progress.done),
            ..job.progress
        },
        unit,
    )
}

pub fn list(context: &Context, kind: JobKind, unit: &str) -> Result<()> {
    let jobs = Job::all(&context.store()?, kind)?;
    let row =
        |job: &Job| [job.id.to_string(), job.status.to_string(), standing(job, unit), job.summary.clone()];
    context.print(&jobs, || ui::table(&["job", "status", "progress", "search"], jobs.iter().map(row)))
}

pub fn remove(context: &Context, kind: JobKind, job: JobId) -> Result<()> {
    Job::remove(&context.store()?, kind, job)?;
    context.print(&json!({"removed": job}), || format!("removed job {job}"))
}
