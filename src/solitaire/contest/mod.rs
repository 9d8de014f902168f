//! A client for the solitaire challenge of USTC Hackergame 2019: win four games in a row.
//!
//! The server is a chat room. `frame` reads its packets, `socket` keeps the connection alive, `said`
//! tells what a line of chat means, and `client` plays.

mod client;
mod frame;
mod said;
mod socket;

pub(crate) use client::{Event, Tally, compete};
pub(crate) use socket::Server;
