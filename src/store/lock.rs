//! Locks between processes, which the system releases when their holder dies.
//!
//! They are empty files in a folder beside the database. The database file itself cannot serve:
//! closing any handle to it would drop SQLite's own locks.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, Problem, Result};

pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    pub(super) fn wait_for(database: &Path, name: &str) -> Result<Self> {
        let file = open(database, name)?;
        file.lock()?;
        Ok(Self { _file: file })
    }

    /// Takes the lock on a job or a game, or says that it is in use.
    pub(super) fn claim(database: &Path, name: &str) -> Result<Self> {
        // Whoever only looks at a job, or tidies its row, holds its lock for a moment.
        const TRIES: usize = 30;
        for _ in 0..TRIES {
            match Self::try_take(database, name)? {
                Some(lock) => return Ok(lock),
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        }
        Err(Problem::InUse { what: name.to_owned() }.into())
    }

    /// Whether nobody holds it. This needs no right to write.
    pub fn is_free(database: &Path, name: &str) -> bool {
        let Ok(file) = File::open(path(database, name)) else { return true };
        !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
    }

    /// `None` if someone else holds it.
    pub fn try_take(database: &Path, name: &str) -> Result<Option<Self>> {
        let file = open(database, name)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

/// The path of a file that belongs beside the database, such as its `-wal`.
pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.canonicalize().unwrap_or_else(|_| database.to_owned()).into_os_string();
    path.push(suffix);
    path.into()
}

fn path(database: &Path, name: &str) -> PathBuf {
    beside(database, "-locks").join(name.replace(' ', "-"))
}

fn open(database: &Path, name: &str) -> Result<File> {
    let folder = beside(database, "-locks");
    fs::create_dir_all(&folder)
        // Windows enforces locks, so a file that another may hold is opened without being truncated.
        .and_then(|()| File::options().write(true).create(true).truncate(false).open(path(database, name)))
        .map_err(|error| Error::from(error).in_file(folder.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_lock_is_seen_as_held_and_not_as_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("成语 #1.db");
        fs::write(&database, "").unwrap();
        let held = Lock::claim(&database, "job 1").unwrap();
        assert!(Lock::try_take(&database, "job 1").unwrap().is_none());
        assert!(!Lock::is_free(&database, "job 1"));
        drop(held);
        Lock::claim(&database, "job 1").unwrap();
    }
}
