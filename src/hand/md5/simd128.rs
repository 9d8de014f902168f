//! WebAssembly's vectors, which a browser turns into SSE or NEON.

use std::arch::wasm32::*;

use super::kernel::{self, Task, Vector};
use super::spec::{rotation_at, round_of};

/// More would not fit the sixteen registers of x86.
const CHAINS: usize = 3;

/// `src/simd128.rs` says why this stands between.
#[inline(never)]
pub(super) fn hash(task: &Task<'_>) -> Vec<usize> {
    with_vectors(task)
}

#[target_feature(enable = "simd128")]
fn with_vectors(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<Wide, CHAINS>(task)
}

#[derive(Clone, Copy)]
struct Wide(v128);

impl Vector for Wide {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        Self(u32x4(values[0], values[1], values[2], values[3]))
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        values[..Self::WIDTH].copy_from_slice(&[
            u32x4_extract_lane::<0>(self.0),
            u32x4_extract_lane::<1>(self.0),
            u32x4_extract_lane::<2>(self.0),
            u32x4_extract_lane::<3>(self.0),
        ]);
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(u32x4_add(self.0, other.0))
    }

    #[inline(always)]
    fn has(self, value: u32) -> bool {
        v128_any_true(u32x4_eq(self.0, u32x4_splat(value)))
    }

    #[inline(always)]
    fn step<const STEP: usize>([a, Self(b), Self(c), Self(d)]: [Self; 4], addend: Self) -> Self {
        let mixed = match round_of(STEP) {
            0 => v128_bitselect(c, d, b),
            1 => v128_bitselect(b, c, d),
            2 => v128_xor(v128_xor(c, d), b),
            _ => v128_xor(v128_or(b, v128_not(d)), c),
        };
        let sum = u32x4_add(a.add(addend).0, mixed);
        let rotated =
            v128_or(u32x4_shl(sum, rotation_at(STEP)), u32x4_shr(sum, u32::BITS - rotation_at(STEP)));
        Self(u32x4_add(rotated, b))
    }
}
