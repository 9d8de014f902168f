//! Ad-hoc SQL: a script of statements with bound parameters, whose rows are streamed.

use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Batch, ErrorCode, Statement};

use super::Store;
use crate::error::{Error, Result, quoted};

pub(crate) const MAX_SCRIPT_BYTES: usize = 16 << 20;
const MAX_VALUE_BYTES: i32 = 64 << 20;

/// Pragmas that take an argument and still only read.
const READING_PRAGMAS: [&str; 11] = [
    "foreign_key_check",
    "foreign_key_list",
    "index_info",
    "index_list",
    "index_xinfo",
    "integrity_check",
    "quick_check",
    "table_info",
    "table_list",
    "table_xinfo",
    "case_sensitive_like",
];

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
pub(crate) fn run(
    store: &mut Store,
    script: &str,
    parameters: &Parameters,
    permission: Permission,
    sink: &mut dyn RowSink,
) -> Result<u64> {
    if script.contains('\0') {
        return Err(Error::input("the SQL has a NUL character"));
    }
    store.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    match permission {
        Permission::Read => store.authorizer(Some(refuse_side_effects))?,
        Permission::Write => store.require_saved()?,
    }
    let changed = run_statements(store, script, parameters, permission, sink);
    store.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
    changed
}

/// Covers what SQLite counts as read-only although it creates a file or changes a setting.
fn refuse_side_effects(context: AuthContext<'_>) -> Authorization {
    match context.action {
        AuthAction::Attach { .. } => Authorization::Deny,
        AuthAction::Pragma { pragma_name, pragma_value: Some(_) }
            if !READING_PRAGMAS.contains(&&*pragma_name.to_lowercase()) =>
        {
            Authorization::Deny
        }
        _ => Authorization::Allow,
    }
}

fn run_statements(
    store: &Store,
    script: &str,
    parameters: &Parameters,
    permission: Permission,
    sink: &mut dyn RowSink,
) -> Result<u64> {
    let mut changed = 0;
    let mut statements = Batch::new(store, script);
    while let Some(mut statement) = statements.next().map_err(blame_query)? {
        if permission == Permission::Read && !statement.readonly() {
            return Err(needs_write());
        }
        bind(&mut statement, parameters)?;
        let changes_before = store.total_changes();
        stream(&mut statement, sink)?;
        if store.total_changes() > changes_before {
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
        let (value, flag) = match name.strip_prefix('?') {
            Some(number) => {
                unnumbered += 1;
                (
                    parameters.positional.get(number.parse().unwrap_or(unnumbered) - 1),
                    "its value after the query".to_owned(),
                )
            }
            None => {
                let given = parameters.named.iter().rfind(|(given, _)| *given == name[1..]);
                (given.map(|(_, value)| value), format!("--param {}=VALUE", &name[1..]))
            }
        };
        let value = value.ok_or_else(|| {
            Error::input(format!("parameter {name} has no value")).with_hint(format!("give {flag}"))
        })?;
        statement.raw_bind_parameter(index, value)?;
    }
    Ok(())
}

fn needs_write() -> Error {
    Error::input("this statement would change something, and queries are read-only")
        .with_hint("add --write to allow it")
}

/// Tells the query's own mistakes from faults of the database.
fn blame_query(error: rusqlite::Error) -> Error {
    if let rusqlite::Error::SqlInputError { msg, sql, offset, .. } = &error {
        let rest = usize::try_from(*offset).ok().and_then(|offset| sql.get(offset..)).unwrap_or(sql);
        return Error::input(format!("{msg}, at {}", quoted(rest.trim())));
    }
    match error.sqlite_error_code() {
        Some(ErrorCode::AuthorizationForStatementDenied) => needs_write(),
        Some(ErrorCode::OperationInterrupted) => Error::input("the query was interrupted"),
        Some(ErrorCode::TooBig) => {
            Error::input(format!("a value is larger than {} MiB", MAX_VALUE_BYTES >> 20))
        }
        Some(ErrorCode::Unknown | ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch) => {
            Error::input(error)
        }
        _ => error.into(),
    }
}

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
