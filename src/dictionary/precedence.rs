//! Whose reading an idiom gets, when several have a say.

use super::audit::{Audited, FindingKind, Origin, audit};
use super::idiom::{Idiom, Source};
use crate::error::Result;
use crate::reading::{Reading, Word};

/// Everyone with a say in a word's reading, the strongest first.
#[derive(Default)]
pub(super) struct Claims<'a> {
    /// Set by the user in this database. No import may undo it.
    pub users: Option<&'a Reading>,
    /// Set by a user elsewhere, and marked so in an export. An audit would repair it away.
    pub trusted: Option<Reading>,
    /// The audit of the source's pinyin, if it has already been made.
    pub audited: Option<Audited>,
}

pub(super) fn choose_reading(word: &Word, source: &Source, claims: Claims<'_>) -> Result<Audited> {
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
pub(super) fn trusted_reading(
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

/// Whether a record's pinyin says no more than what is stored. Taking it would wipe out the
/// earlier source and its findings, and with them the other reading that a game may use.
pub(super) fn only_confirms(old: &Idiom, audited: &Audited) -> bool {
    old.source.pinyin.is_some() && old.reading == audited.reading && !audited.is_repaired()
}
