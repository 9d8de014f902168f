//! A query whose rows come back as JSON objects.

use std::collections::{BTreeMap, HashSet};

use derive_setters::Setters;
use rusqlite::types::{Value, ValueRef};
use serde::{Deserialize, Serialize};

use super::parameters::require_all_used;
use crate::api::database::Database;
use crate::error::{Error, Result};
use crate::store::query::{Parameters, Permission, RowSink, json_of};

/// A row of a result, by column. A second column `word` becomes `word:2`, and a blob is hexadecimal.
pub type SqlRow = serde_json::Map<String, serde_json::Value>;

/// A query for [`Database::sql`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SqlRequest {
    /// One or more statements, or the name of a query of the cookbook.
    #[setters(skip)]
    pub query: String,
    /// Values for the `?` parameters.
    pub values: Vec<serde_json::Value>,
    /// Values for the `:name` parameters. `:dict` is bound to the dictionary in use.
    pub params: BTreeMap<String, serde_json::Value>,
    /// A result with more rows is refused. By default 100,000.
    pub max_rows: usize,
}

impl Default for SqlRequest {
    fn default() -> Self {
        Self { query: String::new(), values: Vec::new(), params: BTreeMap::new(), max_rows: 100_000 }
    }
}

impl SqlRequest {
    /// Asks this query.
    pub fn new(query: impl Into<String>) -> Self {
        Self { query: query.into(), ..Self::default() }
    }

    /// Binds the next `?`.
    #[must_use]
    pub fn value(mut self, value: impl Into<serde_json::Value>) -> Self {
        self.values.push(value.into());
        self
    }
}

impl Database {
    /// Runs SQL that only reads, and returns the rows of all its statements.
    ///
    /// It may use `REGEXP`, the mathematical functions, `median`, `pinyin(text)` and `simplified(text)`.
    pub fn sql(&self, request: &SqlRequest) -> Result<Vec<SqlRow>> {
        let named = request.params.iter().map(|(name, value)| Ok((name.clone(), value_of_json(value)?)));
        let parameters = Parameters {
            named: named.collect::<Result<_>>()?,
            positional: request.values.iter().map(value_of_json).collect::<Result<_>>()?,
        };
        require_all_used(&request.query, &parameters)?;
        let mut collected = Collected { columns: Vec::new(), rows: Vec::new(), most: request.max_rows };
        let mut session = self.sql_session(Permission::Read)?;
        let ran = session.run(&request.query, &parameters, &mut collected);
        if let Some(store) = session.store {
            self.shared.connections.keep_for_sql(store);
        }
        ran.map(|_| collected.rows)
    }
}

struct Collected {
    columns: Vec<String>,
    rows: Vec<SqlRow>,
    most: usize,
}

impl RowSink for Collected {
    fn begin(&mut self, columns: &[&str]) -> Result<()> {
        self.columns = distinct(columns);
        Ok(())
    }

    fn row(&mut self, values: &[ValueRef<'_>]) -> Result<()> {
        if self.rows.len() == self.most {
            return Err(Error::too_large(format!("the result has more than {} rows", self.most)));
        }
        self.rows.push(row_object(&self.columns, values));
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}

fn value_of_json(value: &serde_json::Value) -> Result<Value> {
    match value {
        serde_json::Value::Null => Ok(Value::Null),
        serde_json::Value::Bool(truth) => Ok((*truth).into()),
        serde_json::Value::Number(number) => {
            Ok(number.as_i64().map_or_else(|| number.as_f64().into(), Value::from))
        }
        serde_json::Value::String(text) => Ok(text.clone().into()),
        _ => Err(Error::invalid_request("values", "a parameter is text, a number, true, false or null")),
    }
}

/// An object cannot repeat a key, so a second `word` becomes `word:2`.
pub(crate) fn distinct(columns: &[&str]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut free_name = |name: &str| {
        let renamed =
            (2..).map(|copy| format!("{name}:{copy}")).filter(|renamed| !columns.contains(&renamed.as_str()));
        std::iter::once(name.to_owned()).chain(renamed).find(|name| taken.insert(name.clone()))
    };
    columns.iter().filter_map(|name| free_name(name)).collect()
}

pub(crate) fn row_object(columns: &[String], values: &[ValueRef<'_>]) -> SqlRow {
    columns.iter().cloned().zip(values.iter().map(json_of)).collect()
}
