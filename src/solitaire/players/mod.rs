//! The programs that can take a turn.

pub(crate) mod classic;
mod kind;
mod mcts;
mod simple;

pub use kind::PlayerKind;
pub(crate) use kind::Settings;
