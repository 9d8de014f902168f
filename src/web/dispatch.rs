//! Takes a request to its route, within the server's limits, and off the threads that do the networking.

use std::sync::Arc;

use axum::body::{Bytes, to_bytes};
use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::failure::refuse;
use super::limits::{Cost, MAX_BODY_BYTES, MAX_REQUESTS, MAX_SEARCHES, TIME_TO_ANSWER, TIME_TO_SEND};
use super::route::{Reply, Route};
use crate::api::Database;
use crate::error::{Error, Problem, Result};
use crate::language::Language;
use crate::watch::Cancel;

pub(super) struct Dispatcher {
    database: Database,
    requests: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

/// Stops the work when nobody waits for it any more: the client has gone, or the time is up.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Dispatcher {
    pub fn new(database: Database) -> Self {
        Self {
            database,
            requests: Semaphore::new(MAX_REQUESTS).into(),
            searches: Semaphore::new(MAX_SEARCHES).into(),
        }
    }

    pub async fn answer(&self, route: &Route, request: Request) -> Response {
        let language = language_of(&request);
        match self.run(route, request, language).await {
            Ok(Reply { media_type, bytes }) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
            Err(error) => refuse(error.in_language(language)),
        }
    }

    async fn run(&self, route: &Route, request: Request, language: Language) -> Result<Reply> {
        let as_request = take_turn(&self.requests, "requests", MAX_REQUESTS)?;
        let mut database = self.database.clone();
        if let Some(name) = parameter(&request, "dict") {
            database = database.with_dictionary(&name)?;
        }
        let task = (route.prepare)(&body_of(request).await?)?;
        let as_search =
            (task.cost == Cost::Search).then(|| take_turn(&self.searches, "searches", MAX_SEARCHES));
        let turns = (as_request, as_search.transpose()?);
        let cancel = CancelOnDrop(Cancel::new());
        let database = database.with_cancel(cancel.0.clone());
        let work = tokio::task::spawn_blocking(move || {
            // They are given back when the work has really ended.
            let _turns = turns;
            (task.run)(&database, language)
        });
        let ended = timeout(TIME_TO_ANSWER, work).await.map_err(|_| Problem::Cancelled)?;
        ended.map_err(|error| Error::io(format!("the work failed: {error}")))?
    }
}

fn take_turn(turns: &Arc<Semaphore>, what: &'static str, most: usize) -> Result<OwnedSemaphorePermit> {
    turns.clone().try_acquire_owned().map_err(|_| Problem::Overloaded { what, most }.into())
}

async fn body_of(request: Request) -> Result<Bytes> {
    let too_large = || Error::too_large(format!("the body is larger than {} KiB", MAX_BODY_BYTES >> 10));
    let declared =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if declared.is_some_and(|length: u64| length > MAX_BODY_BYTES as u64) {
        return Err(too_large());
    }
    let body = timeout(TIME_TO_SEND, to_bytes(request.into_body(), MAX_BODY_BYTES)).await;
    body.map_err(|_| Error::usage("the body did not arrive in time"))?.map_err(|_| too_large())
}

fn parameter(request: &Request, name: &str) -> Option<String> {
    let mut parameters = url::form_urlencoded::parse(request.uri().query()?.as_bytes());
    parameters.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// By the parameter `lang`, or else by the first of `Accept-Language`.
pub(super) fn language_of(request: &Request) -> Language {
    let accepted = || request.headers().get(header::ACCEPT_LANGUAGE)?.to_str().ok()?.split([',', ';']).next();
    Language::of_locale(parameter(request, "lang").as_deref().or_else(accepted).unwrap_or_default())
}
