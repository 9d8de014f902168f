//! Zhuyin (注音), the phonetic symbols that are taught in Taiwan.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::syllable::{Sound, Syllable, Tone};

#[rustfmt::skip]
const INITIALS: [(&str, &str); 21] = [
    ("b", "ㄅ"), ("p", "ㄆ"), ("m", "ㄇ"), ("f", "ㄈ"), ("d", "ㄉ"), ("t", "ㄊ"), ("n", "ㄋ"),
    ("l", "ㄌ"), ("g", "ㄍ"), ("k", "ㄎ"), ("h", "ㄏ"), ("j", "ㄐ"), ("q", "ㄑ"), ("x", "ㄒ"),
    ("zh", "ㄓ"), ("ch", "ㄔ"), ("sh", "ㄕ"), ("r", "ㄖ"), ("z", "ㄗ"), ("c", "ㄘ"), ("s", "ㄙ"),
];

/// By the final as it is said.
#[rustfmt::skip]
const FINALS: [(&str, &str); 38] = [
    ("a", "ㄚ"), ("o", "ㄛ"), ("e", "ㄜ"), ("ai", "ㄞ"), ("ei", "ㄟ"), ("ao", "ㄠ"), ("ou", "ㄡ"),
    ("an", "ㄢ"), ("en", "ㄣ"), ("ang", "ㄤ"), ("eng", "ㄥ"), ("er", "ㄦ"),
    ("i", "ㄧ"), ("ia", "ㄧㄚ"), ("ie", "ㄧㄝ"), ("iao", "ㄧㄠ"), ("iu", "ㄧㄡ"),
    ("ian", "ㄧㄢ"), ("in", "ㄧㄣ"), ("iang", "ㄧㄤ"), ("ing", "ㄧㄥ"),
    ("u", "ㄨ"), ("ua", "ㄨㄚ"), ("uo", "ㄨㄛ"), ("uai", "ㄨㄞ"), ("ui", "ㄨㄟ"),
    ("uan", "ㄨㄢ"), ("un", "ㄨㄣ"), ("uang", "ㄨㄤ"), ("ong", "ㄨㄥ"),
    ("v", "ㄩ"), ("ve", "ㄩㄝ"), ("van", "ㄩㄢ"), ("vn", "ㄩㄣ"), ("iong", "ㄩㄥ"),
    ("m", "ㄇ"), ("n", "ㄋ"), ("ng", "ㄫ"),
];

/// The first tone is usually left unmarked, and the neutral tone's dot comes before its syllable.
const TONE_MARKS: [(Tone, char); 4] =
    [(Tone::First, 'ˉ'), (Tone::Second, 'ˊ'), (Tone::Third, 'ˇ'), (Tone::Fourth, 'ˋ')];
const NEUTRAL_DOT: char = '˙';

const MOST_SYMBOLS: usize = 3;

/// Only sounds with a vowel, so that ㄇ and ㄋ alone stay initials.
static SOUNDS: LazyLock<FxHashMap<String, Sound>> = LazyLock::new(|| {
    let has_vowel = |sound: &Sound| sound.as_str().contains(['a', 'e', 'i', 'o', 'u', 'v']);
    Sound::all().filter(has_vowel).map(|sound| (symbols(sound), sound)).collect()
});

/// Such as `ㄏㄨㄚˋ ㄕㄜˊ`.
pub(crate) fn zhuyin(syllables: &[Syllable]) -> String {
    let marked = |syllable: &Syllable| {
        let symbols = symbols(syllable.sound);
        match TONE_MARKS.iter().find(|(tone, _)| *tone == syllable.tone) {
            Some((Tone::First, _)) => symbols,
            Some((_, mark)) => format!("{symbols}{mark}"),
            None => format!("{NEUTRAL_DOT}{symbols}"),
        }
    };
    syllables.iter().map(marked).collect::<Vec<_>>().join(" ")
}

fn symbols(sound: Sound) -> String {
    let look_up = |table: &[(&str, &'static str)], letters: &str| {
        table.iter().find(|(pinyin, _)| *pinyin == letters).map_or("", |(_, symbols)| *symbols)
    };
    let initial = sound.initial().as_str();
    let spoken = sound.spoken_final().as_str();
    let rhyme = look_up(&FINALS, spoken);
    match (initial, spoken) {
        ("zh" | "ch" | "sh" | "r" | "z" | "c" | "s", "i") => look_up(&INITIALS, initial).to_owned(),
        // y and w are no initials here: they spell the first vowel.
        ("y", "e") => look_up(&FINALS, "ie").to_owned(),
        ("y", "ong") => look_up(&FINALS, "iong").to_owned(),
        ("y", _) if !spoken.starts_with(['i', 'v']) => format!("ㄧ{rhyme}"),
        ("w", _) if spoken != "u" => format!("ㄨ{rhyme}"),
        _ => format!("{}{rhyme}", look_up(&INITIALS, initial)),
    }
}

fn is_symbol(character: char) -> bool {
    matches!(character, 'ㄅ'..='ㄩ')
}

/// Rewrites the zhuyin of a search as pinyin. A syllable without a mark has no tone, and if any
/// symbol makes no syllable, all stand for first letters. Other characters stay as they are.
pub(crate) fn zhuyin_as_pinyin(text: &str) -> String {
    if !text.contains(is_symbol) {
        return text.to_owned();
    }
    let write = |sound: Sound, tone: Option<Tone>| {
        tone.map_or(sound.as_str().to_owned(), |tone| sound.with(tone).numbered())
    };
    as_syllables(text, write).unwrap_or_else(|| text.chars().map(first_letter).collect())
}

pub(crate) fn is_zhuyin(text: &str) -> bool {
    text.contains(is_symbol)
}

/// Rewrites a word's zhuyin as pinyin. A syllable without a mark has the first tone, and text that
/// is no zhuyin stays as it is.
pub(crate) fn zhuyin_reading_as_pinyin(text: &str) -> String {
    let write = |sound: Sound, tone: Option<Tone>| match tone {
        Some(Tone::Neutral) => format!(" {}5 ", sound.as_str()),
        // ㄦ has no first tone: unmarked, it is attached to the syllable before it.
        None if sound.as_str() == "er" => " r ".to_owned(),
        _ => format!(" {} ", sound.with(tone.unwrap_or(Tone::First)).marked()),
    };
    // Older lists write the symbol ㄧ with the characters that it looks like.
    let pinyin = is_zhuyin(text).then(|| as_syllables(&text.replace(['一', '丨'], "ㄧ"), write)).flatten();
    pinyin.map_or_else(|| text.to_owned(), |pinyin| pinyin.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn as_syllables(text: &str, write: impl Fn(Sound, Option<Tone>) -> String) -> Option<String> {
    let characters: Vec<char> = text.chars().collect();
    let mut pinyin = String::new();
    let mut rest = characters.as_slice();
    while let [first, later @ ..] = rest {
        let has_dot = *first == NEUTRAL_DOT;
        if !has_dot && !is_symbol(*first) {
            pinyin.push(*first);
            rest = later;
            continue;
        }
        let (sound, after) = longest_sound(if has_dot { later } else { rest })?;
        let (tone, after) = if has_dot { (Some(Tone::Neutral), after) } else { tone_mark(after) };
        pinyin += &write(sound, tone);
        rest = after;
    }
    Some(pinyin)
}

/// The sound at the start, and what follows it.
fn longest_sound(characters: &[char]) -> Option<(Sound, &[char])> {
    (1..=MOST_SYMBOLS).rev().find_map(|length| {
        let (symbols, rest) = characters.split_at_checked(length)?;
        Some((*SOUNDS.get(&String::from_iter(symbols))?, rest))
    })
}

/// The tone that is marked at the start, and what follows it. Keyboards put the dot last too.
fn tone_mark(characters: &[char]) -> (Option<Tone>, &[char]) {
    let Some((first, rest)) = characters.split_first() else { return (None, characters) };
    if *first == NEUTRAL_DOT && !rest.first().is_some_and(|next| is_symbol(*next)) {
        return (Some(Tone::Neutral), rest);
    }
    match TONE_MARKS.iter().find(|(_, mark)| mark == first) {
        Some((tone, _)) => (Some(*tone), rest),
        None => (None, characters),
    }
}

fn first_letter(character: char) -> char {
    let symbol = character.to_string();
    let initial = INITIALS.iter().find(|(_, known)| *known == symbol).map(|(letters, _)| *letters);
    let letters = initial.or_else(|| SOUNDS.get(&symbol).map(|sound| sound.as_str()));
    letters.and_then(|letters| letters.chars().next()).unwrap_or(character)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::word_reading::Reading;

    #[test]
    fn each_kind_of_syllable_is_spelt_as_in_taiwan() {
        let reading: Reading = "yī wèng yuè rì jiǒng lüè yě dōng wú zi".parse().unwrap();
        assert_eq!(zhuyin(&reading), "ㄧ ㄨㄥˋ ㄩㄝˋ ㄖˋ ㄐㄩㄥˇ ㄌㄩㄝˋ ㄧㄝˇ ㄉㄨㄥ ㄨˊ ˙ㄗ");
    }

    #[test]
    fn every_sound_with_a_vowel_reads_back() {
        let sounds: Vec<Sound> = Sound::all().filter(|sound| sound.as_str().len() > 3).collect();
        assert!(sounds.len() > 100);
        for sound in sounds.into_iter().chain(SOUNDS.values().copied()) {
            let syllable = sound.with(Tone::Third);
            assert_eq!(zhuyin_as_pinyin(&zhuyin(&[syllable])), syllable.numbered());
        }
    }

    #[test]
    fn a_search_may_leave_out_spaces_tones_and_rhymes() {
        for (zhuyin, pinyin) in [
            ("ㄏㄨㄚˋㄕㄜˊ", "hua4she2"),
            ("ㄕㄧ ? ㄊㄧㄢˉ", "shiyi ? tian1"),
            ("ㄏㄞˊ˙ㄗ ㄉㄜ˙", "hai2zi0 de0"),
            ("ㄏㄕㄊㄗ", "hstz"),
        ] {
            assert_eq!(zhuyin_as_pinyin(zhuyin), pinyin);
        }
    }
}
