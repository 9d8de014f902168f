//! What all the threads of a search stand on: the game, and what is known of it.

use std::sync::Mutex;

use super::experience::Experience;
use super::heuristic::Heuristic;
use super::lemma::{Index, Lemmas};
use super::transposition::TranspositionTable;
use crate::solitaire::board::Board;
use crate::threads::search_threads;

pub(in crate::solitaire) struct SearchState<'a> {
    pub core: Board<'a>,
    pub heuristic: Heuristic,
    pub table: &'a TranspositionTable,
    pub lemmas: Lemmas,
    /// Whether each lemma keeps its claim, and with it all those that it rests on.
    pub keeps_proofs: bool,
    /// Those of threads that have stopped, for the next ones to take up.
    pub(super) spare_notes: Mutex<Vec<Notes>>,
}

/// What a thread keeps to itself.
pub(super) struct Notes {
    pub index: Index,
    pub experience: Option<Experience>,
}

impl Notes {
    pub fn new(state: &SearchState<'_>) -> Self {
        Self {
            index: Index::new(&state.core),
            experience: (state.heuristic == Heuristic::Proof).then(Experience::new),
        }
    }
}

impl<'a> SearchState<'a> {
    pub fn new(
        board: &Board<'a>,
        heuristic: Heuristic,
        table: &'a TranspositionTable,
        lemma_bytes: usize,
    ) -> Self {
        let mut core = board.core();
        heuristic.prepare(&mut core);
        // A move under a budget of positions must not depend on the number of threads.
        let lemmas =
            Lemmas::new(lemma_bytes, if heuristic == Heuristic::Proof { search_threads() } else { 1 });
        Self { core, heuristic, table, lemmas, keeps_proofs: false, spare_notes: Mutex::default() }
    }
}
