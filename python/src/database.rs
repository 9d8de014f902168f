//! The handle behind `miti.Database`. It does all its work without the interpreter's lock.

use std::path::PathBuf;

use miti::Language;
use pyo3::prelude::*;

use crate::arguments::{Arguments, language};
use crate::failure::{Failure, Result};
use crate::interrupt::{Cancel, until_interrupted};
use crate::{listener, operations};

#[pyclass(frozen, module = "miti._native")]
#[derive(Clone)]
pub struct Database {
    core: miti::Database,
    language: Language,
    cancel: miti::Cancel,
}

#[pymethods]
impl Database {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, lang: &str) -> Result<Self> {
        let language = language(lang)?;
        let core = py.detach(|| miti::Database::open(path)).map_err(|error| error.in_language(language))?;
        Ok(Self { core, language, cancel: miti::Cancel::new() })
    }

    fn with_dictionary(&self, name: &str) -> Result<Self> {
        Ok(Self { core: self.core.clone().with_dictionary(name)?, ..self.clone() })
    }

    fn with_language(&self, lang: &str) -> Result<Self> {
        Ok(Self { language: language(lang)?, ..self.clone() })
    }

    fn with_cancel(&self, cancel: &Cancel) -> Self {
        let core = self.core.clone().with_cancel(cancel.0.clone());
        Self { core, cancel: cancel.0.clone(), language: self.language }
    }

    fn with_listener(&self, listener: Py<PyAny>) -> Self {
        let core = self.core.clone().with_listener(move |event| listener::tell(&listener, event));
        Self { core, ..self.clone() }
    }

    /// Returns the answer's JSON. To be `interruptible` costs a thread.
    fn call(&self, py: Python<'_>, method: &str, request: &str, interruptible: bool) -> PyResult<String> {
        self.run(py, interruptible, |core| {
            operations::call(core, self.language, method, Arguments::parse(request)?)
        })
    }

    /// It stands apart because a path need not be Unicode, as JSON must be.
    fn import_with(&self, py: Python<'_>, path: PathBuf, request: &str) -> PyResult<String> {
        self.run(py, true, |core| operations::import(core, &path, Arguments::parse(request)?))
    }
}

impl Database {
    fn run(
        &self,
        py: Python<'_>,
        interruptible: bool,
        work: impl FnOnce(&miti::Database) -> Result<String> + Send,
    ) -> PyResult<String> {
        let answer = py.detach(|| {
            if interruptible {
                until_interrupted(&self.cancel, |switch| work(&self.core.clone().with_cancel(switch)))
            } else {
                Ok(work(&self.core))
            }
        })?;
        answer.map_err(|failure: Failure| failure.in_language(self.language).into())
    }
}
