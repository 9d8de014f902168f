//! How much one request may ask of a server that others share.

use std::time::Duration;

use serde_json::Value;

use crate::error::{Error, Result};

pub(super) const MAX_BODY_BYTES: usize = 64 << 10;
pub(super) const MAX_TIME_MS: u64 = 5_000;
pub(super) const MAX_NODES: u64 = 5_000_000;
const MAX_WORDS: u64 = 1_000;

/// Of any cost, being read, waiting or being answered.
pub(super) const MAX_REQUESTS: usize = 256;
pub(super) const SEARCHES_AT_ONCE: usize = 4;
/// Each holds a dictionary in memory.
pub(super) const BULK_ANSWERS_AT_ONCE: usize = 2;
/// SQLite has one writer. Others would sleep between tries, and be served in no order.
pub(super) const WRITES_AT_ONCE: usize = 1;

/// For a request's headers, which on an open connection includes the wait for it to begin.
pub(super) const TIME_FOR_HEADERS: Duration = Duration::from_secs(20);
pub(super) const TIME_FOR_BODY: Duration = Duration::from_secs(10);
pub(super) const TIME_IN_QUEUE: Duration = Duration::from_secs(20);
/// It leaves room for the one ranking of Wordle's openers on a slow machine.
pub(super) const TIME_TO_ANSWER: Duration = Duration::from_secs(60);
/// For a client to take some of its answer.
pub(super) const TIME_TO_RECEIVE: Duration = Duration::from_secs(30);

/// A field of a request, with the largest number or the longest list that it may hold.
const MAX_OF_FIELD: [(&str, u64); 5] = [
    ("time_ms", MAX_TIME_MS),
    ("nodes", MAX_NODES),
    ("count", MAX_WORDS),
    ("top", MAX_WORDS),
    ("words", MAX_WORDS),
];

pub(super) fn require_within_limits(request: &Value) -> Result<()> {
    for (field, most) in MAX_OF_FIELD {
        let length = request[field].as_array().map(|list| list.len() as u64);
        if length.or(request[field].as_u64()).is_some_and(|size| size > most) {
            return Err(Error::invalid_request(
                field,
                format!("this server allows {field} of at most {most}"),
            ));
        }
    }
    Ok(())
}
