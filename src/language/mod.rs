//! What players read, in English and in Chinese of either script.
//!
//! All of it stands in one catalogue: the JSON files beside this one, where a key has a template
//! for each language, with `{name}` for a value.

mod catalogue;

pub use catalogue::Language;
pub(crate) use catalogue::{Phrase, phrase};
