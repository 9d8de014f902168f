//! An error as an HTTP reply.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::api::operation::JSON;
use crate::error::{Error, ErrorKind, Problem};

pub(super) fn refuse(error: Error) -> Response {
    let status = match error.problem() {
        Problem::MissingToken => StatusCode::UNAUTHORIZED,
        Problem::ForeignRequest { .. } | Problem::ForeignGame { .. } => StatusCode::FORBIDDEN,
        Problem::UnknownRoute | Problem::UnknownDictionary { .. } | Problem::UnknownGame { .. } => {
            StatusCode::NOT_FOUND
        }
        Problem::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        Problem::GameChanged { .. } => StatusCode::CONFLICT,
        Problem::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        Problem::Overloaded { .. } => StatusCode::TOO_MANY_REQUESTS,
        Problem::Busy | Problem::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
        _ if error.kind() == ErrorKind::Input => StatusCode::BAD_REQUEST,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    let mut response =
        (status, [(header::CONTENT_TYPE, JSON)], json!({"error": error}).to_string()).into_response();
    if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
        response.headers_mut().insert(header::RETRY_AFTER, 1.into());
    }
    response
}
