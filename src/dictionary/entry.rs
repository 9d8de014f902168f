//! An idiom as it is shown.

use std::fmt;

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::audit::Origin;
use super::builtin::List;
use super::sentiment::Sentiment;
use super::tier::Tier;
use crate::error::{Error, Result};
use crate::reading::{Reading, Word, zhuyin};

/// A word's reading. It displays with tone marks and spaces: `huà shé tiān zú`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Pinyin(pub(crate) Reading);

impl fmt::Display for Pinyin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TryFrom<String> for Pinyin {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse().map(Self)
    }
}

/// All that a dictionary has on an idiom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entry {
    /// Its characters.
    pub word: Word,
    /// The audited reading.
    pub pinyin: Pinyin,
    /// How often it is used; 0 if that is not known.
    pub frequency: u64,
    /// Where the reading comes from.
    pub origin: Origin,
    /// The reading as its source wrote it.
    pub source_pinyin: Option<String>,
    /// Its meaning: the user's, else the latest imported one, else the built-in one.
    pub explanation: Option<String>,
    /// Its meaning in English. The explanation repeats it if there is no other.
    pub english: Option<String>,
    /// Where it comes from.
    pub derivation: Option<String>,
    /// A sentence that uses it.
    pub example: Option<String>,
    /// How widely it is known.
    pub tier: Tier,
    /// The word in traditional characters.
    pub traditional: String,
    /// The reading in zhuyin.
    pub zhuyin: String,
    /// The built-in list that it is from, in the default dictionary.
    pub list: Option<List>,
    /// The right form, if this one is misspelt. It is then accepted, but never suggested.
    pub misspelling_of: Option<String>,
    /// The built-in meaning, in words that a child understands. It is model-written.
    pub plain_meaning: Option<String>,
    /// The built-in example. It is model-written.
    pub plain_example: Option<String>,
    /// Whether it praises or blames.
    pub sentiment: Option<Sentiment>,
}

impl Entry {
    pub(crate) const SELECT: &str =
        "SELECT word, pinyin, frequency, origin, source_pinyin, explanation, derivation, example,
                tier, traditional, list, misspelling_of, english, plain_meaning, plain_example, sentiment
         FROM idioms WHERE dict = ? AND word = ?";

    pub(crate) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let reading: Reading = row.get(1)?;
        Ok(Self {
            word: row.get(0)?,
            zhuyin: zhuyin(&reading),
            pinyin: Pinyin(reading),
            frequency: row.get(2)?,
            origin: row.get(3)?,
            source_pinyin: row.get(4)?,
            explanation: row.get(5)?,
            derivation: row.get(6)?,
            example: row.get(7)?,
            tier: row.get(8)?,
            traditional: row.get(9)?,
            list: row.get(10)?,
            misspelling_of: row.get(11)?,
            english: row.get(12)?,
            plain_meaning: row.get(13)?,
            plain_example: row.get(14)?,
            sentiment: row.get(15)?,
        })
    }
}
