//! The SHA-256 instructions of x86. Those for SHA-1 take longer over one message than AVX2 takes over each of eight.
//!
//! Every `unsafe` here rests on one fact: `Unit` is only used inside `hash`, which [`kernels`] hands out only on a
//! processor that has the instructions.

use std::arch::x86_64::*;

use super::algorithm::Algorithm;
use super::block::State;
use super::kernel::{Kernel, Task};
use super::sha_unit::{self, QUAD_WORDS, ShaUnit, Words};
use super::sha256::{CONSTANTS, STEPS};

const MESSAGES: usize = 2;

pub(super) fn kernels(algorithm: Algorithm) -> Option<Kernel> {
    // SAFETY: the function is only returned if the processor has the features.
    let checked: Kernel = |task| unsafe { hash(task) };
    let has_unit = is_x86_feature_detected!("sha") && is_x86_feature_detected!("sse4.1");
    (has_unit && algorithm == Algorithm::Sha256).then_some(checked)
}

#[target_feature(enable = "sha,sse4.1")]
fn hash(task: &Task<'_>) -> Vec<usize> {
    sha_unit::hash::<Unit, MESSAGES>(task)
}

struct Unit;

/// The instructions hold the state as two vectors, named by their words from the top down.
#[derive(Clone, Copy)]
struct Halves {
    abef: __m128i,
    cdgh: __m128i,
}

#[inline(always)]
fn quad(words: &Words) -> __m128i {
    // SAFETY: the array is one vector long.
    unsafe { _mm_loadu_si128(words.as_ptr().cast()) }
}

#[inline(always)]
fn with_constants(words: __m128i, number: usize) -> __m128i {
    // SAFETY: every x86-64 has sse2.
    unsafe { _mm_add_epi32(words, quad(&CONSTANTS.as_chunks().0[number])) }
}

impl ShaUnit for Unit {
    const QUADS: usize = STEPS / QUAD_WORDS;
    type Quad = __m128i;
    type State = Halves;

    #[inline(always)]
    fn load(&[a, b, c, d, e, f, g, h]: &State) -> Halves {
        Halves { abef: quad(&[f, e, b, a]), cdgh: quad(&[h, g, d, c]) }
    }

    #[inline(always)]
    fn add(state: Halves, chaining: Halves) -> Halves {
        // SAFETY: every x86-64 has sse2.
        unsafe {
            Halves {
                abef: _mm_add_epi32(state.abef, chaining.abef),
                cdgh: _mm_add_epi32(state.cdgh, chaining.cdgh),
            }
        }
    }

    #[inline(always)]
    fn message_quad(base: &Words, difference: &Words) -> __m128i {
        // SAFETY: every x86-64 has sse2.
        unsafe { _mm_add_epi32(quad(base), quad(difference)) }
    }

    #[inline(always)]
    fn next_quad([first, second, third, last]: [__m128i; 4]) -> __m128i {
        // SAFETY: the processor has sha and sse4.1.
        unsafe {
            let sum = _mm_add_epi32(_mm_sha256msg1_epu32(first, second), _mm_alignr_epi8::<4>(last, third));
            _mm_sha256msg2_epu32(sum, last)
        }
    }

    #[inline(always)]
    fn four_steps(Halves { abef, cdgh }: Halves, words: __m128i, number: usize) -> Halves {
        let addends = with_constants(words, number);
        // SAFETY: the processor has sha.
        unsafe {
            let halfway = _mm_sha256rnds2_epu32(cdgh, abef, addends);
            Halves {
                abef: _mm_sha256rnds2_epu32(abef, halfway, _mm_unpackhi_epi64(addends, addends)),
                cdgh: halfway,
            }
        }
    }

    #[inline(always)]
    fn probe(Halves { abef, cdgh }: Halves, words: __m128i, number: usize) -> u32 {
        // SAFETY: the processor has sha and sse4.1.
        unsafe { _mm_extract_epi32::<2>(_mm_sha256rnds2_epu32(cdgh, abef, with_constants(words, number))) }
            .cast_unsigned()
    }

    #[inline(always)]
    fn probe_word(chaining: Halves) -> u32 {
        // SAFETY: the processor has sse4.1.
        unsafe { _mm_extract_epi32::<2>(chaining.cdgh) }.cast_unsigned()
    }
}
