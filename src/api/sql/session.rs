//! A user's scripts, on a connection of their own.

use super::parameters::recipe_in;
use crate::api::connections;
use crate::api::database::Database;
use crate::dictionary::Dictionary;
use crate::dictionary::transcribe::{in_pinyin, in_simplified};
use crate::error::{Error, Result};
use crate::store::Store;
use crate::store::functions::{self, TextFunction};
use crate::store::query::{self, Parameters, Permission, RowSink};

const TEXT_FUNCTIONS: &[TextFunction] = &[
    TextFunction { name: "pinyin", convert: in_pinyin },
    TextFunction { name: "simplified", convert: in_simplified },
];

impl Database {
    pub(crate) fn sql_session(&self, permission: Permission) -> Result<SqlSession> {
        let mut session = SqlSession { database: self.clone(), store: None, permission };
        session.store()?;
        Ok(session)
    }
}

/// Scripts run one after another, on a connection that serves nothing else.
pub(crate) struct SqlSession {
    database: Database,
    pub(super) store: Option<Store>,
    permission: Permission,
}

impl SqlSession {
    /// Streams the rows to `sink`, and returns how many rows the script changed.
    pub fn run(&mut self, script: &str, given: &Parameters, sink: &mut dyn RowSink) -> Result<u64> {
        let recipe = recipe_in(script);
        if recipe.is_some() || script.contains(":dict") {
            self.database.require_dictionary()?;
        }
        let parameters = self.database.with_defaults(recipe, given)?;
        let permission = self.permission;
        let store = self.store()?;
        functions::install(store, TEXT_FUNCTIONS)?;
        let changed =
            query::run(store, recipe.map_or(script, |recipe| &recipe.sql), &parameters, permission, sink)?;
        if changed > 0 {
            connections::rederive(store)?;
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
                    (earlier, Permission::Read) => {
                        let store = earlier.map_or_else(|| shared.connections.for_sql(watch), Ok)?;
                        // What is still stale after tidying is locked, so only a copy can be put right.
                        if Dictionary::any_stale(&store)? {
                            connections::rederived_copy(store)?
                        } else {
                            store
                        }
                    }
                    (earlier, Permission::Write) => {
                        let store = earlier
                            .map_or_else(|| Ok::<_, Error>(self.database.writable()?.into_store()), Ok)?;
                        connections::rederive(&store)?;
                        store
                    }
                }
            }
        };
        Ok(self.store.insert(store))
    }
}
