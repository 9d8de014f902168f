//! AVX-512, where a rotation and each round's bit function are one instruction apiece.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernel`]
//! hands out only on a processor that has the instructions.

use std::arch::x86_64::*;

use super::kernel::{self, Vector};
use super::{Batch, Kernel, Lanes, Plan};

pub(super) fn kernel() -> Option<Kernel> {
    // SAFETY: the function is only returned if the processor has the feature.
    let checked: Kernel = |plan, batch, probes| unsafe { hash(plan, batch, probes) };
    is_x86_feature_detected!("avx512f").then_some(checked)
}

#[target_feature(enable = "avx512f")]
fn hash(plan: &Plan, batch: &Batch, probes: &mut Lanes) -> bool {
    kernel::hash::<Wide, 7>(plan, batch, probes)
}

#[derive(Clone, Copy)]
struct Wide(__m512i);

impl Vector for Wide {
    const WIDTH: usize = 16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        // SAFETY: the slice is cut to one vector, and the processor has avx512f.
        Self(unsafe { _mm512_loadu_si512(values[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice is cut to one vector, and the processor has avx512f.
        unsafe { _mm512_storeu_si512(values[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn rotate(self, bits: u32) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_rolv_epi32(self.0, Self::splat(bits).0) })
    }

    #[inline(always)]
    fn has(self, value: u32) -> bool {
        // SAFETY: the processor has avx512f.
        unsafe { _mm512_cmpeq_epi32_mask(self.0, Self::splat(value).0) != 0 }
    }
}
