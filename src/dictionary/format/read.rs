//! Joins a file's reader to the mapper.

use std::io::{self, Read, Seek};
use std::path::Path;

use super::encoding::Encoding;
use super::limits::{MAX_FILE_BYTES, require_within};
use super::mapper::{Finished, Mapper, ReadOptions, TableReading, Visit, Wanted};
use super::readers::{self, Signature};
use super::table::{Cells, Table, TableId, Tables};
use crate::error::{Problem, Result};

#[derive(Clone, Copy)]
pub(crate) struct Input<'a, R> {
    pub name: &'a str,
    /// Where it lies, if it is a file with a name.
    pub path: Option<&'a Path>,
    pub bytes: R,
}

/// Calls `visit` with each record, and says how each table was read. A bad record is passed on as
/// an error for `visit` to judge; a cut or unreadable file ends the reading.
pub(in crate::dictionary) fn read_records(
    mut input: Input<'_, impl Read + Seek>,
    options: &ReadOptions,
    visit: &mut Visit<'_>,
) -> Result<Vec<TableReading>> {
    let mut wanted = options.table.clone().map_or(Wanted::Sure, Wanted::Named);
    loop {
        input.bytes.rewind()?;
        let mut mapper = Mapper::new(input.name, options, wanted, visit);
        let encoding =
            readers::read(input.name, input.path, &mut input.bytes, options.encoding, &mut mapper)?;
        // Whether a doubtful table is the file's only list is known only at the file's end.
        match mapper.finish(encoding)? {
            Finished::Read(readings) => return Ok(readings),
            Finished::OnlyCandidate(table) => wanted = Wanted::Numbered(table),
        }
    }
}

/// Reads a file's records and drops them. The fuzzer in `tests/fuzz` calls this.
#[cfg(fuzzing)]
pub fn read_word_list(bytes: &[u8]) {
    let input = Input { name: "list", path: None, bytes: io::Cursor::new(bytes) };
    drop(read_records(input, &ReadOptions::default(), &mut |_, _| Ok(())));
}

/// Whether a file found in a folder or an archive is meant as a word list. A damaged list is one,
/// so that it fails the import instead of being passed over.
pub(in crate::dictionary) fn is_word_list(input: Input<'_, impl Read + Seek>, options: &ReadOptions) -> bool {
    const SAMPLE: usize = 20;
    let mut good = 0;
    let mut bad = 0;
    let options = ReadOptions { only_plain_lists: true, ..options.clone() };
    let read = read_records(input, &options, &mut |_, record| {
        match record {
            Ok(_) => good += 1,
            Err(_) => bad += 1,
        }
        if good + bad < SAMPLE { Ok(()) } else { Err(Problem::Cancelled.into()) }
    });
    match read.as_ref().map_err(|error| error.problem()) {
        Ok(_) | Err(Problem::Cancelled) => good > bad,
        Err(Problem::NotAWordList { .. } | Problem::UnreadableFormat { .. }) => false,
        Err(_) => true,
    }
}

/// Reads a stream to its end, and refuses it as soon as it breaks a limit.
pub(crate) fn check_stream(name: &str, mut stream: impl Read, encoding: Option<Encoding>) -> Result<()> {
    let head = Signature::head_of(&mut stream)?;
    let whole = head.as_slice().chain(stream);
    if Signature::of(&head) == Signature::Text {
        return readers::read_text(name, whole, encoding, &mut Discard).map(drop);
    }
    let length = io::copy(&mut whole.take(MAX_FILE_BYTES + 1), &mut io::sink())?;
    require_within(name, length, MAX_FILE_BYTES)
}

struct Discard;

impl Tables for Discard {
    fn open(&mut self, _: Table) -> Result<TableId> {
        Ok(TableId(0))
    }

    fn name_column(&mut self, _: TableId, _: usize, _: &str) {}

    fn row(&mut self, _: TableId, _: u64, _: Result<Cells>) -> Result<()> {
        Ok(())
    }

    fn wants(&self, _: TableId) -> bool {
        true
    }
}
