//! Text, a line at a time.

use crate::import::header::part_of_list;
use crate::text::is_placeholder;

/// Each line that says something, with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line))
}

/// Enough of them to tell a format by.
pub(super) fn first_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    const SAMPLE_LINES: usize = 200;
    lines(text).take(SAMPLE_LINES).map(|(_, line)| line)
}

/// A spreadsheet's `#REF!` is a value, and Markdown's `## 第二单元` a heading.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_error = line.split([',', '\t', ' ', '，', ';', '|']).next().is_some_and(is_placeholder);
    ["#", "//", "```"].iter().any(|start| line.starts_with(start))
        && !is_error
        && part_of_list(line.trim_start_matches(['#', ' '])).is_none()
}

/// Whether this is the text's last line, and lacks its end.
pub(super) fn is_unfinished(text: &str, line: &str) -> bool {
    line.as_bytes().as_ptr_range().end == text.as_bytes().as_ptr_range().end
}

/// Numbers the lines of places in a text, which are asked for mostly in order.
pub(super) struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    /// `part` is a slice of the text.
    pub fn line_of(&mut self, part: &str) -> u64 {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let between = &self.text.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let ends = between.iter().filter(|byte| **byte == b'\n').count() as u64;
        self.line = if offset < self.offset { self.line - ends } else { self.line + ends };
        self.offset = offset;
        self.line
    }
}
