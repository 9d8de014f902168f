//! Long searches that survive interruption.
//!
//! A job's progress and whatever its solver found are written in one transaction, so the database
//! always holds a state that can be resumed. While another process holds the write lock, they go
//! to a file beside the database instead. One caller at a time may run a job.

mod pending;
mod record;
mod run;
mod shard;
mod spec;

pub use record::Job;
pub(crate) use run::{Run, tidy};
pub(crate) use shard::{Gathered, Piece, Shard, Sharded};
pub(crate) use spec::{Checkpoint, Spec};
pub use spec::{JobId, JobKind, JobStatus};
