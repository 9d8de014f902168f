//! One thread's way to the few lemmas that may hold.
//!
//! As in a SAT solver, each lemma *watches* one step that it needs played. A look-up reads only the lemmas of its node that
//! watch a step on the path, and each of those that needs an unplayed step goes to watch that. So lemmas drift to steps
//! that the search is not playing, and are then not read at all.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::condition::{Condition, Lemma, Path};
use super::store::{Bookmark, Lemmas};
use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::NodeId;

const CARD_STEPS: usize = 6;
const WORD_BITS: usize = u64::BITS as usize;

/// How many lemmas a node has had. A look-up that failed need not be repeated until that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solitaire::engine) struct Serial(u32);

/// A lemma's place in the index.
#[derive(Clone, Copy)]
struct LemmaId(u32);

/// What it mostly takes to turn a lemma down without opening it.
#[derive(Clone, Copy)]
struct Card {
    lemma: LemmaId,
    /// The condition that failed last time, and is likely to fail again.
    obstacle: Condition,
    /// Some of the steps that it needs played.
    needs: [Step; CARD_STEPS],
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
    lemmas: Vec<Arc<Lemma>>,
    shelves: Vec<Shelf>,
    /// A step past the core's own, which is on every path. Lemmas that need none played watch it.
    free_step: Step,
    /// Room to work in.
    watched_on_path: Vec<Step>,
    moving: Vec<(Step, Card)>,
}

impl Index {
    pub fn new(core: &Board<'_>) -> Self {
        Self {
            bookmark: Bookmark::default(),
            lemmas: Vec::new(),
            shelves: core.network().nodes().map(|_| Shelf::default()).collect(),
            free_step: Step(core.all_steps().len() as u32),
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
            self.lemmas.clear();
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
        let mut needs = [step; CARD_STEPS];
        needs.iter_mut().zip(lemma.lower_bounds()).for_each(|(need, bound)| *need = bound.step());
        shelf.watch(
            step,
            Card { lemma: LemmaId(self.lemmas.len() as u32), obstacle: Condition::ALWAYS, needs },
        );
        self.lemmas.push(lemma);
    }

    pub(in crate::solitaire::engine) fn serial(&self, node: NodeId) -> Serial {
        self.shelves[node.index()].serial
    }

    /// A lemma that holds of the node at the end of the path.
    pub(in crate::solitaire::engine) fn any(&mut self, node: NodeId, path: &Path) -> Option<&Arc<Lemma>> {
        let first = self.each_holding(node, path, |card, _| ControlFlow::Break(card)).break_value()?;
        Some(self.take_down(first))
    }

    /// Of those that hold, the one of least cost.
    pub(super) fn cheapest(
        &mut self,
        node: NodeId,
        path: &Path,
        cost: impl Fn(&Lemma) -> usize,
    ) -> Option<&Arc<Lemma>> {
        let mut cheapest: Option<(usize, LemmaId)> = None;
        let _all_seen = self.each_holding::<()>(node, path, |card, lemma| {
            let cost = cost(lemma);
            cheapest = cheapest.filter(|(least, _)| *least <= cost).or(Some((cost, card)));
            ControlFlow::Continue(())
        });
        Some(self.take_down(cheapest?.1))
    }

    fn take_down(&self, card: LemmaId) -> &Arc<Lemma> {
        let lemma = &self.lemmas[card.0 as usize];
        if lemma.last_used.load(Relaxed) != self.bookmark.clearings {
            lemma.last_used.store(self.bookmark.clearings, Relaxed);
        }
        lemma
    }

    /// Shows `visit` the lemmas that hold, until it breaks.
    fn each_holding<T>(
        &mut self,
        node: NodeId,
        path: &Path,
        mut visit: impl FnMut(LemmaId, &Lemma) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Self { shelves, lemmas, watched_on_path, moving, .. } = self;
        let shelf = &mut shelves[node.index()];
        if shelf.watched.is_empty() {
            return ControlFlow::Continue(());
        }
        // With no branch, which would be mispredicted at each watched step.
        watched_on_path.resize(watched_on_path.len().max(path.steps().len() + 1), self.free_step);
        let mut count = 0;
        for step in [self.free_step].iter().chain(path.steps()) {
            watched_on_path[count] = *step;
            count += (shelf.watched[step.index() / WORD_BITS] >> (step.index() % WORD_BITS) & 1) as usize;
        }
        let flow = watched_on_path[..count].iter().rev().try_for_each(|step| {
            let Some(file) = shelf.files.get_mut(step) else { return ControlFlow::Continue(()) };
            for place in (0..file.len()).rev() {
                let card = &mut file[place];
                let mut unplayed = card.needs.into_iter().find(|need| !path.has(*need));
                if unplayed.is_none() && card.obstacle.holds_on(path) {
                    let lemma = &lemmas[card.lemma.0 as usize];
                    match lemma.obstacle_on(path) {
                        Some(obstacle) if !path.has(obstacle.step()) => unplayed = Some(obstacle.step()),
                        Some(obstacle) => card.obstacle = obstacle,
                        None => visit(card.lemma, lemma)?,
                    }
                }
                moving.extend(unplayed.map(|need| (need, file.swap_remove(place))));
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
