//! Turns bytes into text.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GB18030, GBK};

use super::limits::require_within;
use crate::error::{Error, Problem, Result, quoted};

/// The encoding is judged by this much, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 << 10;

/// How a file's characters are stored. It is parsed from a name such as `utf-8`, `gbk` or `big5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    fn guess(bytes: &[u8]) -> Self {
        let rest = &bytes[encoding_rs::Encoding::ascii_valid_up_to(bytes)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&rest[..rest.len().min(SAMPLE_BYTES)], false);
        // Singapore's domain expects GBK and allows Big5. China's would rule Big5 out.
        Self(detector.guess(Some(b"sg"), Utf8Detection::Allow))
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let reason = || format!("{} is no encoding; try utf-8, utf-16, gb18030 or big5", quoted(name));
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| Error::invalid_request("encoding", reason()))
    }
}

impl TryFrom<String> for Encoding {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // They are decoded alike, and GB18030 has all of GBK.
        f.write_str(if [GBK, GB18030].contains(&self.0) { "GB18030" } else { self.0.name() })
    }
}

pub(crate) fn read_bytes(name: &str, input: impl Read, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(max_bytes + 1).read_to_end(&mut bytes).map_err(|error| Error::from(error).in_file(name))?;
    require_within(name, bytes.len() as u64, max_bytes).map(|()| bytes)
}

/// Reads a whole small text, such as a query or a list of moves, with `\n` for its line ends.
pub(crate) fn read_text(name: &str, input: impl Read, max_bytes: u64) -> Result<String> {
    Ok(with_plain_line_ends(decode(name, read_bytes(name, input, max_bytes)?, None)?.0))
}

pub(crate) fn decode(name: &str, bytes: Vec<u8>, given: Option<Encoding>) -> Result<(String, Encoding)> {
    let (text, used, is_malformed) = given.unwrap_or_else(|| Encoding::guess(&bytes)).0.decode(&bytes);
    let encoding = Encoding(used);
    // A text may have a stray NUL, but not a run of them, nor one beside a line end as UTF-16 has.
    let hole = text.find('\0').and_then(|first| {
        let is_utf16 = !text[..first].contains('\n') && (text.contains("\0\n") || text.contains("\n\0"));
        text.find("\0\0\0\0").or(is_utf16.then_some(first))
    });
    if let Some(fault) = is_malformed.then(|| text.find('\u{fffd}')).flatten().or(hole) {
        let line = 1 + text[..fault].matches('\n').count();
        let problem = Problem::UnknownEncoding { reason: format!("this is not {encoding} text") };
        return Err(Error::from(problem).at_line(name, line as u64));
    }
    Ok((text.into_owned(), encoding))
}

/// A file's first line end says which it uses. Any other is part of a cell, and is kept.
pub(super) fn with_plain_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    match text.find(['\r', '\n']).map(|first| &text.as_bytes()[first..]) {
        Some([b'\r', b'\n', ..]) => text.replace("\r\n", "\n"),
        Some([b'\r', ..]) => text.replace("\r\n", "\n").replace('\r', "\n"),
        _ => text,
    }
}
