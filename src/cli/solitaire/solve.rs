//! `miti solitaire solve` and `miti solitaire merge`

use std::path::PathBuf;

use super::options::{House, Rule};
use crate::api::jobs::{JobId, JobKind, JobStatus};
use crate::api::solitaire::{ResumeSolvingRequest, Solution, SolveRequest};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::jobs::{TimeLimit, shards_in, standing};
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;

/// Prove who wins from every start; running it again continues its job
///
/// The view `solutions` then has each node's verdict and winning idiom, and so has `nodes` for the
/// whole dictionary.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire solve --tier 2
  miti sql openings
  miti solitaire solve --rule tone --max-seconds 60")]
pub struct Args {
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    house: House,
    /// Settle only the I-th of N equal shares; `miti solitaire merge` joins them
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: String,
    /// The most memory for the search
    #[arg(long, value_name = "N", default_value_t = SolveRequest::default().memory_mb)]
    memory_mb: u32,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = SolveRequest {
            rule: self.linking.rule,
            house: self.house.rules(),
            shard: Some(self.shard),
            memory_mb: self.memory_mb,
            max_seconds: self.limit.seconds(),
        };
        report(context, &context.database_for_job(JobKind::Solve)?.solitaire_solve(&request)?)
    }
}

/// Continue a paused `solve`
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire resume 1 --max-seconds 60")]
pub struct ResumeArgs {
    /// Its number, from `miti solitaire jobs`
    job: JobId,
    /// The most memory for the search
    #[arg(long, value_name = "N", default_value_t = SolveRequest::default().memory_mb)]
    memory_mb: u32,
    #[command(flatten)]
    limit: TimeLimit,
}

impl ResumeArgs {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = ResumeSolvingRequest {
            job: self.job,
            memory_mb: Some(self.memory_mb),
            max_seconds: self.limit.seconds(),
        };
        report(context, &context.database_for_job(JobKind::Solve)?.solitaire_resume(&request)?)
    }
}

fn report(context: &Context, solution: &Solution) -> Result<Exit> {
    context.print(solution, || describe(solution))?;
    note_standing(solution);
    Ok(exit(solution))
}

/// Join the shards of `solve` into one job here
///
/// The other databases are only read, and must have the same idioms as this one. The same `solve`
/// without --shard goes on with what is still open.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seq 8 | parallel miti --db shard{}.db --threads 1 solitaire solve --rule tone --tier 3 --shard {}/8
  miti solitaire merge shard*.db")]
pub struct MergeArgs {
    /// The shards' databases; shards that ran in this database are always included
    #[arg(value_name = "DB")]
    databases: Vec<PathBuf>,
}

impl MergeArgs {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let merged = context.database()?.solitaire_merge(&shards_in(&self.databases))?;
        context.print(&merged, || ui::joined(merged.jobs.iter().map(describe), "\n"))?;
        merged.jobs.iter().for_each(note_standing);
        Ok(merged.jobs.iter().map(exit).max().unwrap_or(Exit::NoResult))
    }
}

fn describe(Solution { won, lost, open, summary, .. }: &Solution) -> String {
    format!("{summary}: {} won, {} lost, {} open", count(*won), count(*lost), count(*open))
}

fn note_standing(Solution { job, status, progress, .. }: &Solution) {
    // Without a job there is no standing to tell, and the reporter has said why.
    if *job != JobId::NOT_STARTED {
        ui::note(format!("job {job} {status}: {}", standing(*status, *progress, JobKind::Solve)));
        if *status == JobStatus::Paused {
            ui::note(format!("continue with: miti solitaire resume {job}"));
        }
    }
}

fn exit(solution: &Solution) -> Exit {
    if solution.status.is_finished() { Exit::Done } else { Exit::Paused }
}
