//! How the built-in idioms read each character, alone and beside its neighbours.
//!
//! A *use* is one character of one idiom, read as its ruling says or else as published. The audit
//! counts uses to tell a rare reading from a slip, and to choose a reading where none is given.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::builtin;
use crate::reading::{Syllable, default_reading, dictionary_tone, known_readings};

/// How often a character is read one way.
struct Count {
    syllable: Syllable,
    uses: u32,
}

type Tally = Vec<Count>;

/// A character with the one before or after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Context {
    After { character: char, previous: char },
    Before { character: char, next: char },
}

static ALONE: LazyLock<FxHashMap<char, Tally>> = LazyLock::new(|| {
    let mut tallies: FxHashMap<char, Tally> = FxHashMap::default();
    for_each_use(|characters, place, syllable| add(tallies.entry(characters[place]).or_default(), syllable));
    // A fault is no evidence, however often it is made.
    for (character, tally) in &mut tallies {
        tally.retain(|count| known_readings(*character).any(|known| known == count.syllable));
    }
    tallies
});

/// Only for disputed characters, since no other needs its neighbours.
static IN_CONTEXT: LazyLock<FxHashMap<(Context, Syllable), u32>> = LazyLock::new(|| {
    let mut counts = FxHashMap::default();
    for_each_use(|characters, place, syllable| {
        if is_disputed(characters[place]) {
            for context in contexts(characters, place) {
                *counts.entry((context, syllable)).or_default() += 1;
            }
        }
    });
    counts
});

/// Builds now what it takes to read a word that is not listed, so that a spare thread can do it.
pub(crate) fn load() {
    LazyLock::force(&ALONE);
    LazyLock::force(&IN_CONTEXT);
    builtin::load_listings();
}

fn for_each_use(mut visit: impl FnMut(&[char], usize, Syllable)) {
    let mut characters = Vec::new();
    for (word, pinyin) in builtin::source_readings() {
        characters.clear();
        characters.extend(word.chars());
        let ruling = builtin::ruling(word);
        for (place, written) in pinyin.split(' ').enumerate().take(characters.len()) {
            let syllable = match ruling {
                Some(ruling) => Some(ruling.reading[place]),
                None => Syllable::from_canonical(written),
            };
            if let Some(syllable) = syllable {
                visit(&characters, place, dictionary_tone(characters[place], syllable));
            }
        }
    }
}

fn add(tally: &mut Tally, syllable: Syllable) {
    match tally.iter_mut().find(|count| count.syllable == syllable) {
        Some(count) => count.uses += 1,
        None => tally.push(Count { syllable, uses: 1 }),
    }
}

fn contexts(characters: &[char], place: usize) -> impl Iterator<Item = Context> {
    let character = characters[place];
    let after = characters[..place].last().map(|&previous| Context::After { character, previous });
    let before = characters.get(place + 1).map(|&next| Context::Before { character, next });
    after.into_iter().chain(before)
}

fn tally(character: char) -> &'static [Count] {
    ALONE.get(&character).map_or(&[], Vec::as_slice)
}

/// How often the built-in idioms read the character this way.
pub(crate) fn uses(character: char, syllable: Syllable) -> u32 {
    tally(character).iter().find(|count| count.syllable == syllable).map_or(0, |count| count.uses)
}

pub(crate) fn all_uses(character: char) -> u32 {
    tally(character).iter().map(|count| count.uses).sum()
}

/// The likeliest reading at a place: as beside the same neighbours, else the commonest.
pub(crate) fn likeliest(characters: &[char], place: usize) -> Option<Syllable> {
    /// A few idioms (伎俩) do not outweigh how a character is usually read (俩 liǎ).
    const USES_OF_DEFAULT: u32 = 4;
    let character = characters[place];
    let default = default_reading(character);
    if !is_disputed(character) {
        return default;
    }
    known_readings(character).min_by_key(|&syllable| {
        let beside: u32 =
            contexts(characters, place).filter_map(|context| IN_CONTEXT.get(&(context, syllable))).sum();
        let head_start = if Some(syllable) == default { USES_OF_DEFAULT } else { 0 };
        Reverse((beside, uses(character, syllable) + head_start))
    })
}

/// Whether some built-in idiom reads the character otherwise than by default.
fn is_disputed(character: char) -> bool {
    tally(character).iter().any(|count| Some(count.syllable) != default_reading(character))
}
