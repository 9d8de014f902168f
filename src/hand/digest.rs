//! MD5 digests, and a set of them that is quick to ask.
//!
//! The kernels give only one word of each hash, its probe. [`Targets`] tells from that word which
//! few hands are worth hashing in full.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::md5::{Block, Rewind, Sieve};
use crate::error::{Error, Result, quoted};
use crate::store::stored_as_text;
use crate::text::half_width;

const HEX_DIGITS: usize = 32;

/// An MD5 digest. It displays as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub(super) [u8; 16]);

stored_as_text!(Digest);

impl Digest {
    /// By the `md5` crate, which has the last word on every match.
    pub(crate) fn of(message: &[u8]) -> Self {
        Self(::md5::compute(message).0)
    }
}

impl FromStr for Digest {
    type Err = Error;

    /// Reads either case, alone or as `md5sum` and BSD's `md5` print it.
    fn from_str(line: &str) -> Result<Self> {
        let line = half_width(line);
        let mut pieces = without_file_name(&line).split(is_separator).filter(|piece| !piece.is_empty());
        let hex = pieces.next().unwrap_or_default();
        if pieces.any(is_digest) || line.trim().contains('\n') {
            return Err(Error::invalid_digest(
                "there are several digests here; give each its own argument or line",
            ));
        }
        match u128::from_str_radix(hex, 16) {
            Ok(number) if is_digest(hex) => Ok(Self(number.to_be_bytes())),
            _ => Err(Error::invalid_digest(format!(
                "{} is not an MD5 digest of {HEX_DIGITS} hexadecimal digits",
                quoted(hex)
            ))),
        }
    }
}

/// A file name may be anything, even a digest. BSD writes `MD5 (NAME) = DIGEST`, and `md5sum` puts
/// the name after two spaces.
fn without_file_name(line: &str) -> &str {
    let after_tag = match line.rsplit_once(") =") {
        Some((_, digest)) if line.starts_with("MD5") => digest,
        _ => line,
    };
    after_tag.trim().split("  ").next().unwrap_or_default()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\"\\".contains(character)
}

fn is_digest(text: &str) -> bool {
    text.len() == HEX_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0HEX_DIGITS$x}", u128::from_be_bytes(self.0))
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

/// The digests that a search looks for.
pub(super) struct Targets {
    /// Sorted.
    digests: Vec<Digest>,
    /// Their probes under [`Rewind::LEAST`], which serve for any hands.
    pub general_sieve: Sieve,
}

impl Targets {
    pub fn new(mut digests: Vec<Digest>) -> Self {
        digests.sort();
        let general_sieve = sieve_of(&digests, Rewind::LEAST, &Block::default());
        Self { digests, general_sieve }
    }

    pub fn count(&self) -> usize {
        self.digests.len()
    }

    /// The target, if there is just one.
    pub fn only(&self) -> Option<Digest> {
        (self.digests.len() == 1).then(|| self.digests[0])
    }

    /// Their probes among messages that share with `sample` the words that the rewind reads.
    pub fn sieve(&self, rewind: Rewind, sample: &Block) -> Sieve {
        sieve_of(&self.digests, rewind, sample)
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.digests.binary_search(&digest).is_ok()
    }
}

fn sieve_of(digests: &[Digest], rewind: Rewind, sample: &Block) -> Sieve {
    Sieve::new(digests.iter().map(|digest| rewind.probe(digest.0, sample)))
}
