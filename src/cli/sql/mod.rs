//! `miti sql`

mod command;
mod console;
mod shell;

pub use command::Args;
