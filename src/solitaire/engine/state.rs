//! What all the threads of a search stand on: the game, and what is known of it.

use super::heuristic::Heuristic;
use super::lemma::Lemmas;
use super::transposition::TranspositionTable;
use crate::solitaire::board::Board;

pub(in crate::solitaire) struct SearchState<'a> {
    pub core: Board<'a>,
    pub heuristic: Heuristic,
    pub table: &'a TranspositionTable,
    pub lemmas: Lemmas,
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
        Self { lemmas: Lemmas::new(&core, lemma_bytes), core, heuristic, table }
    }
}
