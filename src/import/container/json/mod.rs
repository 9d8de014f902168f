//! JSON and JSON Lines.
//!
//! The records may stand in a list, under their words or in columns, and inside any wrapping.

mod document;
mod flatten;
mod shape;
mod walk;

pub(super) use document::read;
