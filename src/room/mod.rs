//! A room is whatever a group plays in, such as a chat. It has one thing going at a time, and keeps scores.

mod label;
pub(crate) mod tables;

pub(crate) use label::{Name, Room};
