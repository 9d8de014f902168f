//! Tells the encoding of Chinese text from its first bytes.

use std::fmt;
use std::str::FromStr;

use encoding_rs::{BIG5, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use crate::dictionary::evidence;
use crate::error::{Error, Problem, Result, quoted};
use crate::reading::{is_han, simplified};

/// How a file's characters are stored. It is parsed from a name such as `utf-8`, `gbk` or `big5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = match name.to_lowercase().replace(['-', '_'], "").as_str() {
            "utf8sig" | "utf8bom" => Some(UTF_8),
            "cp936" | "gbk" | "gb2312" => Some(GB18030),
            "cp950" => Some(BIG5),
            "utf16" | "utf16le" => Some(UTF_16LE),
            "utf16be" => Some(UTF_16BE),
            _ => encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()),
        };
        let reason = || format!("{} is no encoding; try utf-8, utf-16, gb18030 or big5", quoted(name));
        known.map(Self).ok_or_else(|| Error::invalid_request("encoding", reason()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == GB18030 { "GB18030" } else { self.0.name() })
    }
}

/// `has_more` says that the bytes may stop inside a character.
pub(super) fn detect(bytes: &[u8], has_more: bool) -> Result<Encoding> {
    /// GB18030 passes for UTF-8 for a character or two at most; more means damaged UTF-8.
    const CONVINCING_CHARACTERS: usize = 3;

    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if is_decoded_twice(valid) {
        return Err(unsure("its Chinese was garbled by being opened as GBK and saved as UTF-8"));
    }
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
        return Ok(Encoding(encoding));
    }
    let fault = str::from_utf8(bytes).err().filter(|error| error.error_len().is_some() || !has_more);
    let is_convincing = valid.chars().filter(|character| is_han(*character)).count() >= CONVINCING_CHARACTERS;
    // Without a mark, UTF-16 shows in the zero halves of its line ends.
    let has_unit = |unit: [u8; 2]| bytes.chunks_exact(2).any(|pair| pair == unit);
    Ok(Encoding(match fault {
        _ if is_convincing => UTF_8,
        None if valid.contains(is_han) => UTF_8,
        _ if has_unit([b'\n', 0]) => UTF_16LE,
        _ if has_unit([0, b'\n']) => UTF_16BE,
        None => UTF_8,
        Some(_) => older_encoding(bytes)?,
    }))
}

/// Nearly any bytes decode under both GB18030 and Big5. The right one gives characters that idioms use.
fn older_encoding(bytes: &[u8]) -> Result<&'static encoding_rs::Encoding> {
    let as_gb18030 = Fluency::of(bytes, GB18030);
    let as_big5 = Fluency::of(bytes, BIG5);
    let (encoding, fluency) = if as_big5.mean_log_uses > as_gb18030.mean_log_uses {
        (BIG5, as_big5)
    } else {
        (GB18030, as_gb18030)
    };
    if fluency.share_used < 0.5 {
        return Err(unsure("it is not Chinese text in UTF-8, UTF-16, GB18030 or Big5"));
    }
    Ok(encoding)
}

/// How much a text looks like Chinese.
struct Fluency {
    /// Of its characters, those that some built-in idiom has.
    share_used: f64,
    mean_log_uses: f64,
}

impl Fluency {
    fn of(bytes: &[u8], encoding: &'static encoding_rs::Encoding) -> Self {
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        let is_neutral = |character: &char| {
            matches!(character, '\0'..='\u{2ff}' | '\u{2010}'..='\u{2027}' | '\u{3000}'..='\u{301f}')
                || matches!(character, 'ㄅ'..='ㄩ' | '\u{fe50}'..='\u{ff5e}')
        };
        let uses = |character: char| evidence::all_uses(*simplified(character).first().unwrap_or(&character));
        let counts: Vec<u32> = text.chars().filter(|character| !is_neutral(character)).map(uses).collect();
        let length = counts.len().max(1) as f64;
        Self {
            share_used: 1.0 - counts.iter().filter(|count| **count == 0).count() as f64 / length,
            mean_log_uses: counts.iter().map(|count| f64::from(*count).ln_1p()).sum::<f64>() / length,
        }
    }
}

/// Whether the first long run of characters is UTF-8 that was once taken for GBK: 鐢昏泧娣昏冻 for 画蛇添足.
fn is_decoded_twice(text: &str) -> bool {
    /// They stand for four characters.
    const RUN: usize = 6;
    let first_run = text.split(|character| !is_han(character)).find(|run| run.chars().count() >= RUN);
    first_run.is_some_and(|run| {
        let start: String = run.chars().take(RUN).collect();
        str::from_utf8(&GB18030.encode(&start).0).is_ok_and(|meant| meant.chars().all(is_han))
    })
}

fn unsure(reason: &str) -> Error {
    Problem::UnknownEncoding { reason: reason.to_owned() }.into()
}
