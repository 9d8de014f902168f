//! Cuts a file into grids of cells, and leaves their meaning open.
//!
//! Most formats say what they are, and then they are believed. Plain text does not, so it has several [`Cut`]s.

mod anki;
pub(super) mod archive;
mod delimited;
mod dictionaries;
mod dump;
mod json;
mod kinds;
mod lines;
mod rejoin;
mod runs;
mod signature;
mod sql_tokens;
mod sqlite;
mod typed;
mod workbook;

pub(super) use kinds::{Contents, Cut, Input, open};
