//! Tells a file's format from its first characters, and hands it to that format's reader.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::decode::Text;
use super::limits::MAX_FILE_BYTES;
use super::record::{Fields, Record};
use super::{delimited, json};
use crate::error::{Error, Problem, Result};
use crate::reading::is_han;

/// Calls `visit` with each record and its line. A bad record is passed on as an error for `visit`
/// to judge; a cut or unreadable file ends the reading.
pub(in crate::dictionary) fn read_records(
    name: &str,
    input: impl Read,
    visit: &mut dyn FnMut(u64, Result<Record>) -> Result<()>,
) -> Result<()> {
    let text = Text::new(name, input, MAX_FILE_BYTES)?;
    let emit = &mut |line, fields: Result<Fields>| visit(line, fields.and_then(Fields::into_record));
    if is_json(text.preview()) { json::read(name, text, emit) } else { delimited::read(name, text, emit) }
}

/// A title may stand in brackets too, but JSON never has a Chinese character right after one.
fn is_json(preview: &str) -> bool {
    preview.trim_start().strip_prefix(['[', '{']).is_some_and(|rest| !rest.starts_with(is_han))
}

/// Whether a file found in a folder is meant as a word list. A damaged list is one, so that it
/// fails the import instead of being passed over.
pub(in crate::dictionary) fn is_word_list(path: &Path) -> bool {
    const SAMPLE: usize = 20;
    let mut good = 0;
    let mut bad = 0;
    let read = File::open(path).map_err(Error::from).and_then(|file| {
        read_records(&path.display().to_string(), file, &mut |_, record| {
            match record {
                Ok(_) => good += 1,
                Err(_) => bad += 1,
            }
            if good + bad < SAMPLE { Ok(()) } else { Err(Problem::Cancelled.into()) }
        })
    });
    good > bad || (good + bad == 0 && read.is_err())
}
