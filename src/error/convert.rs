//! Names the errors of other libraries, and keeps each as the source.

use std::io;

use rusqlite::ErrorCode;

use super::failure::Error;
use super::problem::Problem;

/// Windows has one more code for it than Rust knows.
pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(ours) => ours,
            Err(error) if is_closed_pipe(&error) => Self::from(Problem::ClosedPipe).caused_by(error),
            Err(error) => Self::io(&error).caused_by(error),
        }
    }
}

impl From<csv::Error> for Error {
    fn from(error: csv::Error) -> Self {
        if !error.is_io_error() {
            return Self::bad_file(&error).caused_by(error);
        }
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            _ => unreachable!("`is_io_error` promises this kind"),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() { io::Error::from(error).into() } else { Self::bad_file(&error).caused_by(error) }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::from(&error).caused_by(error)
    }
}

impl From<&rusqlite::Error> for Error {
    fn from(error: &rusqlite::Error) -> Self {
        let problem = match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Problem::NotADatabase,
            Some(ErrorCode::DatabaseCorrupt) => Problem::CorruptDatabase,
            Some(ErrorCode::DiskFull) => Problem::DiskFull,
            Some(ErrorCode::SystemIoFailure) => Problem::DiskFailure,
            Some(ErrorCode::ReadOnly) => Problem::ReadOnly,
            Some(ErrorCode::DatabaseBusy) => Problem::Busy,
            Some(ErrorCode::CannotOpen) => Problem::CannotOpen,
            Some(ErrorCode::OperationInterrupted) => Problem::Cancelled,
            _ => Problem::DatabaseFailure { reason: error.to_string() },
        };
        problem.into()
    }
}
