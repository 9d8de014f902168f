//! Finds a riichi mahjong hand from its MD5, SHA-1 or SHA-256.
//!
//! A hand is four independent suits, and the tiles it holds of one suit are a *pattern*. A *space* is
//! the set of hands to try, such as all ready ones. To tell whether a hand belongs, a space needs only
//! each pattern's size and shape; patterns that agree in both form a *class*. So if one hand belongs,
//! so does every hand that draws on the same four classes: their *product*. A space is a short list
//! of products, and its hands can be numbered without being stored.
//!
//! `enumeration` numbers the hands, `spelling` writes them out, and `sweep` hashes a range of them.
//! `search` does that as a job, in one of `passes` for each spelling that it tries.

pub(crate) mod backend;
pub(crate) mod digest;
pub(crate) mod enumeration;
mod hashing;
mod layout;
pub(crate) mod merge;
mod message;
mod passes;
pub(crate) mod pattern;
mod progress;
pub(crate) mod ranges;
pub(crate) mod search;
pub(crate) mod space;
pub(crate) mod spelling;
pub(crate) mod stretch;
mod suit;
mod sweep;
pub(crate) mod tables;
mod targets;
pub(crate) mod tile;
mod typed;
mod waits;
