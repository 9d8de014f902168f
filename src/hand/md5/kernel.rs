//! The MD5 steps, written once for any kind of vector.
//!
//! A *chain* is one vector of messages on its way through the steps. Everything here is inlined into
//! each back end's `hash`, and so compiled with that back end's instructions.

use super::batch::{Batch, LANES, Lanes};
use super::plan::{EARLIEST_LAST_STEP, LATEST_FIRST_STEP, LATEST_LAST_STEP, Plan};
use super::spec::{MESSAGE_WORDS, WORD_AT, registers_at, rotation_at, round_of};

/// [`hash`], compiled for one kind of vector.
pub(super) type Kernel = fn(&Plan, &Batch, &mut Lanes) -> bool;

/// Some lanes of 32 bits. All arithmetic wraps.
pub(super) trait Vector: Copy {
    const WIDTH: usize;
    /// Whether to keep all but each chain's newest word in memory. With few registers that is far
    /// quicker than the spills that the compiler would choose.
    const HAS_FEW_REGISTERS: bool = false;

    fn splat(value: u32) -> Self;
    /// From the first `WIDTH` values.
    fn load(values: &[u32]) -> Self;
    fn store(self, values: &mut [u32]);
    fn add(self, other: Self) -> Self;
    /// Whether any lane holds the value.
    fn has(self, value: u32) -> bool;
    /// The new value of the state word `a`.
    fn step<const STEP: usize>(state: [Self; 4], addend: Self) -> Self;
}

/// The operations of which a step is made, for vectors that have no better way.
pub(super) trait Bitwise: Vector {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn rotate(self, bits: u32) -> Self;

    /// The round's bit function, with `b`, the newest word, entering as late as it can.
    #[inline(always)]
    fn mix(step: usize, b: Self, c: Self, d: Self) -> Self {
        match round_of(step) {
            0 => c.xor(d).and(b).xor(d),
            1 => b.xor(c).and(d).xor(c),
            2 => c.xor(d).xor(b),
            _ => d.xor(Self::splat(u32::MAX)).or(b).xor(c),
        }
    }

    #[inline(always)]
    fn plain_step(step: usize, [a, b, c, d]: [Self; 4], addend: Self) -> Self {
        a.add(addend).add(Self::mix(step, b, c, d)).rotate(rotation_at(step)).add(b)
    }
}

/// Hashes a batch `N` vectors at a time: a step's result is needed by the very next, so only
/// several independent chains keep the processor busy.
#[inline(always)]
pub(super) fn hash<V: Vector, const N: usize>(plan: &Plan, batch: &Batch, probes: &mut Lanes) -> bool {
    const { assert!(LANES.is_multiple_of(N * V::WIDTH)) };
    let mut is_expected = false;
    for group in 0..LANES / (N * V::WIDTH) {
        let start = group * N * V::WIDTH;
        // Hidden from the compiler, which would load all of the plan up front and spill it again.
        let mut results = run_steps::<V, N>(std::hint::black_box(plan), batch, start);
        if let Some(word) = plan.probe_word {
            add_lanes(&mut results, &batch[word].0[start..]);
        }
        for (index, result) in results.iter().enumerate() {
            result.store(&mut probes.0[start + index * V::WIDTH..]);
            is_expected |= result.has(plan.expected);
        }
    }
    is_expected
}

/// What the plan's last step writes, for `N` chains from the lane `start` on.
#[inline(always)]
fn run_steps<V: Vector, const N: usize>(plan: &Plan, batch: &Batch, start: usize) -> [V; N] {
    let [a, b, c, d] = plan.state;
    let mut state = [[V::splat(a); N], [V::splat(b); N], [V::splat(c); N], [V::splat(d); N]];
    let mut newest = [V::splat(plan.state[registers_at(plan.first_step)[1]]); N];
    // Unrolled, so that rotations are constants and the state stays in registers. The first half
    // of each test is a constant too, which leaves no branch at a step that every plan runs.
    macro_rules! steps {
        ($($step:literal)+) => {$(
            if $step >= LATEST_FIRST_STEP || plan.first_step <= $step {
                step::<V, N, $step>(&mut state, &mut newest, plan, batch, start);
            }
            if $step >= EARLIEST_LAST_STEP && plan.last_step == $step {
                return newest;
            }
        )+};
    }
    steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    steps!(32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59);
    step::<V, N, LATEST_LAST_STEP>(&mut state, &mut newest, plan, batch, start);
    newest
}

#[inline(always)]
fn step<V: Vector, const N: usize, const STEP: usize>(
    state: &mut [[V; N]; 4],
    newest: &mut [V; N],
    plan: &Plan,
    batch: &Batch,
    start: usize,
) {
    let [a, b, c, d] = const { registers_at(STEP) };
    let word = const { WORD_AT[STEP] };
    if word < MESSAGE_WORDS && plan.varies[STEP] {
        add_lanes(&mut state[a], &batch[word].0[start..]);
        spill(state);
    }
    if !V::HAS_FEW_REGISTERS {
        *newest = state[b];
    }
    let addend = V::splat(plan.addends[STEP]);
    #[allow(clippy::needless_range_loop, reason = "one index serves all four words")]
    for chain in 0..N {
        newest[chain] =
            V::step::<STEP>([state[a][chain], newest[chain], state[c][chain], state[d][chain]], addend);
        state[a][chain] = newest[chain];
    }
    spill(state);
}

/// Forces the state into memory: see [`Vector::HAS_FEW_REGISTERS`].
#[inline(always)]
fn spill<V: Vector, const N: usize>(state: &mut [[V; N]; 4]) {
    if V::HAS_FEW_REGISTERS {
        std::hint::black_box(state);
    }
}

#[inline(always)]
fn add_lanes<V: Vector, const N: usize>(vectors: &mut [V; N], values: &[u32]) {
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = vector.add(V::load(&values[index * V::WIDTH..]));
    }
}
