//! The programs that can take a turn.

pub(crate) mod classic;
mod friendly;
mod kind;
mod mcts;
mod outlook;
mod simple;

pub(crate) use friendly::Friendly;
pub use kind::PlayerKind;
pub(crate) use kind::Settings;
