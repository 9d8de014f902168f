//! Finds a riichi mahjong hand from its MD5.
//!
//! A hand is four independent suits. Each suit's patterns fall into classes, and a space of hands
//! is a list of products of four classes, so its hands can be numbered without being stored.

pub(crate) mod digest;
pub(crate) mod enumeration;
pub(crate) mod md5;
pub(crate) mod merge;
pub(crate) mod pattern;
pub(crate) mod ranges;
pub(crate) mod search;
pub(crate) mod space;
pub(crate) mod spelling;
mod sweep;
pub(crate) mod tables;
pub(crate) mod tile;
