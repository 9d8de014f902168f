//! One open database file.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Params, Row, Transaction, TransactionBehavior};

use super::lock::{Lock, beside};
use super::migrate::{self, CURRENT_VERSION};
use crate::error::{Error, Result};

/// Long enough to sit out the largest import.
const BUSY_TIMEOUT: Duration = Duration::from_secs(300);

const SQLITE_HEADER_BYTES: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    ReadWrite,
    ReadOnly,
    /// A copy in memory of a read-only file: it takes writes, and forgets them.
    Scratch,
}

pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
    access: Access,
}

impl Store {
    /// Opens the file, creating or migrating it as needed.
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(folder) = path.parent().filter(|_| !path.exists()) {
            fs::create_dir_all(folder)
                .map_err(|error| Error::database(format!("cannot create its folder: {error}")))?;
        }
        let mut store = Self::connect(path)?;
        if store.version()? < CURRENT_VERSION {
            store.allow_scratch_writes()?;
            let _only_migrator = store.is_saved().then(|| Lock::wait_for(path, "migration")).transpose()?;
            if store.version()? < CURRENT_VERSION {
                migrate::run(&mut store.connection)?;
            }
        }
        Ok(store)
    }

    /// Opens another miti database to read from it, changing nothing in the file.
    pub fn open_other(path: &Path) -> Result<Self> {
        fs::metadata(path)?;
        let mut store = Self::connect(path)?;
        store.access = Access::ReadOnly;
        if store.version()? < CURRENT_VERSION {
            store.allow_scratch_writes()?;
            migrate::run(&mut store.connection)?;
        }
        Ok(store)
    }

    fn connect(path: &Path) -> Result<Self> {
        // An absolute path is never taken for `:memory:` or a URI.
        let path = std::path::absolute(path)?;
        let metadata = fs::metadata(&path).ok();
        if metadata
            .as_ref()
            .is_some_and(|file| !file.is_file() || (1..SQLITE_HEADER_BYTES).contains(&file.len()))
        {
            return Err(
                Error::database("this file is not a database").with_hint("choose another path with --db")
            );
        }
        if !metadata.is_some_and(|file| file.permissions().readonly()) {
            let connection = Connection::open(&path)?;
            if !connection.is_readonly(MAIN_DB)? {
                match configure(&connection) {
                    Ok(()) => return Ok(Self { connection, path, access: Access::ReadWrite }),
                    // The folder is read-only, so there is no place for the write-ahead log.
                    Err(error)
                        if matches!(
                            error.sqlite_error_code(),
                            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)
                        ) => {}
                    Err(error) => return Err(error.into()),
                }
            }
        }
        let connection = Connection::open_with_flags(
            read_only_uri(&path),
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
        )?;
        configure(&connection)?;
        Ok(Self { connection, path, access: Access::ReadOnly })
    }

    /// Lets work that needs tables of its own run on a read-only file, by moving to a copy in memory.
    pub fn allow_scratch_writes(&mut self) -> Result<()> {
        if self.access == Access::ReadOnly {
            let mut copy = Connection::open_in_memory()?;
            Backup::new(&self.connection, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
            configure(&copy)?;
            (self.connection, self.access) = (copy, Access::Scratch);
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of a file that belongs with the database.
    pub fn beside(&self, suffix: &str) -> PathBuf {
        beside(&self.path, suffix)
    }

    /// Whether writes reach the file.
    pub fn is_saved(&self) -> bool {
        self.access == Access::ReadWrite
    }

    /// Refuses a change that would not reach the file.
    pub fn require_saved(&self) -> Result<()> {
        let refusal = || {
            Error::database("the database is read-only")
                .with_hint("make it writable, or choose another with --db")
        };
        self.is_saved().then_some(()).ok_or_else(refusal)
    }

    /// Reserves a job or a game for this process. What is not saved needs no lock.
    pub fn claim(&self, what: &str) -> Result<Option<Lock>> {
        if !self.is_saved() {
            return Ok(None);
        }
        // It takes a few tries, since a process that looks for abandoned jobs holds the lock for a moment.
        for _ in 0..10 {
            match Lock::try_take(&self.path, what)? {
                None => std::thread::sleep(Duration::from_millis(10)),
                lock => return Ok(lock),
            }
        }
        Err(Error::input(format!("{what} is running in another process")))
    }

    pub fn version(&self) -> Result<u32> {
        migrate::version(&self.connection)
    }

    /// Runs `work` in one transaction, which is kept only if it succeeds.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    /// Like [`Self::write`], for work that inserts parents before children and needs no cascade.
    /// Checking foreign keys would make SQLite copy each statement's pages to a journal file, which
    /// doubles the time of an import.
    pub fn write_in_bulk<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.is_autocommit() {
            return work();
        }
        self.execute_batch("PRAGMA foreign_keys = off; PRAGMA temp_store = memory")?;
        let written = self.write(work);
        self.execute_batch("PRAGMA foreign_keys = on; PRAGMA temp_store = default")?;
        written
    }

    /// Runs `work` on one unchanging state of the database.
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    fn transact<T>(&self, behavior: TransactionBehavior, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let transaction = Transaction::new_unchecked(&self.connection, behavior)?;
        let value = work()?;
        transaction.commit()?;
        Ok(value)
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

    pub fn first_row<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_map(parameters, read)?.next().transpose()?)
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

fn configure(connection: &Connection) -> rusqlite::Result<()> {
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA foreign_keys = on; PRAGMA synchronous = normal; PRAGMA cache_size = -65536;
         PRAGMA journal_size_limit = 8388608;",
    )
}

/// With no log beside it the file is opened as immutable, which creates nothing in its folder.
fn read_only_uri(path: &Path) -> String {
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let mode = if beside(path, "-wal").exists() { "mode=ro" } else { "immutable=1" };
    format!("file:{escaped}?{mode}")
}
