//! What `find` can ask of an idiom's characters and sounds.

use crate::error::{Error, Result, quoted};
use crate::reading::{
    Final, Initial, PinyinPattern, Syllable, Tone, Word, is_han, simplified, zhuyin_as_pinyin,
};
use crate::text::half_width;

/// Room for the longest word in pinyin, with tones and spaces.
const MAX_PATTERN_LENGTH: usize = "zhuang1 ".len() * Word::MAX_LENGTH;

pub(super) struct Pattern {
    /// As SQLite's `GLOB` takes it.
    pub glob: String,
    pub pinyin: Option<PinyinPattern>,
    /// The word, if the pattern is nothing else.
    pub whole: Option<Word>,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self> {
        let text = half_width(&zhuyin_as_pinyin(text)).replace('【', "[").replace('】', "]");
        if text.chars().count() > MAX_PATTERN_LENGTH {
            return Err(Error::too_large(format!("the pattern {} is longer than any idiom", quoted(&text))));
        }
        let refuse = |why: &str| Err(Error::invalid_request("pattern", format!("{} {why}", quoted(&text))));
        if text.contains(|character: char| character.is_alphabetic() && !is_han(character)) {
            if text.contains(is_han) {
                return refuse("mixes characters and pinyin");
            }
            return Ok(Self { glob: "*".to_owned(), pinyin: Some(PinyinPattern::new(&text)), whole: None });
        }
        let Some(glob) = glob_of(&text) else { return refuse("needs characters between each [ and its ]") };
        let whole = text.parse().ok().filter(|_| !text.contains(['?', '_', '.', '*', '%', '[']));
        Ok(Self { glob, pinyin: None, whole })
    }
}

/// Each character also stands for its simplified forms. Without wildcards it matches anywhere.
fn glob_of(pattern: &str) -> Option<String> {
    let mut glob = String::new();
    let mut choice: Option<String> = None;
    for character in pattern.chars() {
        let forms = || String::from_iter([character].iter().chain(simplified(character)));
        match (character, &mut choice) {
            ('[', None) => choice = Some(String::new()),
            (']', _) => glob += &format!("[{}]", choice.take().filter(|choice| !choice.is_empty())?),
            (_, Some(choice)) if is_han(character) => *choice += &forms(),
            ('?' | '_' | '.', None) => glob.push('?'),
            ('*' | '%', None) => glob.push('*'),
            (_, None) if is_han(character) || character.is_numeric() => glob += &format!("[{}]", forms()),
            _ => {}
        }
    }
    // Punctuation is passed over, but alone it matches nothing.
    let is_whole = glob.contains(['?', '*']) || (glob.is_empty() && !pattern.trim().is_empty());
    choice.is_none().then(|| if is_whole { glob } else { format!("*{glob}*") })
}

/// Which characters of a word are the same, such as AABB or ABAC.
#[derive(Clone, Debug)]
pub(crate) struct Shape(Vec<char>);

impl Shape {
    pub fn parse(text: &str) -> Result<Self> {
        let letters = half_width(text).trim().trim_end_matches('式').to_ascii_uppercase();
        if !(2..=Word::MAX_LENGTH).contains(&letters.len())
            || !letters.bytes().all(|letter| letter.is_ascii_uppercase())
        {
            return Err(Error::invalid_request(
                "shape",
                format!("{} is no shape, such as AABB, ABAC or ABCC", quoted(text)),
            ));
        }
        Ok(Self(letters.chars().collect()))
    }

    pub(super) fn fits(&self, word: &str) -> bool {
        let pairs = || self.0.iter().zip(word.chars());
        word.chars().count() == self.0.len()
            && pairs()
                .all(|(letter, character)| pairs().all(|other| (letter == other.0) == (character == other.1)))
    }
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Initial(Initial),
    Final(Final),
    Tone(Tone),
}

/// A part that one syllable must have. It is written `POSITION=VALUE`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartAt {
    /// From 1; from the end if negative.
    position: isize,
    part: Part,
}

impl PartAt {
    pub fn initial(text: &str) -> Result<Self> {
        Self::parse("initial", text, |value| Initial::parse(value).map(Part::Initial))
    }

    pub fn r#final(text: &str) -> Result<Self> {
        Self::parse("final", text, |value| Final::parse(&value.replace('ü', "v")).map(Part::Final))
    }

    pub fn tone(text: &str) -> Result<Self> {
        Self::parse("tone", text, |value| Tone::from_digit(value.parse().ok()?).map(Part::Tone))
    }

    fn parse(field: &'static str, text: &str, parse_part: fn(&str) -> Option<Part>) -> Result<Self> {
        let refused =
            |why: &str| Error::invalid_request(field, why).at(format!("the {field} {}", quoted(text)));
        let plain = half_width(text).to_lowercase();
        let (position, value) = plain
            .split_once(['=', ':'])
            .ok_or_else(|| refused("expected a position and a value, such as 1=zh"))?;
        let position = match position {
            "last" => Some(-1),
            number => number.parse().ok().filter(|position| *position != 0),
        };
        Ok(Self {
            position: position.ok_or_else(|| refused("a position is a number from 1, or `last`"))?,
            part: parse_part(value).ok_or_else(|| refused("pinyin has no such part"))?,
        })
    }

    pub(super) fn holds(&self, syllables: &[Syllable]) -> bool {
        let place = if self.position < 0 {
            syllables.len().checked_add_signed(self.position)
        } else {
            self.position.unsigned_abs().checked_sub(1)
        };
        place.and_then(|place| syllables.get(place)).is_some_and(|syllable| match self.part {
            Part::Initial(initial) => syllable.sound.initial() == initial,
            Part::Final(wanted) => {
                [syllable.sound.written_final(), syllable.sound.spoken_final()].contains(&wanted)
            }
            Part::Tone(tone) => syllable.tone == tone,
        })
    }
}
