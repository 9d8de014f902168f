//! Locks between processes, which the system releases when their holder dies.
//!
//! They are empty files in a folder beside the database. The database file itself cannot serve:
//! closing any handle to it would drop SQLite's own locks.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    pub(super) fn wait_for(database: &Path, name: &str) -> Result<Self> {
        let file = open(database, name)?;
        file.lock()?;
        Ok(Self { _file: file })
    }

    /// `None` if another process holds it.
    pub(super) fn try_take(database: &Path, name: &str) -> Result<Option<Self>> {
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

fn open(database: &Path, name: &str) -> Result<File> {
    let folder = beside(database, "-locks");
    fs::create_dir_all(&folder)
        .and_then(|()| File::create(folder.join(name.replace(' ', "-"))))
        .map_err(|error| Error::from(error).at(folder.display()))
}
