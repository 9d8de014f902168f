//! Reads word lists as a stream of records, in two steps.
//!
//! A reader cuts a container, such as CSV or a workbook, into tables of cells. The mapper then
//! decides what each column is, from its name and a sample of its cells, whatever the container.

mod cell;
mod decode;
mod field;
mod limits;
mod mapper;
mod read;
mod readers;
mod record;
mod table;

pub use decode::Encoding;
pub(crate) use decode::read_text;
pub use field::Field;
pub(crate) use limits::{MAX_FILE_BYTES, require_within};
pub(crate) use mapper::ReadOptions;
pub(super) use mapper::describe;
pub use mapper::{ColumnReading, Columns, TableReading};
pub(crate) use read::Input;
#[cfg(fuzzing)]
pub use read::read_word_list;
pub(super) use read::{is_word_list, read_records};
pub(super) use readers::{has_list_extension, unpack};
pub(super) use record::{IdiomRecord, Record};
pub use table::Container;
pub(super) use table::Spot;

#[cfg(test)]
mod tests;
