//! How large a file and its parts may be, and the errors for one that runs over or stops short.

use crate::error::{Error, Result};

pub(super) const MIB: u64 = 1 << 20;
pub(crate) const MAX_FILE_BYTES: u64 = 1024 * MIB;
/// All that an archive or a workbook holds, once unpacked.
pub(super) const MAX_UNPACKED_BYTES: u64 = 256 * MIB;
pub(super) const MAX_RECORD_BYTES: usize = MIB as usize;
pub(super) const MAX_COLUMNS: usize = 1_000;
/// Sheets, tables, or files in an archive.
const MAX_TABLES: usize = 1_000;

pub(crate) fn require_within(name: &str, bytes: u64, max_bytes: u64) -> Result<()> {
    if bytes > max_bytes {
        Err(Error::too_large(format!("{name} is larger than {} MiB", max_bytes / MIB)))
    } else {
        Ok(())
    }
}

pub(super) fn require_few_tables(name: &str, tables: usize) -> Result<()> {
    if tables > MAX_TABLES {
        return Err(Error::too_large(format!("{name} has more than {MAX_TABLES} tables or lists")));
    }
    Ok(())
}

pub(super) fn cut_short(name: &str, line: u64) -> Error {
    Error::bad_file("the file ends in the middle of a record")
        .at_line(name, line)
        .with_hint("it may have been cut short; fetch or save it again")
}

pub(super) fn overlong(name: &str, line: u64) -> Error {
    Error::too_large(format!("a record is longer than {} MiB", MAX_RECORD_BYTES as u64 / MIB))
        .at_line(name, line)
        .with_hint("look for a quote or bracket that is never closed")
}

pub(super) fn too_wide(name: &str, line: u64) -> Error {
    Error::too_large(format!("there are more than {MAX_COLUMNS} columns")).at_line(name, line)
}

/// A binary container that its own library cannot read.
pub(super) fn damaged(name: &str, what: &str, cause: impl std::fmt::Display) -> Error {
    Error::bad_file(format!("this {what} is damaged ({cause})"))
        .in_file(name)
        .with_hint("it may have been cut short; fetch or save it again")
}
