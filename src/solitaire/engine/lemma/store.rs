//! The lemmas of a search, which all its threads share, and which of them to forget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::condition::{Lemma, Path};
use crate::solitaire::board::Board;
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;
use crate::threads::lock;

/// Beyond this, looking through the lemmas costs more than they save.
const MOST_LEMMAS: usize = 100_000;
/// What a lemma takes besides its conditions, and what it takes in each thread's index.
const OVERHEAD_BYTES: usize = size_of::<Lemma>() + 48;
const INDEXED_BYTES: usize = 256;
/// Each clearing that a lemma has sat through unused counts as halving its size this often.
const HALVINGS_PER_CLEARING: f32 = 6.0;

/// How far a thread has read.
#[derive(Clone, Copy, Default)]
pub(super) struct Bookmark {
    pub clearings: u32,
    added: usize,
    length: usize,
}

#[derive(Default)]
struct Kept {
    /// The oldest first.
    lemmas: Vec<Arc<Lemma>>,
    bytes: usize,
}

/// The lemmas about one core.
pub(in crate::solitaire) struct Lemmas {
    kept: Mutex<Kept>,
    /// Forgotten ones too.
    added: AtomicUsize,
    clearings: AtomicU32,
    most_bytes: usize,
    overhead_bytes: usize,
}

impl Lemmas {
    pub fn new(most_bytes: usize, threads: usize) -> Self {
        let (kept, added, clearings) = Default::default();
        Self { kept, added, clearings, most_bytes, overhead_bytes: OVERHEAD_BYTES + threads * INDEXED_BYTES }
    }

    pub(in crate::solitaire::engine) fn add(&self, lemma: Lemma) -> Arc<Lemma> {
        let mut kept = lock(&self.kept);
        if kept.bytes >= self.most_bytes || kept.lemmas.len() >= MOST_LEMMAS {
            self.clear_half(&mut kept);
        }
        lemma.last_used.store(self.clearings.load(Relaxed), Relaxed);
        kept.bytes += self.bytes_of(&lemma);
        let lemma = Arc::new(lemma);
        kept.lemmas.push(lemma.clone());
        self.added.fetch_add(1, Relaxed);
        lemma
    }

    pub(super) fn all(&self) -> Vec<Arc<Lemma>> {
        lock(&self.kept).lemmas.clone()
    }

    /// Whether one of them says that some first move from the root leaves a loss.
    pub fn show_a_win(&self, core: &Board<'_>, root: NodeId) -> bool {
        let (lemmas, mut path) = (self.all(), Path::new(core));
        core.steps(root).any(|step| {
            path.push(step);
            let is_of_a_loss =
                |lemma: &&Arc<Lemma>| lemma.node == core.tail(step) && lemma.verdict == Verdict::Loss;
            let wins = lemmas.iter().filter(is_of_a_loss).any(|lemma| lemma.obstacle_on(&path).is_none());
            path.pop();
            wins
        })
    }

    /// Those after the bookmark, which moves on. After a clearing they are all that are left.
    #[inline]
    pub(super) fn unread(&self, bookmark: &mut Bookmark) -> Option<Vec<Arc<Lemma>>> {
        if self.added.load(Relaxed) == bookmark.added {
            return None;
        }
        let kept = lock(&self.kept);
        let clearings = self.clearings.load(Relaxed);
        let start = if clearings == bookmark.clearings { bookmark.length } else { 0 };
        *bookmark = Bookmark { clearings, added: self.added.load(Relaxed), length: kept.lemmas.len() };
        Some(kept.lemmas[start..].to_vec())
    }

    /// Forgets the half that is worth least.
    fn clear_half(&self, kept: &mut Kept) {
        let now = self.clearings.fetch_add(1, Relaxed);
        let worth = |lemma: &Arc<Lemma>| {
            lemma.worth() - HALVINGS_PER_CLEARING * now.saturating_sub(lemma.last_used.load(Relaxed)) as f32
        };
        let mut ranked = Vec::from_iter(kept.lemmas.drain(..).map(|lemma| (worth(&lemma), lemma)));
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        kept.lemmas.extend(ranked.drain(ranked.len().div_ceil(2)..).map(|(_, lemma)| lemma));
        kept.bytes = kept.lemmas.iter().map(|lemma| self.bytes_of(lemma)).sum();
    }

    fn bytes_of(&self, lemma: &Lemma) -> usize {
        self.overhead_bytes + size_of_val(&*lemma.conditions)
    }
}
