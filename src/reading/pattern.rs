//! Pinyin as a search: with or without tones and spaces, or cut down to first letters.

use super::spelling::{Letter, Spelling, letters_of, pieces};
use super::syllable::Syllable;

pub(crate) struct PinyinPattern {
    /// What stood between spaces; no syllable spans two.
    pieces: Vec<Vec<Letter>>,
}

impl PinyinPattern {
    pub fn new(text: &str) -> Self {
        Self { pieces: pieces(text).map(letters_of).collect() }
    }

    /// Whether it spells some run of the syllables, or abbreviates them all. `?` is any syllable.
    pub fn matches(&self, syllables: &[Syllable]) -> bool {
        let letters: Vec<char> = self.pieces.iter().flatten().map(|written| written.letter).collect();
        abbreviates(&letters, syllables)
            || (0..syllables.len()).any(|start| self.spells_start_of(&syllables[start..]))
    }

    fn spells_start_of(&self, syllables: &[Syllable]) -> bool {
        let mut syllables = syllables.iter();
        self.pieces.iter().all(|piece| {
            let mut rest = piece.as_slice();
            while !rest.is_empty() {
                match syllables.next().and_then(|syllable| strip_syllable(rest, *syllable)) {
                    Some(shorter) => rest = shorter,
                    None => return false,
                }
            }
            true
        })
    }
}

/// What is left of the letters, if they start by spelling the syllable.
fn strip_syllable(letters: &[Letter], syllable: Syllable) -> Option<&[Letter]> {
    let sound = syllable.sound.as_str();
    if letters[0].letter == '?' {
        return Some(&letters[1..]);
    }
    if !sound.starts_with(letters[0].letter) {
        return None;
    }
    let (written, rest) = letters.split_at_checked(sound.len())?;
    let spelling = Spelling::from_letters(String::new(), written);
    (spelling.letters == sound && spelling.tone.is_none_or(|tone| tone == syllable.tone)).then_some(rest)
}

/// zh, ch and sh may be written whole or by their first letter.
fn abbreviates(letters: &[char], syllables: &[Syllable]) -> bool {
    let Some((&letter, rest)) = letters.split_first() else { return syllables.is_empty() };
    let Some((syllable, later)) = syllables.split_first() else { return false };
    let has_digraph = || syllable.sound.initial().as_str().len() == 2 && rest.first() == Some(&'h');
    (letter == '?' || syllable.sound.as_str().starts_with(letter))
        && (abbreviates(rest, later) || (has_digraph() && abbreviates(&rest[1..], later)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::word_reading::Reading;

    #[test]
    fn matches_whole_syllables_or_an_abbreviation() {
        let reading: Reading = "yī fān fēng shùn".parse().unwrap();
        let matches = |text| PinyinPattern::new(text).matches(&reading);
        for text in ["yi fan feng shun", "yifanfengshun", "fan1 fēng", "yi ? feng", "yffs", "YFFSH", "y??s"]
        {
            assert!(matches(text), "{text}");
        }
        for text in ["fan2 feng", "yi fa", "fa n", "yff", "shun yi"] {
            assert!(!matches(text), "{text}");
        }
    }
}
