//! The proof search as a job, for positions that take more than a move's thought.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::board::{Board, Label};
use super::engine::proofs::Proofs;
use super::engine::search::{Limit, SearchResult, search};
use super::engine::transposition::TranspositionTable;
use super::graph::Move;
use super::network::NodeId;
use super::position::Position;
use super::tables::ProofCheckpoint;
use super::verdict::Verdict;
use crate::dictionary::{DictName, LinkRule};
use crate::error::{Error, Problem, Result};
use crate::store::Store;
use crate::store::job::{Job, JobKind, JobStatus, Run, Spec};

/// The search comes up for air this often, to report and to see whether it should pause.
const SLICE: Duration = Duration::from_millis(200);
/// Setting up a large table may use up the time, and every run should get somewhere.
const SHORTEST_SLICE: Duration = Duration::from_millis(50);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);
const MOST_SAVED_ENTRIES: usize = 400_000;
/// A checkpoint is built in memory, at 24 bytes an entry, so it stays a tenth of the table's size.
const TABLE_BYTES_PER_SAVED_ENTRY: usize = 256;

#[derive(Serialize, Deserialize)]
pub(crate) struct Question {
    dictionary: String,
    rule: LinkRule,
    last_idiom: String,
    idioms_played: usize,
    /// The position's key. It covers the whole graph, so a changed dictionary starts a new job.
    key: String,
}

impl Spec for Question {
    const KIND: JobKind = JobKind::Solitaire;
    const VERSION: u32 = 1;

    type Work = ProofCheckpoint;

    fn key(&self) -> String {
        let Self { dictionary, rule, last_idiom, idioms_played, key } = self;
        format!("prove {key} {rule} {idioms_played} {last_idiom} {dictionary}")
    }

    fn summary(&self) -> String {
        let Self { dictionary, rule, last_idiom, idioms_played, .. } = self;
        format!("after idiom {idioms_played}, {last_idiom}, in {dictionary} by {rule}")
    }
}

pub(crate) struct Task<'a> {
    pub dictionary: &'a DictName,
    pub rule: LinkRule,
    pub position: &'a Position<'a>,
    /// The most that the table may take.
    pub memory_bytes: usize,
    pub deadline: Option<Instant>,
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
    let position = task.position;
    let (node, last) = Option::zip(position.node(), position.history().last()).ok_or(Problem::NoPosition)?;
    let board = Board::reduced(&position.unplayed);
    let question = Question {
        dictionary: task.dictionary.to_string(),
        rule: task.rule,
        last_idiom: position.graph.word(*last).to_string(),
        idioms_played: position.history().len(),
        key: format!("{:032x}", board.key(node).0),
    };
    let Some(id) = Job::start(store, &question, None, task.deadline)? else {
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

    let table = TranspositionTable::within(task.memory_bytes)
        .ok_or_else(|| Error::invalid_request("memory_mb", "there is not that much memory"))?;
    table.restore(&saved.snapshot);
    proofs.teach(&table, &board, node);
    run.checkpoint(JobStatus::Running, run.job.progress.done, &saved)?;
    drop(saved);
    let result = search_in_slices(store, &mut run, task, &board, node, &table, proofs)?;
    let verdict = result.numbers.verdict();
    let best_line = result.most_promising().filter(|_| verdict != Verdict::Loss);
    Ok(Proof {
        job: run.job,
        verdict,
        idiom: best_line.and_then(|line| position.commonest_on(line.arc)),
        refuted: result.lines.iter().filter(|line| line.numbers.verdict() == Verdict::Win).count(),
        candidates: result.lines.len(),
    })
}

/// Searches until the position is settled or the job must pause, and makes its checkpoints.
fn search_in_slices(
    store: &Store,
    run: &mut Run<'_, Question>,
    task: &Task<'_>,
    board: &Board<'_>,
    node: NodeId,
    table: &TranspositionTable,
    proofs: &mut Proofs,
) -> Result<SearchResult> {
    let cancel = store.watch().cancel;
    let most_saved = MOST_SAVED_ENTRIES.min(task.memory_bytes / TABLE_BYTES_PER_SAVED_ENTRY);
    let time_left =
        || task.deadline.map_or(SLICE, |deadline| deadline.saturating_duration_since(Instant::now()));
    let mut nodes = run.job.progress.done;
    let mut saved_at = Instant::now();
    loop {
        let limit = Limit::Until(Instant::now() + time_left().clamp(SHORTEST_SLICE, SLICE));
        let result = search(board, node, table, limit, &cancel);
        nodes += result.nodes;
        run.report(nodes);
        let status = if result.numbers.verdict() != Verdict::Unknown {
            proofs.learn(table, board, node, &result);
            JobStatus::Found
        } else if cancel.is_cancelled() || time_left().is_zero() {
            JobStatus::Paused
        } else if saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            JobStatus::Running
        } else {
            continue;
        };
        let work = ProofCheckpoint { snapshot: table.snapshot(most_saved), lost: proofs.take_new() };
        run.checkpoint(status, nodes, &work)?;
        if status != JobStatus::Running {
            return Ok(result);
        }
        saved_at = Instant::now();
    }
}
