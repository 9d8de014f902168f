//! What the clues say by themselves, whatever any list holds.

use std::collections::BTreeSet;

use serde::Serialize;

use super::clue::Hint;
use super::narrow::{Evidence, Turn};
use super::rules::{Channel, Mark, PLACES, two_passes};
use crate::reading::Word;

/// What is known in one channel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Known {
    /// Which part of the tiles this is about.
    pub channel: Channel,
    /// The value at each place, where it is known.
    pub places: [Option<String>; PLACES],
    /// In the answer, at a place not yet known.
    pub somewhere: BTreeSet<String>,
    /// Not in the answer.
    pub nowhere: BTreeSet<String>,
}

impl Evidence {
    pub fn knowledge(&self) -> Vec<Known> {
        self.rules.channels().iter().map(|channel| self.known_in(*channel)).collect()
    }

    fn known_in(&self, channel: Channel) -> Known {
        let mut known = Known {
            channel,
            places: Default::default(),
            somewhere: BTreeSet::new(),
            nowhere: BTreeSet::new(),
        };
        for (turn, place) in self.turns.iter().flat_map(|turn| (0..PLACES).map(move |place| (turn, place))) {
            let label = self.rules.label(channel, turn.readings[0].0.0[place]);
            match turn.seen.at(channel, place).filter(|_| !label.is_empty()) {
                Some(Mark::Exact) => known.places[place] = Some(label),
                Some(Mark::Elsewhere) => _ = known.somewhere.insert(label),
                Some(Mark::Absent) => _ = known.nowhere.insert(label),
                Some(Mark::Hidden) | None => {}
            }
        }
        if channel == Channel::Char {
            known.somewhere.extend(
                self.hints.iter().filter(|hint| matches!(hint, Hint::Character(_))).map(Hint::to_string),
            );
        }
        let placed: BTreeSet<String> = known.places.iter().flatten().cloned().collect();
        Known {
            nowhere: &(&known.nowhere - &known.somewhere) - &placed,
            somewhere: &known.somewhere - &placed,
            ..known
        }
    }

    /// The answer, listed or not, if the marks on characters allow just one string of four.
    pub fn spelled_out(&self) -> Option<Word> {
        let characters = |turn: &Turn| turn.readings[0].0.characters();
        let found = self.turns.iter().flat_map(|turn| {
            let is_found = |place: &usize| {
                matches!(turn.seen.at(Channel::Char, *place), Some(Mark::Exact | Mark::Elsewhere))
            };
            (0..PLACES).filter(is_found).map(|place| characters(turn)[place])
        });
        // `None` stands for any character that has not been seen.
        let options: Vec<Option<char>> =
            found.map(Some).chain([None]).collect::<BTreeSet<_>>().into_iter().take(PLACES + 1).collect();
        let answers = (0..options.len().pow(PLACES as u32)).map(|number| {
            std::array::from_fn(|place| options[number / options.len().pow(place as u32) % options.len()])
        });
        let fits = |answer: &[Option<char>; PLACES]| {
            self.turns.iter().all(|turn| {
                let due = two_passes(characters(turn).map(Some), *answer);
                (0..PLACES).all(|place| {
                    turn.seen
                        .at(Channel::Char, place)
                        .is_none_or(|seen| seen == due[place] || seen == Mark::Hidden)
                })
            })
        };
        let [only] = answers.filter(fits).collect::<Vec<_>>()[..] else { return None };
        only.into_iter().collect::<Option<String>>()?.parse().ok()
    }
}
