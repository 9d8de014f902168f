//! The lists in `import/`, embedded in the binary.
//!
//! The xinhua list is kept as published, faults and all. What is known to be wrong with a word's
//! reading stands apart, as a [`Ruling`] with its reason. The supplement has the idioms that xinhua
//! lacks, and each of its readings is a ruling.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::named::DictName;
use super::tier::Tier;
use crate::reading::{Reading, Word};
use crate::store::{stored_as_integer, stored_as_text};

static XINHUA: &str = include_str!("../../import/xinhua.tsv");
static PHRASES: &str = include_str!("../../import/phrases.tsv");
static SUPPLEMENT: &str = include_str!("../../import/supplement.tsv");
static CORRECTIONS: &str = include_str!("../../import/corrections.tsv");
static NEUTRAL: &str = include_str!("../../import/labels/neutral.tsv");
static TRADITIONAL: &str = include_str!("../../import/labels/traditional.tsv");
static FRAGMENTS: &str = include_str!("../../import/labels/fragments.tsv");

/// One state of the lists: a number in the upper half, and a hash of their files in the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edition(i64);

impl Edition {
    pub const FIRST: Self = Self(1 << 32);
    pub const WITH_SUPPLEMENT: Self = Self(2 << 32);
    pub const LAST_TO_CORRECT_READINGS: Self = Self::WITH_SUPPLEMENT;
    /// Raise the number with each release that changes the lists, so that an older miti leaves them alone.
    pub const CURRENT: Self = match i64::from_str_radix(env!("MITI_LISTS_HASH"), 10) {
        Ok(hash) => Self(3 << 32 | hash),
        Err(_) => panic!("the build script gives a number"),
    };
}

stored_as_integer!(Edition);

/// The built-in list that an idiom of the default dictionary comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum List {
    /// chinese-xinhua's idioms.
    Xinhua,
    /// The model-labelled idioms that xinhua lacks.
    Supplement,
}

stored_as_text!(List);

/// What the lists say of an idiom.
pub(crate) struct Listing {
    pub list: List,
    pub tier: Tier,
    /// The right form, if this one is misspelt.
    pub misspelling_of: Option<&'static str>,
    pinyin: &'static str,
    frequency: &'static str,
}

/// A model-labelled decision on how a word is read.
pub(crate) struct Ruling {
    pub reading: Reading,
    pub reason: &'static str,
}

static LISTINGS: LazyLock<FxHashMap<&str, Listing>> = LazyLock::new(|| {
    let listings = |list: List, table| {
        rows(table).map(move |[word, pinyin, frequency, tier, correct]| {
            let tier = tier.parse().expect("tiers are tested");
            let misspelling_of = (!correct.is_empty()).then_some(correct);
            (word, Listing { list, tier, misspelling_of, pinyin, frequency })
        })
    };
    listings(List::Xinhua, XINHUA).chain(listings(List::Supplement, SUPPLEMENT)).collect()
});

static RULINGS: LazyLock<FxHashMap<&str, Ruling>> = LazyLock::new(|| {
    let supplied = rows(SUPPLEMENT).map(|[word, pinyin]| [word, pinyin, "the reading of the supplement"]);
    let ruling = |[word, pinyin, reason]: [&'static str; 3]| {
        (word, Ruling { reading: pinyin.parse().expect("rulings are tested"), reason })
    };
    supplied.chain(rows(CORRECTIONS)).map(ruling).collect()
});

static PHRASE_COUNTS: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| rows(PHRASES).map(Into::into).collect());

static TRADITIONAL_FORMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| traditional_forms().collect());

pub(crate) fn load_listings() {
    LazyLock::force(&LISTINGS);
}

/// The first cells of each row below the header; a missing cell is empty.
pub(super) fn rows<const CELLS: usize>(table: &str) -> impl Iterator<Item = [&str; CELLS]> {
    table.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

pub(crate) fn listing(word: &Word) -> Option<&'static Listing> {
    LISTINGS.get(word.as_str())
}

pub(crate) fn is_listed(word: &str) -> bool {
    LISTINGS.contains_key(word)
}

pub(crate) fn is_of_xinhua(word: &Word) -> bool {
    source_reading(word).is_some()
}

pub(crate) fn idioms() -> impl Iterator<Item = &'static str> {
    rows(XINHUA).chain(rows(SUPPLEMENT)).map(|[word]| word)
}

/// Each xinhua idiom with its pinyin as published.
pub(crate) fn source_readings() -> impl Iterator<Item = (&'static str, &'static str)> {
    rows(XINHUA).map(|[word, pinyin]| (word, pinyin))
}

pub(crate) fn source_reading(word: &Word) -> Option<&'static str> {
    listing(word).filter(|listing| listing.list == List::Xinhua).map(|listing| listing.pinyin)
}

pub(crate) fn frequency(word: &Word) -> Option<u64> {
    listing(word)?.frequency.parse().ok()
}

pub(crate) fn ruling(word: &str) -> Option<&'static Ruling> {
    RULINGS.get(word)
}

/// Whether the second of two characters is often said with the neutral tone after the first.
pub(crate) fn may_be_neutral(first: char, second: char) -> bool {
    rows(NEUTRAL).any(|[word]| word.chars().eq([first, second]))
}

pub(crate) fn listings() -> impl Iterator<Item = (&'static str, &'static Listing)> {
    LISTINGS.iter().map(|(word, listing)| (*word, listing))
}

pub(crate) fn is_phrase(word: &str) -> bool {
    PHRASE_COUNTS.contains_key(word)
}

/// The words of the list that lies beneath a dictionary of this name.
pub(crate) fn words_of(dictionary: &DictName) -> impl Iterator<Item = &'static str> + use<> {
    let tables = if dictionary.is_phrases() { [PHRASES, ""] } else { [XINHUA, SUPPLEMENT] };
    tables.into_iter().flat_map(rows).map(|[word]| word)
}

pub(super) fn phrase_count(word: &Word) -> Option<u64> {
    PHRASE_COUNTS.get(word.as_str())?.parse().ok()
}

/// The idioms that conversion by table gets wrong, each with its model-labelled traditional form.
pub(crate) fn traditional_forms() -> impl Iterator<Item = (&'static str, &'static str)> {
    rows(TRADITIONAL).map(Into::into)
}

pub(crate) fn traditional_form(word: &str) -> Option<&'static str> {
    TRADITIONAL_FORMS.get(word).copied()
}

/// The words that earlier editions had among the phrases: fragments, and idioms of the supplement.
pub(crate) fn former_phrases() -> impl Iterator<Item = &'static str> {
    rows(FRAGMENTS).chain(rows(SUPPLEMENT)).map(|[word]| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(table: &'static str) -> impl Iterator<Item = &'static str> {
        rows(table).map(|[word]| word)
    }

    #[test]
    fn the_lists_are_sorted_and_without_repeats() {
        for table in [XINHUA, SUPPLEMENT, PHRASES, CORRECTIONS] {
            assert!(words(table).count() > 1);
            assert!(words(table).is_sorted_by(|a, b| a < b));
        }
        assert_eq!(LISTINGS.len(), words(XINHUA).count() + words(SUPPLEMENT).count());
        assert!(words(PHRASES).all(|phrase| !LISTINGS.contains_key(phrase)));
    }

    #[test]
    fn each_ruling_reads_a_built_in_word_and_says_why() {
        let phrases: rustc_hash::FxHashSet<_> = words(PHRASES).collect();
        for (word, ruling) in &*RULINGS {
            assert!(LISTINGS.contains_key(word) || phrases.contains(word), "{word}");
            assert!(ruling.reading.len() == word.chars().count() && !ruling.reason.is_empty(), "{word}");
        }
    }

    #[test]
    fn each_misspelling_points_to_a_listed_idiom_that_is_spelt_right() {
        let right_forms: Vec<_> = LISTINGS.values().filter_map(|listing| listing.misspelling_of).collect();
        assert!(right_forms.contains(&"心甘情愿"));
        for word in right_forms {
            assert!(LISTINGS.get(word).is_some_and(|listing| listing.misspelling_of.is_none()), "{word}");
        }
    }
}
