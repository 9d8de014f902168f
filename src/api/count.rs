//! How long a list would be.

use serde::{Deserialize, Serialize};

use super::database::Database;
use super::lookup::FindRequest;
use crate::error::Result;

/// The size of a selection.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Count {
    /// How many rows `find` and `export` give for the same conditions.
    idioms: usize,
}

impl Database {
    pub(super) fn count(&self, request: &FindRequest) -> Result<Count> {
        self.with_matches(request, |idioms, _| Ok(Count { idioms }))
    }
}
