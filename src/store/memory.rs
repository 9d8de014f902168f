//! A database that has no file, as in a browser. It is made from the bytes of one, its *image*.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, MAIN_DB};

use crate::error::Result;

/// They are a third of an image, and take less time to make than to download.
const LARGE_INDEXES: &str = "('edge_by_head', 'edge_by_tail', 'idiom_char_by_syllable')";
/// The engine has them too.
const WITHOUT_ENTRIES: &str =
    "DELETE FROM builtin_entry; DELETE FROM builtin_tag; DELETE FROM property WHERE name = 'edition'";

pub(crate) struct Memory {
    /// SQLite shares it among the connections that give this name.
    name: String,
    /// It lasts as long as one is open.
    _keeper: Mutex<Connection>,
}

impl Memory {
    /// An image of no bytes gives an empty database.
    pub fn new(image: impl Read, bytes: usize) -> Result<Self> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("/miti-{}", MADE.fetch_add(1, Ordering::Relaxed));
        let mut keeper = connect(&name)?;
        if bytes > 0 {
            let mut private = Connection::open_in_memory()?;
            private.deserialize_read_exact(MAIN_DB, image, bytes, true)?;
            private.execute_batch(SMALL_CACHE)?;
            Backup::new(&private, &mut keeper)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
        }
        if keeper.table_exists(None, "unpacking")? {
            let script: String = keeper.query_row("SELECT script FROM unpacking", [], |row| row.get(0))?;
            keeper.execute_batch(&format!("BEGIN; {script} DROP TABLE unpacking; COMMIT"))?;
        }
        Ok(Self { name, _keeper: Mutex::new(keeper) })
    }

    pub(super) fn connect(&self) -> Result<(Connection, PathBuf)> {
        Ok((connect(&self.name)?, PathBuf::from(&self.name)))
    }
}

/// More would only hold each page twice.
pub(super) const SMALL_CACHE: &str = "PRAGMA cache_size = -4096;";

fn connect(name: &str) -> Result<Connection> {
    // SQLite's own doubles its room whenever it grows, and a browser never gets memory back.
    let vfs = if cfg!(target_family = "wasm") { "memvfs" } else { "memdb" };
    let connection = Connection::open(format!("file:{name}?vfs={vfs}"))?;
    // That one has no locks, so a reader would take a writer's journal file for a crash.
    connection.execute_batch(&format!("{SMALL_CACHE} PRAGMA journal_mode = memory"))?;
    Ok(connection)
}

/// Makes a private copy small for the journey. Opening it puts back what this takes out: the entries as for any
/// database of an older edition.
pub(crate) fn pack(copy: &Connection) -> Result<()> {
    copy.execute_batch(&format!(
        "CREATE TABLE unpacking AS
         SELECT group_concat(format('%s; INSERT INTO sqlite_stat1 VALUES (%Q, %Q, %Q);', sql, tbl_name, name, stat), ' ') AS script
         FROM sqlite_schema LEFT JOIN sqlite_stat1 ON idx = name WHERE name IN {LARGE_INDEXES}"
    ))?;
    let drops = format!(
        "SELECT group_concat('DROP INDEX ' || name, ';') FROM sqlite_schema WHERE name IN {LARGE_INDEXES}"
    );
    let drops: String = copy.query_row(&drops, [], |row| row.get(0))?;
    Ok(copy.execute_batch(&format!("{drops}; {WITHOUT_ENTRIES}; VACUUM"))?)
}
