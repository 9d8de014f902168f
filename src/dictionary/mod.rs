//! Named word lists: the audit of their readings, changing them and looking words up.
//!
//! An idiom's row holds what its source said and the reading chosen for it. Its syllables and
//! edges are derived from that row alone, so they can always be checked and made again. Every
//! write goes through [`change::apply`].

pub(crate) mod audit;
pub(crate) mod builtin;
pub(crate) mod change;
pub(crate) mod derived;
pub(crate) mod edit;
pub(crate) mod entry;
pub(crate) mod evidence;
pub(crate) mod export;
pub(crate) mod find;
pub(crate) mod finding;
pub(crate) mod identity;
pub(crate) mod idiom;
pub(crate) mod labels;
pub(crate) mod lexicon;
pub(crate) mod link;
pub(crate) mod lookup;
pub(crate) mod named;
pub(crate) mod near;
pub(crate) mod overrides;
pub(crate) mod precedence;
pub(crate) mod rederive;
pub(crate) mod related;
pub(crate) mod tier;
pub(crate) mod transcribe;
pub(crate) mod write;

pub use builtin::List;
pub(crate) use builtin::is_of_xinhua;
pub(crate) use link::Ends;
pub use link::LinkRule;
pub use named::DictionarySummary;
pub(crate) use named::{DictName, Dictionary, Fingerprint, Revision};
pub use tier::Tier;
