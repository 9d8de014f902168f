//! Brings word lists into a dictionary: from files, downloads and the built-in lists.

pub(crate) mod built_in;
mod damage;
#[cfg(feature = "network")]
pub(crate) mod download;
mod files;
pub(crate) mod format;
pub(crate) mod importer;
mod read_ahead;
pub(crate) mod report;
mod restoration;

pub(crate) use format::read_text;
