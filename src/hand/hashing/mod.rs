//! MD5, SHA-1 and SHA-256 of many messages at once, doing only the steps that tell them apart.
//!
//! The messages are a grid. Each *row* has a base message, and each SIMD *lane* adds a difference to it that is the same
//! in every row. Steps before the first differing word are done once a row, and the last steps are undone from the wanted
//! digests instead. What is left of each hash is one word, its *probe*: a message whose probe is not a target's cannot
//! have that target's digest.
//!
//! Read `algorithm`, `md5`, `plan`, `kernel` and `rows` in that order. The files named after processors fit `vector` to each.
//! Nothing here imports from outside this folder, so that `tests/kernels` can build it alone.

mod algorithm;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod batch;
mod block;
mod hasher;
mod kernel;
mod md5;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod plan;
mod portable;
mod rows;
mod sha1;
mod sha256;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod sha_arm;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod sha_unit;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sha_x86;
mod sieve;
mod sifter;
#[cfg(target_arch = "wasm32")]
mod simd128;
mod steps;
#[cfg(test)]
mod tests;
mod vector;

pub(super) use algorithm::{Algorithm, Finish};
pub(super) use batch::{Batch, LANES};
pub(super) use block::{BLOCK_BYTES, State, WORD_BYTES};
pub(crate) use hasher::Hasher;
pub(super) use plan::{Frame, MOST_ROWS, Plan};
pub(super) use rows::Rows;
pub(super) use sieve::Sieve;
