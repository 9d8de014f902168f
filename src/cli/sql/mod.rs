//! `miti sql`

mod command;
mod console;
mod destination;
mod shell;

pub use command::Args;
