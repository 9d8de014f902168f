//! What all the threads of a search stand on: the game, and what is known of it.

use super::aim::Aim;
use super::lemma::Lemmas;
use super::transposition::TranspositionTable;
use crate::solitaire::board::Board;

pub(in crate::solitaire) struct Ground<'a> {
    pub core: Board<'a>,
    pub aim: Aim,
    pub table: &'a TranspositionTable,
    pub lemmas: Lemmas,
}

impl<'a> Ground<'a> {
    pub fn new(board: &Board<'a>, aim: Aim, table: &'a TranspositionTable, lemma_bytes: usize) -> Self {
        let mut core = board.core();
        aim.prepare(&mut core);
        Self { lemmas: Lemmas::new(&core, lemma_bytes), core, aim, table }
    }
}
