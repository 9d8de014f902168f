//! What solitaire's jobs share: their memory, and a search cut into slices with checkpoints between.

use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Result};
use crate::job::{JobStatus, Run, Spec};
use crate::solitaire::board::Board;
use crate::solitaire::engine::heuristic::Heuristic;
use crate::solitaire::engine::lemma::LemmaSet;
use crate::solitaire::engine::proofs::Proofs;
use crate::solitaire::engine::state::SearchState;
use crate::solitaire::engine::transposition::TranspositionTable;
use crate::solitaire::tables::ProofCheckpoint;
use crate::watch::Cancel;

/// The search comes up for air this often, to report and to see whether it should pause.
const SLICE: Duration = Duration::from_millis(200);
/// Setting up a large table may use up the time, and every run should get somewhere.
const SHORTEST_SLICE: Duration = Duration::from_millis(50);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

const MOST_SAVED_ENTRIES: usize = 200_000;
const MOST_SAVED_LEMMA_BYTES: usize = 16 << 20;

/// What a run of a job may spend.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// Half is for the table and a quarter for the lemmas. The rest is for a checkpoint, which is
    /// built in memory and copied by SQLite.
    pub memory_bytes: usize,
    pub deadline: Option<Instant>,
}

impl Allowance {
    pub(super) fn table(self, saved: &ProofCheckpoint) -> Result<TranspositionTable> {
        let table = TranspositionTable::within(self.memory_bytes / 2)
            .ok_or_else(|| Error::invalid_request("memory_mb", "there is not that much memory"))?;
        table.restore(&saved.packed);
        Ok(table)
    }

    /// Starts from the job's own lemmas, or else from those of other searches.
    pub(super) fn state<'a>(
        self,
        board: &Board<'a>,
        table: &'a TranspositionTable,
        saved: &ProofCheckpoint,
        proofs: &mut Proofs,
    ) -> SearchState<'a> {
        let state = SearchState::new(board, Heuristic::Proof, table, self.memory_bytes / 4);
        let others = saved.lemmas.is_none().then(|| proofs.lemmas_for(&state.core)).flatten();
        if let Some(set) = saved.lemmas.as_ref().or(others.as_deref()) {
            set.add_to(&state.lemmas, &state.core, |_| true, |_| true);
        }
        state
    }

    pub(super) fn checkpoint_of(self, state: &SearchState<'_>) -> ProofCheckpoint {
        const MEMORY_PER_SAVED_ENTRY: usize = 1024;
        const MEMORY_PER_SAVED_LEMMA_BYTE: usize = 16;
        let entries = MOST_SAVED_ENTRIES.min(self.memory_bytes / MEMORY_PER_SAVED_ENTRY);
        let lemma_bytes = MOST_SAVED_LEMMA_BYTES.min(self.memory_bytes / MEMORY_PER_SAVED_LEMMA_BYTE);
        ProofCheckpoint {
            packed: state.table.packed(entries),
            lemmas: Some(LemmaSet::of(&state.lemmas, &state.core, lemma_bytes)),
            lost: Vec::new(),
        }
    }
}

pub(super) trait SlicedSearch {
    type Spec: Spec;

    fn advance(&mut self, until: Instant, cancel: &Cancel);

    /// How far the job has come, over all its runs.
    fn done(&self) -> u64;

    /// How the job has ended, if it has.
    fn ending(&self) -> Option<JobStatus>;

    fn work(&mut self) -> <Self::Spec as Spec>::Work;

    /// Searches until the job ends or must pause, and makes its checkpoints.
    fn run(
        &mut self,
        run: &mut Run<'_, Self::Spec>,
        deadline: Option<Instant>,
        cancel: &Cancel,
    ) -> Result<()> {
        let time_left =
            || deadline.map_or(SLICE, |deadline| deadline.saturating_duration_since(Instant::now()));
        let mut saved_at = Instant::now();
        loop {
            self.advance(Instant::now() + time_left().clamp(SHORTEST_SLICE, SLICE), cancel);
            run.report(self.done());
            let status = match self.ending() {
                Some(ending) => ending,
                None if cancel.is_cancelled() || time_left().is_zero() => JobStatus::Paused,
                None if saved_at.elapsed() >= CHECKPOINT_INTERVAL => JobStatus::Running,
                None => continue,
            };
            run.checkpoint(status, self.done(), &self.work())?;
            if status != JobStatus::Running {
                return Ok(());
            }
            saved_at = Instant::now();
        }
    }
}
