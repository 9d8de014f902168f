//! Takes a request to its operation, within the server's limits, and off the thread that does the networking.

use std::io::{BufWriter, Seek, Write};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::header::{ACCEPT_LANGUAGE, CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE, HeaderName};
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value};
use tokio::time::timeout;
use tokio_util::io::ReaderStream;

use super::failure::refuse;
use super::limits::{
    BULK_ANSWERS_AT_ONCE, MAX_BODY_BYTES, MAX_REQUESTS, SEARCHES_AT_ONCE, TIME_FOR_BODY, TIME_IN_QUEUE,
    TIME_TO_ANSWER, WRITES_AT_ONCE, require_within_limits,
};
use super::queue::Queue;
use crate::api::operation::JSON;
use crate::api::{Call, Cost, Database, Operation};
use crate::error::{Error, Problem, Result};
use crate::language::Language;
use crate::watch::Cancel;

const CHUNK_BYTES: usize = 64 << 10;

pub(super) struct Calls {
    database: Database,
    requests: Queue,
    searches: Queue,
    bulk_answers: Queue,
    writes: Queue,
}

/// Stops the work when nobody waits for it any more: the client has gone, or the time is up.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Calls {
    pub fn new(database: Database) -> Self {
        Self {
            database: database.for_strangers(),
            requests: Queue::new("requests", MAX_REQUESTS, Duration::ZERO),
            searches: Queue::new("searches", SEARCHES_AT_ONCE, TIME_IN_QUEUE),
            bulk_answers: Queue::new("long lists", BULK_ANSWERS_AT_ONCE, TIME_IN_QUEUE),
            writes: Queue::new("saved moves", WRITES_AT_ONCE, TIME_IN_QUEUE),
        }
    }

    pub async fn answer(&self, operation: &Operation, request: Request) -> Response {
        let language = language_of(&request);
        self.run(operation, request, language)
            .await
            .unwrap_or_else(|error| refuse(error.in_language(language)))
    }

    async fn run(&self, operation: &Operation, request: Request, language: Language) -> Result<Response> {
        let as_request = self.requests.wait_for_turn().await?;
        let cancel = CancelOnDrop(Cancel::new());
        let mut database = self.database.clone().with_language(language).with_cancel(cancel.0.clone());
        if let Some(name) = parameter(&request, "dict") {
            database = database.with_dictionary(&name)?;
        }
        let body = body_of(request).await?;
        require_within_limits(&body)?;
        let call = operation.read(body).map_err(no_request)?;
        // The cost may depend on a saved game.
        let (cost, call, database) = off_thread(move || Ok((call.cost(&database), call, database))).await?;
        let by_cost = match cost {
            Cost::Quick => None,
            Cost::Write => Some(self.writes.wait_for_turn().await?),
            Cost::Search => Some(self.searches.wait_for_turn().await?),
            Cost::Bulk => Some(self.bulk_answers.wait_for_turn().await?),
        };
        off_thread(move || {
            // They are given back when the work has really ended.
            let _turns = (as_request, by_cost);
            if cost == Cost::Bulk { from_disk(call, &database) } else { from_memory(call, &database) }
        })
        .await
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let ended =
        timeout(TIME_TO_ANSWER, tokio::task::spawn_blocking(work)).await.map_err(|_| Problem::Cancelled)?;
    ended.map_err(|error| Error::io(format!("the work failed: {error}")))?
}

/// A file is for saving, even if it is a page.
fn headers_for(media_type: &'static str) -> [(HeaderName, &'static str); 2] {
    [
        (CONTENT_TYPE, media_type),
        (CONTENT_DISPOSITION, if media_type == JSON { "inline" } else { "attachment" }),
    ]
}

fn from_memory(call: Call, database: &Database) -> Result<Response> {
    let mut bytes = Vec::new();
    let media_type = call.run(database, &mut bytes)?;
    Ok((headers_for(media_type), bytes).into_response())
}

/// A long answer waits in a temporary file, so that slow clients hold no memory and no turn.
fn from_disk(call: Call, database: &Database) -> Result<Response> {
    let mut file = tempfile::tempfile()?;
    let mut output = BufWriter::with_capacity(CHUNK_BYTES, &file);
    let media_type = call.run(database, &mut output)?;
    output.flush()?;
    drop(output);
    let length = file.stream_position()?;
    file.rewind()?;
    let body = Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES));
    Ok((headers_for(media_type), [(CONTENT_LENGTH, length)], body).into_response())
}

async fn body_of(request: Request) -> Result<Value> {
    let too_large = || Error::too_large(format!("the body is larger than {} KiB", MAX_BODY_BYTES >> 10));
    let declared =
        request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if declared.is_some_and(|length: u64| length > MAX_BODY_BYTES as u64) {
        return Err(too_large());
    }
    let body = timeout(TIME_FOR_BODY, to_bytes(request.into_body(), MAX_BODY_BYTES)).await;
    let bytes =
        body.map_err(|_| Error::usage("the body did not arrive in time"))?.map_err(|_| too_large())?;
    serde_json::from_slice::<Map<_, _>>(&bytes).map(Value::Object).map_err(no_request)
}

fn no_request(reason: impl std::fmt::Display) -> Error {
    Error::usage(format!("the body is not a valid request: {reason}"))
}

fn parameter(request: &Request, name: &str) -> Option<String> {
    let mut parameters = url::form_urlencoded::parse(request.uri().query()?.as_bytes());
    parameters.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// By the parameter `lang`, or else by the first of `Accept-Language`.
pub(super) fn language_of(request: &Request) -> Language {
    let accepted = || request.headers().get(ACCEPT_LANGUAGE)?.to_str().ok()?.split([',', ';']).next();
    Language::of_locale(parameter(request, "lang").as_deref().or_else(accepted).unwrap_or_default())
}
