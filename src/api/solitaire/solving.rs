//! Settling every opening of a game, as a job.

use std::sync::Arc;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::proofs::{allowance, searchable};
use crate::api::database::Database;
use crate::api::jobs::{Joined, MergeRequest};
use crate::dictionary::{LinkRule, Tier};
use crate::error::{Error, Result};
use crate::job::{Job, JobId, JobKind, JobStatus, Shard, Sharded};
use crate::solitaire::graph::Graph;
use crate::solitaire::house::HouseRules;
use crate::solitaire::jobs::solve::{Solver, Solving, Standing};
use crate::solitaire::tables::SolvedGame;
use crate::watch::Progress;

/// A game for [`Database::solitaire_solve`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct SolveRequest {
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// A lenient game cannot be searched.
    #[serde(flatten)]
    pub house: HouseRules,
    /// Settles only one of several equal shares of the open nodes, such as `2/8`.
    #[setters(into)]
    pub shard: Option<String>,
    /// The most memory for the search. By default 512.
    pub memory_mb: u32,
    /// Pauses the job after this long.
    pub max_seconds: Option<f64>,
}

with_house_rules!(SolveRequest);

/// A job for [`Database::solitaire_resume`] to continue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct ResumeSolvingRequest {
    /// Its number.
    #[setters(skip)]
    pub job: JobId,
    /// The most memory for the search. By default 512.
    pub memory_mb: Option<u32>,
    /// Pauses it again after this long.
    pub max_seconds: Option<f64>,
}

impl ResumeSolvingRequest {
    /// Asks for this job to run to its end.
    pub fn new(job: JobId) -> Self {
        Self { job, memory_mb: None, max_seconds: None }
    }
}

impl Default for SolveRequest {
    fn default() -> Self {
        Self {
            rule: LinkRule::default(),
            house: HouseRules::default(),
            shard: None,
            memory_mb: 512,
            max_seconds: None,
        }
    }
}

/// How far a game is solved. The view `solutions` has each node's verdict and winning idiom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solution {
    /// Its job, which the same request continues, or [`JobId::NOT_STARTED`].
    pub job: JobId,
    /// `found` once no node is open, `exhausted` once none of the shard's is, else `paused`.
    pub status: JobStatus,
    /// The nodes whose mover wins.
    pub won: usize,
    /// The nodes whose mover loses.
    pub lost: usize,
    /// The nodes that are not settled.
    pub open: usize,
    /// How many of the job's nodes a search has settled, of those that need one, and in what time.
    #[serde(flatten)]
    pub progress: Progress,
    /// What it solves, in English.
    pub summary: String,
}

impl Solution {
    fn of(Standing { job, won, lost, open }: Standing) -> Self {
        Self {
            job: job.id,
            status: job.status,
            won,
            lost,
            open,
            progress: job.progress,
            summary: job.summary,
        }
    }
}

impl Database {
    /// Proves of each node who wins from it before any idiom is played, until none is open or its
    /// limit or a [`Cancel`](crate::Cancel) pauses it. Later moves and proofs use what it proves.
    pub fn solitaire_solve(&self, request: &SolveRequest) -> Result<Solution> {
        let shard = request.shard.as_deref().map_or(Ok(Shard::WHOLE), str::parse)?;
        let allowance = allowance(request.memory_mb, request.max_seconds)?;
        let (graph, game) = self.game_to_solve(request.rule, request.house)?;
        let store = self.writable_or_scratch()?;
        Solver::new(&graph, game).solve(&store, shard, allowance, &mut self.proofs()).map(Solution::of)
    }

    /// Continues a job of [`Self::solitaire_solve`], in whichever dictionary it is.
    pub fn solitaire_resume(&self, request: &ResumeSolvingRequest) -> Result<Solution> {
        let ResumeSolvingRequest { job, memory_mb, max_seconds } = *request;
        let allowance = allowance(memory_mb.unwrap_or(SolveRequest::default().memory_mb), max_seconds)?;
        if self.jobs(JobKind::Solitaire)?.iter().any(|proving| proving.id == job) {
            let reason = format!(
                "job {job} proves one position, and goes on when that is asked again, unless the idioms have changed"
            );
            return Err(Error::invalid_request("job", reason));
        }
        let spec: Solving = self.read(|store| Job::spec_of(store, job))?;
        let database = self.clone().with_dictionary(&spec.dictionary)?;
        let (graph, game) = database.game_to_solve(spec.rule, spec.house())?;
        let solver = Solver::new(&graph, game);
        if solver.spec(spec.shard()) != spec {
            let reason = format!("the idioms have changed since job {job} began, so its game is another now");
            return Err(Error::invalid_request("job", reason)
                .with_hint("take the change back, or solve the new game"));
        }
        solver
            .solve(&*self.writable_or_scratch()?, spec.shard(), allowance, &mut self.proofs())
            .map(Solution::of)
    }

    /// Joins the shards of these databases and of this one: one job here for each game among them.
    pub(crate) fn solitaire_merge(&self, request: &MergeRequest) -> Result<Joined<Solution>> {
        let store = self.writable()?;
        let mut solutions = Vec::new();
        for (whole, pieces) in self.shards_to_merge::<Solving>(&store, request, "solved game")? {
            let (graph, game) =
                self.clone().with_dictionary(&whole.dictionary)?.game_to_solve(whole.rule, whole.house())?;
            let allowance = allowance(SolveRequest::default().memory_mb, None)?;
            solutions.push(Solution::of(Solver::new(&graph, game).merge(&store, pieces, allowance)?));
        }
        Ok(Joined { jobs: solutions })
    }

    fn game_to_solve(&self, rule: LinkRule, house: HouseRules) -> Result<(Arc<Graph>, SolvedGame)> {
        let selection = searchable(rule, house)?;
        self.read_dictionary(|dictionary, snapshot| {
            let game = SolvedGame {
                dictionary: dictionary.name.to_string(),
                rule,
                tier: house.tier.unwrap_or(Tier::Rare),
                fingerprint: dictionary.revision.fingerprint,
                length: house.length,
                phrases: dictionary.phrases_if(house.phrases)?.map(|phrases| phrases.revision.fingerprint),
            };
            Ok((snapshot.graph(dictionary, selection)?, game))
        })
    }
}
