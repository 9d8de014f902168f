//! The lists in `import/`, embedded in the binary.
//!
//! The xinhua list is kept as published, faults and all. What is known to be wrong with a word's
//! reading stands apart, as a [`Ruling`] with its reason.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::reading::{Reading, Word};

pub(super) const XINHUA: &str = include_str!("../../import/xinhua.tsv");
pub(super) const PHRASES: &str = include_str!("../../import/phrases.tsv");
const CORRECTIONS: &str = include_str!("../../import/corrections.tsv");

/// A model-labelled decision on how a word is read.
pub(super) struct Ruling {
    pub reading: Reading,
    pub reason: &'static str,
}

static SOURCE_READINGS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| source_readings().collect());

static RULINGS: LazyLock<FxHashMap<&str, Ruling>> = LazyLock::new(|| {
    let ruling =
        |pinyin: &str, reason| Ruling { reading: pinyin.parse().expect("rulings are tested"), reason };
    rows(CORRECTIONS).map(|[word, pinyin, reason]| (word, ruling(pinyin, reason))).collect()
});

/// The first three cells of each row below the header; a missing cell is empty.
fn rows(table: &'static str) -> impl Iterator<Item = [&'static str; 3]> {
    table.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// Each xinhua idiom with its pinyin as published.
pub(super) fn source_readings() -> impl Iterator<Item = (&'static str, &'static str)> {
    rows(XINHUA).map(|[word, pinyin, _]| (word, pinyin))
}

pub(super) fn source_reading(word: &Word) -> Option<&'static str> {
    SOURCE_READINGS.get(word.as_str()).copied()
}

pub(super) fn ruling(word: &str) -> Option<&'static Ruling> {
    RULINGS.get(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_are_sorted_and_without_repeats() {
        for table in [XINHUA, PHRASES, CORRECTIONS] {
            assert!(rows(table).count() > 1);
            assert!(rows(table).map(|[word, ..]| word).is_sorted_by(|a, b| a < b));
        }
    }

    #[test]
    fn each_ruling_reads_a_built_in_word_and_says_why() {
        let listed: rustc_hash::FxHashSet<_> =
            rows(XINHUA).chain(rows(PHRASES)).map(|[word, ..]| word).collect();
        for [word, pinyin, reason] in rows(CORRECTIONS) {
            assert!(listed.contains(word) && !reason.is_empty(), "{word}");
            assert_eq!(Reading::of(&word.parse().unwrap(), pinyin).unwrap().to_string(), pinyin);
        }
    }
}
