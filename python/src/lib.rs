//! `miti._native`: JSON in, the core's JSON out. The Python files in `../package` give both their types.

mod database;
mod failure;
mod interrupt;

use pyo3::pymodule;

#[pymodule]
mod _native {
    use std::collections::BTreeMap;
    use std::ffi::OsString;
    use std::io::Write;
    use std::path::PathBuf;

    use miti::Command;
    use miti::api::hand::HashRequest;
    use miti::api::read_request;
    use miti::api::wordle::ClueRequest;
    use pyo3::prelude::*;
    use serde_json::json;

    #[pymodule_export]
    use crate::database::Database;
    use crate::database::language;
    use crate::failure::Result;
    #[pymodule_export]
    use crate::interrupt::Cancel;

    /// Runs the `miti` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| miti::run_command(&arguments));
        // Rust flushes when its own `main` returns, which here it never does.
        let _ = std::io::stdout().flush();
        status
    }

    /// Where the command keeps its database unless it is told otherwise.
    #[pyfunction]
    fn default_path() -> Option<PathBuf> {
        Some(dirs::data_dir()?.join("miti").join("miti.db"))
    }

    #[pyfunction]
    fn command_of(line: &str) -> String {
        json!(Command::of(line)).to_string()
    }

    #[pyfunction]
    fn catalogue(lang: &str) -> Result<BTreeMap<&'static str, &'static str>> {
        Ok(language(lang)?.catalogue())
    }

    #[pyfunction]
    fn text(lang: &str, key: &str, values: Vec<(String, String)>) -> Result<Option<String>> {
        Ok(language(lang)?.text(key, &values))
    }

    #[pyfunction]
    fn hand_hash(request: &str) -> Result<String> {
        Ok(json!(read_request::<HashRequest>(request.into())?.hash()?).to_string())
    }

    #[pyfunction]
    fn clue_line(request: &str) -> Result<String> {
        let request: ClueRequest = read_request(request.into())?;
        Ok(miti::api::wordle::clue_line(&request.guess, &request.tiles, request.method))
    }
}
