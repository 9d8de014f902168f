//! Idiom solitaire (成语接龙).
//!
//! Syllables are nodes and idioms are edges. No idiom is played twice, and whoever cannot move
//! loses. Idioms with the same two ends are interchangeable, so the algorithms count them per arc.

pub(crate) mod arena;
mod board;
pub(crate) mod chains;
#[cfg(feature = "network")]
pub(crate) mod contest;
pub(crate) mod endgame;
pub(crate) mod engine;
pub(crate) mod game;
pub(crate) mod graph;
pub(crate) mod house;
pub(crate) mod jobs;
pub(crate) mod lenient;
mod network;
pub(crate) mod player;
pub(crate) mod players;
pub(crate) mod position;
mod readings;
pub(crate) mod tables;
#[cfg(test)]
mod testing;
mod verdict;

pub(crate) use network::Key;
pub use verdict::Verdict;
