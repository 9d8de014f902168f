//! Named word lists: the audit of their readings, changing them and looking words up.
//!
//! A dictionary is a stack of layers: the built-in list, each import, and its user's changes. An idiom's row is
//! resolved from those, and its syllables and edges are derived from that row alone, so all can be checked
//! and made again. Every write goes through [`change::apply`].

mod about;
pub(crate) mod audit;
pub(crate) mod builtin;
pub(crate) mod change;
pub(crate) mod claim;
pub(crate) mod derived;
pub(crate) mod edit;
pub(crate) mod entries;
pub(crate) mod entry;
pub(crate) mod evidence;
pub(crate) mod export;
pub(crate) mod find;
pub(crate) mod finding;
mod ideas;
pub(crate) mod identity;
pub(crate) mod idiom;
pub(crate) mod layers;
pub(crate) mod lexicon;
pub(crate) mod link;
pub(crate) mod lookup;
pub(crate) mod named;
pub(crate) mod near;
pub(crate) mod overrides;
pub(crate) mod pattern;
pub(crate) mod precedence;
pub(crate) mod provenance;
pub(crate) mod rederive;
pub(crate) mod resolve;
pub(crate) mod scan;
mod sentiment;
pub(crate) mod slips;
pub(crate) mod tags;
pub(crate) mod tier;
pub(crate) mod transcribe;

pub use builtin::List;
pub(crate) use builtin::is_of_xinhua;
pub(crate) use link::Ends;
pub use link::LinkRule;
pub use named::DictionarySummary;
pub(crate) use named::{DictName, Dictionary, Fingerprint, Revision};
pub use sentiment::Sentiment;
pub use tier::Tier;
