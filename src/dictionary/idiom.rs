//! An idiom's own row: what its sources said, and the reading chosen for it.

use rusqlite::Row;
use rustc_hash::FxHashMap;

use super::audit::{Finding, Origin};
use super::builtin;
use super::named::{DictName, Dictionary};
use crate::error::Result;
use crate::reading::{Reading, Word};
use crate::store::stored_as_integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct IdiomId(pub i64);

stored_as_integer!(IdiomId);

/// The contest's `first` and `last`, which its server judges by, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GivenLinks {
    pub head: String,
    pub tail: String,
}

/// What the sources say of an idiom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    /// The word as written, if that differs from its identity.
    pub word: Option<String>,
    pub pinyin: Option<String>,
    pub frequency: Option<u64>,
    pub links: Option<GivenLinks>,
}

impl Source {
    /// What the list beneath a dictionary of this name says of a word. The supplement gives no pinyin, so that each of
    /// its words takes its ruling.
    pub fn built_in(dictionary: &DictName, word: &Word) -> Option<Self> {
        let (pinyin, frequency) = match dictionary.is_phrases() {
            true => (None, Some(builtin::phrase_count(word)?)),
            false if builtin::listing(word)?.misspelling_of.is_some() => {
                (builtin::source_reading(word), Some(0))
            }
            false => (builtin::source_reading(word), builtin::frequency(word)),
        };
        Some(Self { pinyin: pinyin.map(str::to_owned), frequency, ..Self::default() })
    }

    /// Whether it says only what `other` does.
    pub fn adds_nothing_to(&self, other: &Self) -> bool {
        fn agrees<T: PartialEq>(own: &Option<T>, other: &Option<T>) -> bool {
            own.is_none() || own == other
        }
        agrees(&self.word, &other.word)
            && agrees(&self.pinyin, &other.pinyin)
            && agrees(&self.frequency, &other.frequency)
            && agrees(&self.links, &other.links)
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
    /// All that can be read.
    pub(crate) fn idioms(&self) -> Result<FxHashMap<Word, Idiom>> {
        let query = format!("SELECT {} FROM idiom WHERE +dictionary_id = ?", Idiom::COLUMNS);
        let idioms = self.store.readable_rows(&query, [self.id], Idiom::from_row)?;
        Ok(idioms.into_iter().map(|idiom| (idiom.word.clone(), idiom)).collect())
    }

    pub(crate) fn findings_of(&self, idiom: IdiomId) -> Result<Vec<Finding>> {
        let query = "SELECT position, kind, written, chosen, reason FROM finding WHERE idiom_id = ? ORDER BY position";
        self.store.readable_rows(query, [idiom], |row| {
            let (position, kind, written, chosen, reason) = row.try_into()?;
            Ok::<_, rusqlite::Error>(Finding { position, kind, written, chosen, reason })
        })
    }
}
