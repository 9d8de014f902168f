//! miti

mod cli;
mod dictionary;
mod error;
mod hand;
mod reading;
mod solitaire;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod tls;
mod wordle;

#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind, Result};
