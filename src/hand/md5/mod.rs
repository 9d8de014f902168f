//! MD5 of many one-block messages at once, doing only the steps that tell them apart.
//!
//! The messages of a *batch* are one *base* message plus a difference for each SIMD *lane*. Steps
//! before the first differing word are done once. With a single target, steps after the last
//! differing word are undone from the digest instead. What is left of each hash is one word, its
//! *probe*: a lane whose probe is not a target's cannot have that target's digest.
//!
//! Read `spec`, `plan` and `kernel` in that order. The rest fit the kernel to each processor.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod backend;
mod batch;
mod kernel;
mod plan;
mod portable;
mod spec;

pub use backend::Backend;
pub(crate) use backend::Hasher;
pub(super) use batch::{Batch, LANES, Lanes};
pub(super) use plan::{Plan, WordSet, full_probe};
pub(super) use spec::{Block, MAX_MESSAGE_BYTES, MESSAGE_WORDS, WORD_BYTES, pad};
