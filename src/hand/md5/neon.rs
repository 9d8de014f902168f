//! NEON, where a bit select, an or-not and a shift that inserts each save an instruction.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernel`]
//! hands out only on a processor that has the instructions.

use std::arch::aarch64::*;

use super::kernel::{self, Kernel, Task, Vector};
use super::spec::{rotation_at, round_of};

/// Six chains take 24 of the 32 registers, which leaves each step room for its terms.
const CHAINS: usize = 6;

pub(super) fn kernel() -> Option<Kernel> {
    // SAFETY: the function is only returned if the processor has the feature.
    let checked: Kernel = |task| unsafe { hash(task) };
    std::arch::is_aarch64_feature_detected!("neon").then_some(checked)
}

#[target_feature(enable = "neon")]
fn hash(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<Wide, CHAINS>(task)
}

#[derive(Clone, Copy)]
struct Wide(uint32x4_t);

impl Vector for Wide {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the processor has neon.
        Self(unsafe { vdupq_n_u32(value) })
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        // SAFETY: the slice is cut to one vector, and the processor has neon.
        Self(unsafe { vld1q_u32(values[..Self::WIDTH].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice is cut to one vector, and the processor has neon.
        unsafe { vst1q_u32(values[..Self::WIDTH].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the processor has neon.
        Self(unsafe { vaddq_u32(self.0, other.0) })
    }

    #[inline(always)]
    fn has(self, value: u32) -> bool {
        // SAFETY: the processor has neon.
        unsafe { vmaxvq_u32(vceqq_u32(self.0, Self::splat(value).0)) != 0 }
    }

    #[inline(always)]
    fn step<const STEP: usize>(state: [Self; 4], addend: Self) -> Self {
        // SAFETY: the processor has neon.
        Self(unsafe { step::<STEP>(state[0].0, state[1].0, state[2].0, state[3].0, addend.0) })
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn step<const STEP: usize>(
    a: uint32x4_t,
    b: uint32x4_t,
    c: uint32x4_t,
    d: uint32x4_t,
    addend: uint32x4_t,
) -> uint32x4_t {
    let mixed = match round_of(STEP) {
        0 => vbslq_u32(b, c, d),
        1 => vbslq_u32(d, b, c),
        2 => veorq_u32(veorq_u32(c, d), b),
        _ => veorq_u32(vornq_u32(b, d), c),
    };
    let sum = vaddq_u32(vaddq_u32(a, addend), mixed);
    // The intrinsics take only literal counts, and the compiler keeps just this step's arm.
    macro_rules! rotated {
        ($($bits:literal)+) => {
            match rotation_at(STEP) {
                16 => vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(sum))),
                $($bits => vsriq_n_u32::<{ 32 - $bits }>(vshlq_n_u32::<$bits>(sum), sum),)+
                _ => unreachable!("MD5 has no other rotation"),
            }
        };
    }
    vaddq_u32(rotated!(4 5 6 7 9 10 11 12 14 15 17 20 21 22 23), b)
}
