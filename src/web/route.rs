//! One operation as the server sees it: bytes in, bytes out, and a description of both.

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::limits::{Cost, Limited};
use crate::api::Database;
use crate::error::{Error, Result};
use crate::language::Language;

pub(super) const JSON: &str = "application/json";

pub(super) struct Reply {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

/// A request that has been parsed and is within the limits.
pub(super) struct Task {
    pub cost: Cost,
    pub run: Box<Run>,
}

type Run = dyn FnOnce(&Database, Language) -> Result<Reply> + Send;
type Describe = fn(&mut SchemaGenerator) -> Schema;
type Prepare = dyn Fn(&[u8]) -> Result<Task> + Send + Sync;

#[derive(Clone)]
pub(super) struct Route {
    pub path: &'static str,
    pub summary: &'static str,
    pub request: Describe,
    /// `None` if it answers with a file.
    pub answer: Option<Describe>,
    pub prepare: Arc<Prepare>,
}

/// What a route takes as its body.
pub(super) trait Request: DeserializeOwned + JsonSchema + Limited + Send + 'static {}

impl<T: DeserializeOwned + JsonSchema + Limited + Send + 'static> Request for T {}

impl Route {
    pub fn json<R: Request, A: Serialize + JsonSchema + 'static>(
        path: &'static str,
        summary: &'static str,
        call: fn(&Database, &R) -> Result<A>,
    ) -> Self {
        Self::worded(path, summary, move |database, request, _| call(database, request))
    }

    /// For an answer with a message in it.
    pub fn worded<R: Request, A: Serialize + JsonSchema>(
        path: &'static str,
        summary: &'static str,
        call: impl Fn(&Database, &R, Language) -> Result<A> + Copy + Send + Sync + 'static,
    ) -> Self {
        let as_json = move |database: &Database, request: &R, language| {
            Ok(Reply { media_type: JSON, bytes: serde_json::to_vec(&call(database, request, language)?)? })
        };
        Self { answer: Some(SchemaGenerator::subschema_for::<A>), ..Self::file(path, summary, as_json) }
    }

    pub fn file<R: Request>(
        path: &'static str,
        summary: &'static str,
        call: impl Fn(&Database, &R, Language) -> Result<Reply> + Copy + Send + Sync + 'static,
    ) -> Self {
        let prepare = move |body: &[u8]| {
            let request: R = parse(body)?;
            Ok(Task {
                cost: request.cost()?,
                run: Box::new(move |database, language| call(database, &request, language)),
            })
        };
        Self {
            path,
            summary,
            request: SchemaGenerator::subschema_for::<R>,
            answer: None,
            prepare: Arc::new(prepare),
        }
    }
}

fn parse<R: DeserializeOwned>(body: &[u8]) -> Result<R> {
    // serde would also take a request's fields as an array, in an order that nothing promises.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Error::usage("the body must be a JSON object"));
    }
    serde_json::from_slice(body)
        .map_err(|error| Error::usage(format!("the body is not a valid request: {error}")))
}
