//! The transposition table, shared by all threads without locks.
//!
//! A slot holds its data and its key's low half XORed with that data, so a slot that two threads
//! wrote at once matches no key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::solitaire::Verdict;
use crate::solitaire::network::Key;

/// The least number of leaves that must go the mover's way to prove a win, and to refute one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solitaire) struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    pub const INFINITE: u32 = (1 << 26) - 1;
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

/// From the top: 26 bits for each number, 6 for the work, 6 for the generation. Zero is empty.
#[derive(Clone, Copy)]
pub(super) struct TableEntry(u64);

impl TableEntry {
    pub fn numbers(self) -> ProofNumbers {
        ProofNumbers {
            proof: (self.0 >> 38) as u32,
            disproof: (self.0 >> 12) as u32 & ProofNumbers::INFINITE,
        }
    }

    /// Roughly how many positions were searched below this one.
    pub fn work(self) -> u64 {
        1 << self.work_log()
    }

    fn work_log(self) -> usize {
        (self.0 >> 6 & 63) as usize
    }
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    fn read(&self) -> (u64, TableEntry) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, TableEntry(data))
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(in crate::solitaire) struct TranspositionTable {
    /// A power of two of them.
    buckets: Vec<Bucket>,
    generation: u64,
}

/// A table's most costly entries, each as its bucket, its key's low half and its data.
#[derive(Clone, Debug, Default)]
pub(in crate::solitaire) struct Snapshot {
    pub buckets: usize,
    pub entries: Vec<u8>,
}

impl TranspositionTable {
    /// The largest table within `bytes`; `None` if that memory cannot be had.
    pub fn within(bytes: usize) -> Option<Self> {
        let (mut buckets, count) = (Vec::new(), 1 << (bytes / size_of::<Bucket>()).max(1).ilog2());
        buckets.try_reserve_exact(count).ok()?;
        buckets.resize_with(count, Bucket::default);
        Some(Self { buckets, generation: 0 })
    }

    /// Lets the entries of earlier moves give way sooner.
    pub(super) fn age(&mut self) {
        self.generation = (self.generation + 1) % 64;
    }

    pub(super) fn get(&self, key: Key) -> Option<TableEntry> {
        self.bucket((key.0 >> 64) as usize)
            .0
            .iter()
            .map(Slot::read)
            .find(|(low, entry)| *low == key.0 as u64 && entry.0 != 0)
            .map(|found| found.1)
    }

    pub(super) fn put(&self, key: Key, numbers: ProofNumbers, work: u64) {
        let data = u64::from(numbers.proof) << 38
            | u64::from(numbers.disproof) << 12
            | u64::from(work.max(1).ilog2()) << 6
            | self.generation;
        self.place((key.0 >> 64) as usize, key.0 as u64, TableEntry(data));
    }

    fn bucket(&self, index: usize) -> &Bucket {
        &self.buckets[index & (self.buckets.len() - 1)]
    }

    fn place(&self, bucket: usize, low: u64, entry: TableEntry) {
        let worth = |slot: &&Slot| match slot.read() {
            (known, _) if known == low => i64::MIN,
            (_, TableEntry(0)) => i64::MIN + 1,
            (_, old) => old.work_log() as i64 - 2 * (self.generation.wrapping_sub(old.0) % 64) as i64,
        };
        let Some(slot) = self.bucket(bucket).0.iter().min_by_key(worth) else { return };
        let (known, old) = slot.read();
        // Another thread may have settled the position meanwhile.
        if known != low
            || old.numbers().verdict() == Verdict::Unknown
            || entry.numbers().verdict() != Verdict::Unknown
        {
            slot.check.store(low ^ entry.0, Relaxed);
            slot.data.store(entry.0, Relaxed);
        }
    }

    /// At most `most` entries; what is left out is the cheapest to find again.
    pub fn snapshot(&self, most: usize) -> Snapshot {
        let entries = || {
            (0_u64..)
                .zip(&self.buckets)
                .flat_map(|(index, bucket)| bucket.0.iter().map(move |slot| (index, slot.read())))
                .filter(|(_, (_, entry))| entry.0 != 0)
        };
        let mut with_work = [0; 64];
        entries().for_each(|(_, (_, entry))| with_work[entry.work_log()] += 1);
        let least_work =
            (0..64).find(|least| with_work[*least..].iter().sum::<usize>() <= most).unwrap_or(64);
        let kept = entries().filter(|(_, (_, entry))| entry.work_log() >= least_work);
        Snapshot {
            buckets: self.buckets.len(),
            entries: kept
                .flat_map(|(bucket, (low, entry))| [bucket, low, entry.0])
                .flat_map(u64::to_le_bytes)
                .collect(),
        }
    }

    /// In a larger table an entry could belong in any of several buckets, so it goes in each.
    pub fn restore(&self, snapshot: &Snapshot) {
        for words in snapshot.entries.as_chunks::<8>().0.as_chunks::<3>().0 {
            let [bucket, low, data] = words.map(u64::from_le_bytes);
            for alias in
                (bucket as usize % self.buckets.len()..self.buckets.len()).step_by(snapshot.buckets.max(1))
            {
                self.place(alias, low, TableEntry(data));
            }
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
            other.restore(&table.snapshot(5));
            for number in 0..20 {
                assert_eq!(
                    other.get(key(number)).map(TableEntry::numbers),
                    (number >= 15).then(|| numbers(number))
                );
            }
        }
    }
}
