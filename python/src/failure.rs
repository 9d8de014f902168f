//! How a failure becomes `miti.Error`.

use pyo3::prelude::*;
use serde_json::json;

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure(miti::Error);

impl From<miti::Error> for Failure {
    fn from(error: miti::Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        let exception = |py: Python<'_>| {
            let details = py.import("json")?.call_method1("loads", (json!(error).to_string(),))?;
            py.import("miti.errors")?.call_method1("Error", (details,)).map(PyErr::from_value)
        };
        Python::attach(exception).unwrap_or_else(|error| error)
    }
}
