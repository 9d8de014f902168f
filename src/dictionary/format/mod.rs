//! Recognises word lists by their content and reads them as a stream of records.
//!
//! Each format only cuts its text into named fields. What the fields mean is decided once, in
//! `record`.

mod decode;
mod delimited;
mod json;
mod record;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use decode::Text;
pub(crate) use decode::read_text;
pub(super) use decode::require_within;
use record::Fields;
pub(super) use record::{IdiomRecord, Record};

use crate::error::{Error, Problem, Result};
use crate::reading::is_han;

pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_RECORD_BYTES: usize = 1 << 20;

/// Takes a record's line and its fields, or why it has none.
type Emit<'a> = dyn FnMut(u64, Result<Fields>) -> Result<()> + 'a;

/// Calls `visit` with each record and its line. A bad record is passed on as an error for `visit`
/// to judge; a cut or unreadable file ends the reading.
pub(super) fn read_records(
    name: &str,
    input: impl Read,
    visit: &mut dyn FnMut(u64, Result<Record>) -> Result<()>,
) -> Result<()> {
    let text = Text::new(name, input, MAX_FILE_BYTES)?;
    let emit = &mut |line, fields: Result<Fields>| visit(line, fields.and_then(Fields::into_record));
    // A title may stand in brackets too, but JSON never has a Chinese character right after one.
    if text.preview().trim_start().strip_prefix(['[', '{']).is_some_and(|rest| !rest.starts_with(is_han)) {
        json::read(name, text, emit)
    } else {
        delimited::read(name, text, emit)
    }
}

/// Whether a file found in a folder is meant as a word list. A damaged list is one, so that it
/// fails the import instead of being passed over.
pub(super) fn is_word_list(path: &Path) -> bool {
    const SAMPLE: usize = 20;
    let (mut good, mut bad) = (0, 0);
    let read = File::open(path).map_err(Error::from).and_then(|file| {
        read_records(&path.display().to_string(), file, &mut |_, record| {
            *(if record.is_ok() { &mut good } else { &mut bad }) += 1;
            if good + bad < SAMPLE { Ok(()) } else { Err(Problem::Cancelled.into()) }
        })
    });
    good > bad || (good + bad == 0 && read.is_err())
}

fn cut_short(name: &str, line: u64) -> Error {
    Error::bad_file("the file ends in the middle of a record")
        .at_line(name, line)
        .with_hint("it may have been cut short; fetch or save it again")
}

fn overlong(name: &str, line: u64) -> Error {
    Error::too_large(format!("a record is longer than {} MiB", MAX_RECORD_BYTES >> 20))
        .at_line(name, line)
        .with_hint("look for a quote or bracket that is never closed")
}

#[cfg(test)]
mod tests;
