//! Seeds for the random choices.

use std::hash::{BuildHasher, RandomState};

/// The given seed, or else a new one that is short enough to type again.
pub(super) fn seed_or_new(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
}
