//! Questions on idioms, each with exactly one right choice.
//!
//! A wrong choice is a *lure*. It should tempt, and must not be right as well: `senses` finds idioms that are close to
//! another without meaning the same, and `characters` finds characters that are written by mistake. `setter` makes
//! questions of those, and `tables` remembers what was missed.

mod characters;
mod question;
mod senses;
pub(crate) mod setter;
pub(crate) mod tables;

pub use question::{Question, QuestionKind};
pub(crate) use senses::{Sense, Senses};
