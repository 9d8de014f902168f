//! Numbers the messages of a search, which passes over its space once for each spelling.
//!
//! The passes follow one another in one run of numbers, so a search of many spellings is
//! checkpointed, sharded and merged like any other.

use std::ops::Range;
use std::sync::Arc;

use super::enumeration::Enumeration;
use super::pattern::PatternTable;
use super::space::Space;
use super::spelling::Spelling;

pub(super) struct Pass {
    spelling: Spelling,
    pub numbers: Range<u64>,
}

pub(super) struct Passes {
    table: PatternTable,
    space: Space,
    list: Vec<Pass>,
    /// Those that were made to count the hands.
    counted: Vec<Arc<Enumeration>>,
}

impl Passes {
    pub fn new(table: PatternTable, space: &Space, spellings: Vec<Spelling>) -> Self {
        let mut passes = Self { table, space: space.clone(), list: Vec::new(), counted: Vec::new() };
        for spelling in spellings {
            let start = passes.total();
            let numbers = start..start + passes.count(&spelling);
            passes.list.push(Pass { spelling, numbers });
        }
        passes
    }

    /// Of a spelling's choices, only setting the winning tile apart changes how many hands there are.
    fn count(&mut self, spelling: &Spelling) -> u64 {
        let is_alike = |other: &&Arc<Enumeration>| other.spelling.winning_last == spelling.winning_last;
        if let Some(alike) = self.counted.iter().find(is_alike) {
            return alike.total();
        }
        let enumeration = Enumeration::new(&self.table, &self.space, spelling);
        let total = enumeration.total();
        self.counted.push(Arc::new(enumeration));
        total
    }

    pub fn total(&self) -> u64 {
        self.list.last().map_or(0, |pass| pass.numbers.end)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pass> {
        self.list.iter()
    }

    /// The pass's hands, numbered from 0. They are made on demand, since all at once would be large.
    pub fn enumerate(&self, pass: &Pass) -> Arc<Enumeration> {
        let counted = self.counted.iter().find(|enumeration| enumeration.spelling == pass.spelling).cloned();
        counted.unwrap_or_else(|| Arc::new(Enumeration::new(&self.table, &self.space, &pass.spelling)))
    }
}
