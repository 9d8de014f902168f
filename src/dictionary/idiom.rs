//! An idiom's own row, and how it is written with all that hangs on it.

use rusqlite::{Row, params};

use super::audit::{Audited, FindingKind, Origin, audit};
use super::{Dictionary, IdiomId, derived};
use crate::error::Result;
use crate::reading::{Reading, Word};

/// The contest's `first` and `last`, which its server judges by, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GivenLinks {
    pub head: String,
    pub tail: String,
}

/// What the sources say of an idiom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Source {
    /// The word as written, if that differs from its identity.
    pub word: Option<String>,
    pub pinyin: Option<String>,
    pub frequency: Option<u64>,
    pub links: Option<GivenLinks>,
}

impl Source {
    /// This, with the gaps filled from an earlier import.
    pub fn over(self, earlier: &Self) -> Self {
        Self {
            word: self.word.or_else(|| earlier.word.clone()),
            pinyin: self.pinyin.or_else(|| earlier.pinyin.clone()),
            frequency: self.frequency.or(earlier.frequency),
            links: self.links.or_else(|| earlier.links.clone()),
        }
    }

    /// The reading to use: the user's if there is one, else the audited source's.
    pub fn choose_reading(&self, word: &Word, users: Option<&Reading>) -> Result<Audited> {
        let Some(reading) = users else { return audit(word, self.pinyin.as_deref()) };
        let chosen = Audited::trusted(reading.clone(), Origin::User);
        Ok(match &self.pinyin {
            Some(source) if *source != reading.to_string() => {
                chosen.replacing(source, FindingKind::Overridden, "set by the user".to_owned())
            }
            _ => chosen,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Meaning {
    pub explanation: Option<String>,
    pub derivation: Option<String>,
    pub example: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Idiom {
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

    pub fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (id, word, reading, origin, source_word, pinyin, frequency, head, tail) = row.try_into()?;
        let links = Option::zip(head, tail).map(|(head, tail)| GivenLinks { head, tail });
        Ok(Self { id, word, reading, origin, source: Source { word: source_word, pinyin, frequency, links } })
    }
}

impl Dictionary<'_> {
    pub(super) fn idiom(&self, word: &Word) -> Result<Option<Idiom>> {
        let query = format!("SELECT {} FROM idiom WHERE dictionary_id = ? AND word = ?", Idiom::COLUMNS);
        self.store.first_row(&query, params![self.id, word], Idiom::from_row)
    }

    /// Writes an idiom with its findings and derived rows, in place of `old` if it was there.
    pub(super) fn put_idiom(
        &self,
        old: Option<IdiomId>,
        word: Word,
        source: Source,
        audited: Audited,
    ) -> Result<IdiomId> {
        let Audited { reading, origin, findings } = audited;
        let (head, tail) = source.links.as_ref().map(|links| (&links.head, &links.tail)).unzip();
        let statement = match old {
            None => {
                "INSERT OR FAIL INTO idiom (id, dictionary_id, word, pinyin, abbreviation, frequency, origin,
                 source_word, source_pinyin, given_head, given_tail)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            }
            Some(id) => {
                self.store.run("DELETE FROM finding WHERE idiom_id = ?", [id])?;
                derived::delete(self.store, id)?;
                "UPDATE idiom SET (pinyin, abbreviation, frequency, origin, source_word, source_pinyin,
                 given_head, given_tail) = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) WHERE id = ?1"
            }
        };
        let frequency = source.frequency.unwrap_or(0);
        self.store.run(
            statement,
            params![
                old,
                self.id,
                word,
                reading,
                reading.abbreviation(),
                frequency,
                origin,
                source.word,
                source.pinyin,
                head,
                tail
            ],
        )?;
        let id = old.unwrap_or_else(|| IdiomId(self.store.last_insert_rowid()));
        for finding in findings {
            let insert = "INSERT INTO finding (idiom_id, position, kind, written, \
                 chosen, reason) VALUES (?, ?, ?, ?, ?, ?)";
            self.store.run(
                insert,
                params![id, finding.position, finding.kind, finding.written, finding.chosen, finding.reason],
            )?;
        }
        derived::insert(self, &Idiom { id, word, reading, origin, source })?;
        Ok(id)
    }

    /// Sets those parts of the meaning that are given, and tells whether that changed anything.
    pub(super) fn put_meaning(&self, id: IdiomId, meaning: &Meaning) -> Result<bool> {
        let upsert = "INSERT INTO meaning (idiom_id, explanation, derivation, example) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET explanation = coalesce(?2, explanation), derivation = coalesce(?3, derivation),
                                       example = coalesce(?4, example)
             WHERE (explanation, derivation, example)
                   IS NOT (coalesce(?2, explanation), coalesce(?3, derivation), coalesce(?4, example))";
        Ok(*meaning != Meaning::default()
            && self
                .store
                .run(upsert, params![id, meaning.explanation, meaning.derivation, meaning.example])?
                > 0)
    }

    /// Declares the derived rows to be in step with the idioms again.
    pub(super) fn mark_fresh(&self) -> Result<()> {
        self.store.run("UPDATE dictionary SET stale = 0 WHERE id = ? AND stale", [self.id]).map(drop)
    }
}
