//! Named word lists: their file formats, the audit of their readings, import and look-up.
//!
//! An idiom's row holds what its source said and the reading chosen for it. Its syllables and
//! edges are derived from that row alone, so they can always be checked and made again. Every
//! write goes through [`change::apply`].

pub(crate) mod audit;
mod builtin;
mod catalogue;
pub(crate) mod change;
mod damage;
pub(crate) mod derived;
#[cfg(feature = "network")]
pub(crate) mod download;
pub(crate) mod edit;
pub(crate) mod entry;
pub(crate) mod evidence;
pub(crate) mod export;
mod files;
pub(crate) mod find;
mod finding;
pub(crate) mod format;
pub(crate) mod identity;
mod idiom;
pub(crate) mod import;
pub(crate) mod import_report;
mod labels;
mod lexicon;
mod link;
pub(crate) mod lookup;
pub(crate) mod mend;
pub(crate) mod near;
mod overrides;
mod precedence;
mod read_ahead;
mod related;
mod restoration;
pub(crate) mod seed;
pub(crate) mod spool;
mod tier;
pub(crate) mod transcribe;
mod write;

pub use builtin::List;
pub(crate) use builtin::is_of_xinhua;
pub use catalogue::DictionarySummary;
pub(crate) use catalogue::{DictName, Dictionary, Fingerprint, Revision};
pub(crate) use format::read_text;
pub(crate) use link::Ends;
pub use link::LinkRule;
pub(crate) use overrides::Override;
pub use tier::Tier;
