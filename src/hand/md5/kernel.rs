//! The MD5 steps, written once for any kind of vector.
//!
//! A *chain* is one vector of messages on its way through the steps, and a *group* is the chains that
//! go side by side. Everything here is inlined into each back end's `hash`, and so compiled with that
//! back end's instructions.

use std::hint::black_box;
use std::ops::Range;

use super::batch::{Batch, LANES};
use super::plan::{EARLIEST_LAST_STEP, LATEST_FIRST_STEP, LATEST_LAST_STEP, Plan};
use super::sieve::Wanted;
use super::spec::{MESSAGE_WORDS, ROUND_STEPS, STATE_WORDS, WORD_AT, registers_at};

/// The lanes of the largest group: seven vectors of AVX-512.
pub(super) const MOST_GROUP_LANES: usize = 7 * 16;
/// A *turn* is four steps, one for each word of the state. A round's turns differ only in their addends.
const ROUND_TURNS: usize = ROUND_STEPS / STATE_WORDS;

/// [`hash`], compiled for one kind of vector.
pub(super) type Kernel = fn(&Task<'_>) -> Vec<usize>;

pub(super) struct Task<'a> {
    pub plan: &'a Plan,
    pub batch: &'a Batch,
    pub lanes: Range<usize>,
    pub wanted: Wanted<'a>,
}

#[repr(align(64))]
struct Probes([u32; MOST_GROUP_LANES]);

/// Some lanes of 32 bits. All arithmetic wraps.
pub(super) trait Vector: Copy {
    const WIDTH: usize;
    /// Whether the chains outnumber the registers. Then all but each chain's newest word stay in
    /// memory, which is far quicker than the spills that the compiler would choose. And each round is
    /// a loop, since unrolled the steps would overflow the processor's cache of decoded instructions.
    const HAS_FEW_REGISTERS: bool = false;

    fn splat(value: u32) -> Self;
    /// From the first `WIDTH` values.
    fn load(values: &[u32]) -> Self;
    fn store(self, values: &mut [u32]);
    fn add(self, other: Self) -> Self;
    /// Whether any lane holds the value.
    fn has(self, value: u32) -> bool;
    /// The new value of the state word `a`, at this step or its like in another turn of the round.
    fn step<const STEP: usize>(state: [Self; 4], addend: Self) -> Self;
}

/// Returns the lanes whose probe is wanted. It hashes `N` vectors at a time: a step's result is needed
/// by the very next, so only several independent chains keep the processor busy.
#[inline(always)]
pub(super) fn hash<V: Vector, const N: usize>(task: &Task<'_>) -> Vec<usize> {
    const { assert!(LANES.is_multiple_of(N * V::WIDTH) && N * V::WIDTH <= MOST_GROUP_LANES) };
    let group_lanes = N * V::WIDTH;
    let mut suspects = Vec::new();
    let mut probes = Probes([0; _]);
    let probes = &mut probes.0[..group_lanes];
    assert!(task.lanes.end <= LANES);
    for group in task.lanes.start / group_lanes..task.lanes.end.div_ceil(group_lanes) {
        // `min` changes nothing. It shows the compiler that the group is in bounds, so no load is checked.
        let start = (group * group_lanes).min(LANES - group_lanes);
        // Hidden from the compiler, which would load all of the plan up front and spill it again.
        let results = Group::<V, N>::new(black_box(task.plan), task.batch, start).probes();
        for (index, result) in results.iter().enumerate() {
            result.store(&mut probes[index * V::WIDTH..]);
        }
        let is_suspect = match task.wanted {
            Wanted::One(probe) => has(&results, probe),
            // Hidden from the compiler, which would pick each lane out of its vector: loads are quicker.
            Wanted::Many(sieve) => {
                black_box(&mut *probes);
                sieve.may_have_any(probes)
            }
        };
        if is_suspect {
            add_suspects(task, start, probes, &mut suspects);
        }
    }
    suspects
}

#[inline(always)]
fn has<V: Vector>(vectors: &[V], value: u32) -> bool {
    let mut any_has = false;
    for vector in vectors {
        any_has |= vector.has(value);
    }
    any_has
}

#[cold]
#[inline(never)]
fn add_suspects(task: &Task<'_>, start: usize, probes: &[u32], suspects: &mut Vec<usize>) {
    let is_wanted = |lane: &usize| task.wanted.has(probes[lane - start]) && task.lanes.contains(lane);
    suspects.extend((start..start + probes.len()).filter(is_wanted));
}

/// `N` chains, from the lane `start` on.
struct Group<'a, V, const N: usize> {
    plan: &'a Plan,
    batch: &'a Batch,
    start: usize,
    /// What each chain wrote last.
    newest: [V; N],
}

impl<'a, V: Vector, const N: usize> Group<'a, V, N> {
    #[inline(always)]
    fn new(plan: &'a Plan, batch: &'a Batch, start: usize) -> Self {
        Self { plan, batch, start, newest: [V::splat(plan.state[registers_at(plan.first_step)[1]]); N] }
    }

    #[inline(always)]
    fn probes(mut self) -> [V; N] {
        self.run_steps();
        let step = self.plan.probe_step();
        let mut probes = self.newest;
        if self.plan.varies[step] {
            self.add_differences(&mut probes, WORD_AT[step]);
        }
        for probe in &mut probes {
            *probe = probe.add(V::splat(self.plan.addends[step]));
        }
        probes
    }

    #[inline(always)]
    fn run_steps(&mut self) {
        let plan = self.plan;
        let [a, b, c, d] = plan.state;
        let mut state = [[V::splat(a); N], [V::splat(b); N], [V::splat(c); N], [V::splat(d); N]];
        // Macros, so that rotations are constants and the state stays in registers. Unrolled, the
        // first half of each test is a constant too, and no branch is left at a step that every plan runs.
        macro_rules! turn {
            ($turn:expr; $($like:literal)+) => {$(
                let step = $like + STATE_WORDS * $turn;
                if step >= LATEST_FIRST_STEP || plan.first_step <= step {
                    self.step::<$like>(&mut state, step);
                }
                if step == LATEST_LAST_STEP || step >= EARLIEST_LAST_STEP && plan.last_step == step {
                    return;
                }
            )+};
        }
        macro_rules! round {
            ($($like:literal)+) => {
                if V::HAS_FEW_REGISTERS {
                    // Hidden from the compiler, which would unroll it.
                    for turn in 0..black_box(ROUND_TURNS).min(ROUND_TURNS) {
                        turn!(turn; $($like)+);
                    }
                } else {
                    turn!(0; $($like)+);
                    turn!(1; $($like)+);
                    turn!(2; $($like)+);
                    turn!(3; $($like)+);
                }
            };
        }
        round!(0 1 2 3);
        round!(16 17 18 19);
        round!(32 33 34 35);
        round!(48 49 50 51);
    }

    /// `LIKE` is the step that has the same place in the round's first turn.
    #[inline(always)]
    fn step<const LIKE: usize>(&mut self, state: &mut [[V; N]; 4], step: usize) {
        let [a, b, c, d] = const { registers_at(LIKE) };
        let word = WORD_AT[step];
        if self.plan.varies[step] && word < MESSAGE_WORDS {
            self.add_differences(&mut state[a], word);
            spill(state);
        }
        if !V::HAS_FEW_REGISTERS {
            self.newest = state[b];
        }
        let addend = V::splat(self.plan.addends[step]);
        #[allow(clippy::needless_range_loop, reason = "one index serves all four words")]
        for chain in 0..N {
            let words = [state[a][chain], self.newest[chain], state[c][chain], state[d][chain]];
            self.newest[chain] = V::step::<LIKE>(words, addend);
            state[a][chain] = self.newest[chain];
        }
        spill(state);
    }

    #[inline(always)]
    fn add_differences(&self, vectors: &mut [V; N], word: usize) {
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = vector.add(V::load(&self.batch[word].0[self.start + index * V::WIDTH..]));
        }
    }
}

/// Forces the state into memory: see [`Vector::HAS_FEW_REGISTERS`].
#[inline(always)]
fn spill<V: Vector, const N: usize>(state: &mut [[V; N]; 4]) {
    if V::HAS_FEW_REGISTERS {
        black_box(state);
    }
}
