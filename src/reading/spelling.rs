//! Pinyin as people write it, brought to plain letters and a tone.
//!
//! Text is first decomposed into [`Letter`]s, each with the mark or digit that goes with it. From then
//! on `lǜ`, `lv4` and `LU:4` are alike.

use unicode_normalization::UnicodeNormalization;

use super::character::known_readings;
use super::syllable::{ACUTE, CARON, GRAVE, MACRON, Sound, Syllable, Tone, hides_umlaut, mark_place};
use super::word::Word;
use crate::error::{Problem, Result};

/// Often typed for the caron, which it resembles.
const BREVE: char = '\u{306}';
/// The dots of ü.
const DIAERESIS: char = '\u{308}';

/// What was written for one syllable, which may be no syllable at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub text: String,
    /// Lower case and without marks; ü is spelled as in a [`Sound`].
    pub letters: String,
    /// `None` if no tone was written.
    pub tone: Option<Tone>,
    pub mark_is_misplaced: bool,
    tones_conflict: bool,
}

/// A letter with the tone written on it or after it.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub letter: char,
    mark: Option<Tone>,
    digit: Option<Tone>,
}

impl Spelling {
    pub fn new(text: &str) -> Self {
        Self::from_letters(text.to_owned(), &letters_of(text))
    }

    pub(super) fn from_letters(text: String, written: &[Letter]) -> Self {
        let mut letters: String = written.iter().map(|written| written.letter).collect();
        if letters.get(..1).is_some_and(hides_umlaut) {
            letters = letters.replace('v', "u");
        } else if letters == "lue" || letters == "nue" {
            letters = letters.replace('u', "v");
        }
        let mut tones = written.iter().flat_map(|letter| [letter.mark, letter.digit]).flatten();
        let tone = tones.next();
        let marked_at = written.iter().position(|letter| letter.mark.is_some());
        Self {
            tones_conflict: tones.any(|other| Some(other) != tone),
            mark_is_misplaced: marked_at.is_some() && marked_at != mark_place(&letters),
            text,
            letters,
            tone,
        }
    }

    /// The syllable spelled, taking no tone for the neutral one.
    pub fn syllable(&self) -> Option<Syllable> {
        let sound = Sound::from_letters(&self.letters).filter(|_| !self.tones_conflict)?;
        Some(sound.with(self.tone.unwrap_or(Tone::Neutral)))
    }

    /// The suffix 儿 may be written as a bare `r`, and an `r` may be attached where a word has no 儿 at all.
    fn with_attached_r(mut self, character: Option<char>) -> Self {
        let Some(without) = self.letters.strip_suffix('r') else { return self };
        if without.is_empty() && character.is_some_and(is_suffix_er) {
            self.letters = "er".to_owned();
            self.tone = None;
        } else if self.letters != "er" && Sound::from_letters(without).is_some() {
            self.letters.pop();
        }
        self
    }

    pub fn checked(&self) -> Result<Syllable> {
        self.syllable().ok_or_else(|| Problem::InvalidPinyin { text: self.text.clone() }.into())
    }
}

pub(super) fn letters_of(text: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    for character in text.nfkd().flat_map(char::to_lowercase) {
        match (character, letters.last_mut()) {
            (MACRON, Some(last)) => last.mark = Some(Tone::First),
            (ACUTE, Some(last)) => last.mark = Some(Tone::Second),
            (CARON | BREVE, Some(last)) => last.mark = Some(Tone::Third),
            (GRAVE, Some(last)) => last.mark = Some(Tone::Fourth),
            (DIAERESIS | ':', Some(last)) if last.letter == 'u' => last.letter = 'v',
            ('0'..='5', Some(last)) if last.digit.is_none() => last.digit = Tone::from_digit(character),
            _ => letters.push(Letter { letter: plain_letter(character), mark: None, digit: None }),
        }
    }
    letters
}

/// Printed pinyin borrows some look-alikes from the phonetic alphabet.
fn plain_letter(character: char) -> char {
    match character {
        'ɡ' => 'g',
        'ɑ' => 'a',
        'ı' => 'i',
        other => other,
    }
}

pub(super) fn pieces(pinyin: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",，、;；'’-·.。!！/_\u{200b}".contains(c);
    pinyin.split(separates).filter(|piece| !piece.is_empty())
}

/// The pieces between spaces and punctuation.
pub(crate) fn spellings(pinyin: &str) -> impl Iterator<Item = Spelling> {
    pieces(pinyin).map(Spelling::new)
}

/// Like [`spellings`], but also parts syllables that run together (`yīxīn yīyì`) where the
/// word's characters show how.
pub(crate) fn split_by_characters(pinyin: &str, word: &Word) -> Vec<Spelling> {
    if pieces(pinyin).count() < word.len() {
        let letters: Vec<Letter> = pieces(pinyin).flat_map(letters_of).collect();
        if let Some(split) = fit(&letters, word) {
            return split;
        }
    }
    let mut characters = word.chars();
    spellings(pinyin).map(|spelling| spelling.with_attached_r(characters.next())).collect()
}

fn is_suffix_er(character: char) -> bool {
    matches!(character, '儿' | '兒')
}

/// The first letters, cut into syllables.
struct Cut {
    end: usize,
    spellings: Vec<Spelling>,
}

impl Cut {
    /// The digit in `tour2` is the tone of `tou`.
    fn with_attached_r(&self, letters: &[Letter]) -> Option<Self> {
        let r = letters.get(self.end).filter(|next| next.letter == 'r')?;
        let mut spellings = self.spellings.clone();
        let before = spellings.last_mut()?;
        before.tone = before.tone.or(r.digit);
        spellings.push(Spelling::new("r").with_attached_r(Some('儿')));
        Some(Self { end: self.end + 1, spellings })
    }
}

/// Cuts `letters` into a known sound for each character, keeping one way to reach each place.
fn fit(letters: &[Letter], word: &Word) -> Option<Vec<Spelling>> {
    let mut cuts = vec![Cut { end: 0, spellings: Vec::new() }];
    for character in word.chars() {
        let mut longer: Vec<Cut> = Vec::new();
        for cut in &cuts {
            for known in known_readings(character) {
                let sound = known.sound.as_str();
                let end = cut.end + sound.len();
                let Some(piece) = letters.get(cut.end..end) else { continue };
                let text = piece.iter().map(|written| written.letter).collect();
                let spelling = Spelling::from_letters(text, piece);
                if spelling.letters == sound && longer.iter().all(|other| other.end != end) {
                    let mut spellings = cut.spellings.clone();
                    spellings.push(spelling);
                    longer.push(Cut { end, spellings });
                }
            }
            if is_suffix_er(character) && longer.iter().all(|other| other.end != cut.end + 1) {
                longer.extend(cut.with_attached_r(letters));
            }
        }
        cuts = longer;
    }
    let whole = cuts.into_iter().find(|cut| cut.end == letters.len())?;
    Some(whole.spellings)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::reading::word_reading::Reading;
    use crate::testing::{cases, noise};

    #[test]
    fn every_way_of_writing_a_syllable_is_understood() {
        for (written, meant) in [
            ("ā1", "ā"),
            ("a1", "ā"),
            ("bìan", "biàn"),
            ("bia\u{300}n", "biàn"),
            ("ZHŌNG", "zhōng"),
            ("lv4", "lǜ"),
            ("lu:4", "lǜ"),
            ("lü4", "lǜ"),
            ("lue4", "lüè"),
            ("jvan3", "juǎn"),
            ("ɡuānɡ", "guāng"),
            ("zi5", "zi"),
            ("zi0", "zi"),
            ("ｍａ３", "mǎ"),
            ("zho1ng", "zhōng"),
        ] {
            assert_eq!(Spelling::new(written).syllable().map(Syllable::marked), Some(meant), "{written}");
        }
    }

    #[test]
    fn what_is_no_syllable_is_refused() {
        for written in ["guēn", "dúu", "bòo", "ā2", "a7", "a11", "", "中"] {
            assert_eq!(Spelling::new(written).syllable(), None, "{written}");
        }
    }

    #[test]
    fn syllables_that_run_together_are_parted_by_the_characters() {
        let word = "天安门前".parse().unwrap();
        for pinyin in ["tiānānmén qián", "tian1an1men2qian2", "Tiān'ānmén，qián"] {
            assert_eq!(Reading::of(&word, pinyin).unwrap().to_string(), "tiān ān mén qián");
        }
    }

    #[test]
    fn every_syllable_reads_back_from_both_its_forms() {
        for syllable in Sound::all().flat_map(|sound| Tone::ALL.map(|tone| sound.with(tone))) {
            for text in [syllable.marked(), &syllable.numbered()] {
                let spelling = Spelling::new(text);
                assert_eq!(spelling.syllable(), Some(syllable));
                assert!(!spelling.mark_is_misplaced, "{text}");
            }
        }
    }

    proptest! {
        #![proptest_config(cases(2000))]

        #[test]
        fn any_pinyin_is_refused_or_reads_back(
            pinyin in noise(&["yi", "xīn", "u:", "ü", "1", "5", " ", "，", "\u{301}", "ɡ", "İ"]),
        ) {
            if let Ok(reading) = Reading::of(&"一心".parse().unwrap(), &pinyin) {
                prop_assert_eq!(reading.len(), 2);
                prop_assert_eq!(reading.to_string().parse::<Reading>().unwrap(), reading);
            }
        }
    }
}
