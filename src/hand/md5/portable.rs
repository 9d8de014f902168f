//! One lane at a time, in loops that the compiler turns into whatever vectors the target has.

use super::kernel::{self, MOST_GROUP_LANES, Task, Vector};
use super::spec::{mix, rotation_at, round_of};

/// Its groups are as large as AVX-512's, so every processor tests how that kernel divides a batch.
pub(super) fn hash(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<u32, MOST_GROUP_LANES>(task)
}

impl Vector for u32 {
    const WIDTH: usize = 1;
    const HAS_FEW_REGISTERS: bool = true;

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
    fn step<const STEP: usize>([a, b, c, d]: [Self; 4], addend: Self) -> Self {
        a.add(addend).add(mix(round_of(STEP), b, c, d)).rotate_left(rotation_at(STEP)).add(b)
    }
}
