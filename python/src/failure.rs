//! How a failure becomes `miti.Error`.

use std::fmt::Display;

use miti::Language;
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    Core(miti::Error),
    /// The arguments make no request. It has the form of the core's errors, which only the core can make.
    Arguments(Value),
}

impl Failure {
    pub fn in_field(field: &str, reason: impl Display) -> Self {
        Self::Arguments(json!({
            "code": "invalid-request",
            "field": field,
            "reason": reason.to_string(),
            "message": format!("{field}: {reason}"),
        }))
    }

    pub fn usage(reason: impl Display) -> Self {
        let reason = reason.to_string();
        Self::Arguments(json!({"code": "usage", "reason": reason, "message": reason}))
    }

    pub fn in_language(self, language: Language) -> Self {
        match self {
            Self::Core(error) => Self::Core(error.in_language(language)),
            other => other,
        }
    }
}

impl From<miti::Error> for Failure {
    fn from(error: miti::Error) -> Self {
        Self::Core(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        let details = match failure {
            Failure::Core(error) => json!(error),
            Failure::Arguments(details) => details,
        };
        let exception = |py: Python<'_>| {
            let details = py.import("json")?.call_method1("loads", (details.to_string(),))?;
            py.import("miti.errors")?.call_method1("Error", (details,)).map(PyErr::from_value)
        };
        Python::attach(exception).unwrap_or_else(|error| error)
    }
}

pub fn to_json(answer: impl Serialize) -> Result<String> {
    serde_json::to_string(&answer).map_err(Failure::usage)
}
