//! The lemmas of a search, filed so that the few that may hold are found at once.
//!
//! Each is on its node's shelf, under one step that it needs played. So a look-up reads only the
//! files of the steps on the path, and turns down most of their lemmas without opening them.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashMap;

use super::condition::{Condition, Lemma, Path, Signature};
use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;

/// Beyond this, looking through the lemmas costs more than they save.
const MOST_LEMMAS: usize = 100_000;
/// What a lemma takes besides its conditions, with the spare room of the lists that it is in.
const OVERHEAD_BYTES: usize = 2 * (size_of::<Shelved>() + size_of::<Card>()) + 16;
/// Each clearing that a lemma has sat through unused counts as halving its size this often.
const HALVINGS_PER_CLEARING: f32 = 6.0;

/// How many lemmas a shelf has. A look-up that is repeated need read only the later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solitaire::engine) struct Serial(u32);

struct Shelved {
    lemma: Lemma,
    /// The number of clearings before its last use.
    last_used: AtomicU32,
}

/// What it takes to turn a lemma down.
struct Card {
    played_steps: Signature,
    serial: Serial,
    /// The condition that failed last time, and is likely to fail again.
    obstacle: AtomicU32,
}

#[derive(Default)]
struct Shelf {
    lemmas: Vec<Shelved>,
    files: FxHashMap<Step, Vec<Card>>,
    /// The lemmas that need no step played.
    loose: Vec<Card>,
}

impl Shelf {
    fn add(&mut self, shelved: Shelved) {
        let played_steps = shelved.lemma.played_steps().fold(Signature::default(), Signature::with);
        let serial = Serial(self.lemmas.len() as u32);
        let file = match shelved.lemma.played_steps().next() {
            Some(step) => self.files.entry(step).or_default(),
            None => &mut self.loose,
        };
        file.push(Card { played_steps, serial, obstacle: AtomicU32::new(Condition::ALWAYS.0) });
        self.lemmas.push(shelved);
    }

    /// Shows `visit` the lemmas from `since` on that hold, until it breaks.
    fn each_holding<'a, T>(
        &'a self,
        path: &Path,
        since: Serial,
        mut visit: impl FnMut(&'a Shelved) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let signature = path.signature();
        let mut read = |file: &[Card]| {
            for card in file.iter().rev().take_while(|card| card.serial >= since) {
                if signature.may_contain(card.played_steps)
                    && Condition(card.obstacle.load(Relaxed)).holds_on(path)
                {
                    let shelved = &self.lemmas[card.serial.0 as usize];
                    match shelved.lemma.conditions.iter().find(|condition| !condition.holds_on(path)) {
                        Some(obstacle) => card.obstacle.store(obstacle.0, Relaxed),
                        None => visit(shelved)?,
                    }
                }
            }
            ControlFlow::Continue(())
        };
        read(&self.loose)?;
        path.steps().iter().filter_map(|step| self.files.get(step)).try_for_each(|file| read(file))
    }
}

/// On a cache line of its own, since every reader writes to the lock.
#[derive(Default)]
#[repr(align(64))]
struct LockedShelf {
    shelf: RwLock<Shelf>,
    length: AtomicU32,
}

impl LockedShelf {
    fn read(&self) -> RwLockReadGuard<'_, Shelf> {
        self.shelf.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut RwLockWriteGuard<'_, Shelf>)) {
        let mut shelf = self.shelf.write().unwrap_or_else(PoisonError::into_inner);
        change(&mut shelf);
        self.length.store(shelf.lemmas.len() as u32, Relaxed);
    }
}

/// The lemmas about one core, for any number of threads.
pub(in crate::solitaire) struct Lemmas {
    shelves: Vec<LockedShelf>,
    count: AtomicUsize,
    bytes: AtomicUsize,
    most_bytes: usize,
    clearings: AtomicU32,
    clearing: Mutex<()>,
}

impl Lemmas {
    pub fn new(core: &Board<'_>, most_bytes: usize) -> Self {
        Self {
            shelves: core.network().nodes().map(|_| LockedShelf::default()).collect(),
            count: AtomicUsize::new(0),
            bytes: AtomicUsize::new(0),
            most_bytes,
            clearings: AtomicU32::new(0),
            clearing: Mutex::default(),
        }
    }

    pub(in crate::solitaire::engine) fn next_serial(&self, node: NodeId) -> Serial {
        Serial(self.shelves[node.index()].length.load(Relaxed))
    }

    /// The verdict of the node at the end of the path, if a lemma from `since` on tells it.
    pub(in crate::solitaire::engine) fn verdict(&self, node: NodeId, path: &Path, since: Serial) -> Verdict {
        if self.next_serial(node) <= since {
            return Verdict::Unknown;
        }
        let shelf = self.shelves[node.index()].read();
        let first = shelf.each_holding(path, since, ControlFlow::Break).break_value();
        first.map_or(Verdict::Unknown, |shelved| self.take_down(shelved).verdict)
    }

    /// Lends `work` the lemma of least `cost` among those that hold.
    pub(super) fn with_cheapest<T>(
        &self,
        node: NodeId,
        path: &Path,
        cost: impl Fn(&T, &Lemma) -> usize,
        borrower: &mut T,
        work: impl FnOnce(&mut T, &Lemma),
    ) -> Option<Verdict> {
        let shelf = self.shelves[node.index()].read();
        let mut cheapest: Option<(usize, &Shelved)> = None;
        let _all_seen = shelf.each_holding::<()>(path, Serial::default(), |shelved| {
            let cost = cost(borrower, &shelved.lemma);
            if cheapest.is_none_or(|(least, _)| cost < least) {
                cheapest = Some((cost, shelved));
            }
            ControlFlow::Continue(())
        });
        let lemma = self.take_down(cheapest?.1);
        work(borrower, lemma);
        Some(lemma.verdict)
    }

    fn take_down<'a>(&self, shelved: &'a Shelved) -> &'a Lemma {
        shelved.last_used.store(self.clearings.load(Relaxed), Relaxed);
        &shelved.lemma
    }

    fn is_full(&self) -> bool {
        self.count.load(Relaxed) >= MOST_LEMMAS || self.bytes.load(Relaxed) >= self.most_bytes
    }

    pub(super) fn add(&self, node: NodeId, lemma: Lemma) {
        if self.is_full() {
            self.clear_half();
        }
        self.count.fetch_add(1, Relaxed);
        self.bytes.fetch_add(bytes_of(&lemma), Relaxed);
        let last_used = AtomicU32::new(self.clearings.load(Relaxed));
        self.shelves[node.index()].change(|shelf| shelf.add(Shelved { lemma, last_used }));
    }

    pub(super) fn each_at(&self, node: NodeId, visit: impl FnMut(&Lemma)) {
        self.shelves[node.index()].read().lemmas.iter().map(|shelved| &shelved.lemma).for_each(visit);
    }

    /// Forgets the half that is worth least. One thread does it, while the others search on.
    fn clear_half(&self) {
        let Ok(_only_clearer) = self.clearing.try_lock() else { return };
        let now = self.clearings.load(Relaxed);
        let worth = |shelved: &Shelved| {
            let age = now - shelved.last_used.load(Relaxed);
            shelved.lemma.size.log2() - HALVINGS_PER_CLEARING * age as f32
        };
        let mut worths = Vec::new();
        for shelf in &self.shelves {
            worths.extend(shelf.read().lemmas.iter().map(worth));
        }
        worths.sort_unstable_by(f32::total_cmp);
        let Some(&median) = worths.get(worths.len() / 2) else { return };
        for shelf in &self.shelves {
            shelf.change(|shelf| {
                for shelved in std::mem::take(&mut **shelf).lemmas {
                    if worth(&shelved) > median {
                        shelf.add(shelved);
                    } else {
                        self.count.fetch_sub(1, Relaxed);
                        self.bytes.fetch_sub(bytes_of(&shelved.lemma), Relaxed);
                    }
                }
            });
        }
        self.clearings.fetch_add(1, Relaxed);
    }
}

fn bytes_of(lemma: &Lemma) -> usize {
    OVERHEAD_BYTES + size_of_val(&*lemma.conditions)
}
