//! The characters and the readings that people put for the right ones.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::dictionary::slips::look_alikes;
use crate::dictionary::{Tier, builtin, evidence};
use crate::reading::{Sound, Syllable, Tone, default_reading, known_readings};

/// So many homophones, the commonest, are drawn from.
const HOMOPHONES_TRIED: usize = 6;

/// Those of the everyday idioms by their usual sound, the commonest first.
static BY_SOUND: LazyLock<FxHashMap<Sound, Vec<char>>> = LazyLock::new(|| {
    let mut uses: FxHashMap<char, usize> = FxHashMap::default();
    let everyday = builtin::listings().filter(|(_, listing)| listing.tier <= Tier::Everyday);
    everyday
        .flat_map(|(word, _)| word.chars())
        .for_each(|character| *uses.entry(character).or_default() += 1);
    let mut characters = Vec::from_iter(uses.keys().copied());
    characters.sort_by_key(|character| (Reverse(uses[character]), *character));
    let mut by_sound: FxHashMap<Sound, Vec<char>> = FxHashMap::default();
    for (character, syllable) in
        characters.into_iter().filter_map(|character| Some((character, default_reading(character)?)))
    {
        by_sound.entry(syllable.sound).or_default().push(character);
    }
    by_sound
});

/// Pairs such as 惟 and 唯, by which several nonstandard forms differ from theirs. Either may be right somewhere.
static INTERCHANGED: LazyLock<FxHashSet<(char, char)>> = LazyLock::new(|| {
    let forms = builtin::listings().filter_map(|(word, listing)| Some((word, listing.misspelling_of?)));
    let mut seen = FxHashSet::default();
    let pairs = forms.flat_map(|(word, right)| word.chars().zip(right.chars())).map(unordered);
    pairs.filter(|pair| !seen.insert(*pair)).collect()
});

fn unordered((one, other): (char, char)) -> (char, char) {
    (one.min(other), one.max(other))
}

/// The most tempting first: those that look like it, then those that sound like it, in its tone before the others.
pub(super) fn slips_for(right: char, syllable: Syllable, random: &mut impl Rng) -> Vec<char> {
    let homophones = BY_SOUND.get(&syllable.sound).into_iter().flatten().copied();
    let (same_tone, other_tones) = homophones.partition(|other| default_reading(*other) == Some(syllable));
    let mut slips = Vec::new();
    for mut group in [look_alikes(right).to_vec(), same_tone, other_tones] {
        group.retain(|other| {
            *other != right && !slips.contains(other) && !INTERCHANGED.contains(&unordered((right, *other)))
        });
        group.truncate(HOMOPHONES_TRIED);
        group.shuffle(random);
        slips.extend(group);
    }
    slips
}

/// The character's other readings, then other tones that it never has. None unless one of its others is in real use.
pub(super) fn misreadings(character: char, right: Syllable) -> Vec<Syllable> {
    /// Of the uses of a character in the built-in idioms.
    const LEAST_SHARE: f32 = 0.1;
    let is_in_use = |other: &Syllable| {
        let uses = evidence::uses(character, *other);
        *other != right
            && other.tone != Tone::Neutral
            && uses > 1
            && uses as f32 >= LEAST_SHARE * evidence::all_uses(character) as f32
    };
    let mut others: Vec<Syllable> = known_readings(character).filter(is_in_use).collect();
    if "一不".contains(character) || right.tone == Tone::Neutral || others.is_empty() {
        return Vec::new();
    }
    let sounds = [others[0].sound, right.sound];
    for made_up in Tone::ALL[1..].iter().flat_map(|tone| sounds.map(|sound| sound.with(*tone))) {
        if made_up != right
            && !others.contains(&made_up)
            && known_readings(character).all(|known| known != made_up)
        {
            others.push(made_up);
        }
    }
    others
}
