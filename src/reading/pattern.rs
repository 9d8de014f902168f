//! Pinyin as a search: with or without tones and spaces, or cut down to first letters.

use super::character::changed_tones;
use super::spelling::{Letter, Spelling, letters_of, pieces};
use super::syllable::{Syllable, Tone};

pub(crate) struct PinyinPattern {
    /// Each with whether a space stood before it; no syllable spans one.
    letters: Vec<(Letter, bool)>,
    /// With `*`, it must spell the whole word.
    is_whole: bool,
}

/// A character and how it is read.
type Spoken = (char, Syllable);

impl PinyinPattern {
    pub fn new(text: &str) -> Self {
        let marked =
            |piece| letters_of(piece).into_iter().enumerate().map(|(place, letter)| (letter, place == 0));
        let mut letters: Vec<_> = pieces(text).flat_map(marked).collect();
        letters.dedup_by(|next, first| first.0.letter == '*' && next.0.letter == '*');
        Self { letters, is_whole: text.contains('*') }
    }

    /// Whether it spells some run of the syllables, or abbreviates them all. `?` is any syllable, and `*` any run.
    pub fn matches(&self, word: &str, syllables: &[Syllable]) -> bool {
        let letters: Vec<char> = self.letters.iter().map(|(written, _)| written.letter).collect();
        let spoken: Vec<Spoken> = word.chars().zip(syllables.iter().copied()).collect();
        // How many letters may have been used up before each syllable.
        let mut reached = vec![0];
        for said in &spoken {
            let resumed = self.past_stars(reached);
            if !self.is_whole && resumed.contains(&letters.len()) {
                return true;
            }
            let is_star = |used: &usize| letters.get(*used) == Some(&'*');
            let going_on =
                resumed.iter().filter_map(|used| Some(used + spelled_length(&self.letters[*used..], *said)?));
            reached = going_on
                .chain(resumed.iter().copied().filter(is_star))
                .chain((!self.is_whole).then_some(0))
                .collect();
        }
        self.past_stars(reached).contains(&letters.len()) || abbreviates(&letters, syllables)
    }

    fn past_stars(&self, mut reached: Vec<usize>) -> Vec<usize> {
        let is_star =
            |used: &usize| self.letters.get(*used).is_some_and(|(written, _)| written.letter == '*');
        reached.extend(reached.clone().into_iter().filter(is_star).map(|used| used + 1));
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}

/// How many of the letters spell the syllable, if they start so. 一 and 不 may have the tones that they are said with.
fn spelled_length(letters: &[(Letter, bool)], (character, syllable): Spoken) -> Option<usize> {
    let sound = syllable.sound.as_str();
    match letters.first()?.0.letter {
        '?' => return Some(1),
        first if !sound.starts_with(first) => return None,
        _ => {}
    }
    let written =
        letters.get(..sound.len()).filter(|written| written[1..].iter().all(|(_, is_apart)| !is_apart))?;
    let spelling =
        Spelling::from_letters(String::new(), &Vec::from_iter(written.iter().map(|(letter, _)| *letter)));
    let is_said_so = |tone| {
        let changed = || changed_tones(character, syllable).map(|changed| changed.tone);
        tone == syllable.tone || changed().any(|changed| tone == changed || tone == Tone::Neutral)
    };
    (spelling.letters == sound && spelling.tone.is_none_or(is_said_so)).then_some(sound.len())
}

/// zh, ch and sh may be written whole or by their first letter.
fn abbreviates(letters: &[char], syllables: &[Syllable]) -> bool {
    let Some((&letter, rest)) = letters.split_first() else { return syllables.is_empty() };
    if letter == '*' {
        let are_few = rest.iter().filter(|letter| **letter == '*').count() < 3;
        return are_few && (0..=syllables.len()).any(|skipped| abbreviates(rest, &syllables[skipped..]));
    }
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
        let matches = |text| PinyinPattern::new(text).matches("一帆风顺", &reading);
        for text in [
            "yi fan feng shun",
            "yifanfengshun",
            "fan1 fēng",
            "yi ? feng",
            "yffs",
            "YFFSH",
            "y??s",
            "yì fān",
            "yi*shun",
            "* feng *",
            "yf*",
        ] {
            assert!(matches(text), "{text}");
        }
        for text in ["fan2 feng", "yi fa", "fa n", "yff", "shun yi", "yǐ fān", "fan*", "yi * fan"] {
            assert!(!matches(text), "{text}");
        }
    }
}
