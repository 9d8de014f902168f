//! MD5 digests, and a set of them that is quick to ask.
//!
//! The kernels give only one word of each hash, its probe. [`Targets`] tells from that word which
//! few hands are worth hashing in full.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::md5::full_probe;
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

/// The filter has at least this many bits for each target, so it passes one wrong probe in as many.
const FILTER_BITS_PER_TARGET: usize = 256;
const WORD_BITS: usize = u64::BITS as usize;

/// The digests that a search looks for.
pub(super) struct Targets {
    digests: Vec<Digest>,
    /// Sorted, as are the digests.
    probes: Vec<u32>,
    /// A bit for the low end of each probe. Its length is a power of two.
    filter: Vec<u64>,
}

impl Targets {
    pub fn new(mut digests: Vec<Digest>) -> Self {
        digests.sort();
        let mut probes: Vec<u32> = digests.iter().map(|digest| full_probe(digest.0)).collect();
        probes.sort();
        let words = (digests.len() * FILTER_BITS_PER_TARGET / WORD_BITS).next_power_of_two();
        let mut filter = vec![0; words];
        for &probe in &probes {
            let bit = probe as usize;
            filter[(bit / WORD_BITS) & (words - 1)] |= 1 << (bit % WORD_BITS);
        }
        Self { digests, probes, filter }
    }

    /// The target, if there is just one.
    pub fn only(&self) -> Option<Digest> {
        (self.digests.len() == 1).then(|| self.digests[0])
    }

    /// Calls `visit` with the place of each probe that a target has.
    pub fn sift(&self, probes: &[u32], mut visit: impl FnMut(usize)) {
        // The filter is never empty, but ruling that out here spares the loop a bounds check.
        let Some(mask) = self.filter.len().checked_sub(1) else { return };
        for (place, probe) in probes.iter().enumerate() {
            let bit = *probe as usize;
            let passes_filter = self.filter[(bit / WORD_BITS) & mask] >> (bit % WORD_BITS) & 1 != 0;
            if passes_filter && self.probes.binary_search(probe).is_ok() {
                visit(place);
            }
        }
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.digests.binary_search(&digest).is_ok()
    }
}
