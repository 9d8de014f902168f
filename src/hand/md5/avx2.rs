//! AVX2, which rotates with two shifts.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernel`]
//! hands out only on a processor that has the instructions.

use std::arch::x86_64::*;

use super::batch::{Batch, CHAINS, Lanes};
use super::kernel::{self, Bitwise, Kernel, Vector};
use super::plan::Plan;

pub(super) fn kernel() -> Option<Kernel> {
    // SAFETY: the function is only returned if the processor has the feature.
    let checked: Kernel = |plan, batch, probes| unsafe { hash(plan, batch, probes) };
    is_x86_feature_detected!("avx2").then_some(checked)
}

#[target_feature(enable = "avx2")]
fn hash(plan: &Plan, batch: &Batch, probes: &mut Lanes) -> bool {
    kernel::hash::<Wide, CHAINS>(plan, batch, probes)
}

#[derive(Clone, Copy)]
struct Wide(__m256i);

impl Vector for Wide {
    const WIDTH: usize = 8;
    const HAS_FEW_REGISTERS: bool = true;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the processor has avx2.
        Self(unsafe { _mm256_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        // SAFETY: the slice is cut to one vector, and the processor has avx2.
        Self(unsafe { _mm256_loadu_si256(values[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice is cut to one vector, and the processor has avx2.
        unsafe { _mm256_storeu_si256(values[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the processor has avx2.
        Self(unsafe { _mm256_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn has(self, value: u32) -> bool {
        // SAFETY: the processor has avx2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi32(self.0, Self::splat(value).0)) != 0 }
    }

    #[inline(always)]
    fn step<const STEP: usize>(state: [Self; 4], addend: Self) -> Self {
        Self::plain_step(STEP, state, addend)
    }
}

impl Bitwise for Wide {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: the processor has avx2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: the processor has avx2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the processor has avx2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn rotate(self, bits: u32) -> Self {
        // SAFETY: the processor has avx2.
        unsafe {
            Self(_mm256_sllv_epi32(self.0, Self::splat(bits).0))
                .or(Self(_mm256_srlv_epi32(self.0, Self::splat(u32::BITS - bits).0)))
        }
    }
}
