//! An error as an HTTP reply.

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde_json::json;

use crate::api::operation::JSON;
use crate::error::{Error, ErrorKind, Problem};
use crate::language::{Language, phrase};

fn status_of(error: &Error) -> StatusCode {
    match error.problem() {
        Problem::MissingToken => StatusCode::UNAUTHORIZED,
        Problem::ForeignRequest { .. } | Problem::ForeignGame { .. } => StatusCode::FORBIDDEN,
        Problem::UnknownRoute
        | Problem::UnknownDictionary { .. }
        | Problem::UnknownGame { .. }
        | Problem::UnknownRound { .. } => StatusCode::NOT_FOUND,
        Problem::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        Problem::GameChanged { .. } => StatusCode::CONFLICT,
        Problem::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        Problem::Overloaded { .. } => StatusCode::TOO_MANY_REQUESTS,
        Problem::Busy | Problem::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
        _ if error.kind() == ErrorKind::Input => StatusCode::BAD_REQUEST,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

pub(super) fn refuse(error: Error) -> Response {
    let status = status_of(&error);
    let mut response =
        (status, [(header::CONTENT_TYPE, JSON)], json!({"error": error}).to_string()).into_response();
    if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
        response.headers_mut().insert(header::RETRY_AFTER, 1.into());
    }
    response
}

/// For a person whom the guard turns away. The page's own files are behind the guard, so this one needs none.
pub(super) fn refuse_in_words(error: Error) -> Response {
    let advice = match error.problem() {
        Problem::MissingToken => phrase!("page.error.missing-token"),
        _ => phrase!("page.error.foreign-request"),
    };
    let [chinese, english] =
        [Language::Chinese, Language::English].map(|language| language.say(advice.clone()));
    let page = format!(
        "<!doctype html><meta name=viewport content='width=device-width'><meta name=color-scheme content='light dark'>\
         <title>miti</title><h1>谜题 miti</h1><p lang=zh-Hans>{chinese}</p><p lang=en>{english}</p>"
    );
    (status_of(&error), Html(page)).into_response()
}
