//! The handle behind `miti.Database`. It does all its work without the interpreter's lock.

use std::path::PathBuf;

use miti::api::{Cost, Operation, read_request};
use miti::{Event, Language};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::interrupt::{Cancel, until_interrupted};

#[pyclass(frozen, module = "miti._native")]
#[derive(Clone)]
pub struct Database {
    core: miti::Database,
    cancel: miti::Cancel,
}

#[pymethods]
impl Database {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, lang: &str) -> Result<Self> {
        let language = language(lang)?;
        let core = py.detach(|| miti::Database::open(path)).map_err(|error| error.in_language(language))?;
        Ok(Self { core: core.with_language(language), cancel: miti::Cancel::new() })
    }

    fn with_dictionary(&self, name: &str) -> Result<Self> {
        Ok(Self { core: self.core.clone().with_dictionary(name)?, ..self.clone() })
    }

    fn with_language(&self, lang: &str) -> Result<Self> {
        Ok(Self { core: self.core.clone().with_language(language(lang)?), ..self.clone() })
    }

    fn with_cancel(&self, cancel: &Cancel) -> Self {
        Self { core: self.core.clone().with_cancel(cancel.0.clone()), cancel: cancel.0.clone() }
    }

    fn with_listener(&self, listener: Py<PyAny>) -> Self {
        Self { core: self.core.clone().with_listener(move |event| tell(&listener, event)), ..self.clone() }
    }

    /// Returns the answer's media type and its bytes. Only the main thread hears Ctrl-C.
    fn call(
        &self,
        py: Python<'_>,
        name: &str,
        request: &str,
        on_main_thread: bool,
    ) -> PyResult<(&'static str, Vec<u8>)> {
        let call = Operation::named(name)
            .and_then(|operation| operation.read(request.into()))
            .map_err(Failure::from)?;
        let mut bytes = Vec::new();
        let media_type = py.detach(|| {
            // Listening costs a thread, which takes longer than a quick call does.
            if !on_main_thread || call.cost(&self.core) == Cost::Quick {
                return Ok(call.run(&self.core, &mut bytes));
            }
            until_interrupted(&self.cancel, |switch| {
                call.run(&self.core.clone().with_cancel(switch), &mut bytes)
            })
        })?;
        Ok((media_type.map_err(Failure::from)?, bytes))
    }
}

pub fn language(name: &str) -> Result<Language> {
    #[derive(Deserialize)]
    struct Choice {
        lang: Language,
    }
    Ok(read_request::<Choice>(json!({"lang": name}))?.lang)
}

fn tell(listener: &Py<PyAny>, event: Event<'_>) {
    // Nobody is left to tell once the interpreter is shutting down.
    Python::try_attach(|py| {
        // The core cannot be unwound from here, so the exception is printed and the work goes on.
        if let Err(exception) = listener.call1(py, (json!(event).to_string(),)) {
            exception.write_unraisable(py, Some(listener.bind(py)));
        }
    });
}
