//! Opens the file in the best way that its permissions allow.
//!
//! SQLite keeps readers and writers apart through two files beside the database, which exist only
//! while it is in use. A reader who may not write cannot make them, or should not. If they are not
//! there, it copies the database into memory without locks, and checks that nobody wrote meanwhile.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

use super::lock::beside;
use crate::error::{Problem, Result};

const SQLITE_HEADER_BYTES: u64 = 100;
/// Two writes that are closer than this may leave the same time on the file.
const CLOCK_TICK: Duration = Duration::from_millis(20);
const COPY_ATTEMPTS: usize = 100;

pub(super) enum Opened {
    ReadWrite(Connection),
    ReadOnly(Connection),
    /// A copy in memory of the file as it was in this state.
    Copied(Connection, FileState),
}

/// What can be seen of a database from outside. Any write changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FileState {
    modified: SystemTime,
    length: u64,
    is_in_use: bool,
}

impl FileState {
    pub fn of(path: &Path) -> Result<Self> {
        // In this order, a writer that finishes between the two is seen by the second.
        let is_in_use = beside(path, "-wal").exists();
        let file = fs::metadata(path)?;
        Ok(Self { modified: file.modified()?, length: file.len(), is_in_use })
    }
}

/// `path` is absolute, so it is never taken for `:memory:` or a URI.
pub(super) fn open(path: &Path) -> Result<Opened> {
    let file = fs::metadata(path).ok();
    // SQLite would take a file that is shorter than its header for an empty one, and overwrite it.
    if file.as_ref().is_some_and(|file| !file.is_file() || (1..SQLITE_HEADER_BYTES).contains(&file.len())) {
        return Err(Problem::NotADatabase.into());
    }
    let is_marked_read_only = file.is_some_and(|file| file.permissions().readonly());
    if !is_marked_read_only && let Some(connection) = open_to_write(path)? {
        return Ok(Opened::ReadWrite(connection));
    }
    let mut last_failure = Problem::Busy.into();
    for _ in 0..COPY_ATTEMPTS {
        let before = FileState::of(path)?;
        match open_to_read(path, before) {
            Ok(opened @ Opened::ReadOnly(_)) => return Ok(opened),
            settled if FileState::of(path)? == before && !before.is_in_use => return settled,
            // The owner came, went or wrote meanwhile.
            Ok(_) => {}
            Err(error) => last_failure = error,
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Err(last_failure)
}

/// `None` if the file or its folder is read-only.
fn open_to_write(path: &Path) -> Result<Option<Connection>> {
    let connection = Connection::open(path)?;
    if connection.is_readonly(MAIN_DB)? {
        return Ok(None);
    }
    match read_header(&connection) {
        Ok(()) => Ok(Some(connection)),
        Err(error) => match error.sqlite_error_code() {
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => Ok(None),
            _ => Err(error.into()),
        },
    }
}

fn open_to_read(path: &Path, state: FileState) -> Result<Opened> {
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let connect = |mode: &str| {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Connection::open_with_flags(format!("file:{escaped}?{mode}"), flags)
    };
    if state.is_in_use {
        let connection = connect("mode=ro")?;
        read_header(&connection)?;
        return Ok(Opened::ReadOnly(connection));
    }
    if let Ok(age) = state.modified.elapsed() {
        std::thread::sleep(CLOCK_TICK.saturating_sub(age));
    }
    Ok(Opened::Copied(copy_to_memory(&connect("immutable=1")?)?, state))
}

/// SQLite opens its files only at the first read.
fn read_header(connection: &Connection) -> rusqlite::Result<()> {
    connection.query_row("PRAGMA schema_version", [], |_| Ok(()))
}

pub(super) fn copy_to_memory(original: &Connection) -> Result<Connection> {
    let mut copy = Connection::open_in_memory()?;
    Backup::new(original, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On Windows the two paths start with a drive letter and with `\\?\`.
    #[test]
    fn any_path_survives_being_written_as_a_uri() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("成语 #1 %41&.db");
        Connection::open(&path).unwrap().execute_batch("CREATE TABLE kept (a)").unwrap();
        for path in [path.canonicalize().unwrap(), path] {
            let opened = open_to_read(&path, FileState::of(&path).unwrap()).unwrap();
            assert!(matches!(opened, Opened::Copied(copy, _) if copy.table_exists(None, "kept").unwrap()));
        }
    }
}
