//! The proof search as a job, for positions that take more than a move's thought.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Verdict;
use super::board::{Board, Label};
use super::engine::most_promising;
use super::engine::search::{Limit, search};
use super::engine::transposition::TranspositionTable;
use super::graph::Move;
use super::position::Position;
use super::tables;
use crate::dictionary::{Dictionary, LinkRule};
use crate::error::{Error, Result};
use crate::store::job::{Control, Job, JobKind, JobStatus, Run, Spec};

/// The search comes up for air this often, to report and to see whether it should pause.
const SLICE: Duration = Duration::from_millis(200);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);
const MOST_SAVED_ENTRIES: usize = 400_000;

#[derive(Serialize, Deserialize)]
struct Question {
    dictionary: String,
    rule: LinkRule,
    last_idiom: String,
    idioms_played: usize,
    /// Covers the whole graph, so a changed dictionary starts a new job.
    key: String,
}

impl Spec for Question {
    const KIND: JobKind = JobKind::Solitaire;
    const VERSION: u32 = 1;

    fn summary(&self) -> String {
        format!(
            "after idiom {}, {}, in {} by {}",
            self.idioms_played, self.last_idiom, self.dictionary, self.rule
        )
    }
}

pub(crate) struct Proof {
    pub job: Job,
    pub verdict: Verdict,
    /// The winning move, or the most promising so far.
    pub idiom: Option<Move>,
    /// Of the moves that the reductions leave, how many are proven to lose, and how many there are.
    pub refuted: usize,
    pub candidates: usize,
}

/// Starts or continues the proof of a position, using at most `memory_bytes` for its table.
pub(crate) fn prove(
    dictionary: &Dictionary<'_>,
    rule: LinkRule,
    position: &Position<'_>,
    memory_bytes: usize,
    control: Control<'_>,
) -> Result<Proof> {
    let (Some(node), Some(last)) = (position.node(), position.history().last()) else {
        return Err(Error::input("there is no position to prove")
            .with_hint("give the game so far, such as its opening idiom"));
    };
    let (store, board) = (dictionary.store, Board::reduced(&position.unplayed));
    let question = Question {
        dictionary: dictionary.name.to_string(),
        rule,
        last_idiom: position.graph.word(*last).to_string(),
        idioms_played: position.history().len(),
        key: format!("{:032x}", board.key(node).0),
    };
    let mut run = Run::claim(store, JobKind::Solitaire, Job::for_spec(store, &question, None)?.id)?;
    let (id, mut nodes) = (run.job.id, run.job.progress.done);
    run.job.spec::<Question>(store)?;
    if board.label(node) != Label::Open {
        run.checkpoint(JobStatus::Found, nodes, || Ok(()))?;
        let idiom = board.witness(node).and_then(|arc| position.commonest_on(arc));
        return Ok(Proof {
            job: run.job,
            verdict: if idiom.is_some() { Verdict::Win } else { Verdict::Loss },
            idiom,
            refuted: 0,
            candidates: 0,
        });
    }

    let table = TranspositionTable::within(memory_bytes)
        .ok_or_else(|| Error::input("there is not that much memory").with_hint("lower --memory-mb"))?;
    table.restore(&tables::load_snapshot(store, id)?);
    // A checkpoint is built in memory, so it stays a small part of the limit too.
    let save =
        || tables::save_snapshot(store, id, &table.snapshot(MOST_SAVED_ENTRIES.min(memory_bytes / 256)));
    run.checkpoint(JobStatus::Running, nodes, || Ok(()))?;
    let mut saved_at = Instant::now();
    let outcome = loop {
        // Setting up a large table may use up the time, and every run should get somewhere.
        let time_left =
            control.deadline.map_or(SLICE, |deadline| deadline.saturating_duration_since(Instant::now()));
        let outcome =
            search(&board, node, &table, Limit::Until(Instant::now() + time_left.clamp(SLICE / 4, SLICE)));
        nodes += outcome.nodes;
        (control.report)(run.progress(nodes));
        if outcome.numbers.verdict() != Verdict::Unknown || control.should_pause() {
            break outcome;
        }
        if saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            run.checkpoint(JobStatus::Running, nodes, save)?;
            saved_at = Instant::now();
        }
    };
    let verdict = outcome.numbers.verdict();
    run.checkpoint(
        if verdict == Verdict::Unknown { JobStatus::Paused } else { JobStatus::Found },
        nodes,
        save,
    )?;
    Ok(Proof {
        job: run.job,
        verdict,
        idiom: most_promising(&outcome.lines)
            .filter(|_| verdict != Verdict::Loss)
            .and_then(|line| position.commonest_on(line.arc)),
        refuted: outcome.lines.iter().filter(|line| line.numbers.verdict() == Verdict::Win).count(),
        candidates: outcome.lines.len(),
    })
}
