//! Finds the likeliest words that fit the clues, without trying all four-character strings.
//!
//! Halves with the same [`Tally`] are interchangeable as far as the limits go, so they are put in one
//! *class*. Only classes are matched left against right; the words of matching classes then come off
//! a heap, the likeliest first, and are marked exactly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::{Limits, Tally};
use super::model::{self, MODEL, Model};
use crate::wordle::narrow::Observations;
use crate::wordle::rules::{PLACES, ReadChar, ReadWord};

/// The search ends when it has this many words, or has marked this many.
const WORDS_WANTED: usize = 1_000;
const MOST_MARKED: usize = 30_000;
/// About how many halves that are no known pair are written out for each side.
const ACCIDENTAL_HALVES: usize = 30_000;
/// Matching takes the square of this.
const MOST_CLASSES: usize = 2_000;

pub(in crate::wordle) struct Unlisted {
    /// The likeliest first, each in its likeliest reading, with the chance of both it and the clues.
    pub words: Vec<(ReadWord, f64)>,
    /// An estimate of that chance for all the words that were not reached.
    pub unreached: f64,
}

/// A tile that may stand at some place.
#[derive(Clone, Copy)]
struct Choice {
    tile: ReadChar,
    tally: Tally,
    chance_of_reading: f64,
    /// Of the character and its reading.
    chance: f64,
}

#[derive(Clone, Copy)]
struct Half {
    tiles: [ReadChar; 2],
    chance: f64,
}

#[derive(Default)]
struct Class {
    /// The likeliest first. Most unlikely ones are left out.
    halves: Vec<Half>,
    /// Of all its halves, left out or not.
    chance: f64,
}

pub(in crate::wordle) fn search(observations: &Observations) -> Unlisted {
    let limits = Limits::of(observations);
    let choices = choices(observations, &limits);
    let most = choices
        .each_ref()
        .map(|choices| choices.iter().fold(Tally::default(), |most, choice| most.or_more(choice.tally)));
    let left = classes(&choices[0], &choices[1], |tally| limits.can_hold(tally, most[2].plus(most[3])));
    let right = classes(&choices[2], &choices[3], |tally| limits.can_hold(tally, most[0].plus(most[1])));
    let mut matches = Vec::new();
    for (left_tally, left_class) in &left {
        let fitting =
            right.iter().filter(|(tally, _)| limits.can_hold(left_tally.plus(*tally), Tally::default()));
        matches.extend(fitting.map(|(_, right_class)| (left_class, right_class)));
    }
    likeliest_words(observations, matches)
}

fn choices(observations: &Observations, limits: &Limits) -> [Vec<Choice>; PLACES] {
    let mut characters: Vec<char> = MODEL.characters().chain(observations.characters_named()).collect();
    characters.sort_unstable();
    characters.dedup();
    let mut choices: [Vec<Choice>; PLACES] = Default::default();
    for character in characters {
        for (syllable, chance_of_reading) in model::readings(character, observations.marking.rules) {
            let tile = ReadChar { character, syllable };
            for place in (0..PLACES).filter(|place| limits.allows(*place, tile)) {
                let chance = MODEL.chance_of(character) * chance_of_reading;
                choices[place].push(Choice { tile, tally: limits.tally(tile), chance_of_reading, chance });
            }
        }
    }
    choices
}

/// The classes of halves for two neighbouring places, the likeliest first.
fn classes(
    firsts: &[Choice],
    seconds: &[Choice],
    is_possible: impl Fn(Tally) -> bool,
) -> Vec<(Tally, Class)> {
    let mut classes: FxHashMap<Tally, Class> = FxHashMap::default();
    add_known_pairs(&mut classes, firsts, seconds, &is_possible);
    add_accidental_pairs(&mut classes, firsts, seconds, &is_possible);
    let mut classes: Vec<_> = classes.into_iter().filter(|(_, class)| !class.halves.is_empty()).collect();
    classes.sort_by(|(_, a), (_, b)| b.chance.total_cmp(&a.chance));
    classes.truncate(MOST_CLASSES);
    for (_, class) in &mut classes {
        class.halves.sort_by_key(|half| Reverse(half.chance.to_bits()));
    }
    classes
}

fn add_known_pairs(
    classes: &mut FxHashMap<Tally, Class>,
    firsts: &[Choice],
    seconds: &[Choice],
    is_possible: impl Fn(Tally) -> bool,
) {
    let readings_of_each = seconds.chunk_by(|a, b| a.tile.character == b.tile.character);
    let by_character: FxHashMap<char, &[Choice]> =
        readings_of_each.map(|readings| (readings[0].tile.character, readings)).collect();
    for first in firsts {
        for (character, as_known_pair) in MODEL.followers(first.tile.character) {
            for second in by_character.get(&character).copied().unwrap_or_default() {
                let tally = first.tally.plus(second.tally);
                if is_possible(tally) {
                    let known = as_known_pair * first.chance_of_reading * second.chance_of_reading;
                    let class = classes.entry(tally).or_default();
                    let chance = known + Model::chance_by_accident(first.chance, second.chance);
                    class.halves.push(Half { tiles: [first.tile, second.tile], chance });
                    class.chance += known;
                }
            }
        }
    }
}

/// Choices of one tally, the likeliest first.
struct Group {
    tally: Tally,
    choices: Vec<Choice>,
    chance: f64,
}

fn groups(choices: &[Choice]) -> Vec<Group> {
    let mut by_tally: FxHashMap<Tally, Vec<Choice>> = FxHashMap::default();
    for choice in choices {
        by_tally.entry(choice.tally).or_default().push(*choice);
    }
    let group = |(tally, mut choices): (Tally, Vec<Choice>)| {
        choices.sort_by_key(|choice| Reverse(choice.chance.to_bits()));
        Group { tally, chance: choices.iter().map(|choice| choice.chance).sum(), choices }
    };
    by_tally.into_iter().map(group).collect()
}

/// Of each two groups, the pairs are written out whose ranks have a small product.
fn add_accidental_pairs(
    classes: &mut FxHashMap<Tally, Class>,
    firsts: &[Choice],
    seconds: &[Choice],
    is_possible: impl Fn(Tally) -> bool,
) {
    /// There are a few times as many such pairs as the greatest product.
    const PAIRS_PER_PRODUCT: usize = 4;
    let first_groups = groups(firsts);
    let second_groups = groups(seconds);
    let pairings =
        first_groups.iter().flat_map(|first| second_groups.iter().map(move |second| (first, second)));
    let possible: Vec<_> =
        pairings.filter(|(first, second)| is_possible(first.tally.plus(second.tally))).collect();
    let greatest_product = (ACCIDENTAL_HALVES / (PAIRS_PER_PRODUCT * possible.len()).max(1)).max(1);
    for (first_group, second_group) in possible {
        let class = classes.entry(first_group.tally.plus(second_group.tally)).or_default();
        class.chance += Model::chance_by_accident(first_group.chance, second_group.chance);
        for (rank, first) in (1..=greatest_product).zip(&first_group.choices) {
            for second in second_group.choices.iter().take(greatest_product / rank) {
                if MODEL.share_of_pair(first.tile.character, second.tile.character).is_none() {
                    let chance = Model::chance_by_accident(first.chance, second.chance);
                    class.halves.push(Half { tiles: [first.tile, second.tile], chance });
                }
            }
        }
    }
}

/// A word of two matching classes. The bits of positive numbers sort as the numbers do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    chance_bits: u64,
    of_match: usize,
    left: usize,
    right: usize,
}

fn likeliest_words(observations: &Observations, matches: Vec<(&Class, &Class)>) -> Unlisted {
    let queued = |of_match: usize, left: usize, right: usize| {
        let (lefts, rights) = matches[of_match];
        let chance = lefts.halves.get(left)?.chance * rights.halves.get(right)?.chance;
        Some(Queued { chance_bits: chance.to_bits(), of_match, left, right })
    };
    let mut queue: BinaryHeap<Queued> =
        (0..matches.len()).filter_map(|of_match| queued(of_match, 0, 0)).collect();
    let mut words: Vec<(ReadWord, f64)> = Vec::new();
    let mut found = FxHashSet::default();
    let mut chance_marked = 0.0;
    let mut chance_fitting = 0.0;
    for _ in 0..MOST_MARKED {
        let Some(Queued { chance_bits, of_match, left, right }) = queue.pop() else { break };
        // Each word is reached from just one other: along its row, or else down the first column.
        queue.extend(queued(of_match, left, right + 1));
        queue.extend(queued(of_match, left + 1, 0).filter(|_| right == 0));
        let [first, second] = matches[of_match].0.halves[left].tiles;
        let [third, fourth] = matches[of_match].1.halves[right].tiles;
        let tiles = ReadWord([first, second, third, fourth]);
        let chance = observations.weigh(&tiles, f64::from_bits(chance_bits));
        chance_marked += f64::from_bits(chance_bits);
        chance_fitting += chance;
        if chance > 0.0 && found.insert(tiles.characters()) {
            words.push((tiles, chance * MODEL.affinity(tiles.characters())));
        }
        if words.len() == WORDS_WANTED {
            break;
        }
    }
    words.sort_by_key(|(_, chance)| Reverse(chance.to_bits()));
    let within_limits: f64 = matches.iter().map(|(left, right)| left.chance * right.chance).sum();
    let share_fitting = if chance_fitting > 0.0 { chance_fitting / chance_marked } else { 0.0 };
    Unlisted { words, unreached: (within_limits - chance_marked).max(0.0) * share_fitting }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::cases;
    use crate::wordle::clue::Seen;
    use crate::wordle::narrow::Turn;
    use crate::wordle::testing::{any_marking, lines, tiles};

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn the_limits_never_stop_the_answer(lines in lines(2..6), marking in any_marking(), unknown: [u8; 3]) {
            let written = tiles(&lines[0]);
            let answer = marking.displayed(&written, &written);
            let mut observations = Observations { marking, ..Observations::default() };
            for guess in lines[1..].iter().map(|line| tiles(line)) {
                let mut seen = Seen::from(marking.mark(&guess, &answer));
                for index in unknown.map(usize::from) {
                    if let Some(mark) = seen.0.as_flattened_mut().get_mut(index % 40) {
                        *mark = None;
                    }
                }
                let word = String::from_iter(guess.characters()).parse().unwrap();
                observations.turns.push(Turn { word, readings: vec![(guess, 1.0)], seen });
            }
            let limits = Limits::of(&observations);
            let tally = answer.0.iter().fold(Tally::default(), |sum, tile| sum.plus(limits.tally(*tile)));
            prop_assert!((0..PLACES).all(|place| limits.allows(place, answer.0[place])));
            prop_assert!(limits.can_hold(tally, Tally::default()));
        }
    }
}
