//! Finds the idioms in a text, and those with one wrong character.
//!
//! With one character wrong, an idiom still has its first two right or its next two, so each place takes two look-ups.
//! A character counts as a slip only if it sounds or looks like the right one, which prose seldom does by chance.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::builtin;
use super::evidence;
use super::named::Dictionary;
use super::slips::look_alike;
use super::tier::Tier;
use crate::error::Result;
use crate::reading::{Reading, Word, default_reading, is_han, known_readings, simplified};

/// A shorter word is too easily there by chance, and so is a slip of one shorter than this.
const SHORTEST: usize = 3;
const SHORTEST_WITH_A_SLIP: usize = 4;
/// An idiom this long may have a comma within it.
const SHORTEST_WITH_A_COMMA: usize = 6;

/// An idiom in a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScanMatch {
    /// Its right form, as the dictionary writes it.
    pub word: Word,
    /// As the text has it.
    pub written: String,
    /// Its first character's place, counting characters from 0.
    pub start: usize,
    /// The place after its last.
    pub end: usize,
    /// Whether the text has it wrong, or in a form that is not the standard one.
    pub misspelt: bool,
}

struct Form {
    characters: Vec<char>,
    reading: Reading,
    right: Word,
    is_misspelt: bool,
    tier: Tier,
}

pub(crate) struct Scanner {
    /// The commonest first.
    forms: Vec<Form>,
    by_first_pair: FxHashMap<(char, char), Vec<usize>>,
    by_second_pair: FxHashMap<(char, char), Vec<usize>>,
}

/// What stands between a Chinese character and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Comma,
    Other,
}

#[derive(Clone, Copy)]
struct Letter {
    /// In simplified form, so that either script matches.
    character: char,
    gap: Gap,
    place: usize,
    offset: usize,
}

fn fold(character: char) -> char {
    *simplified(character).first().unwrap_or(&character)
}

impl Scanner {
    pub fn load(dictionary: &Dictionary<'_>) -> Result<Self> {
        let query = "SELECT word, simplified, traditional, pinyin, misspelling_of, tier FROM idiom
             WHERE dictionary_id = ? AND length(word) >= ? ORDER BY tier, frequency DESC, word";
        type Row = (Word, Option<Word>, Option<Word>, Reading, Option<Word>, Tier);
        let mut scanner = Self {
            forms: Vec::new(),
            by_first_pair: FxHashMap::default(),
            by_second_pair: FxHashMap::default(),
        };
        let mut seen = FxHashSet::default();
        let idioms =
            dictionary
                .store
                .readable_rows(query, rusqlite::params![dictionary.id, SHORTEST], |row| Row::try_from(row))?;
        for (word, simplified, traditional, reading, right, tier) in
            idioms.into_iter().filter(|row| row.0.len() == row.3.len())
        {
            for spelling in [Some(&word), simplified.as_ref(), traditional.as_ref()].into_iter().flatten() {
                let characters: Vec<char> = spelling.chars().map(fold).collect();
                if characters.len() == reading.len() && seen.insert(characters.clone()) {
                    let is_misspelt = right.is_some();
                    scanner.add(Form {
                        characters,
                        reading: reading.clone(),
                        right: right.clone().unwrap_or(word.clone()),
                        is_misspelt,
                        tier,
                    });
                }
            }
        }
        Ok(scanner)
    }

    fn add(&mut self, form: Form) {
        let characters = &form.characters;
        self.by_first_pair.entry((characters[0], characters[1])).or_default().push(self.forms.len());
        if form.may_have_slip() {
            self.by_second_pair.entry((characters[2], characters[3])).or_default().push(self.forms.len());
        }
        self.forms.push(form);
    }

    /// In the order of the text. Where two overlap, the longer stands, and else the one that is written right.
    pub fn scan(&self, text: &str) -> Vec<ScanMatch> {
        let letters = letters(text);
        let mut found = Vec::new();
        for start in 0..letters.len() {
            let pair_at =
                |index: usize| Some((letters.get(index)?.character, letters.get(index + 1)?.character));
            let by_first = pair_at(start).and_then(|pair| self.by_first_pair.get(&pair));
            let by_second = pair_at(start + 2).and_then(|pair| self.by_second_pair.get(&pair));
            for &index in by_first.into_iter().chain(by_second).flatten() {
                let form = &self.forms[index];
                let written = letters.get(start..start + form.characters.len());
                found.extend(
                    written
                        .and_then(|written| form.slips_in(written))
                        .map(|slips| (Reverse(form.characters.len()), slips, index, start)),
                );
            }
        }
        found.sort_unstable();
        let mut is_taken = vec![false; letters.len()];
        let mut matches = Vec::new();
        for (Reverse(length), slips, index, start) in found {
            if !is_taken[start..start + length].contains(&true) {
                is_taken[start..start + length].fill(true);
                let (first, last, form) = (letters[start], letters[start + length - 1], &self.forms[index]);
                matches.push(ScanMatch {
                    word: form.right.clone(),
                    written: text[first.offset..text.ceil_char_boundary(last.offset + 1)].to_owned(),
                    start: first.place,
                    end: last.place + 1,
                    misspelt: slips > 0 || form.is_misspelt,
                });
            }
        }
        matches.sort_unstable_by_key(|found| found.start);
        matches
    }
}

impl Form {
    /// Nobody aims at a rare idiom and misses.
    fn may_have_slip(&self) -> bool {
        self.characters.len() >= SHORTEST_WITH_A_SLIP && self.tier < Tier::Rare && !self.is_misspelt
    }

    /// `None` unless it is what was written, or meant.
    fn slips_in(&self, written: &[Letter]) -> Option<u8> {
        let mut wrong =
            (0..written.len()).filter(|place| written[*place].character != self.characters[*place]);
        let (first_wrong, None) = (wrong.next(), wrong.next()) else { return None };
        let widest_gap = if written.len() >= SHORTEST_WITH_A_COMMA { Gap::Comma } else { Gap::None };
        if written[1..].iter().any(|letter| letter.gap > widest_gap) {
            return None;
        }
        let Some(place) = first_wrong else { return Some(0) };
        let (character, right) = (written[place].character, self.characters[place]);
        let is_current = |syllable: &_| {
            Some(*syllable) == default_reading(character) || evidence::uses(character, *syllable) > 0
        };
        let is_right_sound = |sound| {
            sound == self.reading[place].sound
                || default_reading(right).is_some_and(|usual| usual.sound == sound)
        };
        let sounds_alike =
            || known_readings(character).filter(is_current).any(|syllable| is_right_sound(syllable.sound));
        let is_phrase =
            || builtin::is_phrase(&String::from_iter(written.iter().map(|letter| letter.character)));
        (self.may_have_slip() && (look_alike(character, right) || sounds_alike()) && !is_phrase())
            .then_some(1)
    }
}

/// The text's Chinese characters.
fn letters(text: &str) -> Vec<Letter> {
    let mut letters = Vec::new();
    let mut gap = Gap::Other;
    for (place, (offset, character)) in text.char_indices().enumerate() {
        match character {
            _ if is_han(character) => letters.push(Letter {
                character: fold(character),
                gap: std::mem::replace(&mut gap, Gap::None),
                place,
                offset,
            }),
            '，' | ',' | '、' | '；' | ' ' => gap = gap.max(Gap::Comma),
            _ => gap = Gap::Other,
        }
    }
    letters
}
