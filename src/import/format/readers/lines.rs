//! Text, a line at a time.

use std::io::{BufRead, Read};

use crate::error::Result;
use crate::import::format::decode::Text;
use crate::import::format::limits::{MAX_RECORD_BYTES, overlong};

/// What every reader of text takes.
pub(super) type Decoded<'a> = Text<'a>;

pub(super) struct Line<'a> {
    pub number: u64,
    /// Without its line end.
    pub text: &'a str,
    /// False for a last line that may have been cut short.
    pub is_ended: bool,
}

/// Visits each line that is not blank. `first` is the number of the next line.
pub(super) fn each_line(
    text: &mut Decoded<'_>,
    first: u64,
    mut visit: impl FnMut(Line<'_>) -> Result<()>,
) -> Result<()> {
    let mut bytes = Vec::new();
    for number in first.. {
        bytes.clear();
        if text.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(overlong(text.name, number));
        }
        let line = String::from_utf8_lossy(&bytes);
        if !line.trim().is_empty() {
            visit(Line {
                number,
                text: line.trim_end_matches(['\r', '\n']),
                is_ended: line.ends_with('\n'),
            })?;
        }
    }
    Ok(())
}

pub(super) fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

/// The first lines that say something.
pub(super) fn first_lines(preview: &str) -> impl Iterator<Item = &str> + Clone {
    const SAMPLE_LINES: usize = 200;
    preview.lines().filter(|line| !line.trim().is_empty() && !is_comment(line)).take(SAMPLE_LINES)
}
