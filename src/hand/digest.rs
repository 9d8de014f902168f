//! MD5 digests, and a set of them that is quick to ask.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::md5;
use crate::error::{Error, Result, quoted};
use crate::store::stored_as_text;
use crate::text::half_width;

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
        let after_tag =
            line.rsplit_once(") =").filter(|_| line.starts_with("MD5")).map_or(&*line, |(_, digest)| digest);
        let separates = |character: char| character.is_whitespace() || ",;\"\\".contains(character);
        let is_digest = |piece: &str| piece.len() == 32 && piece.bytes().all(|byte| byte.is_ascii_hexdigit());
        // After two spaces comes `md5sum`'s file name, which may be anything.
        let mut pieces = after_tag
            .trim()
            .split("  ")
            .next()
            .unwrap_or_default()
            .split(separates)
            .filter(|piece| !piece.is_empty());
        let hex = pieces.next().unwrap_or_default();
        if pieces.any(is_digest) || line.trim().contains('\n') {
            return Err(Error::invalid_digest(
                "there are several digests here; give each its own argument or line",
            ));
        }
        let number = u128::from_str_radix(hex, 16).ok().filter(|_| is_digest(hex));
        number.map(|number| Self(number.to_be_bytes())).ok_or_else(|| {
            Error::invalid_digest(format!("{} is not an MD5 digest of 32 hexadecimal digits", quoted(hex)))
        })
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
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
    digests: Vec<Digest>,
    /// Sorted, as are the digests.
    probes: Vec<u32>,
    /// A bit for the low end of each probe; it turns away all but one lane in 256.
    bitmap: Vec<u64>,
}

impl Targets {
    pub fn new(mut digests: Vec<Digest>) -> Self {
        digests.sort();
        let mut probes: Vec<u32> = digests.iter().map(|digest| md5::full_probe(*digest)).collect();
        probes.sort();
        let words = (4 * digests.len()).next_power_of_two();
        let mut bitmap = vec![0; words];
        for probe in &probes {
            bitmap[(*probe as usize / 64) & (words - 1)] |= 1 << (probe % 64);
        }
        Self { digests, probes, bitmap }
    }

    pub fn only(&self) -> Option<Digest> {
        (self.digests.len() == 1).then(|| self.digests[0])
    }

    /// Calls `visit` with the place of each probe that a target has.
    pub fn sift(&self, probes: &[u32], mut visit: impl FnMut(usize)) {
        let Some(mask) = self.bitmap.len().checked_sub(1) else { return };
        for (place, probe) in probes.iter().enumerate() {
            if self.bitmap[(*probe as usize / 64) & mask] >> (probe % 64) & 1 != 0
                && self.probes.binary_search(probe).is_ok()
            {
                visit(place);
            }
        }
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.digests.binary_search(&digest).is_ok()
    }
}
