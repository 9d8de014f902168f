//! Rows as files for spreadsheets and flash cards, written to any [`std::io::Write`].
//!
//! A [`SheetWriter`] takes plain rows as they come, and [`write_records`] takes a list of answers.

mod cell;
mod columns;
mod delimited;
mod format;
mod records;
#[cfg(feature = "xlsx")]
mod workbook;
mod writer;

pub(crate) use cell::Cell;
pub(crate) use columns::{ENTRY_COLUMNS, GLOSS_COLUMNS};
pub(crate) use format::{Fidelity, SheetFormat};
pub(crate) use records::write_records;
pub(crate) use writer::SheetWriter;
