//! Decides what each column of a table is, and turns its rows into records.
//!
//! A column's name is believed only as far as a sample of its cells bears it out. Where neither
//! settles the matter, nothing is read.

mod blocks;
mod choice;
mod header;
mod headword;
mod judge;
mod layout;
mod options;
mod report;
mod sample;
mod sink;

pub use choice::Columns;
pub(crate) use options::ReadOptions;
pub(in crate::import) use report::describe;
pub use report::{ColumnReading, TableReading};
pub(super) use sink::{Finished, Mapper, Visit, Wanted};
