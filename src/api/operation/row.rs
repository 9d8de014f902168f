//! A row of the table, with its types hidden, and a request that has been read for it.

use std::io::Write;

#[cfg(feature = "schema")]
use schemars::{Schema, SchemaGenerator};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::answer::{Answer, Described, JSON};
use super::cost::Cost;
use super::request::{fields_of, read_fields, refuse};
use crate::api::database::Database;
use crate::api::script::make_traditional;
use crate::error::Result;
use crate::language::Language;

/// Who may call an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// Anyone: it runs no SQL, names no file and changes no dictionary. It is a route of the server.
    Public,
    /// Only whoever can open the database.
    Owner,
}

type Read = dyn Fn(&Map<String, Value>) -> Result<Box<dyn Request>> + Send + Sync;

/// One thing that miti can be asked. [`Operation::all`] lists them.
#[non_exhaustive]
pub struct Operation {
    /// Such as `solitaire/move`. Its route is `/api/` and this.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Who may call it.
    pub reach: Reach,
    /// Its name as a method of `Database`.
    pub method: &'static str,
    /// The fields of its request that Python takes by position.
    pub positional: &'static [&'static str],
    /// Describes its request.
    #[cfg(feature = "schema")]
    pub request_schema: fn(&mut SchemaGenerator) -> Schema,
    /// Describes its answer, unless that is a file.
    #[cfg(feature = "schema")]
    pub answer_schema: fn(&mut SchemaGenerator) -> Option<Schema>,
    read: Box<Read>,
}

impl Operation {
    pub(in crate::api) fn new<R: DeserializeOwned + Described + Send + 'static, A: Answer + 'static>(
        name: &'static str,
        summary: &'static str,
        reach: Reach,
        (method, positional): (&'static str, &'static [&'static str]),
        cost: fn(&R, &Database) -> Cost,
        run: fn(&Database, &R) -> Result<A>,
    ) -> Self {
        Self {
            name,
            summary,
            reach,
            method,
            positional,
            #[cfg(feature = "schema")]
            request_schema: SchemaGenerator::subschema_for::<R>,
            #[cfg(feature = "schema")]
            answer_schema: A::schema,
            read: Box::new(move |fields| Ok(Box::new(Typed { request: read_fields(fields)?, cost, run }))),
        }
    }

    /// Reads a JSON object, or the text of one, as its request. Any fault is an `invalid-request`.
    pub fn read(&self, json: Value) -> Result<Call> {
        let mut fields = fields_of(json)?;
        let language = fields.remove("lang").map(Language::deserialize).transpose();
        let is_all_traditional = fields.remove("all_traditional").map(bool::deserialize).transpose();
        Ok(Call {
            is_all_traditional: is_all_traditional
                .map_err(|error| refuse("all_traditional", error))?
                .unwrap_or(false),
            language: language.map_err(|error| refuse("lang", error))?,
            request: (self.read)(&fields)?,
        })
    }
}

/// A request that is ready to run.
pub struct Call {
    request: Box<dyn Request>,
    /// In place of the handle's.
    language: Option<Language>,
    /// For a screen, which shows the words of an answer as they come.
    is_all_traditional: bool,
}

impl Call {
    /// What it would take. Finding that out is quick.
    pub fn cost(&self, database: &Database) -> Cost {
        self.request.cost(database)
    }

    /// Writes the answer, and returns its media type.
    pub fn run(self, database: &Database, output: &mut dyn Write) -> Result<&'static str> {
        let language = self.language.unwrap_or(database.language);
        let run = |output: &mut dyn Write| {
            self.request
                .run(&database.clone().with_language(language), output)
                .map_err(|error| error.in_language(language))
        };
        if !self.is_all_traditional {
            return run(output);
        }
        let mut bytes = Vec::new();
        let media_type = run(&mut bytes)?;
        if media_type == JSON {
            let mut answer = serde_json::from_slice(&bytes)?;
            make_traditional(&mut answer);
            bytes = serde_json::to_vec(&answer)?;
        }
        Ok(output.write_all(&bytes).map(|()| media_type)?)
    }
}

trait Request: Send {
    fn cost(&self, database: &Database) -> Cost;
    fn run(&self, database: &Database, output: &mut dyn Write) -> Result<&'static str>;
}

struct Typed<R, A> {
    request: R,
    cost: fn(&R, &Database) -> Cost,
    run: fn(&Database, &R) -> Result<A>,
}

impl<R: Send, A: Answer> Request for Typed<R, A> {
    fn cost(&self, database: &Database) -> Cost {
        (self.cost)(&self.request, database)
    }

    fn run(&self, database: &Database, output: &mut dyn Write) -> Result<&'static str> {
        (self.run)(database, &self.request)?.deliver(output)
    }
}
