//! What a solver must say of its jobs, and the names that all jobs share.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::store::Store;
use crate::store::{stored_as_integer, stored_as_text};

/// The number of a job in its database.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    derive_more::Display,
    derive_more::FromStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct JobId(pub i64);

/// Which solver a job belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum JobKind {
    /// A search for hands.
    Hand,
    /// A proof of a solitaire position.
    Solitaire,
    /// The solving of every node of a solitaire game.
    Solve,
}

/// Where a job stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum JobStatus {
    /// Some process is working on it.
    Running,
    /// It can be resumed.
    Paused,
    /// It ended with the answer.
    Found,
    /// It ended with nothing left to try.
    Exhausted,
}

stored_as_integer!(JobId);
stored_as_text!(JobKind, JobStatus);

impl JobId {
    /// Stands in the answer of a new search that paused while it waited for another writer. No job
    /// has this number: the same request starts the search.
    pub const NOT_STARTED: Self = Self(0);

    pub(super) fn lock_name(self) -> String {
        format!("job {self}")
    }
}

impl JobStatus {
    /// Whether there is nothing to resume.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Found | Self::Exhausted)
    }
}

/// What a job searches. It is saved as JSON, so a new field needs `#[serde(default)]`.
pub(crate) trait Spec: Serialize + DeserializeOwned {
    const KIND: JobKind;
    /// Changes whenever a checkpoint would come to mean something else.
    const VERSION: u32;

    type Work: Checkpoint;

    /// Searches with equal keys are the same job. Saved jobs are found by it, so it must never
    /// change for a search that an earlier release could ask for: a new field joins the key only
    /// when it is not at its default.
    fn key(&self) -> String;

    fn summary(&self) -> String;
}

/// All that a solver needs to go on from where it stopped.
pub(crate) trait Checkpoint: Sized {
    fn load(store: &Store, job: JobId) -> Result<Self>;

    /// Called inside the transaction that records the job's progress.
    fn save(&self, store: &Store, job: JobId) -> Result<()>;

    fn to_bytes(&self) -> Result<Vec<u8>>;

    fn from_bytes(bytes: &[u8]) -> Option<Self>;
}
