//! Another program's SQLite database, or Anki's collection, which is one.
//!
//! A private copy is read, so the file is never touched. Only ordinary tables are: a view or a
//! virtual table would run whatever its author wrote.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;

use super::anki::plain_text;
use super::signature::Unreadable;
use crate::error::{Error, Result};
use crate::import::grid::{Container, Grid, Row};
use crate::import::limits::{
    MAX_FILE_BYTES, MAX_RECORD_BYTES, damaged, overlong, require_few_tables, require_within,
};
use crate::store::migrate::APPLICATION_ID;
use crate::store::query::text_of;

/// Stands between the fields of an Anki note.
const FIELD_SEPARATOR: char = '\x1f';

pub(super) fn read(name: &str, path: Option<&Path>, bytes: &[u8]) -> Result<Vec<Grid>> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("list");
    fs::write(&copy, bytes)?;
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
        return source.read_notes();
    }
    let ordinary =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite%'";
    let tables = source.texts(ordinary, [])?;
    require_few_tables(name, tables.len())?;
    tables.iter().map(|table| source.read_table(table)).collect()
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
        // Anki's tables name this collation, and cannot be read without one.
        connection.create_collation("unicase", |left, right| left.cmp(right))?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, 16 * MAX_RECORD_BYTES as i32)?;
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

    fn read_table(&self, name: &str) -> Result<Grid> {
        let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
        let columns = self.columns(name)?;
        let listed: Vec<String> = columns.iter().map(|column| quoted(column)).collect();
        let mut grid = Grid::new(self.name, Container::Sqlite).called(name).with_names(columns);
        let query = format!("SELECT {} FROM {} NOT INDEXED", listed.join(", "), quoted(name));
        self.each_row(&query, |row| grid.push(row)).map(|()| grid)
    }

    /// Each type of note has fields of its own, and so makes a grid.
    fn read_notes(&self) -> Result<Vec<Grid>> {
        // Newer collections have a table of fields, and older ones keep them as JSON.
        const FIELDS: [&str; 2] = [
            "SELECT name FROM fields WHERE ntid = ? ORDER BY ord",
            "SELECT value ->> 'name' FROM col, json_each(models, '$.\"' || ? || '\".flds') ORDER BY value ->> 'ord'",
        ];
        let mut grids: Vec<(String, Grid)> = Vec::new();
        self.each_row("SELECT mid, flds, tags FROM notes NOT INDEXED", |Row { line, cells }| {
            let index = grids.iter().position(|(note_type, _)| *note_type == cells[0]).unwrap_or_else(|| {
                let names = FIELDS.iter().find_map(|query| self.texts(query, [&cells[0]]).ok());
                let grid =
                    Grid::new(self.name, Container::Anki).called(format!("note type {}", grids.len() + 1));
                grids.push((cells[0].clone(), grid.with_names(names.unwrap_or_default())));
                grids.len() - 1
            });
            require_few_tables(self.name, grids.len())?;
            let grid = &mut grids[index].1;
            let mut row = Row { line, cells: cells[1].split(FIELD_SEPARATOR).map(plain_text).collect() };
            grid.names.resize(grid.names.len().max(row.cells.len()), None);
            row.add(grid.column("tags"), cells[2].clone());
            grid.push(row)
        })?;
        Ok(grids.into_iter().map(|(_, grid)| grid).collect())
    }

    fn each_row(&self, query: &str, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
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
            visit(Row { line, cells: cells.collect::<Result<_>>()? })?;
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
