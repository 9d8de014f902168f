//! What searches have proven, kept so that every later search can start from it.
//!
//! All of it is one kind of fact: the position with this key is lost for its mover. A win is a move
//! to such a position. A key covers the whole graph, so no change to a dictionary makes one wrong.

use rustc_hash::FxHashSet;

use super::search::SearchResult;
use super::transposition::{ProofNumbers, TranspositionTable};
use crate::solitaire::board::{Board, Label, Step};
use crate::solitaire::network::{Key, NodeId};
use crate::solitaire::verdict::Verdict;

/// A win that took fewer positions than this is found again in about a millisecond.
const LEAST_WORK_WORTH_KEEPING: u64 = 1024;
const MOST_KEPT_OF_ONE_PROOF: usize = 4096;
const MOST_ROUNDS_FOLLOWED: usize = 200;

/// Tells which of some positions earlier searches have proven lost.
pub(crate) type Recall = Box<dyn Fn(&[Key]) -> Vec<Key> + Send>;

#[derive(Default)]
pub(crate) struct Proofs {
    recall: Option<Recall>,
    lost: FxHashSet<Key>,
    /// Those of `lost` that the owner has still to save.
    new: Vec<Key>,
}

impl Proofs {
    pub fn recalling(recall: Recall) -> Self {
        Self { recall: Some(recall), ..Self::default() }
    }

    pub fn take_new(&mut self) -> Vec<Key> {
        std::mem::take(&mut self.new)
    }

    fn look_up(&mut self, keys: &[Key]) {
        if let Some(recall) = &self.recall {
            self.lost.extend(recall(keys));
        }
    }

    pub(super) fn is_lost(&mut self, key: Key) -> bool {
        self.look_up(&[key]);
        self.lost.contains(&key)
    }

    /// A move to a lost position. After an edge that has cancelled, this is the opposite one, which
    /// restores the very position that was proven.
    pub(super) fn winning_step(&mut self, board: &Board<'_>, node: NodeId) -> Option<Step> {
        self.look_up(&board.steps(node).map(|step| board.key_after(step)).collect::<Vec<_>>());
        board.steps(node).find(|step| self.lost.contains(&board.key_after(*step)))
    }

    /// What is known of an open node without any search.
    pub(super) fn verdict(&mut self, board: &Board<'_>, node: NodeId) -> Verdict {
        if self.is_lost(board.key(node)) {
            Verdict::Loss
        } else if self.winning_step(board, node).is_some() {
            Verdict::Win
        } else {
            Verdict::Unknown
        }
    }

    /// Puts what is known of an open node's moves into a table, so that a search ends at once.
    pub(in crate::solitaire) fn teach(
        &mut self,
        table: &TranspositionTable,
        board: &Board<'_>,
        node: NodeId,
    ) {
        if self.is_lost(board.key(node)) {
            for step in board.steps(node) {
                table.put(board.key_after(step), ProofNumbers::WON, 1);
            }
        } else if let Some(step) = self.winning_step(board, node) {
            table.put(board.key_after(step), ProofNumbers::LOST, 1);
        }
    }

    /// Keeps the result of a search, and the costly parts of its proof for the moves to come.
    pub(in crate::solitaire) fn learn(
        &mut self,
        table: &TranspositionTable,
        board: &Board<'_>,
        root: NodeId,
        result: &SearchResult,
    ) {
        if result.numbers.verdict() == Verdict::Unknown {
            return;
        }
        let whole_work = table.get(board.key(root)).map_or(0, |entry| entry.work());
        let mut walk = ProofWalk {
            table,
            board: board.clone(),
            least_work: LEAST_WORK_WORTH_KEEPING.max(whole_work / MOST_KEPT_OF_ONE_PROOF as u64),
            lost: FxHashSet::default(),
        };
        let winning_line = result.lines.iter().rfind(|line| line.numbers.verdict() == Verdict::Loss);
        match winning_line.and_then(|line| board.steps(root).find(|step| board.arc(*step) == line.arc)) {
            Some(step) => walk.after(step, |walk, node| walk.keep_lost(node, 0)),
            None => walk.keep_lost(root, 0),
        }
        for key in walk.lost {
            if self.lost.insert(key) {
                self.new.push(key);
            }
        }
    }
}

/// Follows a finished proof through the table.
struct ProofWalk<'a> {
    table: &'a TranspositionTable,
    board: Board<'a>,
    least_work: u64,
    lost: FxHashSet<Key>,
}

impl ProofWalk<'_> {
    /// Keeps this lost position, and the winner's answer to each move whose refutation was costly.
    fn keep_lost(&mut self, node: NodeId, round: usize) {
        let is_new = self.lost.insert(self.board.key(node));
        if !is_new || round >= MOST_ROUNDS_FOLLOWED || self.board.label(node) != Label::Open {
            return;
        }
        let was_costly = |step: &Step| {
            self.table.get(self.board.key_after(*step)).is_some_and(|entry| entry.work() >= self.least_work)
        };
        let costly: Vec<Step> = self.board.steps(node).filter(was_costly).collect();
        for step in costly {
            if self.lost.len() < MOST_KEPT_OF_ONE_PROOF {
                self.after(step, |walk, won| walk.keep_answer(won, round));
            }
        }
    }

    fn keep_answer(&mut self, won: NodeId, round: usize) {
        let wins = |step: &Step| {
            let entry = self.table.get(self.board.key_after(*step));
            entry.is_some_and(|entry| entry.numbers().verdict() == Verdict::Loss)
        };
        let answer = self.board.steps(won).find(wins).filter(|_| self.board.label(won) == Label::Open);
        if let Some(step) = answer {
            self.after(step, |walk, lost| walk.keep_lost(lost, round + 1));
        }
    }

    fn after(&mut self, step: Step, visit: impl FnOnce(&mut Self, NodeId)) {
        let node = self.board.tail(step);
        let played = self.board.play(step);
        visit(self, node);
        self.board.undo(played);
    }
}
