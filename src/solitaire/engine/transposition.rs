//! The transposition table: what is known of each position, however play came to it.
//!
//! All threads share it without locks. A slot holds its data and its key's low half XORed with that
//! data, so a slot that two threads wrote at once matches no key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use crate::solitaire::network::Key;
use crate::solitaire::verdict::Verdict;
use crate::threads::lock;

/// The fields of an entry, from the bottom. Saved jobs hold entries, so these must stay.
const GENERATION_BITS: u32 = 6;
const WORK_BITS: u32 = 6;
const NUMBER_BITS: u32 = 26;
const WORK_SHIFT: u32 = GENERATION_BITS;
const DISPROOF_SHIFT: u32 = WORK_SHIFT + WORK_BITS;
const PROOF_SHIFT: u32 = DISPROOF_SHIFT + NUMBER_BITS;

const GENERATIONS: u64 = 1 << GENERATION_BITS;
const WORK_LEVELS: usize = 1 << WORK_BITS;

/// The least number of leaves that must go the mover's way to prove a win, and to refute one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solitaire) struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    pub const INFINITE: u32 = (1 << NUMBER_BITS) - 1;
    pub const WON: Self = Self { proof: 0, disproof: Self::INFINITE };
    pub const LOST: Self = Self { proof: Self::INFINITE, disproof: 0 };

    /// How good it is to leave this position to the opponent: how much further they are from a
    /// proof than from a refutation.
    pub fn promise(self) -> f64 {
        f64::from(self.proof) / f64::from(self.disproof)
    }

    pub fn verdict(self) -> Verdict {
        match (self.proof, self.disproof) {
            (0, _) => Verdict::Win,
            (_, 0) => Verdict::Loss,
            _ => Verdict::Unknown,
        }
    }
}

/// A position's numbers, the work that they took, and the move of the game at which they were found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TableEntry(u64);

impl TableEntry {
    const EMPTY: Self = Self(0);

    fn new(numbers: ProofNumbers, work: u64, generation: u64) -> Self {
        Self(
            u64::from(numbers.proof) << PROOF_SHIFT
                | u64::from(numbers.disproof) << DISPROOF_SHIFT
                | u64::from(work.max(1).ilog2()) << WORK_SHIFT
                | (generation % GENERATIONS),
        )
    }

    pub fn numbers(self) -> ProofNumbers {
        ProofNumbers {
            proof: (self.0 >> PROOF_SHIFT) as u32,
            disproof: (self.0 >> DISPROOF_SHIFT) as u32 & ProofNumbers::INFINITE,
        }
    }

    /// Roughly how many positions were searched below this one.
    pub fn work(self) -> u64 {
        1 << self.work_log()
    }

    fn work_log(self) -> usize {
        (self.0 >> WORK_SHIFT) as usize % WORK_LEVELS
    }

    fn is_settled(self) -> bool {
        self.numbers().verdict() != Verdict::Unknown
    }

    /// What it would cost to lose the entry. Each move since it was written quarters that.
    fn worth(self, generation: u64) -> i64 {
        let age = generation.wrapping_sub(self.0) % GENERATIONS;
        self.work_log() as i64 - 2 * age as i64
    }
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// Its key's low half, and its entry.
    fn read(&self) -> (u64, TableEntry) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, TableEntry(data))
    }
}

/// One cache line. A key's high half picks it.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(in crate::solitaire) struct TranspositionTable {
    /// A power of two of them.
    buckets: Vec<Bucket>,
    generation: AtomicU64,
}

/// A table's most costly entries, each as its bucket, its key's low half and its data.
#[derive(Clone, Debug, Default)]
pub(in crate::solitaire) struct PackedTable {
    pub buckets: usize,
    pub entries: Vec<u8>,
}

impl TranspositionTable {
    /// The largest table within `bytes`; `None` if that memory cannot be had.
    pub fn within(bytes: usize) -> Option<Self> {
        let count = 1 << (bytes / size_of::<Bucket>()).max(1).ilog2();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
        buckets.resize_with(count, Bucket::default);
        Some(Self { buckets, generation: AtomicU64::new(0) })
    }

    pub(super) fn get(&self, key: Key) -> Option<TableEntry> {
        let mut slots = self.bucket(key.high() as usize).0.iter().map(Slot::read);
        slots.find(|(low, entry)| *low == key.low() && *entry != TableEntry::EMPTY).map(|(_, entry)| entry)
    }

    pub(super) fn put(&self, key: Key, numbers: ProofNumbers, work: u64) {
        let entry = TableEntry::new(numbers, work, self.generation.load(Relaxed));
        self.place(key.high() as usize, key.low(), entry);
    }

    fn bucket(&self, index: usize) -> &Bucket {
        &self.buckets[index & (self.buckets.len() - 1)]
    }

    /// Takes the position's own slot, else an empty one, else the one that is worth least.
    fn place(&self, bucket: usize, low: u64, entry: TableEntry) {
        let generation = self.generation.load(Relaxed);
        let worth = |slot: &&Slot| match slot.read() {
            (known, _) if known == low => i64::MIN,
            (_, TableEntry::EMPTY) => i64::MIN + 1,
            (_, old) => old.worth(generation),
        };
        let Some(slot) = self.bucket(bucket).0.iter().min_by_key(worth) else { return };
        let (known, old) = slot.read();
        // Another thread may have settled the position meanwhile.
        let would_unsettle = known == low && old.is_settled() && !entry.is_settled();
        if !would_unsettle {
            slot.check.store(low ^ entry.0, Relaxed);
            slot.data.store(entry.0, Relaxed);
        }
    }

    /// Each entry after its bucket's number and its key's low half.
    fn entries(&self) -> impl Iterator<Item = (u64, u64, TableEntry)> {
        let slots = (0..)
            .zip(&self.buckets)
            .flat_map(|(index, bucket)| bucket.0.iter().map(move |slot| (index, slot.read())));
        slots
            .map(|(index, (low, entry))| (index, low, entry))
            .filter(|(.., entry)| *entry != TableEntry::EMPTY)
    }

    /// At most `most` entries; what is left out is the cheapest to find again.
    pub fn packed(&self, most: usize) -> PackedTable {
        let mut with_work = [0; WORK_LEVELS];
        for (.., entry) in self.entries() {
            with_work[entry.work_log()] += 1;
        }
        let fits = |least: &usize| with_work[*least..].iter().sum::<usize>() <= most;
        let least_work = (0..WORK_LEVELS).find(fits).unwrap_or(WORK_LEVELS);
        let kept = self.entries().filter(|(.., entry)| entry.work_log() >= least_work);
        let words = kept.flat_map(|(bucket, low, entry)| [bucket, low, entry.0]);
        PackedTable { buckets: self.buckets.len(), entries: words.flat_map(u64::to_le_bytes).collect() }
    }

    /// In a larger table an entry could belong in any of several buckets, so it goes in each.
    pub fn restore(&self, packed: &PackedTable) {
        let (words, _) = packed.entries.as_chunks::<{ size_of::<u64>() }>();
        let (entries, _) = words.as_chunks();
        for entry in entries {
            let [bucket, low, data] = entry.map(u64::from_le_bytes);
            let first_alias = bucket as usize % self.buckets.len();
            for alias in (first_alias..self.buckets.len()).step_by(packed.buckets.max(1)) {
                self.place(alias, low, TableEntry(data));
            }
        }
    }
}

/// One table for all the games of a database, made when the first search needs it. Keys cover the
/// whole graph, so games of different rules and dictionaries cannot mislead each other.
#[derive(Default)]
pub(crate) struct SharedTable(Mutex<Option<Allocation>>);

struct Allocation {
    wanted_bytes: usize,
    table: Arc<TranspositionTable>,
}

impl SharedTable {
    /// Starts a new table if more is wanted than before. With too little memory it takes less.
    pub(super) fn at_least(&self, bytes: usize) -> Arc<TranspositionTable> {
        let wanted_bytes = 1 << bytes.ilog2();
        let mut allocation = lock(&self.0);
        allocation.take_if(|old| old.wanted_bytes < wanted_bytes);
        let allocate = || {
            let mut sizes = std::iter::successors(Some(wanted_bytes), |bytes| Some(bytes / 2));
            let table = sizes.find_map(TranspositionTable::within).expect("some size fits");
            Allocation { wanted_bytes, table: Arc::new(table) }
        };
        allocation.get_or_insert_with(allocate).table.clone()
    }

    /// Lets the entries of earlier moves give way sooner.
    pub(super) fn age(&self) {
        if let Some(allocation) = &*lock(&self.0) {
            allocation.table.generation.fetch_add(1, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_keeps_the_costliest_entries_in_a_table_of_any_size() {
        let key =
            |number: u32| Key(u128::from(number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835));
        let numbers = |number: u32| ProofNumbers { proof: number + 1, disproof: 7 };
        let table = TranspositionTable::within(1 << 14).unwrap();
        (0..20).for_each(|number| table.put(key(number), numbers(number), 1 << number));
        for bytes in [1 << 12, 1 << 14, 1 << 17] {
            let other = TranspositionTable::within(bytes).unwrap();
            other.restore(&table.packed(5));
            for number in 0..20 {
                assert_eq!(
                    other.get(key(number)).map(TableEntry::numbers),
                    (number >= 15).then(|| numbers(number))
                );
            }
        }
    }
}
