//! WebAssembly's vectors, which a browser turns into SSE or NEON.

use std::arch::wasm32::*;

use super::algorithm::Algorithm;
use super::kernel::{self, Kernel, Task};
use super::md5::Md5;
use super::sha1::Sha1;
use super::sha256::Sha256;
use super::steps::Steps;
use super::vector::{Vector, operations};

pub(super) fn kernels(algorithm: Algorithm) -> Vec<Kernel> {
    vec![KERNELS[algorithm as usize]]
}

/// More chains would not fit the sixteen registers of x86.
static KERNELS: [Kernel; 3] = [hash::<Md5, _, 3>, hash::<Sha1, _, 2>, hash::<Sha256, _, 1>];

/// `src/simd128.rs` says why this stands between.
#[inline(never)]
fn hash<S: Steps<WORDS>, const WORDS: usize, const CHAINS: usize>(task: &Task<'_>) -> Vec<usize> {
    with_vectors::<S, WORDS, CHAINS>(task)
}

#[target_feature(enable = "simd128")]
fn with_vectors<S: Steps<WORDS>, const WORDS: usize, const CHAINS: usize>(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<S, WORDS, Wide, CHAINS>(task)
}

#[derive(Clone, Copy)]
struct Wide(v128);

impl Vector for Wide {
    const WIDTH: usize = 4;

    operations! {
        fn splat(value: u32) -> Self { Self(u32x4_splat(value)) }
        fn load(values: &[u32]) -> Self { Self(u32x4(values[0], values[1], values[2], values[3])) }
        fn has_zero(self) -> bool { !u32x4_all_true(self.0) }
        fn add(self, other: Self) -> Self { Self(u32x4_add(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(u32x4_sub(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(v128_and(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(v128_andnot(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(v128_xor(self.0, other.0)) }
        fn shift_right(self, bits: u32) -> Self { Self(u32x4_shr(self.0, bits)) }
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
    fn rotate_left<const BITS: i32>(self) -> Self {
        let bits = BITS.cast_unsigned();
        Self(v128_or(u32x4_shl(self.0, bits), u32x4_shr(self.0, u32::BITS - bits)))
    }
}
