//! A hash's steps on vectors, as `kernel` drives them.
//!
//! A *chain* is one vector of messages on its way through the steps. A step's result is needed by the very next, so only
//! several independent chains keep the processor busy: they are a *group*.

use std::hint::black_box;
use std::ops::Range;

use super::block::{Addends, MOST_STEPS, Varies};
use super::sifter::Sifter;
use super::vector::Vector;

/// What the kernels do with one block, in every row.
#[derive(Clone)]
pub(super) struct Stage {
    pub varies: Varies,
    /// At most 15.
    pub first_step: usize,
    /// In the last block, the step that writes the probe.
    pub last_step: Option<usize>,
}

/// A vector for each chain and each step, of which the first sixteen are the differences in a block's words.
pub(super) type Differences<V, const N: usize> = [[V; N]; MOST_STEPS];

/// One block of a group in one row.
pub(super) struct Input<'a, V, const N: usize> {
    pub stage: &'a Stage,
    pub addends: &'a Addends,
    pub differences: &'a mut Differences<V, N>,
    /// The row before's probes, to sift between steps.
    pub sifter: Option<&'a Sifter<'a>>,
}

/// A hash whose state has `WORDS` words.
pub(super) trait Steps<const WORDS: usize> {
    /// Whether [`Self::run`] sifts all the parts of its input's sifter.
    const SIFTS: bool = false;

    /// Works out from a block's differences whatever else holds for every row.
    #[inline(always)]
    fn spread<V: Vector, const N: usize>(_differences: &mut Differences<V, N>) {}

    /// Runs the stage's steps. If it has a last one, returns what that wrote.
    fn run<V: Vector, const N: usize>(state: &mut [[V; N]; WORDS], input: Input<'_, V, N>) -> Option<[V; N]>;

    /// Runs some of the first sixteen steps, for several rows. Only MD5's plans ask.
    fn advance<V: Vector, const N: usize>(
        _state: &mut [[V; N]; WORDS],
        _steps: Range<usize>,
        _addends: &Addends,
        _differences: &Differences<V, N>,
    ) {
        unreachable!("the other hashes have too many steps to gain by it")
    }

    /// The probe that each lane needs in order to end in this state. Only MD5's plans ask.
    fn rewind<V: Vector, const N: usize>(
        _state: [[V; N]; WORDS],
        _last_undone: usize,
        _addends: &Addends,
        _differences: &Differences<V, N>,
    ) -> [V; N] {
        unreachable!("the last steps of the other hashes read every word")
    }
}

#[inline(always)]
pub(super) fn add_to<V: Vector, const N: usize>(sums: &mut [V; N], terms: &[V; N]) {
    for chain in 0..N {
        sums[chain] = sums[chain].add(terms[chain]);
    }
}

/// Forces the state into memory: see [`Vector::HAS_FEW_REGISTERS`].
#[inline(always)]
pub(super) fn spill<V: Vector, const N: usize, const WORDS: usize>(state: &mut [[V; N]; WORDS]) {
    if V::HAS_FEW_REGISTERS {
        black_box(state);
    }
}
