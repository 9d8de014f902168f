//! An idiom's own row: what its sources said, and the reading chosen for it.

use rusqlite::{Row, params};

use super::audit::{Finding, Origin};
use super::named::Dictionary;
use crate::error::Result;
use crate::reading::{Reading, Word};
use crate::store::stored_as_integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct IdiomId(pub i64);

stored_as_integer!(IdiomId);

/// The contest's `first` and `last`, which its server judges by, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GivenLinks {
    pub head: String,
    pub tail: String,
}

/// What the sources say of an idiom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Source {
    /// The word as written, if that differs from its identity.
    pub word: Option<String>,
    pub pinyin: Option<String>,
    pub frequency: Option<u64>,
    pub links: Option<GivenLinks>,
}

impl Source {
    /// Reads the columns of these names, wherever they stand.
    pub fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let ends = Option::zip(row.get("given_head")?, row.get("given_tail")?);
        Ok(Self {
            word: row.get("source_word")?,
            pinyin: row.get("source_pinyin")?,
            frequency: row.get("frequency")?,
            links: ends.map(|(head, tail)| GivenLinks { head, tail }),
        })
    }

    /// This, with the gaps filled from an earlier import.
    pub fn over(self, earlier: &Self) -> Self {
        Self {
            word: self.word.or_else(|| earlier.word.clone()),
            pinyin: self.pinyin.or_else(|| earlier.pinyin.clone()),
            frequency: self.frequency.or(earlier.frequency),
            links: self.links.or_else(|| earlier.links.clone()),
        }
    }

    pub fn given_head(&self) -> Option<&str> {
        self.links.as_ref().map(|links| links.head.as_str())
    }

    pub fn given_tail(&self) -> Option<&str> {
        self.links.as_ref().map(|links| links.tail.as_str())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Meaning {
    pub explanation: Option<String>,
    /// It stands for the explanation too, where there is no other.
    pub english: Option<String>,
    pub derivation: Option<String>,
    pub example: Option<String>,
}

impl Meaning {
    /// Reads the columns of these names, wherever they stand.
    pub fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            explanation: row.get("explanation")?,
            english: row.get("english")?,
            derivation: row.get("derivation")?,
            example: row.get("example")?,
        })
    }

    /// This, with the gaps filled from an earlier import.
    pub fn over(self, earlier: Self) -> Self {
        Self {
            explanation: self.explanation.or(earlier.explanation),
            english: self.english.or(earlier.english),
            derivation: self.derivation.or(earlier.derivation),
            example: self.example.or(earlier.example),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Idiom {
    pub id: IdiomId,
    pub word: Word,
    pub reading: Reading,
    pub origin: Origin,
    pub source: Source,
}

impl Idiom {
    pub const COLUMNS: &str =
        "id, word, pinyin, origin, source_word, source_pinyin, frequency, given_head, given_tail";

    /// A reading that the user set outranks them.
    pub fn given_links(&self) -> Option<&GivenLinks> {
        self.source.links.as_ref().filter(|_| self.origin != Origin::User)
    }

    /// By position, since an import reads every row and finding columns by name is slow.
    pub fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (id, word, reading, origin, source_word, pinyin, frequency, head, tail) = row.try_into()?;
        let links = Option::zip(head, tail).map(|(head, tail)| GivenLinks { head, tail });
        Ok(Self { id, word, reading, origin, source: Source { word: source_word, pinyin, frequency, links } })
    }
}

impl Dictionary<'_> {
    pub(crate) fn idiom(&self, word: &Word) -> Result<Option<Idiom>> {
        let query = format!("SELECT {} FROM idiom WHERE dictionary_id = ? AND word = ?", Idiom::COLUMNS);
        self.store.first_row(&query, params![self.id, word], Idiom::from_row)
    }

    pub(crate) fn findings_of(&self, idiom: IdiomId) -> Result<Vec<Finding>> {
        let query = "SELECT position, kind, written, chosen, reason FROM finding WHERE idiom_id = ? ORDER BY position";
        self.store.readable_rows(query, [idiom], |row| {
            let (position, kind, written, chosen, reason) = row.try_into()?;
            Ok::<_, rusqlite::Error>(Finding { position, kind, written, chosen, reason })
        })
    }

    pub(crate) fn meaning(&self, idiom: IdiomId) -> Result<Meaning> {
        let query = "SELECT explanation, english, derivation, example FROM meaning WHERE idiom_id = ?";
        Ok(self.store.first_row(query, [idiom], Meaning::from_row)?.unwrap_or_default())
    }
}
