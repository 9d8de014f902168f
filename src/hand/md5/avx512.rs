//! AVX-512, where a rotation and each round's bit function are one instruction apiece.
//!
//! Every `unsafe` here rests on one fact: a `Wide` is only made inside `hash`, which [`kernel`]
//! hands out only on a processor that has the instructions.

use std::arch::asm;
use std::arch::x86_64::*;

use super::kernel::{self, Kernel, Task, Vector};
use super::spec::{mix, rotation_at, round_of};

const CHAINS: usize = 7;

pub(super) fn kernel() -> Option<Kernel> {
    // SAFETY: the function is only returned if the processor has the feature.
    let checked: Kernel = |task| unsafe { hash(task) };
    is_x86_feature_detected!("avx512f").then_some(checked)
}

#[target_feature(enable = "avx512f")]
fn hash(task: &Task<'_>) -> Vec<usize> {
    kernel::hash::<Wide, CHAINS>(task)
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
    fn has(self, value: u32) -> bool {
        // SAFETY: the processor has avx512f.
        unsafe { _mm512_cmpeq_epi32_mask(self.0, Self::splat(value).0) != 0 }
    }

    #[inline(always)]
    fn step<const STEP: usize>(state: [Self; 4], addend: Self) -> Self {
        // SAFETY: the processor has avx512f.
        Self(unsafe { step::<STEP>(state[0].0, state[1].0, state[2].0, state[3].0, addend.0) })
    }
}

/// A round's bit function as `vpternlogd` takes it: its result for all eight values of three bits.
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
fn step<const STEP: usize>(mut a: __m512i, b: __m512i, c: __m512i, d: __m512i, addend: __m512i) -> __m512i {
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
