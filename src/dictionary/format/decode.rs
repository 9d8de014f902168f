//! Turns bytes in any of the usual encodings into UTF-8 with `\n` line ends.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::encoding::{self, Encoding};
use super::limits::require_within;
use crate::error::{Error, Problem, Result};
use crate::reading::is_han;

const CHUNK_BYTES: u64 = 64 << 10;
/// One byte of input becomes at most this many of UTF-8.
const MOST_GROWTH: usize = 3;
/// Room for a character that the chunk before left unfinished.
const CARRIED_BYTES: usize = 16;

/// A text may have a stray NUL, but a run of them is a hole left by a crash, or no text at all.
const HOLE: &str = "\0\0\0\0\0\0\0\0";

/// Reads a whole small text, such as a query or a list of moves.
pub(crate) fn read_text(name: &str, input: impl Read, max_bytes: u64) -> Result<String> {
    let text = Text::new(name, input, max_bytes, None).map_err(|error| match error.problem() {
        // Nothing else can be done about it here.
        Problem::UnknownEncoding { .. } => Error::bad_file("this is not text in UTF-8").in_file(name),
        _ => error,
    })?;
    Ok(io::read_to_string(text)?)
}

/// A file's first line end says which it uses. Any other is part of a cell, and is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineEnd {
    Feed,
    ReturnAndFeed,
    Return,
}

impl LineEnd {
    fn first_in(text: &str) -> Option<Self> {
        Some(match &text.as_bytes()[text.find(['\r', '\n'])?..] {
            [b'\n', ..] => Self::Feed,
            [b'\r', b'\n', ..] => Self::ReturnAndFeed,
            _ => Self::Return,
        })
    }
}

pub(super) struct Text<'a, R> {
    pub name: &'a str,
    input: R,
    bytes_read: u64,
    max_bytes: u64,
    /// Unless it is given, it is chosen at the first chunk that is not plain ASCII.
    decoder: Option<Decoder>,
    chunk: String,
    consumed: usize,
    line: u64,
    line_end: Option<LineEnd>,
    /// The last chunk ended in a carriage return, which waits to see what follows it.
    holds_return: bool,
    has_seen_chinese: bool,
    is_finished: bool,
}

impl<'a, R: Read> Text<'a, R> {
    pub fn new(name: &'a str, input: R, max_bytes: u64, encoding: Option<Encoding>) -> Result<Self> {
        let mut text = Self {
            name,
            input,
            bytes_read: 0,
            max_bytes,
            decoder: encoding.map(|encoding| encoding.0.new_decoder()),
            chunk: String::new(),
            consumed: 0,
            line: 1,
            line_end: None,
            holds_return: false,
            has_seen_chinese: false,
            is_finished: false,
        };
        text.decode_chunk()?;
        Ok(text)
    }

    /// The start of the text, for telling its format.
    pub fn preview(&self) -> &str {
        &self.chunk[self.consumed..]
    }

    /// Passes over so many bytes of the preview, and returns the line that follows them.
    pub fn skip(&mut self, length: usize) -> u64 {
        self.consumed += length;
        1 + self.chunk[..self.consumed].matches('\n').count() as u64
    }

    pub fn encoding(&self) -> Encoding {
        Encoding(self.decoder.as_ref().map_or(UTF_8, Decoder::encoding))
    }

    fn decode_chunk(&mut self) -> Result<()> {
        let bytes = self.read_chunk()?;
        if self.decoder.is_none() && !bytes.iter().all(|byte| byte.is_ascii() && *byte != 0) {
            let found =
                encoding::detect(&bytes, !self.is_finished).map_err(|error| error.in_file(self.name))?;
            self.decoder = Some(found.0.new_decoder_with_bom_removal());
        }
        let mut ascii = UTF_8.new_decoder_without_bom_handling();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let mut decoded = String::with_capacity(MOST_GROWTH * bytes.len() + CARRIED_BYTES);
        decoded.extend(self.holds_return.then_some('\r'));
        let (result, _) =
            decoder.decode_to_string_without_replacement(&bytes, &mut decoded, self.is_finished);
        let hole = self.hole_in(&decoded);
        decoded.truncate(hole.unwrap_or(decoded.len()));

        self.chunk = self.with_plain_line_ends(decoded);
        self.consumed = 0;
        self.line += self.chunk.bytes().filter(|byte| *byte == b'\n').count() as u64;
        if result != DecoderResult::InputEmpty || hole.is_some() {
            return Err(Error::bad_file(format!("this is not {} text", self.encoding()))
                .at_line(self.name, self.line)
                .with_hint("the file may be cut, damaged, in another encoding or not text"));
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(CHUNK_BYTES as usize);
        let read = self.input.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes);
        let length = read.map_err(|error| Error::from(error).in_file(self.name))? as u64;
        self.is_finished = length < CHUNK_BYTES;
        self.bytes_read += length;
        require_within(self.name, self.bytes_read, self.max_bytes)?;
        Ok(bytes)
    }

    /// Where the first NUL stands, unless the NULs are only part of a Chinese text.
    fn hole_in(&mut self, decoded: &str) -> Option<usize> {
        self.has_seen_chinese = self.has_seen_chinese || decoded.contains(is_han);
        let first = decoded.find('\0')?;
        let ends_file = self.is_finished && decoded.ends_with('\0');
        (!self.has_seen_chinese || ends_file || decoded.contains(HOLE)).then_some(first)
    }

    fn with_plain_line_ends(&mut self, mut text: String) -> String {
        self.holds_return = !self.is_finished && text.ends_with('\r');
        if self.holds_return {
            text.pop();
        }
        self.line_end = self.line_end.or_else(|| LineEnd::first_in(&text));
        match self.line_end {
            None | Some(LineEnd::Feed) => text,
            Some(LineEnd::ReturnAndFeed) => text.replace("\r\n", "\n"),
            Some(LineEnd::Return) => text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }
}

impl<R: Read> BufRead for Text<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.chunk.len() && !self.is_finished {
            self.decode_chunk().map_err(io::Error::other)?;
        }
        Ok(&self.chunk.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl<R: Read> Read for Text<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
