//! The one error type: what is wrong, where, and what to do about it.

use std::fmt::Display;
use std::io;

use rusqlite::ErrorCode;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, a move or a file's content was refused.
    Input,
    /// The database could not be opened, read or written.
    Database,
    /// Another file could not be read or written.
    Io,
    /// A server could not be reached, or misbehaved.
    Network,
    /// Whoever was reading the output has gone.
    ClosedPipe,
}

/// A failure, with a message for people and often a hint at the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What the user can do about it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), hint: None }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn database(message: impl Display) -> Self {
        Self::new(ErrorKind::Database, message)
    }

    pub(crate) fn network(message: impl Display) -> Self {
        Self::new(ErrorKind::Network, message)
    }

    pub(crate) fn with_hint(mut self, hint: impl Display) -> Self {
        self.hint = Some(hint.to_string());
        self
    }

    /// Puts the place (a file, a line, a move) before the message.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(ours) => ours,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Self::new(ErrorKind::ClosedPipe, error)
            }
            Err(error) => Self::new(ErrorKind::Io, error),
        }
    }
}

impl From<csv::Error> for Error {
    fn from(error: csv::Error) -> Self {
        let message = error.to_string();
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            _ => Self::input(message),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        if error.is_io() { io::Error::from(error).into() } else { Self::input(error) }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::from(&error)
    }
}

impl From<&rusqlite::Error> for Error {
    fn from(error: &rusqlite::Error) -> Self {
        let (message, hint) = match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => ("this file is not a database", "choose another path with --db"),
            Some(ErrorCode::DatabaseCorrupt) => (
                "the database is corrupt",
                "restore a backup, try `sqlite3 FILE .recover`, or move the file away to start a new one",
            ),
            Some(ErrorCode::DiskFull) => {
                ("the disk is full", "free some space and run the command again; all that was saved is whole")
            }
            Some(ErrorCode::SystemIoFailure) => (
                "the disk refused a read or a write, and may be full",
                "check the disk and run the command again; all that was saved is whole",
            ),
            Some(ErrorCode::ReadOnly) => {
                ("the database is read-only", "make it writable, or choose another with --db")
            }
            Some(ErrorCode::DatabaseBusy) => {
                ("another process keeps the database locked", "try again when it has finished")
            }
            Some(ErrorCode::CannotOpen) => (
                "the database cannot be opened",
                "check the path and its permissions, or choose another with --db",
            ),
            _ => return Self::database(error),
        };
        Self::database(message).with_hint(hint)
    }
}

/// Quotes a user's text for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
