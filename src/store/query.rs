//! Ad-hoc SQL: a script of statements with bound parameters, whose rows are streamed.

use std::borrow::Cow;

use rusqlite::config::DbConfig;
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::limits::Limit;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Batch, ErrorCode, Statement};

use super::connection::Store;
use super::read_only::ReadOnly;
use crate::error::{Error, Problem, Result, quoted};

pub(crate) const MAX_SCRIPT_BYTES: usize = 16 << 20;
const MAX_VALUE_BYTES: i32 = 64 << 20;

/// SQLite asks whether to stop after this many of its instructions.
const STEPS_BETWEEN_CHECKS: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Permission {
    Read,
    Write,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters {
    /// For `:name`, `@name` and `$name`; of two with one name, the later counts.
    pub named: Vec<(String, Value)>,
    /// For `?` and `?1`.
    pub positional: Vec<Value>,
}

/// Receives each result set of a script.
pub(crate) trait RowSink {
    fn begin(&mut self, columns: &[&str]) -> Result<()>;
    fn row(&mut self, values: &[ValueRef<'_>]) -> Result<()>;
    fn end(&mut self) -> Result<()>;
}

/// Runs each statement in turn and returns how many rows they changed.
///
/// A script can change the connection's settings, so the connection must serve nothing else.
pub(crate) fn run(
    store: &mut Store,
    script: &str,
    parameters: &Parameters,
    permission: Permission,
    sink: &mut dyn RowSink,
) -> Result<u64> {
    if script.len() > MAX_SCRIPT_BYTES {
        return Err(Error::too_large(format!("the SQL is larger than {} MiB", MAX_SCRIPT_BYTES >> 20)));
    }
    if script.contains('\0') {
        return Err(Error::invalid_sql("the SQL has a NUL character"));
    }
    store.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    // A user's query runs once, and may plan better for seeing its values.
    store.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, false)?;
    let cancel = store.watch().cancel;
    store.progress_handler(STEPS_BETWEEN_CHECKS, Some(move || cancel.is_cancelled()))?;
    let guard = match permission {
        Permission::Read => Some(ReadOnly::impose(store)?),
        Permission::Write => store.require_writable().map(|()| None)?,
    };
    let changed = run_statements(store, script, parameters, guard.as_ref(), sink);
    store.progress_handler(0, None::<fn() -> bool>)?;
    ReadOnly::lift(store)?;
    changed.map_err(|error| store.unless_cancelled(error))
}

/// Undoes what a script without the right to write has left on its connection, and tells whether
/// that was all: temporary tables go only with the connection.
pub(crate) fn forget_script(store: &Store) -> Result<bool> {
    if !store.is_autocommit() {
        store.execute_batch("ROLLBACK")?;
    }
    store.pragma_update(None, "case_sensitive_like", false)?;
    Ok(!store.has_row("SELECT 1 FROM sqlite_temp_schema", [])?)
}

fn run_statements(
    store: &Store,
    script: &str,
    parameters: &Parameters,
    guard: Option<&ReadOnly>,
    sink: &mut dyn RowSink,
) -> Result<u64> {
    let mut changed = 0;
    // Unless the text ends in a NUL, SQLite copies all that is left of it for each statement.
    let terminated = format!("{script}\0");
    let cancel = store.watch().cancel;
    let mut statements = Batch::new(store, &terminated);
    while let Some(mut statement) = statements.next().map_err(blame_query)? {
        cancel.check()?;
        bind(&mut statement, parameters)?;
        let changes_before = store.total_changes();
        match guard {
            Some(guard) => guard.admit(store, statement.readonly(), || stream(&mut statement, sink))?,
            None => stream(&mut statement, sink)?,
        }
        if guard.is_none() && store.total_changes() > changes_before {
            changed += store.changes();
        }
    }
    Ok(changed)
}

fn stream(statement: &mut Statement<'_>, sink: &mut dyn RowSink) -> Result<()> {
    let width = statement.column_count();
    if width == 0 {
        return statement.raw_execute().map(drop).map_err(blame_query);
    }
    sink.begin(&statement.column_names().collect::<Vec<_>>())?;
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next().map_err(blame_query)? {
        sink.row(&(0..width).map(|column| row.get_ref(column)).collect::<Result<Vec<_>, _>>()?)?;
    }
    sink.end()
}

fn bind(statement: &mut Statement<'_>, parameters: &Parameters) -> Result<()> {
    let mut unnumbered = 0;
    for index in 1..=statement.parameter_count() {
        let name = statement.parameter_name(index).unwrap_or("?");
        let value = match name.strip_prefix('?') {
            Some(number) => {
                unnumbered += 1;
                parameters.positional.get(number.parse().unwrap_or(unnumbered) - 1)
            }
            None => parameters.named.iter().rfind(|(given, _)| *given == name[1..]).map(|(_, value)| value),
        };
        let value = value.ok_or_else(|| Problem::MissingParameter { parameter: name.to_owned() })?;
        statement.raw_bind_parameter(index, value)?;
    }
    Ok(())
}

/// Tells the query's own mistakes from faults of the database.
fn blame_query(error: rusqlite::Error) -> Error {
    if let rusqlite::Error::SqlInputError { msg, sql, offset, .. } = &error {
        let rest = usize::try_from(*offset).ok().and_then(|offset| sql.get(offset..)).unwrap_or(sql);
        return Error::invalid_sql(format!("{msg}, at {}", quoted(rest.trim_end_matches('\0').trim())));
    }
    let blamed = match error.sqlite_error_code() {
        Some(ErrorCode::AuthorizationForStatementDenied) => Problem::NeedsWrite.into(),
        // A pragma that is called as a table fails only when its rows are read.
        Some(ErrorCode::Unknown) if error.to_string() == "not authorized" => Problem::NeedsWrite.into(),
        Some(ErrorCode::TooBig) => {
            Error::too_large(format!("a value is larger than {} MiB", MAX_VALUE_BYTES >> 20))
        }
        Some(ErrorCode::Unknown | ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch) => {
            Error::invalid_sql(&error)
        }
        _ => return error.into(),
    };
    blamed.caused_by(error)
}

/// A value as it is printed. A blob is hexadecimal.
pub(crate) fn text_of<'a>(value: &ValueRef<'a>) -> Cow<'a, str> {
    match *value {
        ValueRef::Null => "".into(),
        ValueRef::Integer(number) => number.to_string().into(),
        ValueRef::Real(number) => format!("{number:?}").into(),
        ValueRef::Text(bytes) => String::from_utf8_lossy(bytes),
        ValueRef::Blob(bytes) => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
    }
}

pub(crate) fn json_of(value: &ValueRef<'_>) -> serde_json::Value {
    match *value {
        ValueRef::Null => serde_json::Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) if number.is_finite() => number.into(),
        _ => text_of(value).into(),
    }
}

/// Each view with its columns.
pub(crate) const VIEWS: &str = "SELECT v.name AS view, group_concat(c.name, ', ') AS columns
    FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view' GROUP BY v.name";

/// The statements that define the schema, or only those of one table or view.
pub(crate) fn schema(store: &Store, name: Option<&str>) -> Result<String> {
    let statements = store.rows(
        "SELECT sql || ';' FROM sqlite_schema
         WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' AND name != 'refinery_schema_history'
           AND (?1 IS NULL OR tbl_name = ?1)
         ORDER BY rowid",
        [name],
        |row| row.get::<_, String>(0),
    )?;
    Ok(statements.join("\n\n"))
}
