//! Digests, whose length tells their hash.

use std::fmt;
use std::str::FromStr;

use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Serialize};
use sha1::Digest as _;
use strum::VariantArray;

use super::hashing::{Algorithm, State};
use crate::error::{Error, Result, quoted};
use crate::store::stored_as_text;
use crate::text::half_width;

const MOST_BYTES: usize = 32;
/// The bytes of an MD5 that its short form has.
const MIDDLE: std::ops::Range<usize> = 4..12;
/// `md5sum --zero` ends its lines with the last.
const LINE_ENDS: [char; 3] = ['\n', '\r', '\0'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub(crate) enum HashKind {
    MiddleOfMd5,
    Md5,
    Sha1,
    Sha256,
}

impl HashKind {
    fn bytes(self) -> usize {
        match self {
            Self::MiddleOfMd5 => MIDDLE.len(),
            Self::Md5 => 16,
            Self::Sha1 => 20,
            Self::Sha256 => MOST_BYTES,
        }
    }

    pub(super) fn algorithm(self) -> Algorithm {
        match self {
            Self::MiddleOfMd5 | Self::Md5 => Algorithm::Md5,
            Self::Sha1 => Algorithm::Sha1,
            Self::Sha256 => Algorithm::Sha256,
        }
    }
}

/// An MD5, its middle 16 digits, a SHA-1 or a SHA-256. It displays as hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest {
    pub(super) kind: HashKind,
    /// Zeros fill them up.
    bytes: [u8; MOST_BYTES],
}

stored_as_text!(Digest);

impl Digest {
    fn new(kind: HashKind, digest: &[u8]) -> Self {
        let mut bytes = [0; MOST_BYTES];
        bytes[..digest.len()].copy_from_slice(digest);
        Self { kind, bytes }
    }

    /// By the hash's own crate, which has the last word on every match.
    pub(crate) fn of(kind: HashKind, message: &[u8]) -> Self {
        match kind {
            HashKind::MiddleOfMd5 => Self::new(kind, &md5::compute(message)[MIDDLE]),
            HashKind::Md5 => Self::new(kind, &*md5::compute(message)),
            HashKind::Sha1 => Self::new(kind, &sha1::Sha1::digest(message)),
            HashKind::Sha256 => Self::new(kind, &sha2::Sha256::digest(message)),
        }
    }

    fn from_hex(hex: &str) -> Option<Self> {
        let kind = *HashKind::VARIANTS.iter().find(|kind| 2 * kind.bytes() == hex.len())?;
        Some(Self::new(kind, &HEXLOWER_PERMISSIVE.decode(hex.as_bytes()).ok()?))
    }

    /// Each in its place in the hash's state, with zero for one that is not known.
    pub(super) fn words(mut self) -> State {
        if self.kind == HashKind::MiddleOfMd5 {
            self.bytes.rotate_right(MIDDLE.start);
        }
        std::array::from_fn(|word| self.kind.algorithm().word(self.bytes.as_chunks().0[word]))
    }
}

impl FromStr for Digest {
    type Err = Error;

    /// Reads either case, alone or as `md5sum`, BSD's `md5`, OpenSSL and their like print it.
    fn from_str(line: &str) -> Result<Self> {
        let line = half_width(line);
        let mut pieces = without_file_name(&line).split(is_separator).filter(|piece| !piece.is_empty());
        let hex = pieces.next().unwrap_or_default();
        let has_more_lines = line.trim().trim_end_matches('\0').contains(LINE_ENDS);
        if has_more_lines || pieces.any(|piece| Self::from_hex(piece).is_some()) {
            return Err(Error::invalid_digest(
                "there are several digests here; give each its own argument or line",
            ));
        }
        Self::from_hex(hex).ok_or_else(|| {
            Error::invalid_digest(format!(
                "{} is not a digest: an MD5 has 32 hexadecimal digits or its middle 16, a SHA-1 40 and a \
                 SHA-256 64; its length is {}",
                quoted(hex),
                hex.chars().count()
            ))
        })
    }
}

/// A file name may be anything, even a digest. BSD writes `MD5 (NAME) = DIGEST`, and `md5sum` puts
/// the name after two spaces. A line whose name is escaped starts with a backslash.
fn without_file_name(line: &str) -> &str {
    let line = line.trim_start().trim_start_matches('\\');
    let after_tag = match line.rsplit_once('=') {
        Some((_, digest))
            if line.starts_with("MD5") || line.starts_with("SHA") || line.starts_with("(stdin)") =>
        {
            digest
        }
        _ => line,
    };
    after_tag.trim().split("  ").next().unwrap_or_default()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\"\\\0".contains(character)
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER_PERMISSIVE.encode(&self.bytes[..self.kind.bytes()]))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_its_digest_whatever_the_file_is_called_and_never_hides_another() {
        let [one, other] = [b"1", b"2"].map(|message| Digest::of(HashKind::Sha256, message));
        for line in [
            format!("{one}  {other}"),
            format!("{one} *a.txt\0"),
            format!("\\{one}  a\\\\b"),
            format!("\\SHA256 (a\\\\{other}) = {one}"),
            format!("SHA256 (a) = {one}\0"),
        ] {
            assert_eq!(line.parse::<Digest>().unwrap(), one, "{line:?}");
        }
        for end in LINE_ENDS {
            let refusal = format!("{one}  a{end}{other}  b{end}").parse::<Digest>().unwrap_err();
            assert!(refusal.to_string().contains("several digests"), "{end:?}");
        }
    }
}
