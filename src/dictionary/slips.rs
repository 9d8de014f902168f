//! Words that are one slip from a known idiom.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::builtin;
use super::identity::simplified_form;
use super::tier::Tier;
use crate::reading::{Word, known_readings};

static LOOK_ALIKES: LazyLock<FxHashMap<char, Vec<char>>> = LazyLock::new(|| {
    let mut alike: FxHashMap<char, Vec<char>> = FxHashMap::default();
    for [group] in builtin::rows(include_str!("../../import/labels/look-alike.tsv")) {
        for one in group.chars() {
            alike.entry(one).or_default().extend(group.chars().filter(|other| *other != one));
        }
    }
    alike
});

/// The characters that people write for this one, by its shape.
pub(crate) fn look_alikes(character: char) -> &'static [char] {
    LOOK_ALIKES.get(&character).map_or(&[], Vec::as_slice)
}

pub(super) fn look_alike(one: char, other: char) -> bool {
    look_alikes(one).contains(&other)
}

/// A word that seems to be miswritten.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Misspelling {
    /// As it was given.
    pub word: Word,
    /// The idiom that was probably meant.
    pub right: String,
}

/// Those that the built-in list holds as nonstandard forms of another idiom.
pub(crate) fn nonstandard_among(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Misspelling> {
    let nonstandard = |word: Word| {
        let right = builtin::listing(&simplified_form(&word))?.misspelling_of?;
        Some(Misspelling { word, right: right.to_owned() })
    };
    texts.into_iter().filter_map(|text| nonstandard(text.as_ref().parse().ok()?)).collect()
}

/// Those that are known as misspelt, or that no list has and that differ from a known idiom by one
/// character or by the order of two.
pub(crate) fn slips_among<'a>(words: impl Iterator<Item = &'a Word>) -> Vec<Misspelling> {
    let known = std::cell::LazyCell::new(|| {
        let is_known =
            |listing: &builtin::Listing| listing.tier < Tier::Rare && listing.misspelling_of.is_none();
        let idioms = builtin::listings().filter(|(_, listing)| is_known(listing));
        Vec::from_iter(idioms.map(|(idiom, listing)| (Vec::from_iter(idiom.chars()), listing.tier, idiom)))
    });
    let right_form = |word: &Word| {
        if let Some(listing) = builtin::listing(word) {
            return listing.misspelling_of;
        }
        let written: Vec<char> = word.chars().collect();
        let candidates = (written.len() > 3 && !builtin::is_phrase(word.as_str())).then(|| known.iter())?;
        let weighed =
            candidates.filter_map(|(idiom, tier, text)| Some((unlikeliness(&written, idiom)?, *tier, *text)));
        weighed.min().map(|(_, _, idiom)| idiom)
    };
    let slip = |word: &Word| {
        Some(Misspelling { right: right_form(&simplified_form(word))?.to_owned(), word: word.clone() })
    };
    words.filter_map(slip).collect()
}

/// `None` unless one slip makes the idiom into what was written.
fn unlikeliness(written: &[char], idiom: &[char]) -> Option<u8> {
    let mut wrong =
        (0..written.len()).filter(|place| written.len() == idiom.len() && written[*place] != idiom[*place]);
    match (wrong.next()?, wrong.next(), wrong.next()) {
        (place, None, _) => Some(u8::from(!sound_alike(written[place], idiom[place]))),
        (first, Some(second), None) => (second == first + 1
            && (written[first], written[second]) == (idiom[second], idiom[first]))
            .then_some(2),
        _ => None,
    }
}

fn sound_alike(one: char, other: char) -> bool {
    known_readings(one).any(|one| known_readings(other).any(|other| one.sound == other.sound))
}
