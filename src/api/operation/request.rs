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
    /// No request has so many, and each try reads them all.
    const MOST_FIELDS: usize = 64;
    Request::deserialize(fields).map_err(|error| {
        let reason = error.to_string();
        // Of a bad value, serde does not say whose it was. So each field is tried alone, and then left out.
        let fails_alone = |name: &&str| {
            Request::deserialize(json!({*name: fields[*name]}))
                .is_err_and(|alone| alone.to_string() == reason)
        };
        let is_cause = |name: &&str| {
            let mut others = fields.clone();
            others.remove(*name);
            let rest = Request::deserialize(others).err().map(|error| error.to_string());
            rest.is_none_or(|rest| rest != reason && field_named_in(&rest).is_none())
        };
        let names = || fields.keys().map(String::as_str).take(MOST_FIELDS);
        let field =
            field_named_in(&reason).or_else(|| names().find(fails_alone)).or_else(|| names().find(is_cause));
        refuse(field.unwrap_or("request"), &reason)
    })
}

fn field_named_in(reason: &str) -> Option<&str> {
    ["unknown field `", "missing field `"]
        .iter()
        .find_map(|start| reason.strip_prefix(start))?
        .split('`')
        .next()
}

pub(super) fn refuse(field: &str, reason: impl std::fmt::Display) -> Error {
    Error::invalid_request(field, reason).at(field)
}
