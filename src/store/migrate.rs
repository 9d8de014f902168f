//! Tells miti's databases from other files, and brings older ones up to date.

use std::time::Duration;

use rusqlite::Connection;

use super::connection::Store;
use super::lock::Lock;
use crate::error::{Error, Problem, Result};

mod embedded {
    refinery::embed_migrations!("migrations");
}

pub(crate) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"miti");
const PAGE_BYTES: u32 = 16 << 10;

/// The number of the last migration. It stands here so that opening a current database need not
/// load and checksum the migrations.
pub(crate) const CURRENT_FORMAT: u32 = 15;

/// The last migration applied; 0 for an empty file. Refuses files that this release must not touch.
pub(crate) fn format(connection: &Connection) -> Result<u32> {
    let (application, tables, has_history): (i32, u32, bool) = connection.query_row(
        "SELECT (SELECT application_id FROM pragma_application_id), count(*),
                count(*) FILTER (WHERE name = 'refinery_schema_history')
         FROM sqlite_schema",
        [],
        |row| row.try_into(),
    )?;
    if application != APPLICATION_ID && (application != 0 || tables > 0) {
        return Err(Problem::ForeignDatabase.into());
    }
    if !has_history {
        return Ok(0);
    }
    let last_applied = "SELECT coalesce(max(version), 0) FROM refinery_schema_history";
    let format = connection.query_row(last_applied, [], |row| row.get(0))?;
    if format > CURRENT_FORMAT {
        return Err(Problem::NewerDatabase { format, supported: CURRENT_FORMAT }.into());
    }
    Ok(format)
}

/// Brings the database to the current format, waiting for other writers if it must.
pub(crate) fn upgrade(store: &mut Store) -> Result<()> {
    let _only_migrator =
        store.is_shared_with_processes().then(|| Lock::wait_for(store.path(), "migration")).transpose()?;
    apply_pending(store).map_err(|error| store.unless_cancelled(error))
}

/// Like [`upgrade`], but gives up at once if the file is read-only, locked or on a full disk.
/// Tells whether the database is now current.
pub(crate) fn upgrade_if_free(store: &mut Store) -> bool {
    if !store.is_writable() {
        return false;
    }
    let Ok(Some(_only_migrator)) = Lock::try_take(store.path(), "migration") else { return false };
    let usual = store.set_patience(Duration::ZERO);
    let is_current = apply_pending(store).is_ok();
    store.set_patience(usual);
    is_current
}

/// Applies all pending migrations, or none.
fn apply_pending(connection: &mut Connection) -> Result<()> {
    if format(connection)? == CURRENT_FORMAT {
        return Ok(());
    }
    connection.pragma_update(None, "page_size", PAGE_BYTES)?;
    // Before any table, so that a kill at any later moment leaves a file that is known to be ours.
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    migrate_to(connection, CURRENT_FORMAT)
}

pub(super) fn migrate_to(connection: &mut Connection, format: u32) -> Result<()> {
    let runner = embedded::migrations::runner().set_target(refinery::Target::Version(format.cast_signed()));
    let Err(error) = runner.set_grouped(true).run(connection) else { return Ok(()) };
    let from_sqlite = match error.kind() {
        refinery::error::Kind::Connection(_, cause) => cause.downcast_ref::<rusqlite::Error>(),
        _ => None,
    };
    let named = from_sqlite.map_or_else(|| Error::database_failure(&error), Error::from);
    Err(named.at("cannot migrate").caused_by(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_current_format_is_that_of_the_last_migration() {
        let mut connection = Connection::open_in_memory().unwrap();
        assert_eq!(format(&connection).unwrap(), 0);
        apply_pending(&mut connection).unwrap();
        assert_eq!(format(&connection).unwrap(), CURRENT_FORMAT);
    }
}
