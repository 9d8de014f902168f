//! Depth-first proof-number search on a reduced board.
//!
//! A position's proof number estimates how many more positions must be settled to prove that its
//! mover wins, and its disproof number how many to prove a loss. One good move is enough to win, so
//! the first is its children's least disproof number; a loss needs every move refuted, so the second
//! is the sum of their proof numbers. The search stays below a position until one of the two passes
//! the threshold at which a sibling becomes more promising.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::time::Instant;

use super::transposition::{ProofNumbers, TranspositionTable};
use crate::solitaire::board::{Board, Label, Played, Step};
use crate::solitaire::network::{ArcId, Key, NodeId};
use crate::solitaire::verdict::Verdict;
use crate::threads::{join, search_threads};
use crate::watch::Cancel;

/// Near the root, threads steer away from each other and take up each other's results.
const SHARED_DEPTH: usize = 16;
const VISITOR_SLOTS: usize = 4096;
const NODES_BETWEEN_CLOCK_READS: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub(in crate::solitaire) enum Limit {
    Until(Instant),
    /// On one thread, so that the search repeats exactly.
    Nodes(u64),
}

/// A move from the root, with the numbers of the position it leaves to the opponent.
#[derive(Clone, Copy, Debug)]
pub(in crate::solitaire) struct Line {
    pub arc: ArcId,
    pub numbers: ProofNumbers,
    pub work: u64,
}

#[derive(Clone, Debug)]
pub(in crate::solitaire) struct SearchResult {
    pub numbers: ProofNumbers,
    pub lines: Vec<Line>,
    pub nodes: u64,
}

impl SearchResult {
    /// Of several that are equal, the last.
    pub fn most_promising(&self) -> Option<&Line> {
        self.lines.iter().max_by(|a, b| a.numbers.promise().total_cmp(&b.numbers.promise()))
    }
}

/// Searches from an open node.
///
/// The caller's thread searches too, beside threads of its own. In a shared pool, a search would
/// spend its time waiting behind other callers' searches.
pub(in crate::solitaire) fn search(
    board: &Board<'_>,
    root: NodeId,
    table: &TranspositionTable,
    limit: Limit,
    cancel: &Cancel,
) -> SearchResult {
    let shared = Shared {
        table,
        limit,
        cancel,
        is_solved: AtomicBool::new(false),
        visitors: [const { AtomicU8::new(0) }; VISITOR_SLOTS],
    };
    let work = || {
        Worker { board: board.clone(), shared: &shared, frames: Vec::new(), children: Vec::new(), nodes: 0 }
            .run(root)
    };
    let helpers = if matches!(limit, Limit::Nodes(_)) { 0 } else { search_threads() - 1 };
    let mut results = std::thread::scope(|scope| {
        // A helper that the system refuses is done without.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
        let mut results = vec![work()];
        results.extend(helpers.into_iter().map(join));
        results
    });
    let nodes = results.iter().map(|result| result.nodes).sum();
    results.sort_by_key(|result| (result.numbers.verdict() == Verdict::Unknown, Reverse(result.nodes)));
    SearchResult { nodes, ..results.swap_remove(0) }
}

struct Shared<'a> {
    table: &'a TranspositionTable,
    limit: Limit,
    cancel: &'a Cancel,
    is_solved: AtomicBool,
    /// How many threads are below each position, by a few bits of its key.
    visitors: [AtomicU8; VISITOR_SLOTS],
}

impl Shared<'_> {
    fn visitors(&self, key: Key) -> &AtomicU8 {
        &self.visitors[key.0 as usize % VISITOR_SLOTS]
    }
}

#[derive(Clone, Copy)]
struct Child {
    step: Step,
    numbers: ProofNumbers,
}

/// The move that led to a position.
#[derive(Clone, Copy)]
struct Arrival {
    played: Played,
    /// Its place in [`Worker::children`].
    child: usize,
}

/// A position on the path from the root. The path can be thousands long, so it is not recursion.
struct Frame {
    key: Key,
    thresholds: ProofNumbers,
    first_child: usize,
    /// `None` at the root.
    arrival: Option<Arrival>,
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
        let unbounded = ProofNumbers { proof: ProofNumbers::INFINITE, disproof: ProofNumbers::INFINITE };
        self.enter(root, unbounded, None);
        let mut is_stopping = false;
        while let Some(frame) = self.frames.last() {
            let numbers = combined(&self.children[frame.first_child..]);
            let is_within_thresholds =
                numbers.proof < frame.thresholds.proof && numbers.disproof < frame.thresholds.disproof;
            is_stopping = is_stopping || self.is_over_limit();
            if is_within_thresholds && !is_stopping {
                self.descend(numbers, frame.thresholds, frame.first_child);
            } else if let Some(arrival) = frame.arrival {
                self.leave(numbers, arrival);
            } else {
                self.shared.table.put(frame.key, numbers, frame.earlier_work + self.nodes);
                break;
            }
        }
        self.refresh(0);
        let numbers = combined(&self.children);
        self.shared.is_solved.fetch_or(numbers.verdict() != Verdict::Unknown, Relaxed);
        let line = |child: &Child| Line {
            arc: self.board.arc(child.step),
            numbers: child.numbers,
            work: self.shared.table.get(self.board.key_after(child.step)).map_or(0, |entry| entry.work()),
        };
        SearchResult { numbers, lines: self.children.iter().map(line).collect(), nodes: self.nodes }
    }

    fn is_over_limit(&self) -> bool {
        let Shared { limit, cancel, is_solved, .. } = self.shared;
        match *limit {
            Limit::Nodes(most) if self.nodes > most => true,
            _ if !self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS) => false,
            Limit::Until(deadline) if Instant::now() >= deadline => true,
            _ => is_solved.load(Relaxed) || cancel.is_cancelled(),
        }
    }

    /// The place of the child that is nearest to a refutation, and the cost of the runner-up.
    /// A child costs more for each other thread that is already below it.
    fn select(&self, first_child: usize) -> (usize, u32) {
        let is_shared = self.frames.len() < SHARED_DEPTH;
        let mut best = first_child;
        let mut least = u32::MAX;
        let mut second_least = u32::MAX;
        for (place, child) in self.children.iter().enumerate().skip(first_child) {
            if child.numbers.proof == 0 {
                continue;
            }
            let crowd = if is_shared {
                self.shared.visitors(self.board.key_after(child.step)).load(Relaxed)
            } else {
                0
            };
            let cost = child.numbers.disproof.saturating_mul(1 + u32::from(crowd));
            second_least = second_least.min(cost.max(least));
            if cost < least {
                best = place;
                least = cost;
            }
        }
        (best, second_least)
    }

    fn descend(&mut self, numbers: ProofNumbers, thresholds: ProofNumbers, first_child: usize) {
        let (best, runner_up) = self.select(first_child);
        let child = self.children[best];
        // Overshooting the runner-up by an eighth saves switching back and forth.
        let overshoot = runner_up.saturating_add(1 + runner_up / 8);
        let child_thresholds = ProofNumbers {
            proof: thresholds.disproof - numbers.disproof + child.numbers.proof,
            disproof: thresholds.proof.min(overshoot).max(child.numbers.disproof + 1),
        };
        let node = self.board.tail(child.step);
        let arrival = Arrival { played: self.board.play(child.step), child: best };
        self.nodes += 1;
        let settled = match self.board.label(node) {
            Label::Open => return self.enter(node, child_thresholds, Some(arrival)),
            Label::Won => ProofNumbers::WON,
            Label::Lost => ProofNumbers::LOST,
        };
        self.shared.table.put(self.board.key(node), settled, 1);
        self.go_back(arrival, settled);
    }

    fn enter(&mut self, node: NodeId, thresholds: ProofNumbers, arrival: Option<Arrival>) {
        let key = self.board.key(node);
        let known = self.shared.table.get(key);
        if let (Some(arrival), Some(entry)) = (arrival, known)
            && entry.numbers().verdict() != Verdict::Unknown
        {
            return self.go_back(arrival, entry.numbers());
        }

        let first_child = self.children.len();
        let board = &self.board;
        self.children.extend(
            board.steps(node).map(|step| Child { step, numbers: first_guess(board.exits(board.tail(step))) }),
        );
        // The children of a new position are nearly always new too, and not worth looking up.
        if known.is_some() || arrival.is_none() {
            self.refresh(first_child);
        }
        if self.frames.len() < SHARED_DEPTH {
            self.shared.visitors(key).fetch_add(1, Relaxed);
        }
        self.frames.push(Frame {
            key,
            thresholds,
            first_child,
            arrival,
            earlier_work: known.map_or(0, |entry| entry.work()),
            nodes_at_entry: self.nodes,
        });
    }

    fn leave(&mut self, numbers: ProofNumbers, arrival: Arrival) {
        let Some(frame) = self.frames.pop() else { return };
        let nodes_below = self.nodes - frame.nodes_at_entry;
        self.shared.table.put(frame.key, numbers, frame.earlier_work + nodes_below + 1);
        self.children.truncate(frame.first_child);
        self.board.undo(arrival.played);
        if self.frames.len() < SHARED_DEPTH {
            self.shared.visitors(frame.key).fetch_sub(1, Relaxed);
            // Other threads have had time to learn something of its siblings.
            if nodes_below > NODES_BETWEEN_CLOCK_READS {
                self.refresh(self.frames.last().map_or(0, |parent| parent.first_child));
            }
        }
        self.children[arrival.child].numbers = numbers;
    }

    /// Returns from a position that needed no search.
    fn go_back(&mut self, arrival: Arrival, numbers: ProofNumbers) {
        self.board.undo(arrival.played);
        self.children[arrival.child].numbers = numbers;
    }

    /// Takes the unsettled children's numbers from the table.
    fn refresh(&mut self, first_child: usize) {
        for child in &mut self.children[first_child..] {
            if child.numbers.verdict() == Verdict::Unknown
                && let Some(entry) = self.shared.table.get(self.board.key_after(child.step))
            {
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
    const PROOF_WITH_ONE_EXIT: u32 = 1024;
    const MOST_EXITS_THAT_MATTER: u32 = 64;
    ProofNumbers {
        proof: 1 + PROOF_WITH_ONE_EXIT / exits,
        disproof: exits.min(MOST_EXITS_THAT_MATTER).pow(3),
    }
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
