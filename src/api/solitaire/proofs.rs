//! Proving a position, as a job.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::play::to_strings;
use crate::api::database::Database;
use crate::api::jobs::deadline;
use crate::dictionary::LinkRule;
use crate::error::{Error, Result};
use crate::job::{JobId, JobStatus};
use crate::reading::Word;
use crate::solitaire::Verdict;
use crate::solitaire::house::HouseRules;
use crate::solitaire::jobs::prove::{Task, prove};
use crate::solitaire::jobs::slices::Allowance;
use crate::solitaire::tables::Selection;

const MAX_MEMORY_MB: u32 = 1 << 20;

/// A position for [`Database::solitaire_prove`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct ProveRequest {
    /// The game so far, in order.
    #[setters(skip)]
    pub history: Vec<String>,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// They bind both sides from now on. A lenient game cannot be searched.
    #[serde(flatten)]
    pub house: HouseRules,
    /// The most memory for the search. By default 128.
    pub memory_mb: u32,
    /// Pauses the job after this long.
    pub max_seconds: Option<f64>,
}

with_house_rules!(ProveRequest);

impl Default for ProveRequest {
    fn default() -> Self {
        Self {
            history: Vec::new(),
            rule: LinkRule::default(),
            house: HouseRules::default(),
            memory_mb: 128,
            max_seconds: None,
        }
    }
}

impl ProveRequest {
    /// Asks who wins after these idioms, by sound, however long that takes.
    pub fn new(history: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { history: to_strings(history), ..Self::default() }
    }
}

/// Where the proof of a position stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Proof {
    /// Its job, which the same request continues, or [`JobId::NOT_STARTED`].
    pub job: JobId,
    /// `found` once the position is settled, else `paused`.
    pub status: JobStatus,
    /// For the player to move.
    pub verdict: Verdict,
    /// The winning move, or the most promising so far.
    pub idiom: Option<Word>,
    /// The positions searched, over all runs.
    pub nodes: u64,
    /// The time taken, over all runs.
    pub seconds: f64,
    /// Of the moves that need a search, how many are proven to lose.
    pub refuted: usize,
    /// How many moves need a search.
    pub candidates: usize,
}

impl Database {
    /// Searches a position until it is proven won or lost, or is paused by its limit or by a
    /// [`Cancel`](crate::Cancel). What it proves, every later move and proof can use.
    pub fn solitaire_prove(&self, request: &ProveRequest) -> Result<Proof> {
        let allowance = allowance(request.memory_mb, request.max_seconds)?;
        let graph = self.graph(searchable(request.rule, request.house)?)?;
        let task = Task {
            dictionary: &self.dictionary,
            rule: request.rule,
            house: request.house,
            position: &self.replay(&graph, &request.history)?.within(request.house.vocabulary()),
            allowance,
        };
        let proof = prove(&*self.writable_or_scratch()?, &task, &mut self.proofs())?;
        Ok(Proof {
            job: proof.job.id,
            status: proof.job.status,
            verdict: proof.verdict,
            idiom: proof.idiom.map(|idiom| graph.word(idiom).clone()),
            nodes: proof.job.progress.done,
            seconds: proof.job.progress.seconds,
            refuted: proof.refuted,
            candidates: proof.candidates,
        })
    }
}

pub(super) fn searchable(rule: LinkRule, house: HouseRules) -> Result<Selection> {
    house.validate()?;
    let selection = Selection::under(rule, house);
    if selection.lenient {
        let reason = "in a lenient game an idiom starts at several nodes, so no search can prove it";
        return Err(Error::invalid_request("lenient", reason));
    }
    Ok(selection)
}

pub(super) fn allowance(memory_mb: u32, max_seconds: Option<f64>) -> Result<Allowance> {
    if !(1..=MAX_MEMORY_MB).contains(&memory_mb) {
        return Err(Error::invalid_request("memory_mb", format!("the memory is 1 to {MAX_MEMORY_MB} MiB")));
    }
    Ok(Allowance {
        memory_bytes: (memory_mb as usize).saturating_mul(1 << 20),
        deadline: deadline(max_seconds)?,
    })
}
