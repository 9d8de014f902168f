//! AVX2, which rotates with two shifts and has only 16 registers.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernels`] hands out only on a
//! processor that has the instructions. Slices are cut to one vector before they are read or written.

use std::arch::asm;
use std::arch::x86_64::*;

use super::algorithm::Algorithm;
use super::kernel::{self, Kernel, Task};
use super::md5::Md5;
use super::sha_x86;
use super::sha1::Sha1;
use super::sha256::Sha256;
use super::steps::Steps;
use super::vector::{Vector, operations};

pub(super) fn kernels(algorithm: Algorithm) -> Vec<Kernel> {
    if !is_x86_feature_detected!("avx2") {
        return Vec::new();
    }
    let mut kernels = match algorithm {
        // Three chains fit the registers. Where an instruction takes two cycles, as from Zen 5 on, they leave units idle.
        Algorithm::Md5 => vec![checked::<Md5, _, 3, false>, checked::<Md5, _, 7, true>],
        Algorithm::Sha1 => vec![checked::<Sha1, _, 2, false> as Kernel],
        Algorithm::Sha256 => vec![checked::<Sha256, _, 1, false> as Kernel],
    };
    kernels.extend(sha_x86::kernels(algorithm));
    kernels
}

fn checked<S: Steps<WORDS>, const WORDS: usize, const CHAINS: usize, const IN_MEMORY: bool>(
    task: &Task<'_>,
) -> Vec<usize> {
    // SAFETY: this function is only handed out if the processor has the feature.
    unsafe { hash::<S, WORDS, CHAINS, IN_MEMORY>(task) }
}

#[target_feature(enable = "avx2")]
fn hash<S: Steps<WORDS>, const WORDS: usize, const CHAINS: usize, const IN_MEMORY: bool>(
    task: &Task<'_>,
) -> Vec<usize> {
    kernel::hash::<S, WORDS, Wide<IN_MEMORY>, CHAINS>(task)
}

#[derive(Clone, Copy)]
struct Wide<const IN_MEMORY: bool>(__m256i);

impl<const IN_MEMORY: bool> Vector for Wide<IN_MEMORY> {
    const WIDTH: usize = 8;
    const HAS_FEW_REGISTERS: bool = IN_MEMORY;

    operations! { unsafe:
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value.cast_signed())) }
        fn load(values: &[u32]) -> Self { Self(_mm256_loadu_si256(values[..Self::WIDTH].as_ptr().cast())) }
        fn store(self, values: &mut [u32]) -> () { _mm256_storeu_si256(values[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
        fn has_zero(self) -> bool { _mm256_movemask_epi8(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256())) != 0 }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn shift_right(self, bits: u32) -> Self { Self(_mm256_srlv_epi32(self.0, Self::splat(bits).0)) }
        // Many chains hide any order, and pinning would cost them their operands in memory.
        fn pinned(self) -> Self { if IN_MEMORY { self } else { Self(pinned(self.0)) } }
    }

    /// The compiler makes one shuffle of a rotation by 16.
    #[inline(always)]
    fn rotate_left<const BITS: i32>(self) -> Self {
        let wrapped = self.shift_right(u32::BITS - BITS.cast_unsigned());
        // SAFETY: the processor has avx2.
        Self(unsafe { _mm256_or_si256(_mm256_slli_epi32::<BITS>(self.0), wrapped.0) })
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn pinned(mut value: __m256i) -> __m256i {
    // SAFETY: there is no instruction, only a comment.
    unsafe { asm!("/* {0} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags)) };
    value
}
