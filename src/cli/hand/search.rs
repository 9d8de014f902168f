//! `miti hand search` and `miti hand resume`

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::options::{SpaceOptions, SpellingOptions};
use crate::cli::jobs::{TimeLimit, standing};
use crate::cli::ui::numbers::{count, duration};
use crate::cli::ui::progress::watch_job;
use crate::cli::{Context, Exit, ui};
use crate::error::{Error, Result};
use crate::hand::digest::Digest;
use crate::hand::md5::{Backend, Hasher};
use crate::hand::ranges::Shard;
use crate::hand::search::{self, Report, Search};
use crate::hand::space::{Space, SpaceKind};
use crate::store::Store;
use crate::store::job::{Control, JobId, JobStatus};

const MAX_FILE_BYTES: u64 = 32 << 20;

/// Search a space of hands for MD5 digests; running it again continues its job
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti hand search e5054cebdfc9b0e67be3c9515e65e033
  miti hand search --file digests.txt --space complete --compact --suffix '\\n'
  miti hand search 00292f857a061413ccdcdf49262ef611 --space all --max-seconds 5")]
pub struct Args {
    /// The digests to find
    #[arg(value_name = "MD5", required_unless_present = "file")]
    digests: Vec<Digest>,
    /// Read digests from a file, one a line, as md5sum prints them; - is standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
    /// Search only the I-th of N equal shares; `miti hand merge` joins them
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    space: SpaceOptions,
    #[command(flatten)]
    spelling: SpellingOptions,
}

/// Continue a paused search
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti hand resume 1 --max-seconds 60")]
pub struct ResumeArgs {
    /// Its number, from `miti hand jobs`
    job: JobId,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
struct RunOptions {
    #[command(flatten)]
    limit: TimeLimit,
    /// The MD5 code to use [default: the fastest that the processor has]
    #[arg(long)]
    backend: Option<Backend>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut digests = BTreeSet::from_iter(self.digests);
        if let Some(file) = &self.file {
            for (number, line) in ui::listed_lines(&ui::read_file(file, MAX_FILE_BYTES)?) {
                digests.insert(
                    line.parse()
                        .map_err(|error: Error| error.at(format!("{} line {number}", file.display())))?,
                );
            }
        }
        let search = Search {
            digests,
            space: self.space.space()?,
            spelling: self.spelling.spelling(),
            shard: self.shard,
        };
        let report = self.run.run(context, |store, hasher, control| search.run(store, hasher, control))?;
        if report.job.status == JobStatus::Exhausted
            && self.space.space.is_none()
            && self.shard == Shard::WHOLE
        {
            suggest_wider(&report);
        }
        Ok(outcome(&report))
    }
}

impl ResumeArgs {
    pub fn run(self, context: &Context) -> Result<Exit> {
        self.run
            .run(context, |store, hasher, control| search::resume(store, self.job, hasher, control))
            .map(|report| outcome(&report))
    }
}

impl RunOptions {
    fn run(
        &self,
        context: &Context,
        job: impl FnOnce(&Store, Hasher, Control<'_>) -> Result<Report>,
    ) -> Result<Report> {
        let hasher = self.backend.unwrap_or_else(Backend::fastest).hasher()?;
        let store = context.saving_store()?;
        let report = watch_job("hands", self.limit.max_seconds, |control| job(&store, hasher, control))?;
        context.print(&to_json(&report), || match_lines(&report))?;
        note_standing(&report);
        Ok(report)
    }
}

pub(super) fn to_json(Report { job, matches, .. }: &Report) -> Value {
    json!({
        "job": job.id,
        "status": job.status,
        "matches": matches,
        "tested": job.progress.done,
        "total": job.progress.total,
        "seconds": job.progress.seconds,
    })
}

pub(super) fn match_lines(report: &Report) -> String {
    ui::joined(report.matches.iter().map(|found| format!("{}  {}", found.md5, found.hand)), "\n")
}

pub(super) fn note_standing(Report { job, search, matches }: &Report) {
    ui::note(format!("job {} {}: {}", job.id, job.status, standing(job, "hands")));
    match job.status {
        JobStatus::Exhausted => ui::note(format!(
            "{} of {} digests ruled out: {}",
            count(search.digests.len() - matches.len()),
            count(search.digests.len()),
            job.summary
        )),
        JobStatus::Paused => ui::note(format!("continue with: miti hand resume {}", job.id)),
        JobStatus::Found | JobStatus::Running => {}
    }
}

pub(super) fn outcome(report: &Report) -> Exit {
    if report.job.status.is_finished() { Exit::found(!report.matches.is_empty()) } else { Exit::Paused }
}

fn suggest_wider(report: &Report) {
    ui::note(
        "wider spaces, at this rate:\n  --space complete        the \
             winning hands of 14 tiles; quicker than this one",
    );
    for size in [13, 14] {
        let hands = Space { kind: SpaceKind::All, size, ..report.search.space.clone() }.count_of_any_shape();
        let time =
            report.job.progress.rate().map(|rate| format!(", about {}", duration(hands as f64 / rate)));
        ui::note(format!("  --space all --tiles {size}  {} hands{}", count(hands), time.unwrap_or_default()));
    }
    ui::note("the puzzle may also spell hands another way: see --compact, --suit-order, --red and --suffix");
}
