//! Whose reading an idiom gets, when several have a say.

use super::audit::{Audited, Finding, FindingKind, Origin, audit};
use super::builtin;
use super::idiom::{Idiom, Source};
use crate::error::Result;
use crate::reading::{Reading, Word, spellings};

/// Everyone with a say in a word's reading, the strongest first.
#[derive(Default)]
pub(crate) struct Claims<'a> {
    /// Set by the user in this database. No import may undo it.
    pub users: Option<&'a Reading>,
    /// Set by a user elsewhere, and marked so in an export. An audit would repair it away.
    pub trusted: Option<Reading>,
    /// The audit of the source's pinyin, if it has already been made.
    pub audited: Option<Audited>,
}

pub(crate) fn choose_reading(word: &Word, source: &Source, claims: Claims<'_>) -> Result<Audited> {
    if let Some(reading) = claims.users {
        let chosen = Audited::trusted(reading.clone(), Origin::User);
        return Ok(match &source.pinyin {
            Some(written) if *written != reading.to_string() => {
                chosen.replacing(written, FindingKind::Overridden, "set by the user".to_owned())
            }
            _ => chosen,
        });
    }
    if let Some(reading) = claims.trusted {
        return Ok(Audited::trusted(reading, Origin::User));
    }
    claims.audited.map_or_else(|| audit(word, source.pinyin.as_deref()), Ok)
}

/// The reading that a user chose elsewhere: this record's if it is marked so, or else one that an
/// earlier import brought, for as long as no other pinyin comes.
pub(crate) fn trusted_reading(
    word: &Word,
    source: &Source,
    is_marked: bool,
    old: Option<&Idiom>,
) -> Result<Option<Reading>> {
    if let Some(pinyin) = source.pinyin.as_ref().filter(|_| is_marked) {
        return Reading::of(word, pinyin).map(Some);
    }
    let still_trusted = old.filter(|old| old.origin == Origin::User && old.source.pinyin == source.pinyin);
    Ok(still_trusted.map(|old| old.reading.clone()))
}

/// How much a source's pinyin can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    /// It has too few or too many syllables, or some that do not exist.
    Unparsed,
    /// It reads some character as that is never read.
    Faulty,
    Toneless,
    Whole,
}

impl Quality {
    pub fn of(pinyin: &str, findings: &[Finding]) -> Self {
        let has = |kinds: [FindingKind; 2]| findings.iter().any(|finding| kinds.contains(&finding.kind));
        if has([FindingKind::Miscounted, FindingKind::NotASyllable]) {
            Self::Unparsed
        } else if spellings(pinyin).all(|spelling| spelling.tone.is_none()) {
            Self::Toneless
        } else if has([FindingKind::WrongSound, FindingKind::WrongTone]) {
            Self::Faulty
        } else {
            Self::Whole
        }
    }
}

/// Whether another source's pinyin takes the place of what is stored, with its source and findings.
///
/// Weaker data never overwrites better. Nor does pinyin that only agrees: it would wipe out the
/// other reading that a game may use. `earlier` is the quality of the stored source, if there is one.
pub(crate) fn replaces(old: &Idiom, earlier: Option<Quality>, audited: &Audited, quality: Quality) -> bool {
    let differs = old.reading != audited.reading;
    let is_a_guess = old.origin == Origin::Derived;
    let is_as_published = old.source.pinyin.as_deref() == builtin::source_reading(&old.word);
    match (quality, earlier) {
        (Quality::Whole, None | Some(Quality::Toneless)) => true,
        // Junk that an earlier import stored gives way, but xinhua's own slips stay on record.
        (Quality::Whole, Some(Quality::Unparsed)) => differs || !is_as_published,
        (Quality::Whole, _) => differs,
        (Quality::Toneless, None) => differs && (is_a_guess || old.origin == Origin::Builtin),
        (Quality::Toneless, Some(Quality::Toneless)) => differs,
        (Quality::Faulty, Some(Quality::Unparsed)) => !is_as_published,
        (Quality::Faulty, None) => is_a_guess,
        _ => false,
    }
}
