//! Worksheets: a quiz, crosswords, a chain or a list, as a Word file or a page for A4.

mod columns;
mod puzzles;
mod worksheet;

pub use columns::Column;
pub use worksheet::{PaperFormat, PaperRequest};
