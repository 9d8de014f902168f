//! JSON and JSON Lines.
//!
//! The records may stand in a list, under their words or in columns, and inside any wrapping. The
//! wrapping is walked here and `serde_json` parses each record, so that a file is never held whole
//! and a bad record has a line number.

mod document;
mod flatten;
mod shape;
mod syntax;
mod walk;

pub(super) use document::{read, start};
