//! Seeds for the random choices, and numbers that nobody can guess.

use std::ops::Range;

use crate::error::{Error, Result};

/// Above all numbers that are counted, and within those that JavaScript holds exactly.
const SECRET: Range<i64> = 1 << 40..1 << 53;

/// The given seed, or else a new one that is short enough to type again.
pub(super) fn seed_or_new(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| getrandom::u64().unwrap_or_default() % 1_000_000)
}

pub(super) fn secret_number() -> Result<i64> {
    let random = getrandom::u64().map_err(|error| Error::io(format!("cannot draw a number: {error}")))?;
    Ok(SECRET.start + random.cast_signed().rem_euclid(SECRET.end - SECRET.start))
}

pub(super) fn is_secret(number: i64) -> bool {
    SECRET.contains(&number)
}
