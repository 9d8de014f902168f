//! Tells miti's databases from other files, and brings older ones up to date.

use rusqlite::Connection;

use crate::error::{Error, Result};

mod embedded {
    refinery::embed_migrations!("migrations");
}

/// "miti" in ASCII.
const APPLICATION_ID: i32 = 0x6d69_7469;

/// The number of the last migration. It stands here so that opening a current database need not
/// load and checksum the migrations.
pub(super) const CURRENT_VERSION: u32 = 5;

/// The last migration applied; 0 for an empty file. Refuses files that this release must not touch.
pub(super) fn version(connection: &Connection) -> Result<u32> {
    let (application, tables, has_history): (i32, u32, bool) = connection.query_row(
        "SELECT (SELECT application_id FROM pragma_application_id), count(*),
                count(*) FILTER (WHERE name = 'refinery_schema_history')
         FROM sqlite_schema",
        [],
        |row| row.try_into(),
    )?;
    if application != APPLICATION_ID && (application != 0 || tables > 0) {
        return Err(Error::database("this database belongs to another program, and was left untouched")
            .with_hint("choose another path with --db"));
    }
    if !has_history {
        return Ok(0);
    }
    let version =
        connection.query_row("SELECT coalesce(max(version), 0) FROM refinery_schema_history", [], |row| {
            row.get(0)
        })?;
    if version > CURRENT_VERSION {
        let message = format!(
            "a newer miti made this database (format {version}; this one reads up to {CURRENT_VERSION})"
        );
        return Err(Error::database(message).with_hint("upgrade miti, or choose another database with --db"));
    }
    Ok(version)
}

/// Applies all pending migrations, or none.
pub(super) fn run(connection: &mut Connection) -> Result<()> {
    connection.pragma_update(None, "page_size", 16_384)?;
    // Before any table, so that a kill at any later moment leaves a file that is known to be ours.
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    match embedded::migrations::runner().set_grouped(true).run(connection) {
        Ok(_) => Ok(()),
        Err(error) => Err(match error.kind() {
            refinery::error::Kind::Connection(_, cause) => {
                cause.downcast_ref::<rusqlite::Error>().map_or_else(|| Error::database(&error), Error::from)
            }
            _ => Error::database(&error),
        }
        .at("cannot migrate")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_current_version_is_that_of_the_last_migration() {
        let mut connection = Connection::open_in_memory().unwrap();
        assert_eq!(version(&connection).unwrap(), 0);
        run(&mut connection).unwrap();
        assert_eq!(version(&connection).unwrap(), CURRENT_VERSION);
    }
}
