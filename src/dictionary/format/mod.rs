//! Recognises word lists by their content and reads them as a stream of records.
//!
//! Each format only cuts its text into named fields. What the fields mean is decided once, in
//! `record`.

mod decode;
mod delimited;
mod json;
mod limits;
mod read;
mod record;

pub(crate) use decode::read_text;
pub(super) use limits::{MAX_FILE_BYTES, require_within};
pub(super) use read::{is_word_list, read_records};
pub(super) use record::{IdiomRecord, Record};

#[cfg(test)]
mod tests;
