//! Depth-first proof-number search, as one thread does it.
//!
//! A position's proof number estimates how many more positions must be settled to prove that its
//! mover wins, and its disproof number how many to prove a loss. One good move is enough to win, so
//! the first is its children's least disproof number; a loss needs every move refuted, so the second
//! is the sum of their proof numbers. The search stays below a position until one of the two passes
//! the threshold at which a sibling becomes more promising.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use web_time::Instant;

use super::experience::Expectation;
use super::lemma::{Derivation, Lemma, Path, Serial};
use super::state::{Notes, SearchState};
use super::transposition::ProofNumbers;
use crate::solitaire::board::{Board, Label, Played, Step};
use crate::solitaire::network::{ArcId, Key, NodeId};
use crate::solitaire::verdict::Verdict;
use crate::threads::lock;
use crate::watch::Cancel;

/// Near the root, threads steer away from each other and take up each other's results.
const SHARED_DEPTH: usize = 16;
const VISITOR_SLOTS: usize = 4096;
const NODES_BETWEEN_CLOCK_READS: u64 = 64;
/// A cheaper verdict is left to its lemma, and out of the table. Should the lemma be forgotten, the
/// position is searched again, so that those above it can have lemmas too.
const LEAST_WORK_OF_A_TABLED_VERDICT: u64 = 1 << 16;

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

#[derive(Clone)]
pub(in crate::solitaire) struct SearchResult {
    pub numbers: ProofNumbers,
    pub lines: Vec<Line>,
    pub nodes: u64,
    /// Of the verdict.
    pub lemma: Option<Arc<Lemma>>,
}

impl SearchResult {
    pub fn winning_line(&self) -> Option<&Line> {
        self.most_promising().filter(|line| line.numbers.verdict() == Verdict::Loss)
    }

    /// Of several that are equal, the last.
    pub fn most_promising(&self) -> Option<&Line> {
        self.lines.iter().max_by(|a, b| a.numbers.promise().total_cmp(&b.numbers.promise()))
    }
}

/// What the threads of one search know of each other.
pub(in crate::solitaire) struct Crew {
    is_dismissed: AtomicBool,
    /// How many threads are below each position, by a few bits of its key.
    visitors: [AtomicU8; VISITOR_SLOTS],
}

impl Default for Crew {
    fn default() -> Self {
        Self { is_dismissed: AtomicBool::new(false), visitors: [const { AtomicU8::new(0) }; VISITOR_SLOTS] }
    }
}

impl Crew {
    pub fn dismiss(&self) {
        self.is_dismissed.store(true, Relaxed);
    }

    fn visitors(&self, key: Key) -> &AtomicU8 {
        &self.visitors[key.0 as usize % VISITOR_SLOTS]
    }
}

struct Child {
    step: Step,
    numbers: ProofNumbers,
    /// Its node's lemmas up to here are known not to settle it.
    read_lemmas: Serial,
    settled_by: Option<Arc<Lemma>>,
    expectation: Option<Expectation>,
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
    node: NodeId,
    key: Key,
    thresholds: ProofNumbers,
    first_child: usize,
    /// `None` at the root.
    arrival: Option<Arrival>,
    earlier_work: u64,
    nodes_at_entry: u64,
}

pub(in crate::solitaire) struct Worker<'a> {
    state: &'a SearchState<'a>,
    crew: &'a Crew,
    cancel: &'a Cancel,
    board: Board<'a>,
    path: Path,
    notes: Notes,
    derivation: Derivation,
    frames: Vec<Frame>,
    /// The children of every frame, the deepest last.
    children: Vec<Child>,
    nodes: u64,
}

impl<'a> Worker<'a> {
    pub fn new(state: &'a SearchState<'a>, crew: &'a Crew, cancel: &'a Cancel) -> Self {
        Self {
            state,
            crew,
            cancel,
            board: state.core.clone(),
            path: Path::new(&state.core),
            notes: lock(&state.spare_notes).pop().unwrap_or_else(|| Notes::new(state)),
            derivation: Derivation::new(&state.core, state.keeps_proofs),
            frames: Vec::new(),
            children: Vec::new(),
            nodes: 0,
        }
    }

    /// Searches from an open node of the core, until the first of the limits.
    pub fn search(&mut self, root: NodeId, limits: &[Limit]) -> SearchResult {
        self.nodes = 0;
        let unbounded = ProofNumbers { proof: ProofNumbers::INFINITE, disproof: ProofNumbers::INFINITE };
        self.enter(root, unbounded, None);
        let mut is_stopping = false;
        while let Some(frame) = self.frames.last() {
            let numbers = combined(&self.children[frame.first_child..]);
            let is_within_thresholds =
                numbers.proof < frame.thresholds.proof && numbers.disproof < frame.thresholds.disproof;
            is_stopping = is_stopping || self.is_over(limits);
            if is_within_thresholds && !is_stopping {
                self.descend(numbers, frame.thresholds, frame.first_child);
            } else if let Some(arrival) = frame.arrival {
                self.leave(numbers, arrival);
            } else {
                break;
            }
        }
        self.refresh(0);
        let numbers = combined(&self.children);
        let line = |child: &Child| Line {
            arc: self.board.arc(child.step),
            numbers: child.numbers,
            work: self.state.table.get(self.board.key_after(child.step)).map_or(0, |entry| entry.work()),
        };
        let lines = self.children.iter().map(line).collect();
        let decides = |child: &&Child| child.numbers.verdict() == numbers.verdict().reversed();
        for lemma in self.children.iter().filter(decides).filter_map(|child| child.settled_by.as_ref()) {
            lemma.is_prized.store(true, Relaxed);
        }
        let lemma = self.close_frame(numbers);
        SearchResult { numbers, lines, nodes: self.nodes, lemma }
    }

    /// Leaves its notes to the next worker.
    pub fn retire(self) {
        lock(&self.state.spare_notes).push(self.notes);
    }

    fn is_over(&self, limits: &[Limit]) -> bool {
        let reads_clock = self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS);
        let is_passed = |limit: &Limit| match *limit {
            Limit::Nodes(most) => self.nodes > most,
            Limit::Until(deadline) => reads_clock && Instant::now() >= deadline,
        };
        limits.iter().any(is_passed)
            || reads_clock && (self.crew.is_dismissed.load(Relaxed) || self.cancel.is_cancelled())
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
                self.crew.visitors(self.board.key_after(child.step)).load(Relaxed)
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
        if self.settle_by_lemma(best) {
            return;
        }
        let child = &self.children[best];
        let overshoot = self.state.heuristic.overshoot(runner_up);
        let child_thresholds = ProofNumbers {
            proof: thresholds.disproof - numbers.disproof + child.numbers.proof,
            disproof: thresholds.proof.min(overshoot).max(child.numbers.disproof + 1),
        };
        let node = self.board.tail(child.step);
        let arrival = Arrival { played: self.board.play(child.step), child: best };
        self.path.push(child.step);
        self.derivation.count_traffic(child.step);
        self.nodes += 1;
        let settled = match self.board.label(node) {
            Label::Open => return self.enter(node, child_thresholds, Some(arrival)),
            Label::Won => ProofNumbers::WON,
            Label::Lost => ProofNumbers::LOST,
        };
        self.state.table.put(self.board.key(node), settled, 1);
        self.go_back(arrival, settled);
    }

    fn enter(&mut self, node: NodeId, thresholds: ProofNumbers, arrival: Option<Arrival>) {
        let key = self.board.key(node);
        let known = self.state.table.get(key);
        if let (Some(arrival), Some(entry)) = (arrival, known)
            && entry.numbers().verdict() != Verdict::Unknown
        {
            return self.go_back(arrival, entry.numbers());
        }

        let first_child = self.children.len();
        let board = &self.board;
        self.children.extend(board.steps(node).map(|step| {
            let guess = self.state.heuristic.first_guess(board, board.tail(step));
            let expectation =
                self.notes.experience.as_ref().map(|seen| seen.expect(board, self.path.steps(), step));
            let numbers = expectation.map_or(guess, |expectation| expectation.scale(guess));
            Child { step, numbers, read_lemmas: Serial::default(), settled_by: None, expectation }
        }));
        // The children of a new position are nearly always new too, and not worth looking up.
        if known.is_some() || arrival.is_none() {
            self.refresh(first_child);
        }
        self.notes.index.catch_up(&self.state.lemmas);
        for place in first_child..self.children.len() {
            if arrival.is_none() || self.children[place].expectation.is_none_or(Expectation::may_well_be_lost)
            {
                self.settle_by_lemma(place);
            }
            if self.children[place].numbers == ProofNumbers::LOST {
                break;
            }
        }
        if self.frames.len() < SHARED_DEPTH {
            self.crew.visitors(key).fetch_add(1, Relaxed);
        }
        self.frames.push(Frame {
            node,
            key,
            thresholds,
            first_child,
            arrival,
            earlier_work: known.map_or(0, |entry| entry.work()),
            nodes_at_entry: self.nodes,
        });
    }

    /// Tells whether a lemma that has not been tried yet settles a child of the deepest position.
    fn settle_by_lemma(&mut self, place: usize) -> bool {
        let child = &mut self.children[place];
        let tail = self.board.tail(child.step);
        let serial = self.notes.index.serial(tail);
        if std::mem::replace(&mut child.read_lemmas, serial) == serial
            || child.numbers.verdict() != Verdict::Unknown
        {
            return false;
        }
        self.path.push(child.step);
        let lemma = self.notes.index.any(tail, &self.path);
        self.path.pop();
        let Some(lemma) = lemma else { return false };
        child.numbers = if lemma.verdict == Verdict::Win { ProofNumbers::WON } else { ProofNumbers::LOST };
        child.settled_by = Some(lemma);
        true
    }

    fn leave(&mut self, numbers: ProofNumbers, arrival: Arrival) {
        let nodes_below = self.nodes - self.frames.last().map_or(0, |frame| frame.nodes_at_entry);
        self.children[arrival.child].settled_by = self.close_frame(numbers);
        self.go_back(arrival, numbers);
        // Other threads have had time to learn something of its siblings.
        if self.frames.len() < SHARED_DEPTH && nodes_below > NODES_BETWEEN_CLOCK_READS {
            self.refresh(self.frames.last().map_or(0, |parent| parent.first_child));
            self.children[arrival.child].numbers = numbers;
        }
    }

    /// Keeps what was found of the deepest position, and returns its lemma.
    fn close_frame(&mut self, numbers: ProofNumbers) -> Option<Arc<Lemma>> {
        let frame = self.frames.pop()?;
        let work = frame.earlier_work + self.nodes - frame.nodes_at_entry + 1;
        let lemma = self.learn(&frame, numbers.verdict());
        if lemma.is_none() || work >= LEAST_WORK_OF_A_TABLED_VERDICT && !self.state.keeps_proofs {
            self.state.table.put(frame.key, numbers, work);
        }
        for child in self.children.drain(frame.first_child..) {
            let was_tried =
                child.read_lemmas != Serial::default() || child.numbers.verdict() != Verdict::Unknown;
            if was_tried
                && let (Some(experience), Some(expectation)) = (&mut self.notes.experience, child.expectation)
            {
                experience.note(expectation, child.numbers);
            }
        }
        if self.frames.len() < SHARED_DEPTH {
            self.crew.visitors(frame.key).fetch_sub(1, Relaxed);
        }
        lemma
    }

    fn learn(&mut self, frame: &Frame, verdict: Verdict) -> Option<Arc<Lemma>> {
        let children = &self.children[frame.first_child..];
        let deciding = match verdict {
            Verdict::Unknown => return None,
            Verdict::Win => std::slice::from_ref(children.iter().find(|child| child.numbers.disproof == 0)?),
            Verdict::Loss => children,
        };
        let moves = deciding.iter().map(|child| (child.step, child.settled_by.as_deref()));
        let lemma = self.derivation.derive(
            &mut self.notes.index,
            &mut self.board,
            &mut self.path,
            (frame.node, verdict),
            moves,
        )?;
        let lemma = self.state.lemmas.add(lemma);
        self.notes.index.catch_up(&self.state.lemmas);
        Some(lemma)
    }

    fn go_back(&mut self, arrival: Arrival, numbers: ProofNumbers) {
        self.board.undo(arrival.played);
        self.path.pop();
        self.children[arrival.child].numbers = numbers;
    }

    /// Takes the unsettled children's numbers from the table.
    fn refresh(&mut self, first_child: usize) {
        for child in &mut self.children[first_child..] {
            if child.numbers.verdict() == Verdict::Unknown
                && let Some(entry) = self.state.table.get(self.board.key_after(child.step))
            {
                child.numbers = entry.numbers();
            }
        }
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
