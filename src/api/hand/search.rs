//! Searching for hands, as a job.

use std::ops::Range;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::options::HandSpace;
use crate::api::database::Database;
use crate::api::jobs::{Joined, MergeRequest, deadline};
use crate::error::Result;
use crate::hand::backend::Backend;
use crate::hand::merge::{Merged, merge};
use crate::hand::search::{self, HandSpec, Match, Report, RunOptions};
use crate::hand::spelling::options::HandSpelling;
use crate::job::{JobId, JobStatus, Shard};
use crate::watch::Progress;

/// Digests for [`Database::hand_search`] to find.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct SearchRequest {
    /// 1 to 100,000 of them, each alone or as `md5sum` prints it. 16, 32, 40 or 64 digits are an MD5's middle, an MD5,
    /// a SHA-1 or a SHA-256.
    #[setters(skip)]
    pub digests: Vec<String>,
    /// Which hands to try.
    #[serde(flatten)]
    pub space: HandSpace,
    /// How they are written.
    #[serde(flatten)]
    pub spelling: HandSpelling,
    /// Tries the common spellings in turn, keeping whatever `spelling` has otherwise than by default.
    /// Each match then names its spelling.
    pub any_spelling: bool,
    /// Tries only one of several equal shares, such as `2/8`.
    #[setters(into)]
    pub shard: Option<String>,
    /// Pauses the job after this long.
    pub max_seconds: Option<f64>,
    /// By default the fastest that the processor has.
    pub backend: Option<Backend>,
}

impl SearchRequest {
    /// Asks for the ready hands with these digests, in the usual spelling.
    pub fn new(digests: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { digests: digests.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// A job for [`Database::hand_resume`] to continue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct ResumeRequest {
    /// Its number.
    #[setters(skip)]
    pub job: JobId,
    /// Pauses it again after this long.
    pub max_seconds: Option<f64>,
    /// By default the fastest that the processor has.
    pub backend: Option<Backend>,
}

impl ResumeRequest {
    /// Asks for this job to run to its end.
    pub fn new(job: JobId) -> Self {
        Self { job, max_seconds: None, backend: None }
    }
}

/// Where a search for hands stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HandSearch {
    /// Its job, or [`JobId::NOT_STARTED`].
    pub job: JobId,
    /// `found` if every digest has a match, `exhausted` if the space is used up, else `paused`.
    pub status: JobStatus,
    /// Sorted by digest.
    pub matches: Vec<Match>,
    /// The hands tried, over all runs.
    pub tested: u64,
    /// The hands there are to try.
    pub total: Option<u64>,
    /// The time taken, over all runs.
    pub seconds: f64,
    /// How many different digests it looks for.
    pub digests: usize,
    /// What it searches, in English.
    pub summary: String,
}

impl HandSearch {
    fn of(Report { job, search, matches }: Report) -> Self {
        let Progress { done, total, seconds } = job.progress;
        let digests = search.digests.len();
        Self {
            job: job.id,
            status: job.status,
            matches,
            tested: done,
            total,
            seconds,
            digests,
            summary: job.summary,
        }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        Progress { done: self.tested, total: self.total, seconds: self.seconds }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct MergedSearch {
    #[serde(flatten)]
    pub search: HandSearch,
    /// The numbers of the hands that no shard has tested.
    pub gaps: Vec<Range<u64>>,
    pub unfinished_shards: Vec<String>,
}

impl Database {
    /// Starts a search, or continues the job that it already has. The listener hears its
    /// [`Progress`], and a [`Cancel`](crate::Cancel) pauses it.
    pub fn hand_search(&self, request: &SearchRequest) -> Result<HandSearch> {
        let search = HandSpec {
            digests: request.digests.iter().map(|digest| digest.parse()).collect::<Result<_>>()?,
            space: request.space.checked()?,
            spelling: request.spelling.checked()?,
            shard: request.shard.as_deref().map_or(Ok(Shard::WHOLE), str::parse)?,
            any_spelling: request.any_spelling,
        };
        let options = run_options(request.backend, request.max_seconds)?;
        search.run(&*self.writable_or_scratch()?, options).map(HandSearch::of)
    }

    /// Continues a paused search.
    pub fn hand_resume(&self, request: &ResumeRequest) -> Result<HandSearch> {
        let options = run_options(request.backend, request.max_seconds)?;
        search::resume(&*self.writable_or_scratch()?, request.job, options).map(HandSearch::of)
    }

    /// Joins the shards of these databases and of this one: one job here for each search among them.
    pub(crate) fn hand_merge(&self, request: &MergeRequest) -> Result<Joined<MergedSearch>> {
        let store = self.writable()?;
        let describe = |Merged { report, gaps, unfinished }| MergedSearch {
            search: HandSearch::of(report),
            gaps,
            unfinished_shards: unfinished.iter().map(Shard::to_string).collect(),
        };
        let searches = self.shards_to_merge(&store, request, "hand search")?;
        let merged = searches.into_iter().map(|(whole, pieces)| merge(&store, &whole, pieces).map(describe));
        Ok(Joined { jobs: merged.collect::<Result<_>>()? })
    }
}

pub(super) fn run_options(backend: Option<Backend>, max_seconds: Option<f64>) -> Result<RunOptions> {
    Ok(RunOptions {
        hasher: backend.unwrap_or_else(Backend::fastest).hasher()?,
        deadline: deadline(max_seconds)?,
    })
}
