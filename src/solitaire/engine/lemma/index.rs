//! One thread's way to the few lemmas that may hold.
//!
//! As in a SAT solver, each lemma *watches* one step that it needs played. A look-up reads only the lemmas of its node that
//! watch a step on the path, and now and then those that need an unplayed step go to watch that. So lemmas drift to steps
//! that the search is not playing, and are then not read at all.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::condition::{Bound, Condition, Lemma, Path};
use super::store::{Bookmark, Lemmas};
use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::NodeId;

/// So many that a card is half a cache line.
const CARD_CONDITIONS: usize = 6;
/// Moving a card costs as much as reading it about this often.
const LOOK_UPS_PER_TIDYING: u32 = 16;
const WORD_BITS: usize = u64::BITS as usize;

/// How many lemmas a node has had. A look-up that failed need not be repeated until that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solitaire::engine) struct Serial(u32);

/// What it mostly takes to turn a lemma down without opening it.
struct Card {
    lemma: Arc<Lemma>,
    /// Those that have failed of late, and are likely to fail again.
    conditions: [Condition; CARD_CONDITIONS],
}

#[derive(Default)]
struct Shelf {
    serial: Serial,
    /// A bit for each step that any of its lemmas watches.
    watched: Vec<u64>,
    files: FxHashMap<Step, Vec<Card>>,
}

pub(in crate::solitaire::engine) struct Index {
    bookmark: Bookmark,
    shelves: Vec<Shelf>,
    /// A step past the core's own, which is on every path. Lemmas that need none played watch it.
    free_step: Step,
    look_ups: u32,
    /// Room to work in.
    watched_on_path: Vec<Step>,
    moving: Vec<(Step, Card)>,
}

impl Index {
    pub fn new(core: &Board<'_>) -> Self {
        Self {
            bookmark: Bookmark::default(),
            shelves: core.network().nodes().map(|_| Shelf::default()).collect(),
            free_step: Step(core.all_steps().len() as u32),
            look_ups: 0,
            watched_on_path: Vec::new(),
            moving: Vec::new(),
        }
    }

    /// Takes in what any thread has learnt or forgotten.
    #[inline]
    pub(in crate::solitaire::engine) fn catch_up(&mut self, lemmas: &Lemmas) {
        let clearings = self.bookmark.clearings;
        let Some(unread) = lemmas.unread(&mut self.bookmark) else { return };
        if self.bookmark.clearings != clearings {
            self.shelves
                .iter_mut()
                .for_each(|shelf| *shelf = Shelf { serial: shelf.serial, ..Shelf::default() });
        }
        unread.into_iter().for_each(|lemma| self.add(lemma));
    }

    fn add(&mut self, lemma: Arc<Lemma>) {
        let shelf = &mut self.shelves[lemma.node.index()];
        shelf.serial.0 = shelf.serial.0.wrapping_add(1);
        shelf.watched.resize(self.free_step.index() / WORD_BITS + 1, 0);
        let step = lemma.lower_bounds().next().map_or(self.free_step, Condition::step);
        let others = lemma.conditions.get(1..).unwrap_or_default();
        let conditions = std::array::from_fn(|place| others.get(place).copied().unwrap_or(Condition::ALWAYS));
        shelf.watch(step, Card { lemma, conditions });
    }

    pub(in crate::solitaire::engine) fn serial(&self, node: NodeId) -> Serial {
        self.shelves[node.index()].serial
    }

    /// A lemma that holds of the node at the end of the path.
    pub(in crate::solitaire::engine) fn any(&mut self, node: NodeId, path: &Path) -> Option<Arc<Lemma>> {
        let first = self.each_holding(node, path, |lemma| ControlFlow::Break(lemma.clone())).break_value()?;
        Some(self.take_down(first))
    }

    /// Of those that hold, the one of least cost.
    pub(super) fn cheapest(
        &mut self,
        node: NodeId,
        path: &Path,
        cost: impl Fn(&Lemma) -> usize,
    ) -> Option<Arc<Lemma>> {
        let mut cheapest: Option<(usize, Arc<Lemma>)> = None;
        let _all_seen = self.each_holding::<()>(node, path, |lemma| {
            let cost = cost(lemma);
            if cheapest.as_ref().is_none_or(|(least, _)| cost < *least) {
                cheapest = Some((cost, lemma.clone()));
            }
            ControlFlow::Continue(())
        });
        Some(self.take_down(cheapest?.1))
    }

    fn take_down(&self, lemma: Arc<Lemma>) -> Arc<Lemma> {
        lemma.last_used.store(self.bookmark.clearings, Relaxed);
        lemma.uses.fetch_add(1, Relaxed);
        lemma
    }

    /// Shows `visit` the lemmas that hold, until it breaks.
    fn each_holding<T>(
        &mut self,
        node: NodeId,
        path: &Path,
        mut visit: impl FnMut(&Arc<Lemma>) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Self { shelves, watched_on_path, moving, look_ups, .. } = self;
        let shelf = &mut shelves[node.index()];
        if shelf.watched.is_empty() {
            return ControlFlow::Continue(());
        }
        *look_ups = look_ups.wrapping_add(1);
        let tidies = look_ups.is_multiple_of(LOOK_UPS_PER_TIDYING);
        // With no branch, which would be mispredicted at each watched step.
        watched_on_path.resize(watched_on_path.len().max(path.steps().len() + 1), self.free_step);
        let mut count = 0;
        for step in [self.free_step].iter().chain(path.steps()) {
            watched_on_path[count] = *step;
            count += (shelf.watched[step.index() / WORD_BITS] >> (step.index() % WORD_BITS) & 1) as usize;
        }
        // Touching every file first lets the waits for memory overlap.
        for file in watched_on_path[..count].iter().filter_map(|step| shelf.files.get(step)) {
            black_box([file.first(), file.last()].map(|card| card.map(|card| card.conditions[0])));
        }
        let flow = watched_on_path[..count].iter().rev().try_for_each(|step| {
            let Some(file) = shelf.files.get_mut(step) else { return ControlFlow::Continue(()) };
            for place in (0..file.len()).rev() {
                let Card { lemma, conditions } = &mut file[place];
                if conditions.iter().fold(true, |holds, condition| holds & condition.holds_on(path)) {
                    match lemma.obstacle_on(path) {
                        Some(obstacle) => {
                            conditions.rotate_right(1);
                            conditions[0] = obstacle;
                        }
                        None => visit(lemma)?,
                    }
                }
                if tidies && let Some(unplayed) = conditions.iter_mut().find(|one| one.needs_unplayed(path)) {
                    // The step that it watched takes the place of the one that it will watch.
                    let former = Condition::new(*step, Bound::AtLeast, 1).unwrap_or(Condition::ALWAYS);
                    moving.push((std::mem::replace(unplayed, former).step(), file.swap_remove(place)));
                }
            }
            shelf.watched[step.index() / WORD_BITS] &=
                !(u64::from(file.is_empty()) << (step.index() % WORD_BITS));
            ControlFlow::Continue(())
        });
        moving.drain(..).for_each(|(step, card)| shelf.watch(step, card));
        flow
    }
}

impl Shelf {
    fn watch(&mut self, step: Step, card: Card) {
        self.watched[step.index() / WORD_BITS] |= 1 << (step.index() % WORD_BITS);
        self.files.entry(step).or_default().push(card);
    }
}
