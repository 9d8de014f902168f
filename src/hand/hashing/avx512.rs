//! AVX-512, where a rotation and any function of three bits are one instruction apiece.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernels`] hands out only on a
//! processor that has the instructions. Slices are cut to one vector before they are read or written.

use std::arch::asm;
use std::arch::x86_64::*;

use super::algorithm::Algorithm;
use super::kernel::{self, Kernel, Task};
use super::md5::{Md5, mix, rotation_at, round_of};
use super::sha_x86;
use super::sha1::Sha1;
use super::sha256::Sha256;
use super::steps::Steps;
use super::vector::{Vector, operations};

/// Truth tables, for the operands in their order.
const CHOICE: i32 = 0b1100_1010;
const PARITY: i32 = 0b1001_0110;
const MAJORITY: i32 = 0b1110_1000;

pub(super) fn kernels(algorithm: Algorithm) -> Vec<Kernel> {
    if !is_x86_feature_detected!("avx512f") {
        return Vec::new();
    }
    let vectors: Kernel = match algorithm {
        Algorithm::Md5 => checked::<Md5, _, 7>,
        Algorithm::Sha1 => checked::<Sha1, _, 4>,
        Algorithm::Sha256 => checked::<Sha256, _, 2>,
    };
    [vectors].into_iter().chain(sha_x86::kernels(algorithm)).collect()
}

fn checked<S: Steps<WORDS>, const WORDS: usize, const CHAINS: usize>(task: &Task<'_>) -> Vec<usize> {
    // SAFETY: this function is only handed out if the processor has the feature.
    unsafe { hash::<S, WORDS, CHAINS>(task) }
}

#[target_feature(enable = "avx512f")]
fn hash<S: Steps<WORDS>, const WORDS: usize, const CHAINS: usize>(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<S, WORDS, Wide, CHAINS>(task)
}

#[derive(Clone, Copy)]
struct Wide(__m512i);

impl Vector for Wide {
    const WIDTH: usize = 16;

    operations! { unsafe:
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value.cast_signed())) }
        fn load(values: &[u32]) -> Self { Self(_mm512_loadu_si512(values[..Self::WIDTH].as_ptr().cast())) }
        fn store(self, values: &mut [u32]) -> () { _mm512_storeu_si512(values[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
        fn has_zero(self) -> bool { _mm512_cmpeq_epi32_mask(self.0, _mm512_setzero_si512()) != 0 }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn shift_right(self, bits: u32) -> Self { Self(_mm512_srlv_epi32(self.0, Self::splat(bits).0)) }
        fn choose(self, ones: Self, zeros: Self) -> Self { Self(_mm512_ternarylogic_epi32::<CHOICE>(self.0, ones.0, zeros.0)) }
        fn parity(self, second: Self, third: Self) -> Self { Self(_mm512_ternarylogic_epi32::<PARITY>(self.0, second.0, third.0)) }
        fn majority(self, second: Self, third: Self) -> Self { Self(_mm512_ternarylogic_epi32::<MAJORITY>(self.0, second.0, third.0)) }
    }

    #[inline(always)]
    fn rotate_left<const BITS: i32>(self) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { _mm512_rol_epi32::<BITS>(self.0) })
    }

    #[inline(always)]
    fn whole_md5_step<const LIKE: usize>([a, b, c, d]: [Self; 4], addend: Self) -> Option<Self> {
        // SAFETY: the processor has avx512f.
        Some(Self(unsafe { md5_step::<LIKE>(a.0, b.0, c.0, d.0, addend.0) }))
    }
}

/// An MD5 round's bit function as `vpternlogd` takes it: its result for all eight values of three bits.
const fn truth_table(round: usize) -> u8 {
    // In the order of the instruction's operands.
    let d = 0b1111_0000;
    let b = 0b1100_1100;
    let c = 0b1010_1010;
    mix(round, b, c, d) as u8
}

/// Seven chains fill 28 of the 32 registers. From intrinsics the compiler shares terms between
/// steps and spills, which costs a fifth of the speed; in assembly a step needs one spare register.
#[inline]
#[target_feature(enable = "avx512f")]
fn md5_step<const STEP: usize>(
    mut a: __m512i,
    b: __m512i,
    c: __m512i,
    d: __m512i,
    addend: __m512i,
) -> __m512i {
    // SAFETY: these instructions touch only the registers named.
    unsafe {
        asm!(
            "vpaddd {a}, {a}, {addend}",
            "vmovdqa64 {mixed}, {d}",
            "vpternlogd {mixed}, {b}, {c}, {table}",
            "vpaddd {a}, {a}, {mixed}",
            "vprold {a}, {a}, {rotation}",
            "vpaddd {a}, {a}, {b}",
            a = inout(zmm_reg) a,
            b = in(zmm_reg) b,
            c = in(zmm_reg) c,
            d = in(zmm_reg) d,
            addend = in(zmm_reg) addend,
            mixed = out(zmm_reg) _,
            table = const truth_table(round_of(STEP)),
            rotation = const rotation_at(STEP),
            options(nomem, nostack, preserves_flags),
        );
    }
    a
}
