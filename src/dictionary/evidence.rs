//! How the built-in idioms read each character, alone and beside its neighbours.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::builtin;
use crate::reading::{Syllable, default_reading, dictionary_tone, known_readings};

type Tally = Vec<(Syllable, u32)>;

/// A character with the one before or after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Context {
    After(char, char),
    Before(char, char),
}

static ALONE: LazyLock<FxHashMap<char, Tally>> = LazyLock::new(|| {
    let mut tallies: FxHashMap<char, Tally> = FxHashMap::default();
    for_each_use(|characters, place, syllable| add(tallies.entry(characters[place]).or_default(), syllable));
    // A fault is no evidence, however often it is made.
    for (character, tally) in &mut tallies {
        tally.retain(|(syllable, _)| known_readings(*character).any(|known| known == *syllable));
    }
    tallies
});

static IN_CONTEXT: LazyLock<FxHashMap<(Context, Syllable), u32>> = LazyLock::new(|| {
    let mut counts = FxHashMap::default();
    for_each_use(|characters, place, syllable| {
        if is_disputed(characters[place]) {
            contexts(characters, place)
                .for_each(|context| *counts.entry((context, syllable)).or_default() += 1);
        }
    });
    counts
});

fn for_each_use(mut visit: impl FnMut(&[char], usize, Syllable)) {
    let mut characters = Vec::new();
    for (word, pinyin) in builtin::source_readings() {
        characters.clear();
        characters.extend(word.chars());
        let ruling = builtin::ruling(word);
        for (place, written) in pinyin.split(' ').enumerate().take(characters.len()) {
            if let Some(syllable) =
                ruling.map(|ruling| ruling.reading[place]).or_else(|| Syllable::from_canonical(written))
            {
                visit(&characters, place, dictionary_tone(characters[place], syllable));
            }
        }
    }
}

fn add(tally: &mut Tally, syllable: Syllable) {
    match tally.iter_mut().find(|entry| entry.0 == syllable) {
        Some(entry) => entry.1 += 1,
        None => tally.push((syllable, 1)),
    }
}

fn contexts(characters: &[char], place: usize) -> impl Iterator<Item = Context> {
    let after = place.checked_sub(1).map(|before| Context::After(characters[place], characters[before]));
    let before = characters.get(place + 1).map(|next| Context::Before(characters[place], *next));
    after.into_iter().chain(before)
}

fn tally(character: char) -> &'static [(Syllable, u32)] {
    ALONE.get(&character).map_or(&[], Vec::as_slice)
}

/// How often the built-in idioms read the character this way.
pub(super) fn uses(character: char, syllable: Syllable) -> u32 {
    tally(character).iter().find(|entry| entry.0 == syllable).map_or(0, |entry| entry.1)
}

pub(super) fn all_uses(character: char) -> u32 {
    tally(character).iter().map(|entry| entry.1).sum()
}

/// The likeliest reading at a place: as beside the same neighbours, else the commonest.
pub(super) fn likeliest(characters: &[char], place: usize) -> Option<Syllable> {
    /// A few idioms (伎俩) do not outweigh how a character is usually read (俩 liǎ).
    const USES_OF_DEFAULT: u32 = 4;
    let (character, default) = (characters[place], default_reading(characters[place]));
    if !is_disputed(character) {
        return default;
    }
    known_readings(character).min_by_key(|&syllable| {
        let beside: u32 =
            contexts(characters, place).filter_map(|context| IN_CONTEXT.get(&(context, syllable))).sum();
        std::cmp::Reverse((
            beside,
            uses(character, syllable) + if Some(syllable) == default { USES_OF_DEFAULT } else { 0 },
        ))
    })
}

/// Whether some built-in idiom reads the character otherwise than by default.
fn is_disputed(character: char) -> bool {
    tally(character).iter().any(|entry| Some(entry.0) != default_reading(character))
}
