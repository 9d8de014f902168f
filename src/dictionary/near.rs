//! Finds the idioms that a mistyped word may have meant.
//!
//! The distance between two words is the edits that their characters need plus the edits that
//! their sounds need, so a slip of an input method, which keeps the sound, counts half.

use super::named::Dictionary;
use crate::error::Result;
use crate::reading::{Reading, Sound, Word, spellings};

const MOST_SUGGESTED: usize = 5;

/// Every idiom of a dictionary that is spelt right, the commonest first.
pub(crate) struct Neighbours(Vec<Spelled>);

struct Spelled {
    /// Simplified.
    word: Word,
    /// As the dictionary writes it, if that differs.
    stored: Option<Word>,
    sounds: Vec<Sound>,
    /// A bit for each of its characters and sounds, which rules out most words without comparing.
    parts: u128,
}

impl Spelled {
    fn new(word: Word, reading: Option<&Reading>) -> Self {
        let sounds =
            reading.iter().flat_map(|reading| reading.iter()).map(|syllable| syllable.sound).collect();
        let mut spelled = Self { word, stored: None, sounds, parts: 0 };
        spelled.parts = spelled.part_bits().fold(0, |parts, bit| parts | bit);
        spelled
    }

    fn part_bits(&self) -> impl Iterator<Item = u128> {
        let sounds = self.sounds.iter().map(|sound| u32::from(sound.number()));
        self.word.chars().map(u32::from).chain(sounds).map(|part| 1 << (part % u128::BITS))
    }

    fn distance(&self, other: &Self) -> usize {
        strsim::levenshtein(self.word.as_str(), other.word.as_str())
            + strsim::generic_levenshtein(&self.sounds, &other.sounds)
    }
}

impl Neighbours {
    pub fn load(dictionary: &Dictionary<'_>) -> Result<Self> {
        let query = "SELECT word, simplified, pinyin FROM idiom
             WHERE dictionary_id = ? AND misspelling_of IS NULL ORDER BY frequency DESC, tier, word";
        let idioms = dictionary.store.readable_rows(query, [dictionary.id], |row| {
            let (word, simplified, reading): (Word, Option<Word>, Reading) = row.try_into()?;
            Ok::<_, rusqlite::Error>(match simplified {
                Some(simplified) => {
                    Spelled { stored: Some(word), ..Spelled::new(simplified, Some(&reading)) }
                }
                None => Spelled::new(word, Some(&reading)),
            })
        })?;
        Ok(Self(idioms))
    }

    /// For pinyin that spells no idiom: those that it spells but for its tones and up to two letters.
    pub fn nearest_in_sound(&self, pinyin: &str, most: usize) -> Vec<Word> {
        const LETTERS_FOR_A_SLIP: usize = 5;
        let typed: String = spellings(pinyin).map(|spelling| spelling.letters).collect();
        let slips = (typed.len() / LETTERS_FOR_A_SLIP).min(2);
        let measured = self.0.iter().filter_map(|idiom| {
            let letters: String = idiom.sounds.iter().map(|sound| sound.as_str()).collect();
            let distance = (letters.len().abs_diff(typed.len()) <= slips)
                .then(|| strsim::levenshtein(&letters, &typed))?;
            (distance <= slips).then(|| (distance, idiom.stored.as_ref().unwrap_or(&idiom.word)))
        });
        let mut near: Vec<_> = measured.collect();
        near.sort_by_key(|(distance, _)| *distance);
        near.into_iter().take(most).map(|(_, word)| word.clone()).collect()
    }

    /// The closest idioms and those one edit further, if they differ in at most half their parts.
    /// Any that `fits` come first.
    pub fn nearest(&self, word: Word, reading: Option<&Reading>, fits: impl Fn(&Word) -> bool) -> Vec<Word> {
        let furthest = word.len();
        let typed = Spelled::new(word, reading);
        let typed_bits: Vec<u128> = typed.part_bits().collect();
        let least_distance =
            |idiom: &Spelled| typed_bits.iter().filter(|bit| idiom.parts & **bit == 0).count();
        let mut near: Vec<(usize, &Spelled)> = self
            .0
            .iter()
            .filter(|idiom| least_distance(idiom) <= furthest)
            .map(|idiom| (typed.distance(idiom), idiom))
            .filter(|(distance, _)| *distance <= furthest)
            .collect();
        near.sort_by_key(|(distance, _)| *distance);
        let closest = near.first().map_or(0, |(distance, _)| *distance);
        let suggested = near.into_iter().take_while(|(distance, _)| *distance <= closest + 1);
        let mut suggested: Vec<&Word> =
            suggested.map(|(_, idiom)| idiom.stored.as_ref().unwrap_or(&idiom.word)).collect();
        suggested.sort_by_cached_key(|word| !fits(word));
        suggested.into_iter().take(MOST_SUGGESTED).cloned().collect()
    }
}
