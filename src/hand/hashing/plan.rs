//! The work that the lanes of a row share, done once in scalar code.

use std::ops::Range;

use super::algorithm::{Algorithm, Finish, last_state};
use super::block::{Addends, BLOCK_BYTES, BLOCK_WORDS, Block, MOST_STEPS, State};
use super::md5;
use super::steps::Stage;

/// So many rows' addends fit the processor's first cache.
pub(in crate::hand) const MOST_ROWS: usize = 48;

/// A padded message, less the blocks at its start that are hashed already.
#[derive(Clone)]
pub(in crate::hand) struct Frame {
    pub algorithm: Algorithm,
    pub chaining: State,
    pub words: Vec<u32>,
}

impl Frame {
    /// From the `end` of a message of `length` bytes. A one bit, zeros and the length in bits fill up its last block.
    pub fn new(algorithm: Algorithm, chaining: State, end: &[u8], length: usize) -> Self {
        let bits = u64::from(u8::BITS) * length as u64;
        let mut bytes = [end, &[0x80]].concat();
        bytes.resize((bytes.len() + size_of::<u64>()).next_multiple_of(BLOCK_BYTES) - size_of::<u64>(), 0);
        bytes.extend(if algorithm == Algorithm::Md5 { bits.to_le_bytes() } else { bits.to_be_bytes() });
        Self { algorithm, chaining, words: algorithm.words(&bytes).collect() }
    }

    fn blocks(&self) -> &[Block] {
        self.words.as_chunks().0
    }

    /// The probes of these digests, among messages that share with this one what `finish` undoes.
    pub fn probes(&self, finish: Finish, digests: &[State]) -> impl Iterator<Item = u32> {
        let (earlier, last) = self.blocks().split_at(self.blocks().len() - 1);
        let is_rewound = matches!(finish, Finish::Rewound(_));
        let chaining = if is_rewound { self.algorithm.absorb(self.chaining, earlier) } else { self.chaining };
        digests.iter().map(move |digest| self.algorithm.probe(finish, digest, &chaining, &last[0]))
    }
}

pub(super) struct Row {
    /// Before the first stage.
    pub chaining: State,
    /// Before the first step in which the lanes differ.
    pub state: State,
    /// Whether each lane must run the plan's opening anew. If not, it has what it got for the row before.
    pub has_new_opening: bool,
    pub probe_addend: u32,
    /// The wanted state after the last step, and the last step to undo, if each lane must rewind it. What they get holds
    /// for the following rows too, up to the next that has one.
    pub rewind_from: Option<(State, usize)>,
}

/// Some rows, ready for a kernel.
pub(in crate::hand) struct Plan {
    pub(super) algorithm: Algorithm,
    finish: Finish,
    /// The lanes do not differ before this block.
    pub(super) first_block: usize,
    /// Nor before this step of it.
    first_varying_step: usize,
    /// One for each block from there on.
    pub(super) stages: Vec<Stage>,
    pub(super) rows: Vec<Row>,
    /// Of each row's stages.
    addends: Vec<Addends>,
}

impl Plan {
    /// For lanes that differ in these words of their frame, which `finish` must allow for.
    pub fn new(algorithm: Algorithm, varying: &[bool], finish: Finish) -> Self {
        let first_word = varying.iter().position(|varies| *varies).unwrap_or(varying.len() - 1);
        let first_block = first_word / BLOCK_WORDS;
        let stage = |words| Stage { varies: algorithm.varies(words), first_step: 0, last_step: None };
        let mut stages = Vec::from_iter(varying.chunks(BLOCK_WORDS).skip(first_block).map(stage));
        let last = stages.len() - 1;
        let first_varying_step = first_word % BLOCK_WORDS;
        stages[0].first_step = first_varying_step;
        stages[last].last_step = Some(algorithm.last_step(finish));
        Self {
            algorithm,
            finish,
            first_block,
            first_varying_step,
            stages,
            rows: Vec::new(),
            addends: Vec::new(),
        }
    }

    /// The steps that a lane runs once for all the neighbouring rows that read the same in them.
    #[inline(always)]
    pub(super) fn opening(&self) -> Range<usize> {
        self.first_varying_step..self.stages[0].first_step
    }

    /// Before any row is added. The step is one of the first sixteen.
    pub(super) fn end_opening_at(&mut self, step: usize) {
        self.stages[0].first_step = step;
    }

    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// With `only`, that digest's probe is taken from each of the row's, so that a kernel looks for zero.
    pub fn add_row(&mut self, base: &Frame, only: Option<&State>) {
        let algorithm = self.algorithm;
        let (shared, staged) = base.blocks().split_at(self.first_block);
        let chaining = algorithm.absorb(base.chaining, shared);
        let start = self.rows.len() * staged.len();
        if self.addends.len() == start {
            self.addends.resize(start + staged.len(), [0; MOST_STEPS]);
        }
        let addends = &mut self.addends[start..];
        for ((block, stage), addends) in staged.iter().zip(&self.stages).zip(&mut *addends) {
            algorithm.write_addends(block, &stage.varies, addends);
        }
        let probe_addend = match self.finish {
            Finish::DigestWord(word) if staged.len() == 1 => chaining[word],
            Finish::Rewound(step) if algorithm == Algorithm::Md5 => addends[0][step],
            _ => 0,
        };
        let state = algorithm.advanced(chaining, &addends[0], self.first_varying_step);
        let differs_from_the_last_in = |steps: Range<usize>| {
            let read = |row: usize| &self.addends[row][steps.clone()];
            self.rows
                .last()
                .is_none_or(|last| last.chaining != chaining || read(start - staged.len()) != read(start))
        };
        let has_new_opening = !self.opening().is_empty() && differs_from_the_last_in(0..self.opening().end);
        let mut row = Row { chaining, state, has_new_opening, probe_addend, rewind_from: None };
        match (only, self.step_rewound_in_lanes()) {
            (Some(digest), Some(step)) => {
                row.rewind_from = differs_from_the_last_in(step + 1..md5::STEPS)
                    .then(|| (last_state(digest, &chaining), step));
            }
            (Some(digest), None) => {
                let wanted = algorithm.probe(self.finish, digest, &chaining, &staged[0]);
                row.probe_addend = probe_addend.wrapping_sub(wanted);
            }
            (None, _) => {}
        }
        self.rows.push(row);
    }

    /// The finish's step, if the lanes differ in what later ones read.
    fn step_rewound_in_lanes(&self) -> Option<usize> {
        match (self.algorithm, self.finish) {
            (Algorithm::Md5, Finish::Rewound(step))
                if step < md5::last_varying_step(&self.stages[0].varies) =>
            {
                Some(step)
            }
            _ => None,
        }
    }

    /// With the addends of each stage.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&Row, &[Addends])> {
        self.rows.iter().zip(self.addends.chunks(self.stages.len()))
    }

    /// The word of the last chaining value that a kernel adds to the probe, if the lanes differ in it.
    pub(super) fn probe_chaining(&self) -> Option<usize> {
        match self.finish {
            Finish::DigestWord(word) if self.stages.len() > 1 => Some(word),
            _ => None,
        }
    }

    /// The word of the block whose difference a kernel adds to the probe.
    pub(super) fn probe_difference(&self) -> Option<usize> {
        match self.finish {
            Finish::Rewound(step) if self.algorithm == Algorithm::Md5 => Some(md5::WORD_AT[step]),
            _ => None,
        }
    }
}
