//! NEON, where a bit select and a shift that inserts each save an instruction.
//!
//! Every `unsafe` here rests on one fact: every aarch64 that Rust's standard library runs on has NEON. Slices are cut to one
//! vector before they are read or written.

use std::arch::aarch64::*;
use std::arch::asm;

use super::algorithm::Algorithm;
use super::kernel::{Kernel, hash};
use super::md5::Md5;
use super::sha_arm;
use super::sha1::Sha1;
use super::sha256::Sha256;
use super::vector::{Vector, operations};

/// The chains take at most 24 of the 32 registers, which leaves each step room for its terms.
pub(super) fn kernels(algorithm: Algorithm) -> Vec<Kernel> {
    let vectors: Kernel = match algorithm {
        Algorithm::Md5 => hash::<Md5, _, Wide, 6>,
        Algorithm::Sha1 => hash::<Sha1, _, Wide, 4>,
        Algorithm::Sha256 => hash::<Sha256, _, Wide, 2>,
    };
    [vectors].into_iter().chain(sha_arm::kernels(algorithm)).collect()
}

#[derive(Clone, Copy)]
struct Wide(uint32x4_t);

impl Vector for Wide {
    const WIDTH: usize = 4;
    const CAN_CHOOSE: bool = true;

    operations! { unsafe:
        fn splat(value: u32) -> Self { Self(vdupq_n_u32(value)) }
        fn load(values: &[u32]) -> Self { Self(vld1q_u32(values[..Self::WIDTH].as_ptr())) }
        fn store(self, values: &mut [u32]) -> () { vst1q_u32(values[..Self::WIDTH].as_mut_ptr(), self.0) }
        fn has_zero(self) -> bool { vminvq_u32(self.0) == 0 }
        fn add(self, other: Self) -> Self { Self(vaddq_u32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(vsubq_u32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(vandq_u32(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(vbicq_u32(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u32(self.0, other.0)) }
        fn shift_right(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(-bits.cast_signed()))) }
        fn choose(self, ones: Self, zeros: Self) -> Self { Self(vbslq_u32(self.0, ones.0, zeros.0)) }
    }

    #[inline(always)]
    fn rotate_left<const BITS: i32>(self) -> Self {
        if BITS == 16 {
            // SAFETY: the processor has neon.
            return Self(unsafe { vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(self.0))) });
        }
        let rotated;
        // SAFETY: these instructions touch only the registers named. The intrinsics take no computed count.
        unsafe {
            asm!(
                "shl {rotated:v}.4s, {value:v}.4s, #{left}",
                "sri {rotated:v}.4s, {value:v}.4s, #{right}",
                value = in(vreg) self.0,
                rotated = out(vreg) rotated,
                left = const BITS,
                right = const 32 - BITS,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Self(rotated)
    }
}
