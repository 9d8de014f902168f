//! Takes groups of lanes through every row, and sifts their probes.
//!
//! Everything here is inlined into each back end, and so compiled with that back end's instructions.

use std::hint::black_box;

use super::batch::{Batch, LANES};
use super::block::{Addends, BLOCK_WORDS, MOST_STEPS};
use super::plan::{Plan, Row};
use super::sieve::Sieve;
use super::sifter::Sifter;
use super::steps::{Differences, Input, Steps, add_to};
use super::vector::Vector;

/// The lanes of the largest group: seven vectors of AVX-512.
pub(super) const MOST_GROUP_LANES: usize = 7 * 16;

/// Gives the suspects, each as its row times the batch's width, plus its lane.
pub(super) type Kernel = fn(&Task<'_>) -> Vec<usize>;

pub(super) struct Task<'a> {
    pub plan: &'a Plan,
    pub batch: &'a Batch,
    /// Without one, the wanted probe is zero.
    pub sieve: Option<&'a Sieve>,
}

impl Task<'_> {
    /// The differences of the lanes from `start` on, in a word of a stage's block; `None` if it has none.
    #[inline(always)]
    pub fn differences(&self, stage: usize, word: usize, start: usize) -> Option<&[u32]> {
        let place = (self.plan.first_block + stage) * BLOCK_WORDS + word;
        if self.plan.stages[stage].varies[word] { Some(&self.batch.lanes(place)[start..]) } else { None }
    }

    /// Of one row's group, whose first lane is `start`. Without a row, the sifter has had no probes yet.
    #[inline(always)]
    fn add_doubtful(&self, row: Option<usize>, start: usize, sifter: &Sifter<'_>, suspects: &mut Vec<usize>) {
        while let Some((lane, probes)) = sifter.take_doubtful_part() {
            if let Some(row) = row {
                self.add_suspects(row, start + lane, probes, suspects);
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub fn add_suspects(&self, row: usize, start: usize, probes: &[u32], suspects: &mut Vec<usize>) {
        let is_wanted =
            |(_, probe): &(usize, &u32)| self.sieve.map_or(**probe == 0, |sieve| sieve.has(**probe));
        let lanes = (start..self.batch.width).zip(probes).filter(is_wanted);
        suspects.extend(lanes.map(|(lane, _)| row * self.batch.width + lane));
    }
}

/// Hashes `N` vectors at a time.
#[inline(always)]
pub(super) fn hash<S: Steps<WORDS>, const WORDS: usize, V: Vector, const N: usize>(
    task: &Task<'_>,
) -> Vec<usize> {
    const { assert!(LANES.is_multiple_of(N * V::WIDTH) && N * V::WIDTH <= MOST_GROUP_LANES) };
    let mut suspects = Vec::new();
    let lanes = N * V::WIDTH;
    let mut differences = vec![[[V::splat(0); N]; MOST_STEPS]; task.plan.stages.len()];
    for start in (0..task.batch.width).step_by(lanes) {
        for (stage, differences) in differences.iter_mut().enumerate() {
            if load(task, stage, start, differences) {
                S::spread(differences);
            }
        }
        match task.sieve {
            Some(sieve) if S::SIFTS && !V::HAS_FEW_REGISTERS => {
                sift_rows::<S, WORDS, V, N>(task, sieve, start, &mut differences, &mut suspects)
            }
            _ => check_rows::<S, WORDS, V, N>(task, start, &mut differences, &mut suspects),
        }
    }
    suspects
}

/// Takes a group through the rows, and looks at each row's probes after its steps.
#[inline(always)]
fn check_rows<S: Steps<WORDS>, const WORDS: usize, V: Vector, const N: usize>(
    task: &Task<'_>,
    start: usize,
    differences: &mut [Differences<V, N>],
    suspects: &mut Vec<usize>,
) {
    let mut probes = Probes([0; _]);
    let probes = &mut probes.0[..N * V::WIDTH];
    let (mut opened, mut wanted) = (splat(&[0; WORDS]), [V::splat(0); N]);
    for (number, (row, addends)) in task.plan.rows().enumerate() {
        if let Some((state, step)) = &row.rewind_from {
            wanted = S::rewind(splat(state), *step, &addends[0], &differences[0]);
        }
        // Hidden from the compiler, which would load all of these up front and spill them again.
        let (plan, _) = black_box((task.plan, &mut wanted));
        let mut vectors = probes_of::<S, WORDS, V, N>(plan, (row, addends), &mut opened, differences, None);
        let mut has_zero = false;
        for chain in 0..N {
            vectors[chain] = vectors[chain].sub(wanted[chain]);
            has_zero |= vectors[chain].has_zero();
        }
        if let Some(sieve) = task.sieve {
            store(&vectors, probes);
            let sifter = Sifter::new(probes, sieve.mesh());
            sifter.sift_all();
            task.add_doubtful(Some(number), start, &sifter, suspects);
        } else if has_zero {
            store(&vectors, probes);
            task.add_suspects(number, start, probes, suspects);
        }
    }
}

/// The same, but each row's probes are sifted between the steps of the next.
#[inline(always)]
fn sift_rows<S: Steps<WORDS>, const WORDS: usize, V: Vector, const N: usize>(
    task: &Task<'_>,
    sieve: &Sieve,
    start: usize,
    differences: &mut [Differences<V, N>],
    suspects: &mut Vec<usize>,
) {
    let mut probes = Probes([0; _]);
    // Hidden from the compiler, which would read all the probes before the first step.
    let sifter = Sifter::new(&mut black_box(&mut probes).0[..N * V::WIDTH], sieve.mesh());
    let mut opened = splat(&[0; WORDS]);
    for (number, row) in task.plan.rows().enumerate() {
        let vectors =
            probes_of::<S, WORDS, V, N>(black_box(task.plan), row, &mut opened, differences, Some(&sifter));
        task.add_doubtful(number.checked_sub(1), start, &sifter, suspects);
        store(&vectors, sifter.probes);
    }
    sifter.sift_all();
    task.add_doubtful(task.plan.rows.len().checked_sub(1), start, &sifter, suspects);
}

#[repr(align(64))]
struct Probes([u32; MOST_GROUP_LANES]);

#[inline(always)]
fn store<V: Vector>(vectors: &[V], probes: &mut [u32]) {
    for (chain, vector) in vectors.iter().enumerate() {
        vector.store(&mut probes[chain * V::WIDTH..]);
    }
    // Hidden from the compiler, which would pick each lane out of its vector: loads are quicker.
    black_box(probes);
}

/// Tells whether there were any.
#[inline(always)]
fn load<V: Vector, const N: usize>(
    task: &Task<'_>,
    stage: usize,
    start: usize,
    differences: &mut Differences<V, N>,
) -> bool {
    let mut has_any = false;
    for (word, vectors) in differences[..BLOCK_WORDS].iter_mut().enumerate() {
        let Some(lanes) = task.differences(stage, word, start) else { continue };
        for (chain, vector) in vectors.iter_mut().enumerate() {
            *vector = V::load(&lanes[chain * V::WIDTH..]);
        }
        has_any = true;
    }
    has_any
}

/// `opened` keeps the state after the opening from one row to the next.
#[inline(always)]
fn probes_of<S: Steps<WORDS>, const WORDS: usize, V: Vector, const N: usize>(
    plan: &Plan,
    (row, addends): (&Row, &[Addends]),
    opened: &mut [[V; N]; WORDS],
    differences: &mut [Differences<V, N>],
    sifter: Option<&Sifter<'_>>,
) -> [V; N] {
    if row.has_new_opening {
        *opened = splat(&row.state);
        S::advance(opened, plan.opening(), &addends[0], &differences[0]);
    }
    let mut state = if plan.opening().is_empty() { splat(&row.state) } else { *black_box(opened) };
    let mut chaining: Option<[[V; N]; WORDS]> = None;
    // Keeps it out of the registers, which the steps need.
    black_box(&mut chaining);
    let mut stage = 0;
    let mut probes = loop {
        let input = Input {
            stage: &plan.stages[stage],
            addends: &addends[stage],
            differences: &mut differences[stage],
            sifter,
        };
        if let Some(written) = S::run(&mut state, input) {
            break written;
        }
        let chaining = chaining.get_or_insert(splat(&row.chaining));
        for word in 0..WORDS {
            add_to(&mut state[word], &chaining[word]);
            chaining[word] = state[word];
        }
        stage += 1;
    };
    if let Some(word) = plan.probe_difference() {
        add_to(&mut probes, &differences[stage][word]);
    }
    if let (Some(word), Some(chaining)) = (plan.probe_chaining(), &chaining) {
        add_to(&mut probes, &chaining[word]);
    }
    add_to(&mut probes, &[V::splat(row.probe_addend); N]);
    probes
}

#[inline(always)]
fn splat<const WORDS: usize, V: Vector, const N: usize>(words: &[u32]) -> [[V; N]; WORDS] {
    let mut state = [[V::splat(0); N]; WORDS];
    for word in 0..WORDS {
        state[word] = [V::splat(words[word]); N];
    }
    state
}
