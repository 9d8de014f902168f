//! One connection to the database, and its transactions.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, Params, Row};

use super::file::{self, FileState, Opened};
use super::lock::{Lock, beside};
use super::memory::{Memory, SMALL_CACHE};
use super::waiting::Waiting;
use crate::error::{Error, Problem, Result};
use crate::watch::Watch;

/// How many prepared statements a connection keeps for use again.
const CACHED_STATEMENTS: usize = 64;
/// The most that a connection keeps of the file in memory. A minus sign tells SQLite that it is in KiB.
const PAGE_CACHE_KIB: u32 = 64 << 10;
/// The write-ahead log is cut back to this, or it would stay as large as the largest import.
const KEPT_JOURNAL_BYTES: u32 = 8 << 20;

/// Where a database lives.
pub(crate) enum Home {
    File(PathBuf),
    Memory(Memory),
}

enum Access {
    ReadWrite,
    /// It has no file, so it needs no locks but SQLite's.
    Memory,
    ReadOnly,
    /// A private copy in memory: it takes writes, and they never reach the file.
    Copy(Original),
}

/// What a copy was made from, to tell when it has fallen behind.
enum Original {
    File(FileState),
    Connection { connection: Connection, data_version: i64 },
}

pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
    access: Access,
    waiting: Waiting,
    /// Whether it has been given the functions for ad-hoc SQL.
    pub(super) has_functions: bool,
}

impl Store {
    /// Connects to the file, in whatever format it is. A missing one is created empty.
    pub fn open(path: &Path, watch: &Watch) -> Result<Self> {
        let path = std::path::absolute(path)?;
        match file::open(&path)? {
            Opened::ReadWrite(connection) => Self::new(connection, path, Access::ReadWrite, watch),
            Opened::ReadOnly(connection) => Self::new(connection, path, Access::ReadOnly, watch),
            Opened::Copied(copy, state) => Self::new(copy, path, Access::Copy(Original::File(state)), watch),
        }
    }

    pub fn open_at(home: &Home, watch: &Watch) -> Result<Self> {
        match home {
            Home::File(path) => Self::open(path, watch),
            Home::Memory(memory) => {
                let (connection, name) = memory.connect()?;
                let store = Self::new(connection, name, Access::Memory, watch)?;
                Ok(store.execute_batch(SMALL_CACHE).map(|()| store)?)
            }
        }
    }

    fn new(mut connection: Connection, path: PathBuf, access: Access, watch: &Watch) -> Result<Self> {
        let waiting = Waiting::install(&mut connection, watch)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        // Otherwise SQLite plans many statements again whenever they are given new values.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.execute_batch(&format!(
            "PRAGMA foreign_keys = on; PRAGMA synchronous = normal; PRAGMA cache_size = -{PAGE_CACHE_KIB};
             PRAGMA journal_size_limit = {KEPT_JOURNAL_BYTES};"
        ))?;
        Ok(Self { connection, path, access, waiting, has_functions: false })
    }

    /// Moves to a private copy, on which work that needs to write can go on when the file is
    /// read-only or locked.
    pub fn into_copy(self) -> Result<Self> {
        if self.is_copy() {
            return Ok(self);
        }
        // Read first, so that a change during the copying makes the copy outdated.
        let data_version = data_version(&self.connection)?;
        let copy = file::copy_to_memory(&self.connection)?;
        let original = Original::Connection { connection: self.connection, data_version };
        Self::new(copy, self.path, Access::Copy(original), &self.waiting.watch())
    }

    pub fn is_copy(&self) -> bool {
        matches!(self.access, Access::Copy(_))
    }

    /// Whether this is a copy of a file that has changed since.
    pub fn is_outdated(&self) -> bool {
        match &self.access {
            Access::ReadWrite | Access::Memory | Access::ReadOnly => false,
            Access::Copy(Original::File(state)) => FileState::of(&self.path).ok() != Some(*state),
            Access::Copy(Original::Connection { connection, data_version: copied }) => {
                data_version(connection).ok() != Some(*copied)
            }
        }
    }

    /// Whether writes reach the file.
    pub fn is_writable(&self) -> bool {
        matches!(self.access, Access::ReadWrite | Access::Memory)
    }

    /// Whether other processes can see its writes, and so must be kept out of its jobs and migrations.
    pub fn is_shared_with_processes(&self) -> bool {
        matches!(self.access, Access::ReadWrite)
    }

    /// Whether no connection of this process could write to the file.
    pub fn is_file_read_only(&self) -> bool {
        match &self.access {
            Access::ReadWrite | Access::Memory => false,
            Access::ReadOnly | Access::Copy(Original::File(_)) => true,
            Access::Copy(Original::Connection { connection, .. }) => {
                connection.is_readonly(MAIN_DB).unwrap_or(true)
            }
        }
    }

    /// Refuses a change that would not reach the file.
    pub fn require_writable(&self) -> Result<()> {
        if self.is_writable() { Ok(()) } else { Err(Problem::ReadOnly.into()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of a file that belongs with the database.
    pub fn beside(&self, suffix: &str) -> PathBuf {
        beside(&self.path, suffix)
    }

    /// Who is told of what happens on this connection, and may stop it.
    pub fn watch(&self) -> Watch {
        self.waiting.watch()
    }

    pub fn set_watch(&self, watch: &Watch) {
        self.waiting.set_watch(watch);
    }

    /// Reserves a job or a game for this caller. What is not saved needs no lock.
    pub fn claim(&self, what: &str) -> Result<Option<Lock>> {
        self.is_shared_with_processes().then(|| Lock::claim(&self.path, what)).transpose()
    }

    /// Runs `work` on one unchanging state of the database.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact("BEGIN DEFERRED", work)
    }

    /// Runs `work` in one transaction, which is kept only if it succeeds. It waits for any other
    /// writer, and says so.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact("BEGIN IMMEDIATE", work)
    }

    /// Like [`Self::write`], without checking foreign keys. That would make SQLite copy each
    /// statement's pages to a journal file, which doubles the time of an import.
    pub fn write_in_bulk<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.is_autocommit() {
            return work();
        }
        self.execute_batch("PRAGMA foreign_keys = off; PRAGMA temp_store = memory")?;
        let written = self.write(work);
        self.execute_batch("PRAGMA foreign_keys = on; PRAGMA temp_store = default")?;
        written
    }

    /// Saves something that can be computed again, if that can be done at once, and tells whether
    /// it was. A locked or read-only file or a full disk is no reason to withhold an answer.
    pub fn save_if_free(&self, save: impl FnOnce() -> Result<()>) -> bool {
        self.is_writable() && self.with_patience(Duration::ZERO, || self.write(save)).is_ok()
    }

    /// Runs `work`, in which a wait for another writer fails as `busy` after this long.
    pub fn with_patience<T>(&self, patience: Duration, work: impl FnOnce() -> T) -> T {
        let usual = self.set_patience(patience);
        let result = work();
        self.set_patience(usual);
        result
    }

    /// Returns the patience that it had.
    pub(super) fn set_patience(&self, patience: Duration) -> Duration {
        self.waiting.set_patience(patience)
    }

    /// Inside another transaction, `work` becomes part of that one.
    fn transact<T>(&self, begin: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.is_autocommit() {
            return work();
        }
        self.run(begin, []).map_err(|error| self.unless_cancelled(error))?;
        let _unless_committed = Rollback(self);
        let value = work()?;
        self.run("COMMIT", [])?;
        Ok(value)
    }

    /// A wait that was cancelled looks to SQLite like one that ran out.
    pub(super) fn unless_cancelled(&self, error: Error) -> Error {
        if *error.problem() == Problem::Busy && self.watch().cancel.is_cancelled() {
            return Problem::Cancelled.into();
        }
        error
    }

    /// Runs a statement and returns how many rows it changed.
    pub fn run(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(parameters)?)
    }

    pub fn rows<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }

    /// Like [`Self::rows`], passing over those that `read` refuses. One row that plain SQL has
    /// broken must not lock its user out of the rest; the check of the database reports it.
    pub fn readable_rows<T, E>(
        &self,
        sql: &str,
        parameters: impl Params,
        mut read: impl FnMut(&Row<'_>) -> Result<T, E>,
    ) -> Result<Vec<T>> {
        let mut statement = self.prepare_cached(sql)?;
        let mut rows = statement.query(parameters)?;
        let mut readable = Vec::new();
        while let Some(row) = rows.next()? {
            readable.extend(read(row).ok());
        }
        Ok(readable)
    }

    pub fn first_row<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_map(parameters, read)?.next().transpose()?)
    }

    pub fn has_row(&self, sql: &str, parameters: impl Params) -> Result<bool> {
        Ok(self.prepare_cached(sql)?.exists(parameters)?)
    }

    /// What SQLite's own checks find wrong with the file.
    pub fn damage(&self) -> Result<Vec<String>> {
        self.rows(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
             UNION ALL
             SELECT count(*) || ' rows of ' || \"table\" || ' refer to a missing ' || parent
             FROM pragma_foreign_key_check GROUP BY \"table\", parent",
            [],
            |row| row.get(0),
        )
    }

    /// The steps that SQLite would take for a query, one a line.
    #[cfg(test)]
    pub fn plan(&self, sql: &str, parameters: impl Params) -> String {
        self.rows(&format!("EXPLAIN QUERY PLAN {sql}"), parameters, |row| row.get::<_, String>(3))
            .unwrap()
            .join("\n")
    }
}

/// Undoes a transaction that an error or a panic has left open.
struct Rollback<'a>(&'a Store);

impl Drop for Rollback<'_> {
    fn drop(&mut self) {
        if !self.0.is_autocommit() {
            // If this fails too, closing the connection rolls back.
            let _ = self.0.execute_batch("ROLLBACK");
        }
    }
}

impl Deref for Store {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

impl DerefMut for Store {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.connection
    }
}

/// Changes whenever another connection commits.
fn data_version(connection: &Connection) -> Result<i64> {
    Ok(connection.query_row("PRAGMA data_version", [], |row| row.get(0))?)
}
