//! The lemmas of a search, which all its threads share, and which of them to forget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::condition::Lemma;
use crate::threads::lock;

/// Few lemmas are quick to look through, and a short search needs no more. Each clearing makes room for some more.
const FIRST_ROOM: usize = 16_000;
const ROOM_PER_CLEARING: usize = 500;
/// What a lemma takes besides its conditions, and what it takes in each thread's index.
const OVERHEAD_BYTES: usize = size_of::<Lemma>() + 48;
const INDEXED_BYTES: usize = 256;
/// What adds to a lemma's worth at a clearing, or takes from it. The unit is a doubling of its size.
const PER_DOUBLING_OF_USES: f32 = 3.0;
const PER_IDLE_CLEARING: f32 = -2.0;
const PER_STEP_THAT_MUST_BE_PLAYED: f32 = -1.5;

/// How far a thread has read.
#[derive(Clone, Copy, Default)]
pub(super) struct Bookmark {
    pub clearings: u32,
    added: usize,
    length: usize,
}

#[derive(Default)]
struct Kept {
    /// A new one goes at the end.
    lemmas: Vec<Arc<Lemma>>,
    bytes: usize,
    /// For how many more than at first.
    extra_room: usize,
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
        self.add_to(&mut lock(&self.kept), lemma)
    }

    /// Adds one that an earlier search saved, with room for it, so that only a lack of memory forgets any on loading.
    pub(super) fn inherit(&self, lemma: Lemma) {
        let mut kept = lock(&self.kept);
        kept.extra_room += 1;
        self.add_to(&mut kept, lemma);
    }

    fn add_to(&self, kept: &mut Kept, lemma: Lemma) -> Arc<Lemma> {
        if kept.bytes >= self.most_bytes || kept.lemmas.len() >= FIRST_ROOM + kept.extra_room {
            self.clear_half(kept);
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
        let worth = |lemma: &Lemma| {
            lemma.worth()
                + PER_DOUBLING_OF_USES * (1.0 + lemma.uses.load(Relaxed) as f32).log2()
                + PER_IDLE_CLEARING * now.saturating_sub(lemma.last_used.load(Relaxed)) as f32
                + PER_STEP_THAT_MUST_BE_PLAYED * lemma.lower_bounds().count() as f32
        };
        let mut ranked = Vec::from_iter(kept.lemmas.drain(..).map(|lemma| (worth(&lemma), lemma)));
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        kept.lemmas.extend(ranked.drain(ranked.len().div_ceil(2)..).map(|(_, lemma)| lemma));
        kept.bytes = kept.lemmas.iter().map(|lemma| self.bytes_of(lemma)).sum();
        kept.extra_room += ROOM_PER_CLEARING;
    }

    fn bytes_of(&self, lemma: &Lemma) -> usize {
        self.overhead_bytes + size_of_val(&*lemma.conditions)
    }
}
