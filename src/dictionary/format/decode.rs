//! Turns bytes in any of the usual encodings into UTF-8 with `\n` line ends.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use super::limits::require_within;
use crate::error::{Error, Result};

const CHUNK_BYTES: u64 = 64 << 10;
/// One byte of input becomes at most this many of UTF-8.
const MOST_GROWTH: usize = 3;
/// Room for a character that the chunk before left unfinished.
const CARRIED_BYTES: usize = 16;

/// Reads a whole small text, such as a query or a list of moves.
pub(crate) fn read_text(name: &str, input: impl Read, max_bytes: u64) -> Result<String> {
    Ok(io::read_to_string(Text::new(name, input, max_bytes)?)?)
}

pub(super) struct Text<'a, R> {
    name: &'a str,
    input: R,
    bytes_read: u64,
    max_bytes: u64,
    /// Chosen at the first chunk that is not plain ASCII.
    decoder: Option<Decoder>,
    chunk: String,
    consumed: usize,
    line: u64,
    after_carriage_return: bool,
    is_finished: bool,
}

impl<'a, R: Read> Text<'a, R> {
    pub fn new(name: &'a str, input: R, max_bytes: u64) -> Result<Self> {
        let mut text = Self {
            name,
            input,
            bytes_read: 0,
            max_bytes,
            decoder: None,
            chunk: String::new(),
            consumed: 0,
            line: 1,
            after_carriage_return: false,
            is_finished: false,
        };
        text.decode_chunk()?;
        Ok(text)
    }

    /// The start of the text, for telling its format.
    pub fn preview(&self) -> &str {
        &self.chunk
    }

    fn decode_chunk(&mut self) -> Result<()> {
        let mut bytes = Vec::with_capacity(CHUNK_BYTES as usize);
        let length = self
            .input
            .by_ref()
            .take(CHUNK_BYTES)
            .read_to_end(&mut bytes)
            .map_err(|error| Error::from(error).in_file(self.name))? as u64;
        self.is_finished = length < CHUNK_BYTES;
        self.bytes_read += length;
        require_within(self.name, self.bytes_read, self.max_bytes)?;
        if self.decoder.is_none() && !bytes.iter().all(|byte| byte.is_ascii() && *byte != 0) {
            self.decoder = Some(detect(&bytes).new_decoder_with_bom_removal());
        }
        let mut ascii = UTF_8.new_decoder_without_bom_handling();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let encoding = decoder.encoding().name();
        let mut decoded = String::with_capacity(MOST_GROWTH * bytes.len() + CARRIED_BYTES);
        let (result, _) =
            decoder.decode_to_string_without_replacement(&bytes, &mut decoded, self.is_finished);
        let nul = decoded.find('\0');
        decoded.truncate(nul.unwrap_or(decoded.len()));

        let continues_line_end = self.after_carriage_return && decoded.starts_with('\n');
        self.after_carriage_return = decoded.ends_with('\r');
        self.chunk =
            if decoded.contains('\r') { decoded.replace("\r\n", "\n").replace('\r', "\n") } else { decoded };
        self.consumed = usize::from(continues_line_end);
        self.line += self.chunk.bytes().skip(self.consumed).filter(|byte| *byte == b'\n').count() as u64;
        if result != DecoderResult::InputEmpty || nul.is_some() {
            return Err(Error::bad_file(format!("this is not {encoding} text"))
                .at_line(self.name, self.line)
                .with_hint("the file may be cut, damaged or not text; save a spreadsheet as CSV in UTF-8"));
        }
        Ok(())
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // Without a mark, UTF-16 shows in the zero halves of its line ends.
    let has_unit = |unit: [u8; 2]| bytes.chunks_exact(2).any(|pair| pair == unit);
    match str::from_utf8(bytes) {
        _ if has_unit([b'\n', 0]) => UTF_16LE,
        _ if has_unit([0, b'\n']) => UTF_16BE,
        Ok(_) => UTF_8,
        Err(error) => {
            // GB18030 passes for UTF-8 for a character or two at most; more means damaged UTF-8.
            const CONVINCING_BYTES: usize = "一二三".len();
            let valid_wide_bytes =
                bytes[..error.valid_up_to()].iter().filter(|byte| !byte.is_ascii()).count();
            let is_cut_by_the_chunk = error.error_len().is_none() && bytes.len() as u64 == CHUNK_BYTES;
            if valid_wide_bytes >= CONVINCING_BYTES || is_cut_by_the_chunk { UTF_8 } else { GB18030 }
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
