//! One lane at a time, in loops that the compiler turns into whatever vectors the target has.

use super::batch::{Batch, LANES, Lanes};
use super::kernel::{self, Bitwise, Vector};
use super::plan::Plan;

pub(super) fn hash(plan: &Plan, batch: &Batch, probes: &mut Lanes) -> bool {
    kernel::hash::<u32, LANES>(plan, batch, probes)
}

impl Vector for u32 {
    const WIDTH: usize = 1;

    fn splat(value: u32) -> Self {
        value
    }

    fn load(values: &[u32]) -> Self {
        values[0]
    }

    fn store(self, values: &mut [u32]) {
        values[0] = self;
    }

    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn has(self, value: u32) -> bool {
        self == value
    }

    #[inline(always)]
    fn step<const STEP: usize>(state: [Self; 4], addend: Self) -> Self {
        Self::plain_step(STEP, state, addend)
    }
}

impl Bitwise for u32 {
    fn and(self, other: Self) -> Self {
        self & other
    }

    fn or(self, other: Self) -> Self {
        self | other
    }

    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    fn rotate(self, bits: u32) -> Self {
        self.rotate_left(bits)
    }
}
