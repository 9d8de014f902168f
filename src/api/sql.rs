//! Ad-hoc SQL and the named queries.

use std::collections::{BTreeMap, HashSet};

use derive_setters::Setters;
use rusqlite::types::{Value, ValueRef};
use serde::{Deserialize, Serialize};

use super::connections;
use super::database::Database;
use crate::dictionary::transcribe::{in_pinyin, in_simplified};
use crate::error::{Error, Result};
use crate::store::Store;
use crate::store::cookbook::Recipe;
use crate::store::functions::{self, TextFunction};
use crate::store::query::{self, Parameters, Permission, RowSink};

const TEXT_FUNCTIONS: &[TextFunction] = &[
    TextFunction { name: "pinyin", convert: in_pinyin },
    TextFunction { name: "simplified", convert: in_simplified },
];

/// A row of a result, by column. A second column `word` becomes `word:2`, and a blob is hexadecimal.
pub type SqlRow = serde_json::Map<String, serde_json::Value>;

/// A query for [`Database::sql`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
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
        let mut collected = Collected { columns: Vec::new(), rows: Vec::new(), most: request.max_rows };
        let mut session = self.sql_session(Permission::Read)?;
        let ran = session.run(&request.query, &parameters, &mut collected);
        if let Some(store) = session.store {
            self.shared.connections.keep_for_sql(store);
        }
        ran.map(|_| collected.rows)
    }

    pub(crate) fn sql_session(&self, permission: Permission) -> Result<SqlSession> {
        let mut session = SqlSession { database: self.clone(), store: None, permission };
        session.store()?;
        Ok(session)
    }
}

/// Scripts run one after another, on a connection that serves nothing else.
pub(crate) struct SqlSession {
    database: Database,
    store: Option<Store>,
    permission: Permission,
}

impl SqlSession {
    /// Streams the rows to `sink`, and returns how many rows the script changed.
    pub fn run(&mut self, script: &str, given: &Parameters, sink: &mut dyn RowSink) -> Result<u64> {
        let recipe = Recipe::named(script.trim().trim_end_matches(';'));
        let parameters = self.with_defaults(script, recipe, given)?;
        if recipe.is_some() || script.contains(":dict") {
            self.database.require_dictionary()?;
        }
        let permission = self.permission;
        let store = self.store()?;
        functions::install(store, TEXT_FUNCTIONS)?;
        let changed =
            query::run(store, recipe.map_or(script, |recipe| recipe.sql), &parameters, permission, sink)?;
        if changed > 0 {
            connections::refresh(store)?;
        }
        Ok(changed)
    }

    /// The statements that define one table or view, or all.
    pub fn schema(&mut self, name: Option<&str>) -> Result<String> {
        query::schema(self.store()?, name)
    }

    /// Lists the views with their columns.
    pub fn views(&mut self, sink: &mut dyn RowSink) -> Result<()> {
        self.run(query::VIEWS, &Parameters::default(), sink).map(drop)
    }

    pub fn close(self) -> Result<()> {
        if self.store.is_some_and(|store| !store.is_autocommit()) {
            let error = Error::invalid_sql("a transaction was left open, and has been rolled back");
            return Err(error.with_hint("end it with COMMIT"));
        }
        Ok(())
    }

    /// The connection, which between the user's transactions catches up with the file.
    fn store(&mut self) -> Result<&mut Store> {
        let Database { shared, watch, .. } = &self.database;
        let store = match self.store.take() {
            Some(store) if !store.is_autocommit() => store,
            earlier => {
                self.database.tidy()?;
                match (earlier.filter(|store| !store.is_outdated()), self.permission) {
                    (Some(store), Permission::Read) => shared.connections.refreshed(store)?,
                    (None, Permission::Read) => {
                        shared.connections.refreshed(shared.connections.for_sql(watch)?)?
                    }
                    (earlier, Permission::Write) => {
                        let store = earlier
                            .map_or_else(|| Ok::<_, Error>(self.database.writable()?.into_store()), Ok)?;
                        connections::refresh(&store)?;
                        store
                    }
                }
            }
        };
        Ok(self.store.insert(store))
    }

    /// A named query takes the given values in the order of its defaults.
    fn with_defaults(&self, script: &str, recipe: Option<Recipe>, given: &Parameters) -> Result<Parameters> {
        let defaults: Vec<_> = recipe.iter().flat_map(Recipe::defaults).collect();
        if given.positional.len() > defaults.len() && !script.contains('?') {
            return Err(Error::invalid_request(
                "values",
                "there are more values than the query has parameters",
            ));
        }
        let mut named = vec![("dict".to_owned(), self.database.dictionary.to_string().into())];
        for (index, (name, default)) in defaults.into_iter().enumerate() {
            let value = given.positional.get(index).cloned().unwrap_or_else(|| value_of_text(default));
            named.push((name.to_owned(), value));
        }
        named.extend(
            given
                .named
                .iter()
                .map(|(name, value)| (name.trim_start_matches([':', '@', '$']).to_owned(), value.clone())),
        );
        Ok(Parameters { named, positional: given.positional.clone() })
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

/// A number only if it is written just as it would print, so that `007` stays text.
pub(crate) fn value_of_text(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(integer), _) if integer.to_string() == text => integer.into(),
        (_, Ok(real)) if real.is_finite() && format!("{real:?}") == text => real.into(),
        _ => text.to_owned().into(),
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
    let json_of = |value: &ValueRef<'_>| match *value {
        ValueRef::Null => serde_json::Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) if number.is_finite() => number.into(),
        _ => query::text_of(value).into(),
    };
    columns.iter().cloned().zip(values.iter().map(json_of)).collect()
}
