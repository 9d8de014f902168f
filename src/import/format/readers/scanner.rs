//! A cursor over decoded text, which looks ahead by as much as one record and counts lines.

use std::io::BufRead;

use crate::error::{Error, Result};
use crate::import::format::limits::{MAX_RECORD_BYTES, cut_short, overlong};

pub(super) struct Scanner<'a> {
    pub name: &'a str,
    /// Of the cursor.
    pub line: u64,
    input: &'a mut dyn BufRead,
    buffer: Vec<u8>,
    cursor: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(name: &'a str, line: u64, input: &'a mut dyn BufRead) -> Self {
        Self { name, line, input, buffer: Vec::new(), cursor: 0 }
    }

    /// What lies ahead: at least `length` bytes, unless the text ends first.
    pub fn ahead(&mut self, length: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.cursor < length {
            let chunk = self.input.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            self.buffer.drain(..std::mem::take(&mut self.cursor));
            self.buffer.extend(chunk);
            let taken = chunk.len();
            self.input.consume(taken);
        }
        Ok(&self.buffer[self.cursor..])
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    pub fn is_at(&mut self, text: &str) -> Result<bool> {
        Ok(self.ahead(text.len())?.starts_with(text.as_bytes()))
    }

    /// Moves past bytes that have been looked at, and returns them.
    pub fn take(&mut self, length: usize) -> &[u8] {
        let taken = &self.buffer[self.cursor..self.cursor + length];
        self.line += taken.iter().filter(|byte| **byte == b'\n').count() as u64;
        self.cursor += length;
        taken
    }

    /// How many bytes lie before the first that `ends` accepts. It sees each byte once, in order.
    pub fn distance_to(&mut self, mut ends: impl FnMut(u8) -> bool) -> Result<Distance> {
        let mut seen = 0;
        loop {
            let ahead = self.ahead(seen + 1)?;
            if ahead.len() == seen {
                return Ok(Distance::ToEnd(seen));
            }
            match ahead[seen..].iter().position(|byte| ends(*byte)) {
                Some(more) if seen + more <= MAX_RECORD_BYTES => return Ok(Distance::Found(seen + more)),
                None if ahead.len() <= MAX_RECORD_BYTES => seen = ahead.len(),
                _ => return Ok(Distance::TooFar),
            }
        }
    }

    /// Takes the bytes up to the first that `ends` accepts, or up to the end of the text.
    pub fn take_until(&mut self, ends: impl FnMut(u8) -> bool) -> Result<&[u8]> {
        match self.distance_to(ends)? {
            Distance::Found(length) | Distance::ToEnd(length) => Ok(self.take(length)),
            Distance::TooFar => Err(self.overlong()),
        }
    }

    /// Passes over white space, `/* */` comments, and lines that open with one of `line_comments`.
    pub fn skip_blanks(&mut self, line_comments: &[&str]) -> Result<()> {
        loop {
            self.take_until(|byte| !byte.is_ascii_whitespace())?;
            let ahead = self.ahead(2)?;
            if line_comments.iter().any(|start| ahead.starts_with(start.as_bytes())) {
                self.take_until(|byte| byte == b'\n')?;
            } else if ahead.starts_with(b"/*") {
                self.take(2);
                let mut previous = 0;
                self.take_until(|byte| std::mem::replace(&mut previous, byte) == b'*' && byte == b'/')?;
                self.take_closer()?;
            } else {
                return Ok(());
            }
        }
    }

    /// Takes the byte that must end a quote or a comment.
    pub fn take_closer(&mut self) -> Result<()> {
        self.peek()?.ok_or_else(|| self.cut_short())?;
        self.take(1);
        Ok(())
    }

    pub fn cut_short(&self) -> Error {
        cut_short(self.name, self.line)
    }

    pub fn overlong(&self) -> Error {
        overlong(self.name, self.line)
    }

    pub fn fault(&self, reason: impl std::fmt::Display) -> Error {
        Error::bad_file(reason).at_line(self.name, self.line)
    }
}

pub(super) enum Distance {
    Found(usize),
    /// The text ends first, after so many bytes.
    ToEnd(usize),
    /// Further than a record may be long.
    TooFar,
}
