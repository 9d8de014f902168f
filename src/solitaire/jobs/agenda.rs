//! Settles many nodes of one game, the easiest first.
//!
//! Nobody knows beforehand which are easy. So the nodes take turns that grow longer, and one that
//! leans clearly to a verdict gets more than its share. Each thread works on a node of its own, and
//! all of them share their lemmas.

use std::sync::{Arc, Mutex};

use web_time::Instant;

use crate::solitaire::engine::lemma::Lemma;
use crate::solitaire::engine::state::SearchState;
use crate::solitaire::engine::transposition::ProofNumbers;
use crate::solitaire::engine::worker::{Crew, Limit, SearchResult, Worker};
use crate::solitaire::network::{ArcId, NodeId};
use crate::solitaire::verdict::Verdict;
use crate::threads::{lock, on_each_search_thread};
use crate::watch::Cancel;

const SHORTEST_TURN: u64 = 20_000;
/// Enough to see whether the lemmas that settled one node settle another.
const GLANCE: u64 = 10;
/// The ratio of its numbers gives a node no more than this many times the share of the others, since it may only seem easy.
const MOST_FAVOUR: f64 = 1e6;
/// The lesser of a node's numbers after a first turn, roughly.
const USUAL_NUMBER: f64 = 100.0;

/// A node whose mover wins by an arc, or loses without one.
pub(super) struct Settled {
    pub node: NodeId,
    pub winning_arc: Option<ArcId>,
    pub lemma: Option<Arc<Lemma>>,
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub node: NodeId,
    /// The positions searched for it so far.
    pub effort: u64,
    favour: f64,
    threads: u32,
    is_due_a_glance: bool,
}

impl Item {
    pub fn new(node: NodeId, effort: u64) -> Self {
        Self { node, effort, favour: 1.0, threads: 0, is_due_a_glance: true }
    }

    /// The least goes first.
    fn place_in_line(&self) -> impl Ord + use<> {
        (self.threads, !self.is_due_a_glance, (self.effort as f64 / self.favour) as u64)
    }
}

pub(super) struct Agenda {
    pub open: Vec<Item>,
    pub settled: Vec<Settled>,
}

impl Agenda {
    /// Searches on all threads until then, or until nothing is open.
    pub fn work(&mut self, state: &SearchState<'_>, until: Instant, cancel: &Cancel) {
        let agenda = Mutex::new(self);
        let crew = Crew::default();
        on_each_search_thread(|| {
            let mut worker = Worker::new(state, &crew, cancel);
            while Instant::now() < until && !cancel.is_cancelled() {
                let Some((node, turn)) = lock(&agenda).next_turn() else { break };
                let result = worker.search(node, &[Limit::Nodes(turn), Limit::Until(until)]);
                lock(&agenda).record(node, &result);
            }
            crew.dismiss();
            worker.retire();
        });
    }

    /// A node, and how many positions to search for it.
    fn next_turn(&mut self) -> Option<(NodeId, u64)> {
        let item = self.open.iter_mut().min_by_key(|item| item.place_in_line())?;
        item.threads += 1;
        let is_glance = std::mem::take(&mut item.is_due_a_glance);
        Some((item.node, if is_glance { GLANCE } else { SHORTEST_TURN + item.effort / 6 }))
    }

    fn record(&mut self, node: NodeId, result: &SearchResult) {
        let Some(place) = self.open.iter().position(|item| item.node == node) else { return };
        if result.numbers.verdict() == Verdict::Unknown {
            let item = &mut self.open[place];
            item.threads -= 1;
            item.effort = item.effort.saturating_add(result.nodes);
            item.favour = favour(result.numbers);
        } else {
            self.open.remove(place);
            self.settled.push(Settled {
                node,
                winning_arc: result.winning_line().map(|line| line.arc),
                lemma: result.lemma.clone(),
            });
            for item in &mut self.open {
                item.is_due_a_glance = true;
            }
        }
    }
}

/// The further apart the two numbers are, and the less the lesser, the nearer a verdict seems.
fn favour(numbers: ProofNumbers) -> f64 {
    let ratio = numbers.promise().max(numbers.promise().recip());
    ratio.powf(1.5).min(MOST_FAVOUR) * USUAL_NUMBER / f64::from(numbers.proof.min(numbers.disproof))
}
