//! Joins a file's reader to the mapper.

use std::io::{Read, Seek};
use std::path::Path;

use super::mapper::{Finished, Mapper, ReadOptions, TableReading, Visit, Wanted};
use super::readers;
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
pub(in crate::import) fn read_records(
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
    let input = Input { name: "list", path: None, bytes: std::io::Cursor::new(bytes) };
    drop(read_records(input, &ReadOptions::default(), &mut |_, _| Ok(())));
}

/// Whether a file found in a folder or an archive is meant as a word list. A damaged list is one,
/// so that it fails the import instead of being passed over.
pub(in crate::import) fn is_word_list(input: Input<'_, impl Read + Seek>, options: &ReadOptions) -> bool {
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
