//! Depth-first proof-number search on a reduced board.
//!
//! A position's proof number is its children's least disproof number, and its disproof number is
//! the sum of their proof numbers. The search stays below a position until one of the two passes
//! the limit at which a sibling becomes more promising.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::time::Instant;

use rayon::prelude::*;

use super::transposition::{ProofNumbers, TranspositionTable};
use crate::solitaire::Verdict;
use crate::solitaire::board::{Board, Label, Played, Step};
use crate::solitaire::network::{ArcId, Key, NodeId};

/// Near the root, threads steer away from each other and take up each other's results.
const SHARED_DEPTH: usize = 16;
const NODES_BETWEEN_CLOCK_READS: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub(in crate::solitaire) enum Limit {
    Until(Instant),
    /// On one thread, so that the search repeats exactly.
    Nodes(u64),
    Solved,
}

/// A move from the root, with the numbers of the position it leaves to the opponent.
#[derive(Clone, Copy, Debug)]
pub(in crate::solitaire) struct Line {
    pub arc: ArcId,
    pub key: Key,
    pub numbers: ProofNumbers,
    pub work: u64,
}

#[derive(Clone, Debug)]
pub(in crate::solitaire) struct SearchResult {
    pub numbers: ProofNumbers,
    pub lines: Vec<Line>,
    pub nodes: u64,
}

/// Searches from an open node.
pub(in crate::solitaire) fn search(
    board: &Board<'_>,
    root: NodeId,
    table: &TranspositionTable,
    limit: Limit,
) -> SearchResult {
    let threads = if matches!(limit, Limit::Nodes(_)) { 1 } else { rayon::current_num_threads() };
    let shared = Shared {
        table,
        limit,
        is_solved: AtomicBool::new(false),
        visitors: std::array::from_fn(|_| AtomicU8::new(0)),
    };
    let work = |_| {
        Worker { board: board.clone(), shared: &shared, frames: Vec::new(), children: Vec::new(), nodes: 0 }
            .run(root)
    };
    let mut outcomes: Vec<SearchResult> =
        if threads == 1 { vec![work(0)] } else { (0..threads).into_par_iter().map(work).collect() };
    let nodes = outcomes.iter().map(|outcome| outcome.nodes).sum();
    outcomes.sort_by_key(|outcome| {
        (outcome.numbers.verdict() == Verdict::Unknown, std::cmp::Reverse(outcome.nodes))
    });
    SearchResult { nodes, ..outcomes.swap_remove(0) }
}

struct Shared<'a> {
    table: &'a TranspositionTable,
    limit: Limit,
    is_solved: AtomicBool,
    /// How many threads are below each position, by a few bits of its key.
    visitors: [AtomicU8; 4096],
}

impl Shared<'_> {
    fn visitors(&self, key: Key) -> &AtomicU8 {
        &self.visitors[key.0 as usize % self.visitors.len()]
    }
}

#[derive(Clone, Copy)]
struct Child {
    step: Step,
    numbers: ProofNumbers,
}

/// A position on the path from the root. The path can be thousands long, so it is not recursion.
struct Frame {
    key: Key,
    limits: ProofNumbers,
    first_child: usize,
    /// The move that led here, and its place among the children.
    entered_by: Option<(Played, usize)>,
    earlier_work: u64,
    nodes_at_entry: u64,
}

struct Worker<'a> {
    board: Board<'a>,
    shared: &'a Shared<'a>,
    frames: Vec<Frame>,
    /// The children of every frame, the deepest last.
    children: Vec<Child>,
    nodes: u64,
}

impl Worker<'_> {
    fn run(mut self, root: NodeId) -> SearchResult {
        self.enter(
            root,
            ProofNumbers { proof: ProofNumbers::INFINITE, disproof: ProofNumbers::INFINITE },
            None,
        );
        let mut is_stopping = false;
        while let Some(frame) = self.frames.last() {
            let numbers = combined(&self.children[frame.first_child..]);
            is_stopping = is_stopping || self.is_over_limit();
            if !is_stopping && numbers.proof < frame.limits.proof && numbers.disproof < frame.limits.disproof
            {
                self.descend(numbers, frame.limits, frame.first_child);
            } else if self.frames.len() > 1 {
                self.leave(numbers);
            } else {
                self.shared.table.put(frame.key, numbers, frame.earlier_work + self.nodes);
                break;
            }
        }
        self.refresh(0);
        let numbers = combined(&self.children);
        self.shared.is_solved.fetch_or(numbers.verdict() != Verdict::Unknown, Relaxed);
        let line = |child: &Child| {
            let key = self.board.key_after(child.step);
            Line {
                arc: self.board.arc(child.step),
                key,
                numbers: child.numbers,
                work: self.shared.table.get(key).map_or(0, |entry| entry.work()),
            }
        };
        SearchResult { numbers, lines: self.children.iter().map(line).collect(), nodes: self.nodes }
    }

    fn is_over_limit(&self) -> bool {
        match self.shared.limit {
            Limit::Nodes(most) => self.nodes > most,
            _ if !self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS) => false,
            Limit::Until(deadline) if Instant::now() >= deadline => true,
            _ => self.shared.is_solved.load(Relaxed),
        }
    }

    fn descend(&mut self, numbers: ProofNumbers, limits: ProofNumbers, first_child: usize) {
        let is_shared = self.frames.len() < SHARED_DEPTH;
        let (mut best, mut least, mut second_least) = (first_child, u32::MAX, u32::MAX);
        for (place, child) in
            self.children.iter().enumerate().skip(first_child).filter(|(_, child)| child.numbers.proof > 0)
        {
            let crowd = if is_shared {
                self.shared.visitors(self.board.key_after(child.step)).load(Relaxed)
            } else {
                0
            };
            let cost = child.numbers.disproof.saturating_mul(1 + u32::from(crowd));
            second_least = second_least.min(cost.max(least));
            if cost < least {
                (best, least) = (place, cost);
            }
        }
        let child = self.children[best];
        // Overshooting the runner-up by a margin saves switching back and forth.
        let disproof = limits
            .proof
            .min(second_least.saturating_add(1 + second_least / 8))
            .max(child.numbers.disproof + 1);
        let proof = limits.disproof - numbers.disproof + child.numbers.proof;
        let (node, played) = (self.board.tail(child.step), self.board.play(child.step));
        self.nodes += 1;
        let settled = match self.board.label(node) {
            Label::Open => return self.enter(node, ProofNumbers { proof, disproof }, Some((played, best))),
            Label::Won => ProofNumbers::WON,
            Label::Lost => ProofNumbers::LOST,
        };
        self.shared.table.put(self.board.key(node), settled, 1);
        self.board.undo(played);
        self.children[best].numbers = settled;
    }

    fn enter(&mut self, node: NodeId, limits: ProofNumbers, entered_by: Option<(Played, usize)>) {
        let (key, first_child, board) = (self.board.key(node), self.children.len(), &self.board);
        let known = self.shared.table.get(key);
        if let (Some((played, place)), Some(entry)) =
            (entered_by, known.filter(|entry| entry.numbers().verdict() != Verdict::Unknown))
        {
            self.board.undo(played);
            self.children[place].numbers = entry.numbers();
            return;
        }

        self.children.extend(
            board.steps(node).map(|step| Child { step, numbers: first_guess(board.exits(board.tail(step))) }),
        );
        // The children of a new position are nearly always new too, and not worth looking up.
        if known.is_some() || entered_by.is_none() {
            self.refresh(first_child);
        }
        if self.frames.len() < SHARED_DEPTH {
            self.shared.visitors(key).fetch_add(1, Relaxed);
        }
        self.frames.push(Frame {
            key,
            limits,
            first_child,
            entered_by,
            earlier_work: known.map_or(0, |entry| entry.work()),
            nodes_at_entry: self.nodes,
        });
    }

    fn leave(&mut self, numbers: ProofNumbers) {
        let Some(Frame {
            key,
            first_child,
            entered_by: Some((played, place)),
            earlier_work,
            nodes_at_entry,
            ..
        }) = self.frames.pop()
        else {
            return;
        };
        self.shared.table.put(key, numbers, earlier_work + self.nodes - nodes_at_entry + 1);
        self.children.truncate(first_child);
        self.board.undo(played);
        if self.frames.len() < SHARED_DEPTH {
            self.shared.visitors(key).fetch_sub(1, Relaxed);
            if self.nodes - nodes_at_entry > NODES_BETWEEN_CLOCK_READS {
                self.refresh(self.frames.last().map_or(0, |parent| parent.first_child));
            }
        }
        self.children[place].numbers = numbers;
    }

    fn refresh(&mut self, first_child: usize) {
        for child in self.children[first_child..]
            .iter_mut()
            .filter(|child| child.numbers.verdict() == Verdict::Unknown)
        {
            if let Some(entry) = self.shared.table.get(self.board.key_after(child.step)) {
                child.numbers = entry.numbers();
            }
        }
    }
}

/// The numbers of a position that has not been searched, from how many exits its mover has.
///
/// Few exits make a position much harder to win and easier to refute. The curves were chosen by
/// matches at equal time.
fn first_guess(exits: u32) -> ProofNumbers {
    ProofNumbers { proof: 1 + 1024 / exits, disproof: exits.min(64).pow(3) }
}

fn combined(children: &[Child]) -> ProofNumbers {
    let proof = children.iter().map(|child| child.numbers.disproof).min().unwrap_or(ProofNumbers::INFINITE);
    let disproof: u64 = children.iter().map(|child| u64::from(child.numbers.proof)).sum();
    if proof == 0 {
        ProofNumbers::WON
    } else {
        ProofNumbers { proof, disproof: disproof.min(u64::from(ProofNumbers::INFINITE) - 1) as u32 }
    }
}
