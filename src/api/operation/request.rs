//! Reads JSON as a request, and names the field at fault.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::error::{Error, Result};

/// For an operation that is asked nothing.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct NoRequest {}

/// A path in a request. JSON holds only Unicode, so any other is written `{"Unix": [BYTE, …]}`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenPath")]
pub struct FilePath(pub PathBuf);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a path")]
enum WrittenPath {
    Text(String),
    #[cfg(any(unix, windows))]
    Bytes(std::ffi::OsString),
}

impl From<WrittenPath> for FilePath {
    fn from(written: WrittenPath) -> Self {
        match written {
            WrittenPath::Text(text) => Self(text.into()),
            #[cfg(any(unix, windows))]
            WrittenPath::Bytes(bytes) => Self(bytes.into()),
        }
    }
}

/// Reads a JSON object, or the text of one, as a request. Any fault is an `invalid-request`.
pub fn read_request<Request: DeserializeOwned>(json: Value) -> Result<Request> {
    read_fields(&fields_of(json)?)
}

/// serde would also take a request's fields as an array, in an order that nothing promises.
pub(super) fn fields_of(json: Value) -> Result<Map<String, Value>> {
    match json {
        Value::Object(fields) => Ok(fields),
        Value::String(text) => serde_json::from_str(&text).map_err(|error| refuse("request", error)),
        _ => Err(refuse("request", "it must be a JSON object")),
    }
}

pub(super) fn read_fields<Request: DeserializeOwned>(fields: &Map<String, Value>) -> Result<Request> {
    Request::deserialize(fields).map_err(|error| {
        let reason = error.to_string();
        let after_name =
            ["unknown field `", "missing field `"].iter().find_map(|start| reason.strip_prefix(start));
        // Of a bad value, serde does not say whose it was. So each field is tried alone.
        let fails_alike = |(name, value): &(&String, &Value)| {
            Request::deserialize(json!({*name: value})).is_err_and(|alone| alone.to_string() == reason)
        };
        let named = after_name.and_then(|rest| rest.split('`').next());
        let field = named.or_else(|| fields.iter().find(fails_alike).map(|(name, _)| name.as_str()));
        refuse(field.unwrap_or("request"), &reason)
    })
}

pub(super) fn refuse(field: &str, reason: impl std::fmt::Display) -> Error {
    Error::invalid_request(field, reason).at(field)
}
