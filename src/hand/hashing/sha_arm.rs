//! The SHA-1 and SHA-256 instructions of Arm.
//!
//! Every `unsafe` here rests on one fact: the units are only used inside `hash`, which [`kernels`] hands out only on a
//! processor that has the instructions.

use std::arch::aarch64::*;

use super::algorithm::Algorithm;
use super::block::State;
use super::kernel::{Kernel, Task};
use super::sha_unit::{self, QUAD_WORDS, ShaUnit, Words};
use super::{sha1, sha256};

/// Four take 24 of the 32 registers.
const MESSAGES: usize = 4;

pub(super) fn kernels(algorithm: Algorithm) -> Option<Kernel> {
    let checked: Kernel = match algorithm {
        Algorithm::Md5 => return None,
        // SAFETY: the function is only returned if the processor has the feature.
        Algorithm::Sha1 => |task| unsafe { hash::<Sha1Unit>(task) },
        // SAFETY: as above.
        Algorithm::Sha256 => |task| unsafe { hash::<Sha256Unit>(task) },
    };
    std::arch::is_aarch64_feature_detected!("sha2").then_some(checked)
}

#[target_feature(enable = "sha2")]
fn hash<U: ShaUnit>(task: &Task<'_>) -> Vec<usize> {
    sha_unit::hash::<U, MESSAGES>(task)
}

#[inline(always)]
fn quad(words: &Words) -> uint32x4_t {
    // SAFETY: the array is one vector long.
    unsafe { vld1q_u32(words.as_ptr()) }
}

struct Sha1Unit;

impl ShaUnit for Sha1Unit {
    const QUADS: usize = sha1::STEPS / QUAD_WORDS;
    type Quad = uint32x4_t;
    type State = (uint32x4_t, u32);

    #[inline(always)]
    fn load(&[a, b, c, d, e, ..]: &State) -> Self::State {
        (quad(&[a, b, c, d]), e)
    }

    #[inline(always)]
    fn add((abcd, e): Self::State, chaining: Self::State) -> Self::State {
        // SAFETY: the processor has neon.
        (unsafe { vaddq_u32(abcd, chaining.0) }, e.wrapping_add(chaining.1))
    }

    #[inline(always)]
    fn message_quad(base: &Words, difference: &Words) -> uint32x4_t {
        // SAFETY: the processor has neon.
        unsafe { veorq_u32(quad(base), quad(difference)) }
    }

    #[inline(always)]
    fn next_quad([first, second, third, last]: [uint32x4_t; 4]) -> uint32x4_t {
        // SAFETY: the processor has sha2.
        unsafe { vsha1su1q_u32(vsha1su0q_u32(first, second, third), last) }
    }

    #[inline(always)]
    fn four_steps((abcd, e): Self::State, words: uint32x4_t, number: usize) -> Self::State {
        let round = number * sha1::ROUND_CONSTANTS.len() / Self::QUADS;
        // SAFETY: the processor has sha2.
        unsafe {
            let addends = vaddq_u32(words, vdupq_n_u32(sha1::ROUND_CONSTANTS[round]));
            let next = match round {
                0 => vsha1cq_u32(abcd, e, addends),
                2 => vsha1mq_u32(abcd, e, addends),
                _ => vsha1pq_u32(abcd, e, addends),
            };
            (next, vsha1h_u32(vgetq_lane_u32::<0>(abcd)))
        }
    }

    #[inline(always)]
    fn probe(state: Self::State, words: uint32x4_t, number: usize) -> u32 {
        // SAFETY: the processor has sha2.
        unsafe { vsha1h_u32(vgetq_lane_u32::<0>(Self::four_steps(state, words, number).0)) }
    }

    #[inline(always)]
    fn probe_word((_, e): Self::State) -> u32 {
        e
    }
}

struct Sha256Unit;

impl ShaUnit for Sha256Unit {
    const QUADS: usize = sha256::STEPS / QUAD_WORDS;
    type Quad = uint32x4_t;
    type State = (uint32x4_t, uint32x4_t);

    #[inline(always)]
    fn load(&[a, b, c, d, e, f, g, h]: &State) -> Self::State {
        (quad(&[a, b, c, d]), quad(&[e, f, g, h]))
    }

    #[inline(always)]
    fn add((abcd, efgh): Self::State, chaining: Self::State) -> Self::State {
        // SAFETY: the processor has neon.
        unsafe { (vaddq_u32(abcd, chaining.0), vaddq_u32(efgh, chaining.1)) }
    }

    #[inline(always)]
    fn message_quad(base: &Words, difference: &Words) -> uint32x4_t {
        // SAFETY: the processor has neon.
        unsafe { vaddq_u32(quad(base), quad(difference)) }
    }

    #[inline(always)]
    fn next_quad([first, second, third, last]: [uint32x4_t; 4]) -> uint32x4_t {
        // SAFETY: the processor has sha2.
        unsafe { vsha256su1q_u32(vsha256su0q_u32(first, second), third, last) }
    }

    #[inline(always)]
    fn four_steps((abcd, efgh): Self::State, words: uint32x4_t, number: usize) -> Self::State {
        // SAFETY: the processor has sha2.
        unsafe {
            let addends = vaddq_u32(words, quad(&sha256::CONSTANTS.as_chunks().0[number]));
            (vsha256hq_u32(abcd, efgh, addends), vsha256h2q_u32(efgh, abcd, addends))
        }
    }

    #[inline(always)]
    fn probe(state: Self::State, words: uint32x4_t, number: usize) -> u32 {
        Self::probe_word(Self::four_steps(state, words, number))
    }

    #[inline(always)]
    fn probe_word((abcd, _): Self::State) -> u32 {
        // SAFETY: the processor has neon.
        unsafe { vgetq_lane_u32::<3>(abcd) }
    }
}
