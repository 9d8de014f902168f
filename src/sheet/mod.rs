//! Rows as files for spreadsheets and flash cards, written to any [`std::io::Write`].
//!
//! A [`SheetWriter`] takes plain rows as they come, and [`write_records`] takes a list of answers.

mod archive;
mod cards;
mod cell;
mod columns;
mod delimited;
mod format;
mod package;
mod records;
#[cfg(feature = "xlsx")]
mod workbook;
mod writer;

pub(crate) use archive::write_zip;
pub(crate) use cell::Cell;
pub(crate) use columns::{ENTRY_COLUMNS, GLOSS_COLUMNS};
pub(crate) use format::SheetFormat;
pub(crate) use package::{Note, write_package};
pub(crate) use records::write_records;
#[cfg(feature = "xlsx")]
pub(crate) use workbook::is_failed_write;
pub(crate) use writer::SheetWriter;
