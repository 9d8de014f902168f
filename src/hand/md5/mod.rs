//! MD5 of many one-block messages at once, doing only the steps that tell them apart.
//!
//! The messages of a *batch* are one *base* message plus a difference for each SIMD *lane*. Steps
//! before the first differing word are done once, and steps after the last are undone from the
//! wanted digests instead. What is left of each hash is one word, its *probe*: a lane whose probe is
//! not a target's cannot have that target's digest.
//!
//! Read `spec`, `plan` and `kernel` in that order. The rest fit the kernel to each processor.
//! Nothing here imports from outside this folder, so that `tests/arm` can build it alone.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod batch;
mod hasher;
mod kernel;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod plan;
mod portable;
mod sieve;
#[cfg(target_arch = "wasm32")]
mod simd128;
mod spec;
#[cfg(test)]
mod tests;

pub(super) use batch::{Batch, LANES, Lanes};
pub(crate) use hasher::Hasher;
pub(super) use plan::{Plan, Rewind, WordSet};
pub(super) use sieve::{Sieve, Wanted};
pub(super) use spec::{Block, MAX_MESSAGE_BYTES, MESSAGE_WORDS, WORD_BYTES, pad};
