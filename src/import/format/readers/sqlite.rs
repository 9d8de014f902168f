//! Another program's SQLite database, or Anki's collection, which is one.
//!
//! A private copy is read, so the file is never touched. Only ordinary tables are: a view or a
//! virtual table would run whatever its author wrote.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;

use super::anki::{part_reading_from_meaning, plain_text};
use super::signature::Unreadable;
use crate::error::{Error, Result};
use crate::import::format::limits::{MAX_FILE_BYTES, MAX_RECORD_BYTES, damaged, overlong, require_within};
use crate::import::format::table::{Cells, Container, Table, Tables};
use crate::store::migrate::APPLICATION_ID;
use crate::store::query::text_of;

/// Stands between the fields of an Anki note.
const FIELD_SEPARATOR: char = '\x1f';

pub(super) fn read(
    name: &str,
    path: Option<&Path>,
    input: &mut impl Read,
    tables: &mut dyn Tables,
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("list");
    io::copy(input, &mut File::create(&copy)?)?;
    // The latest changes may still be in the log beside it.
    if let Some(log) = path.map(|path| format!("{}-wal", path.display()))
        && let Ok(found) = fs::metadata(&log)
    {
        require_within(&log, found.len(), MAX_FILE_BYTES)?;
        fs::copy(log, folder.path().join("list-wal"))?;
    }
    let source = Source::open(name, &copy)?;
    let application: i32 =
        source.checked(source.connection.pragma_query_value(None, "application_id", |row| row.get(0)))?;
    if application == APPLICATION_ID {
        let remedy = "export a dictionary from it, and import that";
        return Err(Unreadable { what: "a database of miti's own", remedy }.refuse(name));
    }
    if source.columns("notes")?.iter().any(|column| column == "flds") {
        return source.read_notes(tables);
    }
    let ordinary =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite%'";
    source.texts(ordinary, [])?.iter().try_for_each(|table| source.read_table(table, tables))
}

struct Source<'a> {
    name: &'a str,
    connection: Connection,
}

impl<'a> Source<'a> {
    fn open(name: &'a str, path: &Path) -> Result<Self> {
        let connection = Connection::open(path)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_RECORD_BYTES as i32)?;
        Ok(Self { name, connection })
    }

    /// A fault here is the imported file's, not that of miti's database.
    fn checked<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(|error| damaged(self.name, "SQLite database", error))
    }

    fn texts(&self, query: &str, parameters: impl rusqlite::Params) -> Result<Vec<String>> {
        let mut statement = self.checked(self.connection.prepare(query))?;
        self.checked(statement.query_map(parameters, |row| row.get(0)).and_then(Iterator::collect))
    }

    /// Generated columns are left out.
    fn columns(&self, table: &str) -> Result<Vec<String>> {
        self.texts("SELECT name FROM pragma_table_info(?)", [table])
    }

    fn read_table(&self, name: &str, tables: &mut dyn Tables) -> Result<()> {
        let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
        let columns = self.columns(name)?;
        let table = tables.open(Table::named(Container::Sqlite, name))?;
        tables.name_columns(table, &columns);
        let listed: Vec<String> = columns.iter().map(|column| quoted(column)).collect();
        self.each_row(
            &format!("SELECT {} FROM {} NOT INDEXED", listed.join(", "), quoted(name)),
            |line, cells| {
                tables.row(table, line, Ok(cells))?;
                Ok(tables.wants(table))
            },
        )
    }

    /// Each type of note has fields of its own, and so makes a table.
    fn read_notes(&self, tables: &mut dyn Tables) -> Result<()> {
        let mut by_type = rustc_hash::FxHashMap::default();
        self.each_row("SELECT mid, flds FROM notes NOT INDEXED", |line, cells| {
            let table = match by_type.get(&cells[0]) {
                Some(table) => *table,
                None => {
                    tables.open(Table::named(Container::Anki, format!("note type {}", by_type.len() + 1)))?
                }
            };
            by_type.insert(cells[0].clone(), table);
            let fields = cells[1].split(FIELD_SEPARATOR).map(plain_text).collect();
            tables.row(table, line, Ok(part_reading_from_meaning(fields)))?;
            Ok(true)
        })
    }

    /// Goes on for as long as `visit` returns true.
    fn each_row(&self, query: &str, mut visit: impl FnMut(u64, Cells) -> Result<bool>) -> Result<()> {
        let mut statement = self.checked(self.connection.prepare(query))?;
        let width = statement.column_count();
        let mut rows = statement.raw_query();
        for line in 1.. {
            let row = match rows.next() {
                Err(error) if error.sqlite_error_code() == Some(rusqlite::ErrorCode::TooBig) => {
                    return Err(overlong(self.name, line));
                }
                row => self.checked(row)?,
            };
            let Some(row) = row else { break };
            let cells = (0..width).map(|column| row.get_ref(column).map(cell_of).map_err(Error::from));
            if !visit(line, cells.collect::<Result<_>>()?)? {
                break;
            }
        }
        Ok(())
    }
}

/// Some programs store their text as blobs.
fn cell_of(value: ValueRef<'_>) -> String {
    match value {
        ValueRef::Blob(bytes) => str::from_utf8(bytes).unwrap_or_default().to_owned(),
        _ => text_of(&value).into_owned(),
    }
}
