//! What the clues say by themselves, whatever any list holds.
//!
//! This is what a player would note on paper: the values that are placed, present or ruled out. When
//! the answer is in no list, the marks on characters may still spell it out.

use std::collections::BTreeSet;

use serde::Serialize;

use super::clue::Hint;
use super::narrow::{Observations, Turn};
use super::rules::{Channel, Mark, PLACES, two_passes};
use crate::reading::Word;

/// What is known in one channel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Known {
    /// Which part of the tiles this is about.
    pub channel: Channel,
    /// The value at each place, where it is known; of symbols, all that the place is known to have.
    pub places: [Option<String>; PLACES],
    /// In the answer, at a place not yet known.
    pub somewhere: BTreeSet<String>,
    /// Not in the answer.
    pub nowhere: BTreeSet<String>,
}

impl Observations {
    pub fn knowledge(&self) -> Vec<Known> {
        let mut kinds: Vec<Channel> = Vec::new();
        for kind in self.marking.channels().iter().map(|channel| self.marking.shown_as(*channel)) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        kinds.into_iter().map(|kind| self.known_in(kind)).collect()
    }

    fn known_in(&self, kind: Channel) -> Known {
        let mut places: [Option<String>; PLACES] = Default::default();
        let mut somewhere = BTreeSet::new();
        let mut nowhere = BTreeSet::new();
        let channels = Channel::ALL.into_iter().filter(|channel| self.marking.shown_as(*channel) == kind);
        for (channel, turn) in channels.flat_map(|channel| self.turns.iter().map(move |turn| (channel, turn)))
        {
            for (place, tile) in turn.likeliest_tiles().0.into_iter().enumerate() {
                let label = self.marking.label(channel, tile);
                if label.is_empty() {
                    continue;
                }
                match turn.seen.at(channel, place) {
                    Some(Mark::Exact) if kind == Channel::Symbol => {
                        let symbols = places[place].get_or_insert_default();
                        symbols.extend(
                            label.chars().filter(|symbol| !symbols.contains(*symbol)).collect::<Vec<_>>(),
                        );
                    }
                    Some(Mark::Exact) => places[place] = Some(label),
                    Some(Mark::Elsewhere) => {
                        somewhere.insert(label);
                    }
                    Some(Mark::Absent) => {
                        nowhere.insert(label);
                    }
                    Some(Mark::Hidden) | None => {}
                }
            }
        }
        if kind == Channel::Char {
            let hinted = self.hints.iter().filter(|hint| matches!(hint, Hint::Character(_)));
            somewhere.extend(hinted.map(Hint::to_string));
        }
        // A value that is guessed more often than the answer has it is marked absent as well.
        let is_placed = |label: &String| {
            places
                .iter()
                .flatten()
                .any(|placed| placed == label || (kind == Channel::Symbol && placed.contains(label)))
        };
        nowhere.retain(|label| !is_placed(label) && !somewhere.contains(label));
        somewhere.retain(|label| !is_placed(label));
        Known { channel: kind, places, somewhere, nowhere }
    }

    /// The answer, listed or not, if the marks on characters allow just one string of four.
    pub fn spelled_out(&self) -> Option<Word> {
        // `None` stands for any character that has not been seen.
        let found = self.found_characters().into_iter().take(PLACES);
        let options: Vec<Option<char>> = found.map(Some).chain([None]).collect();
        let fits =
            |answer: &[Option<char>; PLACES]| self.turns.iter().all(|turn| fits_characters(turn, *answer));
        let answers: Vec<_> = every_filling(&options).filter(fits).collect();
        let [only] = answers[..] else { return None };
        let characters: Option<String> = only.into_iter().collect();
        characters?.parse().ok()
    }

    /// The characters that some mark puts in the answer.
    fn found_characters(&self) -> BTreeSet<char> {
        let mut found = BTreeSet::new();
        for turn in &self.turns {
            for (place, character) in turn.likeliest_tiles().characters().into_iter().enumerate() {
                if matches!(turn.seen.at(Channel::Char, place), Some(Mark::Exact | Mark::Elsewhere)) {
                    found.insert(character);
                }
            }
        }
        found
    }
}

/// Every way to put one of the options in each place, by counting with a digit for each.
fn every_filling<T: Copy>(options: &[T]) -> impl Iterator<Item = [T; PLACES]> {
    let radix = options.len();
    let filling =
        move |number: usize| std::array::from_fn(|place| options[number / radix.pow(place as u32) % radix]);
    (0..radix.pow(PLACES as u32)).map(filling)
}

/// Whether an answer of these characters would give the turn's marks on characters.
fn fits_characters(turn: &Turn, answer: [Option<char>; PLACES]) -> bool {
    let due = two_passes(turn.likeliest_tiles().characters().map(Some), answer);
    (0..PLACES).all(|place| match turn.seen.at(Channel::Char, place) {
        None | Some(Mark::Hidden) => true,
        Some(seen) => seen == due[place],
    })
}
