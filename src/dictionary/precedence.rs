//! What an idiom's row says, given all its layers: its user's change, else the latest import that has a say, else
//! the built-in list. The one exception is that a weaker reading never covers a better.

use super::audit::{Audited, Finding, FindingKind, Origin, audit};
use super::builtin;
use super::claim::{Claim, Presence};
use super::identity::simplified_form;
use super::idiom::{Idiom, IdiomId, Source};
use super::layers::ImportId;
use super::overrides::{Action, Override};
use super::tier::Tier;
use crate::reading::{Word, spellings};

/// All that has a say in one word.
pub(crate) struct Stack {
    pub word: Word,
    /// The lowest first.
    pub claims: Vec<Claim>,
    pub edit: Option<Override>,
    /// Its row as it stands, with the idiom if the row makes one.
    pub row: Option<(IdiomId, Option<Idiom>)>,
}

pub(crate) struct Resolved {
    pub source: Source,
    pub audited: Audited,
    /// A tier that a layer or the user gave it.
    pub tier: Option<Tier>,
    /// The layer whose reading it has, unless the user's covers it.
    pub reading_from: Option<ImportId>,
}

impl Stack {
    /// Whether a layer lists the word, whatever its user says.
    pub fn is_listed(&self) -> bool {
        let deciding = self.claims.iter().rfind(|claim| claim.presence != Presence::Updates);
        deciding.is_some_and(|claim| claim.presence == Presence::Lists)
    }

    /// `None` if the word is not in the dictionary.
    pub fn resolved(&self) -> Option<Resolved> {
        let Self { word, claims, edit, .. } = self;
        if !edit.as_ref().map_or(self.is_listed(), |edit| edit.action != Action::Remove) {
            return None;
        }
        let lowest = claims.first();
        let unaided =
            lowest.is_none_or(|claim| claim.source.pinyin.is_none()).then(|| audit(word, None).ok());
        let mut chosen =
            Chosen { pinyin: None, audited: unaided.flatten(), from: lowest.map(|claim| claim.layer) };
        claims.iter().for_each(|claim| chosen.hear(word, claim));
        let latest = || claims.iter().rev();
        let source = Source {
            word: latest().find_map(|claim| claim.source.word.clone()),
            pinyin: chosen.pinyin.map(str::to_owned),
            frequency: edit
                .as_ref()
                .and_then(|edit| edit.frequency)
                .or(latest().find_map(|claim| claim.source.frequency)),
            links: latest().find_map(|claim| claim.source.links.clone()),
        };
        let audited = match edit.as_ref().and_then(|edit| edit.pinyin.clone()) {
            None => chosen.audited?,
            Some(reading) => {
                let differing = chosen.pinyin.filter(|written| *written != reading.to_string());
                let users = Audited::trusted(reading, Origin::User);
                match differing {
                    Some(written) => {
                        users.replacing(written, FindingKind::Overridden, "set by the user".to_owned())
                    }
                    None => users,
                }
            }
        };
        let tier = edit.as_ref().and_then(|edit| edit.tier).or(latest().find_map(|claim| claim.tier));
        Some(Resolved { source, audited, tier, reading_from: chosen.from })
    }
}

/// The best reading so far, and the pinyin that it came of.
struct Chosen<'a> {
    pinyin: Option<&'a str>,
    audited: Option<Audited>,
    from: Option<ImportId>,
}

impl<'a> Chosen<'a> {
    fn hear(&mut self, word: &Word, claim: &'a Claim) {
        let pinyin = claim.source.pinyin.as_deref();
        let audited = match (&claim.kept, pinyin) {
            (Some((reading, origin)), _) => Some(Audited::trusted(reading.clone(), *origin)),
            (None, Some(new)) if pinyin != self.pinyin => {
                audit(word, pinyin).ok().filter(|audited| self.gives_way(word, new, audited))
            }
            _ => None,
        };
        if audited.is_some() {
            *self = Self { pinyin: pinyin.or(self.pinyin), audited, from: Some(claim.layer) };
        }
    }

    /// Pinyin that only agrees covers nothing: it would hide the other reading that a game may use.
    fn gives_way(&self, word: &Word, pinyin: &str, audited: &Audited) -> bool {
        let Some(old) = &self.audited else { return true };
        let differs = old.reading != audited.reading;
        let is_a_guess = old.origin == Origin::Derived;
        let is_as_published = self.pinyin == builtin::source_reading(&simplified_form(word));
        match (
            Quality::of(pinyin, &audited.findings),
            self.pinyin.map(|pinyin| Quality::of(pinyin, &old.findings)),
        ) {
            (Quality::Whole, None | Some(Quality::Toneless)) => true,
            // Junk that an earlier import brought gives way, but xinhua's own slips stay on record.
            (Quality::Whole, Some(Quality::Unparsed)) => differs || !is_as_published,
            (Quality::Whole, _) | (Quality::Toneless, Some(Quality::Toneless)) => differs,
            (Quality::Toneless, None) => differs && (is_a_guess || old.origin == Origin::Builtin),
            (Quality::Faulty, Some(Quality::Unparsed)) => !is_as_published,
            (Quality::Faulty, None) => is_a_guess,
            _ => false,
        }
    }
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
