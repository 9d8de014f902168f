//! `miti hand search` and `miti hand resume`

use std::path::PathBuf;

use super::options::{SpaceOptions, SpellingOptions, flags_for};
use crate::api::hand::{Backend, Digest, HandSearch, HandSpace, Match, ResumeRequest, SearchRequest};
use crate::api::jobs::{JobId, JobKind, JobStatus};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::jobs::{TimeLimit, standing};
use crate::cli::ui;
use crate::cli::ui::numbers::{count, duration};
use crate::error::Result;

const MAX_FILE_BYTES: u64 = 32 << 20;

/// Search a space of hands for digests; running it again continues its job
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti hand search e5054cebdfc9b0e67be3c9515e65e033
  miti hand search --file digests.txt --space complete --compact --suffix '\\n'
  miti hand search 05115996767b0f4f672490aaf6719e6c --any-spelling
  miti hand search 00292f857a061413ccdcdf49262ef611 --space all --max-seconds 5")]
pub struct Args {
    /// The digests to find: an MD5 or its middle 16 digits, a SHA-1 or a SHA-256
    #[arg(value_name = "DIGEST", required_unless_present = "file")]
    digests: Vec<String>,
    /// Read digests from a file, one a line, as md5sum prints them; - is standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
    /// Search only the I-th of N equal shares; `miti hand merge` joins them
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: String,
    /// Try the common spellings in turn, and name the one that matched
    #[arg(long)]
    any_spelling: bool,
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
    /// The hashing code to use [default: the fastest that the processor has]
    #[arg(long)]
    backend: Option<Backend>,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Exit> {
        if let Some(file) = &self.file {
            self.digests.extend(ui::read_list::<Digest>(file, MAX_FILE_BYTES)?);
        }
        let space = self.space.written(&self.spelling);
        let is_whole = self.shard == "1/1";
        let is_default_space = space.space.is_none();
        let request = SearchRequest {
            digests: self.digests,
            space: space.into(),
            spelling: self.spelling.into(),
            any_spelling: self.any_spelling,
            shard: Some(self.shard),
            max_seconds: self.run.limit.seconds(),
            backend: self.run.backend,
        };
        let search = context.database_for_job(JobKind::Hand)?.hand_search(&request)?;
        report(context, &search)?;
        if search.status == JobStatus::Exhausted && is_whole && !request.any_spelling {
            if is_default_space {
                suggest_wider(&request.space, &search)?;
            }
            ui::note("the puzzle may spell hands another way: --any-spelling tries the common ones");
        }
        Ok(exit(&search))
    }
}

impl ResumeArgs {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request =
            ResumeRequest { job: self.job, max_seconds: self.run.limit.seconds(), backend: self.run.backend };
        let search = context.database_for_job(JobKind::Hand)?.hand_resume(&request)?;
        report(context, &search)?;
        Ok(exit(&search))
    }
}

fn report(context: &Context, search: &HandSearch) -> Result<()> {
    context.print(search, || match_lines(search))?;
    // Without a job there is nothing to resume, and the reporter has said why.
    if search.job != JobId::NOT_STARTED {
        note_standing(search);
    }
    Ok(())
}

pub(super) fn match_lines(search: &HandSearch) -> String {
    ui::joined(search.matches.iter().map(match_line), "\n")
}

fn match_line(Match { md5, hand, spelling }: &Match) -> String {
    match spelling.as_ref().map(flags_for) {
        None => format!("{md5}  {hand}"),
        Some(flags) if flags.is_empty() => format!("{md5}  {hand}  (the usual spelling)"),
        Some(flags) => format!("{md5}  {hand}  ({flags})"),
    }
}

pub(super) fn note_standing(search: &HandSearch) {
    let HandSearch { job, status, digests, summary, .. } = search;
    ui::note(format!("job {job} {status}: {}", standing(*status, search.progress(), JobKind::Hand)));
    match status {
        JobStatus::Exhausted => {
            let ruled_out = count(digests - search.matches.len());
            ui::note(format!("{ruled_out} of {} digests ruled out: {summary}", count(*digests)));
        }
        JobStatus::Paused => ui::note(format!("continue with: miti hand resume {job}")),
        JobStatus::Found | JobStatus::Running => {}
    }
}

pub(super) fn exit(search: &HandSearch) -> Exit {
    if search.status.is_finished() { Exit::found(!search.matches.is_empty()) } else { Exit::Paused }
}

fn suggest_wider(space: &HandSpace, search: &HandSearch) -> Result<()> {
    ui::note("wider spaces, at this rate:");
    ui::note("  --space complete        the winning hands of 14 tiles; quicker than this one");
    for size in [13, 14] {
        let hands = space.count_of_any_shape(size)?;
        let time = search.progress().rate().map(|rate| format!(", about {}", duration(hands as f64 / rate)));
        ui::note(format!("  --space all --tiles {size}  {} hands{}", count(hands), time.unwrap_or_default()));
    }
    Ok(())
}
