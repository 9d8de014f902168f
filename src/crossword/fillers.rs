//! Words, found by the characters that a run already has.

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Filler {
    pub characters: Vec<char>,
    /// Others are nonstandard forms, or from another dictionary.
    pub is_standard: bool,
}

pub(crate) struct Fillers {
    all: Vec<Filler>,
    /// The words that have each character anywhere.
    having: FxHashMap<char, Vec<u32>>,
}

impl Fillers {
    /// The likeliest first. Of a word that is repeated, the first counts.
    pub fn new<'a>(words: impl Iterator<Item = (&'a str, bool)>) -> Self {
        let mut seen = FxHashSet::default();
        let filler =
            |(word, is_standard): (&str, bool)| Filler { characters: word.chars().collect(), is_standard };
        let all: Vec<Filler> = words.filter(|(word, _)| seen.insert(*word)).map(filler).collect();
        let mut having: FxHashMap<char, Vec<u32>> = FxHashMap::default();
        for (index, filler) in (0..).zip(&all) {
            for character in &filler.characters {
                let words = having.entry(*character).or_default();
                words.extend((words.last() != Some(&index)).then_some(index));
            }
        }
        Self { all, having }
    }

    pub fn has(&self, word: &[char]) -> bool {
        !self.fitting(&Vec::from_iter(word.iter().copied().map(Some))).is_empty()
    }

    pub fn has_character(&self, character: char) -> bool {
        self.having.contains_key(&character)
    }

    /// `None` stands for any character.
    pub(super) fn fitting(&self, pattern: &[Option<char>]) -> Vec<&Filler> {
        let fits = |filler: &&Filler| {
            filler.characters.len() == pattern.len()
                && pattern
                    .iter()
                    .zip(&filler.characters)
                    .all(|(given, own)| given.is_none_or(|given| given == *own))
        };
        let lists =
            pattern.iter().flatten().map(|given| self.having.get(given).map_or(&[][..], Vec::as_slice));
        match lists.min_by_key(|list| list.len()) {
            Some(list) => list.iter().map(|index| &self.all[*index as usize]).filter(fits).collect(),
            None => self.all.iter().filter(fits).collect(),
        }
    }
}
