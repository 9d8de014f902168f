//! Brings word lists into a dictionary: from files, downloads and the built-in lists.
//!
//! A `container` cuts a file into grids of cells, in every way that is plausible. A `layout` says what
//! a grid's columns are, and scores itself by what miti knows. `list` takes the clear winner and makes
//! its records, and the `importer` stores them as one layer.

pub(crate) mod built_in;
mod cell;
pub(crate) mod choice;
mod container;
mod damage;
pub(crate) mod decode;
#[cfg(feature = "network")]
pub(crate) mod download;
mod earlier;
pub(crate) mod field;
pub(crate) mod files;
pub(crate) mod grid;
mod header;
pub(crate) mod importer;
mod labelled;
mod layout;
pub(crate) mod limits;
pub(crate) mod list;
mod record;
pub(crate) mod report;
mod restoration;
#[cfg(test)]
mod tests;
