//! Proofreading: the idioms in a text.

use serde::{Deserialize, Serialize};

use super::database::Database;
use super::operation::Cost;
pub use crate::dictionary::scan::ScanMatch;
use crate::error::{Error, Result};

/// The longest text that is scanned.
pub(crate) const MAX_SCAN_BYTES: usize = 64 << 20;

/// A text for [`Database::scan`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ScanRequest {
    /// In either script.
    pub text: String,
}

impl ScanRequest {
    /// Asks about this text.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }

    pub(super) fn cost(&self, _: &Database) -> Cost {
        const A_LONG_ESSAY: usize = 64 << 10;
        if self.text.len() > A_LONG_ESSAY { Cost::Bulk } else { Cost::Quick }
    }
}

/// What a text holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scan {
    /// In the order of the text. None overlaps another.
    pub matches: Vec<ScanMatch>,
}

impl Database {
    /// The idioms in a text, and those that have one wrong character or a form that is not the standard one.
    pub fn scan(&self, request: &ScanRequest) -> Result<Scan> {
        if request.text.len() > MAX_SCAN_BYTES {
            return Err(Error::too_large(format!("the text is longer than {} MiB", MAX_SCAN_BYTES >> 20)));
        }
        let scanner = self.read_dictionary(|dictionary, snapshot| snapshot.scanner(dictionary))?;
        Ok(Scan { matches: scanner.scan(&request.text) })
    }
}
