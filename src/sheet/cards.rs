//! Notes for Anki, which by default fills a front and a back and takes a third column for tags.
//!
//! So the first cell is the front, and all the others share the back. Each stands in a `div` that
//! names its column, by which a card can style it and an import can find it again.

use std::io::Write;

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::cell::Cell;
use super::columns::{ENTRY_COLUMNS, NOT_FOR_LEARNERS};
use super::delimited::write_line;
use crate::error::Result;

const HEADER: &str = "#separator:tab\n#html:true\n";

#[derive(Default)]
pub(super) struct Cards {
    /// The opening tag for each column after the first. `None` until the file has begun.
    tags: Option<Vec<String>>,
}

impl Cards {
    pub fn header(&mut self, columns: &[&str], output: &mut impl Write) -> Result<()> {
        let tag = |name: &&str| {
            let is_hidden = columns == ENTRY_COLUMNS && NOT_FOR_LEARNERS.contains(name);
            let name = encode_double_quoted_attribute(name).replace(char::is_control, " ");
            format!("<div class=\"{name}\"{}>", if is_hidden { " hidden" } else { "" })
        };
        if self.tags.replace(columns.iter().skip(1).map(tag).collect()).is_none() {
            output.write_all(HEADER.as_bytes())?;
        }
        Ok(())
    }

    pub fn row(&self, cells: &[Cell<'_>], output: &mut impl Write) -> Result<()> {
        let mut texts = cells.iter().map(|cell| as_html(&cell.text()));
        let front = texts.next().unwrap_or_default();
        let parts = self.tags.iter().flatten().zip(texts).filter(|(_, text)| !text.is_empty());
        let back = parts.map(|(tag, text)| format!("{tag}{text}</div>")).collect();
        // Anki skips a line that starts with a bare #.
        write_line(csv::WriterBuilder::new().delimiter(b'\t').comment(Some(b'#')), [front, back], output)
    }
}

/// Anki would play `[sound:…]`, even outside a tag.
pub(super) fn as_html(text: &str) -> String {
    encode_text(text).replace('\n', "<br>").replace('[', "&#91;")
}
