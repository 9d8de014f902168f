//! AVX2, which rotates with two shifts and has only 16 registers.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernel`]
//! hands out only on a processor that has the instructions.

use std::arch::asm;
use std::arch::x86_64::*;

use super::kernel::{self, Kernel, Task, Vector};
use super::spec::{rotation_at, round_of};

/// How many vectors are hashed side by side.
#[derive(Clone, Copy, Debug)]
pub(super) enum Chains {
    /// As many as the registers hold. They are enough where an instruction takes one cycle.
    Three,
    /// With their state in memory.
    Seven,
}

impl Chains {
    /// From Zen 5 on, AMD's simplest vector instructions take two cycles, so three chains would leave
    /// half of its units idle. Only AMD's families are numbered this high.
    pub fn for_this_processor() -> Self {
        const ZEN_5_FAMILY: u32 = 0x1a;
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        if family >= ZEN_5_FAMILY { Self::Seven } else { Self::Three }
    }
}

pub(super) fn kernel(chains: Chains) -> Option<Kernel> {
    let checked: Kernel = match chains {
        // SAFETY: the function is only returned if the processor has the feature.
        Chains::Three => |task| unsafe { hash::<3, false>(task) },
        // SAFETY: the function is only returned if the processor has the feature.
        Chains::Seven => |task| unsafe { hash::<7, true>(task) },
    };
    is_x86_feature_detected!("avx2").then_some(checked)
}

#[target_feature(enable = "avx2")]
fn hash<const CHAINS: usize, const IN_MEMORY: bool>(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<Wide<IN_MEMORY>, CHAINS>(task)
}

#[derive(Clone, Copy)]
struct Wide<const IN_MEMORY: bool>(__m256i);

impl<const IN_MEMORY: bool> Vector for Wide<IN_MEMORY> {
    const WIDTH: usize = 8;
    const HAS_FEW_REGISTERS: bool = IN_MEMORY;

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
        // SAFETY: the processor has avx2.
        Self(unsafe { step::<STEP, IN_MEMORY>(state[0].0, state[1].0, state[2].0, state[3].0, addend.0) })
    }
}

/// Each round's bit function takes its cheapest form, with `b`, the newest word, entering late.
#[inline]
#[target_feature(enable = "avx2")]
fn step<const STEP: usize, const IN_MEMORY: bool>(
    a: __m256i,
    b: __m256i,
    c: __m256i,
    d: __m256i,
    addend: __m256i,
) -> __m256i {
    // Seven chains hide any order, and pinning would cost them their operands in memory.
    let early = |value| if IN_MEMORY { value } else { pinned(value) };
    let add = |left, right| _mm256_add_epi32(left, right);
    let xor = |left, right| _mm256_xor_si256(left, right);
    let sum = match round_of(STEP) {
        0 => add(early(add(a, addend)), xor(_mm256_and_si256(early(xor(c, d)), b), d)),
        // The two halves have no bit in common, so they can be added one by one.
        1 => add(early(add(add(a, addend), _mm256_andnot_si256(d, c))), _mm256_and_si256(d, b)),
        // One step's `b ^ c` is the next one's `c ^ d`.
        2 if STEP.is_multiple_of(2) => add(early(add(a, addend)), xor(xor(b, c), d)),
        2 => add(early(add(a, addend)), xor(xor(c, d), b)),
        // `c ^ (b | !d)` is `!(c ^ (!b & d))`, and adding `!x` is subtracting `x + 1`.
        _ => {
            let addend_less_one = pinned(add(pinned(addend), _mm256_set1_epi32(-1)));
            _mm256_sub_epi32(early(add(a, addend_less_one)), xor(_mm256_andnot_si256(b, d), c))
        }
    };
    // The compiler makes immediate shifts of these, and one shuffle of a rotation by 16.
    let left = _mm256_set1_epi32(rotation_at(STEP).cast_signed());
    let right = _mm256_set1_epi32((u32::BITS - rotation_at(STEP)).cast_signed());
    add(_mm256_or_si256(_mm256_sllv_epi32(sum, left), _mm256_srlv_epi32(sum, right)), b)
}

/// The same value, but the compiler must compute it as written. It would otherwise regroup a step's
/// sum, and put work that needs no `b` after `b`.
#[inline]
#[target_feature(enable = "avx2")]
fn pinned(mut value: __m256i) -> __m256i {
    // SAFETY: there is no instruction, only a comment.
    unsafe { asm!("/* {0} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags)) };
    value
}
