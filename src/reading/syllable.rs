//! The table of Mandarin syllables, and their parts.
//!
//! A *sound* is an *initial* consonant, or none, and a *final*; with a tone it is a *syllable*.
//! Syllables are split as they are written: y and w are initials, and ü is `v` only after n and l.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// Each initial with the finals that it takes. The first row has no initial.
const FINALS_BY_INITIAL: [(&str, &str); 24] = [
    ("", "a ai an ang ao e ei en eng er o ou m n ng"),
    ("b", "a ai an ang ao ei en eng i ian iang iao ie in ing o u"),
    ("p", "a ai an ang ao ei en eng i ian iao ie in ing o ou u"),
    ("m", "a ai an ang ao e ei en eng i ian iao ie in ing iu o ou u"),
    ("f", "a an ang ei en eng iao o ou u"),
    ("d", "a ai an ang ao e ei en eng i ia ian iao ie ing iu ong ou u uan ui un uo"),
    ("t", "a ai an ang ao e ei eng i ian iao ie ing ong ou u uan ui un uo"),
    ("n", "a ai an ang ao e ei en eng i ian iang iao ie in ing iu ong ou u uan un uo v ve"),
    ("l", "a ai an ang ao e ei eng i ia ian iang iao ie in ing iu o ong ou u uan un uo v ve"),
    ("g", "a ai an ang ao e ei en eng ong ou u ua uai uan uang ui un uo"),
    ("k", "a ai an ang ao e ei en eng ong ou u ua uai uan uang ui un uo"),
    ("h", "a ai an ang ao e ei en eng m ng ong ou u ua uai uan uang ui un uo"),
    ("j", "i ia ian iang iao ie in ing iong iu u uan ue un"),
    ("q", "i ia ian iang iao ie in ing iong iu u uan ue un"),
    ("x", "i ia ian iang iao ie in ing iong iu u uan ue un"),
    ("zh", "a ai an ang ao e ei en eng i ong ou u ua uai uan uang ui un uo"),
    ("ch", "a ai an ang ao e en eng i ong ou u ua uai uan uang ui un uo"),
    ("sh", "a ai an ang ao e ei en eng i ou u ua uai uan uang ui un uo"),
    ("r", "an ang ao e en eng i ong ou u ua uan ui un uo"),
    ("z", "a ai an ang ao e ei en eng i ong ou u uan ui un uo"),
    ("c", "a ai an ang ao e ei en eng i ong ou u uan ui un uo"),
    ("s", "a ai an ang ao e en eng i ong ou u uan ui un uo"),
    ("y", "a an ang ao e i in ing o ong ou u uan ue un"),
    ("w", "a ai an ang ei en eng o u"),
];

const FINALS: [&str; 39] = [
    "a", "ai", "an", "ang", "ao", "e", "ei", "en", "eng", "er", "i", "ia", "ian", "iang", "iao", "ie", "in",
    "ing", "iong", "iu", "m", "n", "ng", "o", "ong", "ou", "u", "ua", "uai", "uan", "uang", "ue", "ui", "un",
    "uo", "v", "van", "ve", "vn",
];

// The combining characters that mark the four tones.
pub(super) const MACRON: char = '\u{304}';
pub(super) const ACUTE: char = '\u{301}';
pub(super) const CARON: char = '\u{30c}';
pub(super) const GRAVE: char = '\u{300}';

/// All that is known of one sound.
struct Row {
    letters: String,
    initial: Initial,
    written: Final,
    spoken: Final,
    marked: [String; Tone::ALL.len()],
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let final_named = |name: &str| Final::parse(name).expect("every final is listed");
    let mut rows = Vec::new();
    for (index, (initial, finals)) in (0..).zip(FINALS_BY_INITIAL) {
        for written in finals.split(' ') {
            let letters = format!("{initial}{written}");
            let spoken = match written.strip_prefix('u') {
                Some(rest) if hides_umlaut(initial) => final_named(&format!("v{rest}")),
                _ => final_named(written),
            };
            let marked = Tone::ALL.map(|tone| with_mark(&letters, tone));
            rows.push(Row {
                letters,
                initial: Initial(index),
                written: final_named(written),
                spoken,
                marked,
            });
        }
    }
    rows
});

/// Keyed by the marked form; a neutral syllable is also there as its plain letters.
static BY_TEXT: LazyLock<FxHashMap<&str, Syllable>> = LazyLock::new(|| {
    let mut by_text = FxHashMap::default();
    for sound in Sound::all() {
        by_text.insert(sound.as_str(), sound.with(Tone::Neutral));
        by_text.extend(Tone::ALL.map(|tone| (sound.with(tone).marked(), sound.with(tone))));
    }
    by_text
});

/// Whether ü is written u after this initial.
pub(super) fn hides_umlaut(initial: &str) -> bool {
    matches!(initial, "j" | "q" | "x" | "y")
}

/// The letter that carries the tone mark: a or e, the o of ou, else the last vowel.
pub(super) fn mark_place(letters: &str) -> Option<usize> {
    letters
        .find(['a', 'e'])
        .or_else(|| letters.find("ou"))
        .or_else(|| letters.rfind(['i', 'o', 'u', 'v']))
        .or_else(|| letters.find(['m', 'n']))
}

fn with_mark(letters: &str, tone: Tone) -> String {
    let place = mark_place(letters).expect("every syllable has a vowel or a nasal");
    let mark = String::from_iter(tone.mark());
    let (before, after) = letters.split_at(place + 1);
    format!("{before}{mark}{after}").replace('v', "ü").nfc().collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Tone {
    Neutral,
    First,
    Second,
    Third,
    Fourth,
}

impl Tone {
    pub const ALL: [Self; 5] = [Self::Neutral, Self::First, Self::Second, Self::Third, Self::Fourth];

    /// Both 0 and 5 stand for the neutral tone.
    pub fn from_digit(digit: char) -> Option<Self> {
        match digit {
            '0' | '5' => Some(Self::Neutral),
            '1' => Some(Self::First),
            '2' => Some(Self::Second),
            '3' => Some(Self::Third),
            '4' => Some(Self::Fourth),
            _ => None,
        }
    }

    fn mark(self) -> Option<char> {
        match self {
            Self::Neutral => None,
            Self::First => Some(MACRON),
            Self::Second => Some(ACUTE),
            Self::Third => Some(CARON),
            Self::Fourth => Some(GRAVE),
        }
    }

    pub fn number(self) -> u8 {
        self as u8
    }
}

/// The consonant that opens a syllable, or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Initial(u8);

impl Initial {
    pub const NONE: Self = Self(0);

    pub fn parse(letters: &str) -> Option<Self> {
        let index = FINALS_BY_INITIAL.iter().position(|(initial, _)| *initial == letters)?;
        Some(Self(index as u8))
    }

    pub fn as_str(self) -> &'static str {
        let (initial, _) = FINALS_BY_INITIAL[usize::from(self.0)];
        initial
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// What follows the initial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Final(u8);

impl Final {
    pub fn parse(letters: &str) -> Option<Self> {
        let index = FINALS.iter().position(|name| *name == letters)?;
        Some(Self(index as u8))
    }

    pub fn as_str(self) -> &'static str {
        FINALS[usize::from(self.0)]
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// A syllable without its tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sound(u16);

impl Sound {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len() as u16).map(Self)
    }

    pub(super) fn from_letters(letters: &str) -> Option<Self> {
        BY_TEXT.get(letters).filter(|_| letters.is_ascii()).map(|syllable| syllable.sound)
    }

    pub fn with(self, tone: Tone) -> Syllable {
        Syllable { sound: self, tone }
    }

    pub fn as_str(self) -> &'static str {
        &self.row().letters
    }

    pub fn initial(self) -> Initial {
        self.row().initial
    }

    /// The final as it is written: `u` in `ju`.
    pub fn written_final(self) -> Final {
        self.row().written
    }

    /// The final as it is said: `v` in `ju`.
    pub fn spoken_final(self) -> Final {
        self.row().spoken
    }

    pub fn number(self) -> u16 {
        self.0
    }

    fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Syllable {
    pub sound: Sound,
    pub tone: Tone,
}

impl Syllable {
    /// Looks up text that needs no normalising.
    pub fn from_canonical(text: &str) -> Option<Self> {
        BY_TEXT.get(text).copied()
    }

    /// With its tone mark: `lǜ`.
    pub fn marked(self) -> &'static str {
        &self.sound.row().marked[self.tone as usize]
    }

    /// With its tone as a digit: `lv4`.
    pub fn numbered(self) -> String {
        format!("{}{}", self.sound.as_str(), self.tone.number())
    }
}

impl fmt::Debug for Syllable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.marked())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syllables_split_as_they_are_written() {
        for (text, initial, written, spoken, numbered) in [
            ("zhuāng", "zh", "uang", "uang", "zhuang1"),
            ("ài", "", "ai", "ai", "ai4"),
            ("xué", "x", "ue", "ve", "xue2"),
            ("yǔ", "y", "u", "v", "yu3"),
            ("nüè", "n", "ve", "ve", "nve4"),
            ("liú", "l", "iu", "iu", "liu2"),
            ("zi", "z", "i", "i", "zi0"),
        ] {
            let syllable = Syllable::from_canonical(text).unwrap();
            let sound = syllable.sound;
            assert_eq!(sound.initial().as_str(), initial);
            assert_eq!(sound.written_final().as_str(), written);
            assert_eq!(sound.spoken_final().as_str(), spoken);
            assert_eq!(syllable.numbered(), numbered);
        }
    }
}
