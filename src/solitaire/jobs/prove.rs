//! Proves who wins one position, as a job.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::slices::{Allowance, SlicedSearch};
use crate::dictionary::{DictName, LinkRule};
use crate::error::{Problem, Result};
use crate::job::{Job, JobKind, JobStatus, Run, Spec};
use crate::solitaire::board::{Board, Label};
use crate::solitaire::engine::proofs::Proofs;
use crate::solitaire::engine::search::search;
use crate::solitaire::engine::state::SearchState;
use crate::solitaire::engine::worker::{Limit, SearchResult};
use crate::solitaire::graph::Move;
use crate::solitaire::house::HouseRules;
use crate::solitaire::network::NodeId;
use crate::solitaire::position::Position;
use crate::solitaire::tables::ProofCheckpoint;
use crate::solitaire::verdict::Verdict;
use crate::store::Store;
use crate::watch::Cancel;

#[derive(Serialize, Deserialize)]
pub(crate) struct Question {
    dictionary: String,
    rule: LinkRule,
    last_idiom: String,
    idioms_played: usize,
    /// The position's key. It covers the whole graph, so a changed dictionary starts a new job.
    key: String,
    /// The position's key already tells them apart.
    #[serde(flatten)]
    house: HouseRules,
}

impl Spec for Question {
    const KIND: JobKind = JobKind::Solitaire;
    const VERSION: u32 = 1;

    type Work = ProofCheckpoint;

    fn key(&self) -> String {
        let Self { dictionary, rule, last_idiom, idioms_played, key, house: _ } = self;
        format!("prove {key} {rule} {idioms_played} {last_idiom} {dictionary}")
    }

    fn summary(&self) -> String {
        let Self { dictionary, rule, last_idiom, idioms_played, house, .. } = self;
        format!("after idiom {idioms_played}, {last_idiom}, in {dictionary} by {rule}{}", house.summary())
    }
}

pub(crate) struct Task<'a> {
    pub dictionary: &'a DictName,
    pub rule: LinkRule,
    pub house: HouseRules,
    pub position: &'a Position<'a>,
    pub allowance: Allowance,
}

pub(crate) struct Proof {
    pub job: Job,
    pub verdict: Verdict,
    /// The winning move, or the most promising so far.
    pub idiom: Option<Move>,
    /// Of the moves that the reductions leave, how many are proven to lose.
    pub refuted: usize,
    /// How many moves the reductions leave.
    pub candidates: usize,
}

/// Starts or continues the proof of a position. It starts from what `proofs` knows, and adds to it.
pub(crate) fn prove(store: &Store, task: &Task<'_>, proofs: &mut Proofs) -> Result<Proof> {
    let Task { position, allowance, .. } = *task;
    let (node, last) = Option::zip(position.node(), position.history().last()).ok_or(Problem::NoPosition)?;
    let board = Board::reduced(&position.unplayed);
    let question = Question {
        dictionary: task.dictionary.to_string(),
        rule: task.rule,
        last_idiom: position.graph.word(*last).to_string(),
        idioms_played: position.history().len(),
        key: format!("{:032x}", board.key(node).0),
        house: task.house,
    };
    let Some(id) = Job::start(store, &question, None, allowance.deadline)? else {
        let job = Job::not_started(&question, None);
        return Ok(Proof { job, verdict: Verdict::Unknown, idiom: None, refuted: 0, candidates: 0 });
    };
    let (mut run, saved) = Run::<Question>::claim(store, id)?;
    if board.label(node) != Label::Open {
        run.checkpoint(JobStatus::Found, run.job.progress.done, &saved)?;
        let idiom = board.witness(node).and_then(|arc| position.commonest_on(arc));
        let verdict = if idiom.is_some() { Verdict::Win } else { Verdict::Loss };
        return Ok(Proof { job: run.job, verdict, idiom, refuted: 0, candidates: 0 });
    }

    let table = allowance.table(&saved)?;
    let state = allowance.state(&board, &table, &saved, proofs);
    proofs.teach(&state, node);
    run.checkpoint(JobStatus::Running, run.job.progress.done, &saved)?;
    drop(saved);
    let mut search = ProofRun { state, node, allowance, proofs, nodes: run.job.progress.done, latest: None };
    search.run(&mut run, allowance.deadline, &store.watch().cancel)?;
    let verdict = search.verdict();
    let best_line =
        search.latest.as_ref().and_then(SearchResult::most_promising).filter(|_| verdict != Verdict::Loss);
    let lines = search.latest.iter().flat_map(|result| &result.lines);
    Ok(Proof {
        job: run.job,
        verdict,
        idiom: best_line.and_then(|line| position.commonest_on(line.arc)),
        refuted: lines.clone().filter(|line| line.numbers.verdict() == Verdict::Win).count(),
        candidates: lines.count(),
    })
}

struct ProofRun<'a> {
    state: SearchState<'a>,
    node: NodeId,
    allowance: Allowance,
    proofs: &'a mut Proofs,
    nodes: u64,
    latest: Option<SearchResult>,
}

impl ProofRun<'_> {
    fn verdict(&self) -> Verdict {
        self.latest.as_ref().map_or(Verdict::Unknown, |result| result.numbers.verdict())
    }
}

impl SlicedSearch for ProofRun<'_> {
    type Spec = Question;

    fn advance(&mut self, until: Instant, cancel: &Cancel) {
        let result = search(&self.state, self.node, Limit::Until(until), cancel);
        self.proofs.learn_verdict(&self.state.core, self.node, &result);
        self.nodes += result.nodes;
        self.latest = Some(result);
    }

    fn done(&self) -> u64 {
        self.nodes
    }

    fn ending(&self) -> Option<JobStatus> {
        (self.verdict() != Verdict::Unknown).then_some(JobStatus::Found)
    }

    fn work(&mut self) -> ProofCheckpoint {
        let lost = self.proofs.take_new().lost.into_iter().collect();
        ProofCheckpoint { lost, ..self.allowance.checkpoint_of(&self.state) }
    }
}
