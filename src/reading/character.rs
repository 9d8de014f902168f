//! What is known of a character outside any word.
//!
//! Readings come from the `pinyin` crate and simplified forms from `hanconv`. The one rule kept here is
//! the *tone change*: 一 and 不 are said with another tone before some syllables, and stored without it.

use std::sync::LazyLock;

use pinyin::ToPinyinMulti;
use rustc_hash::FxHashMap;

use super::syllable::{Syllable, Tone};

pub(crate) fn is_han(character: char) -> bool {
    match character {
        '〇' => true,
        // The unified ideographs, and their extension A.
        '\u{4e00}'..='\u{9fff}' | '\u{3400}'..='\u{4dbf}' => true,
        // Compatibility ideographs, and the later extensions.
        '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3347f}' => true,
        _ => false,
    }
}

/// Every reading that the character can have, the default first.
pub(crate) fn known_readings(character: char) -> impl Iterator<Item = Syllable> {
    let readings = character.to_pinyin_multi().into_iter().flatten();
    readings.filter_map(|reading| Syllable::from_canonical(reading.with_tone()))
}

pub(crate) fn default_reading(character: char) -> Option<Syllable> {
    known_readings(character).next()
}

/// This reads the character tables alone, as building the phrase converter takes too long for a
/// command that should answer at once.
static SIMPLIFIED_FORMS: LazyLock<FxHashMap<char, Vec<char>>> = LazyLock::new(|| {
    let table = |table: hanconv::RawDictionary| {
        let first = |text: &str| text.chars().next();
        table.var_iter().filter_map(move |(character, forms)| {
            Some((first(character)?, forms.into_iter().filter_map(first).collect::<Vec<_>>()))
        })
    };
    let mut forms: FxHashMap<char, Vec<char>> = table(hanconv::RawDictionary::TSCharacters).collect();
    // Taiwan writes some characters in a way of its own, such as 著 for 着.
    for (standard, in_taiwan) in table(hanconv::RawDictionary::TWVariants) {
        let of_standard = forms.get(&standard).cloned().unwrap_or(vec![standard]);
        for variant in in_taiwan {
            let known = forms.entry(variant).or_insert(vec![variant]);
            let new: Vec<char> = of_standard.iter().copied().filter(|form| !known.contains(form)).collect();
            known.extend(new);
        }
    }
    forms.retain(|character, forms| *forms != [*character]);
    forms
});

/// The simplified forms of a character, the usual one first; none if it has no other form.
pub(crate) fn simplified(character: char) -> &'static [char] {
    SIMPLIFIED_FORMS.get(&character).map_or(&[], Vec::as_slice)
}

/// The characters that may be simplified to this one.
pub(crate) fn traditional(character: char) -> impl Iterator<Item = char> {
    SIMPLIFIED_FORMS.iter().filter(move |(_, forms)| forms.contains(&character)).map(|(written, _)| *written)
}

/// Undoes the tone change of 一 and 不.
pub(crate) fn dictionary_tone(character: char, syllable: Syllable) -> Syllable {
    match (character, syllable.sound.as_str()) {
        ('一', "yi") => syllable.sound.with(Tone::First),
        ('不', "bu") => syllable.sound.with(Tone::Fourth),
        _ => syllable,
    }
}

/// The other tones that 一 and 不 take before certain syllables.
pub(crate) fn changed_tones(character: char, syllable: Syllable) -> impl Iterator<Item = Syllable> {
    let changed = [Tone::Second, Tone::Fourth].map(|tone| syllable.sound.with(tone));
    changed
        .into_iter()
        .filter(move |changed| *changed != syllable && dictionary_tone(character, *changed) == syllable)
}
