//! What the clues demand of each place, and of how often each value occurs in the whole word.
//!
//! The limits may let through a word that exact marking then refuses, but they never stop one that
//! fits. So a tile that the game may have read in several ways, or has not marked, demands nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::reading::known_readings;
use crate::wordle::clue::Hint;
use crate::wordle::narrow::{Observations, Turn};
use crate::wordle::rules::{Channel, Mark, Marking, PLACES, ReadChar, Rules};
use crate::wordle::symbols::MOST_SYMBOLS;

/// More than any consistent clues give.
const MOST_COUNTED: usize = 32;

/// Something that a tile can show. All of a tile's symbols share one channel here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Value {
    channel: u8,
    number: u32,
}

/// How often some tiles have each thing that is counted.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Tally([u8; MOST_COUNTED]);

impl Tally {
    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }

    /// The greater of each count.
    pub fn or_more(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].max(other.0[index])))
    }

    /// It does not stop at the first difference, so that it becomes one vector comparison.
    fn is_within(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(true, |so_far, (own, other)| so_far & (*own <= other))
    }
}

#[derive(Clone, Copy)]
struct Bounds {
    least: u8,
    most: u8,
}

pub(super) struct Limits {
    marking: Marking,
    needed: [Vec<Value>; PLACES],
    banned: [FxHashSet<Value>; PLACES],
    /// The values that the answer has somewhere, and after them the hints.
    counted: Vec<Value>,
    hints: Vec<Hint>,
    least: Tally,
    most: Tally,
}

impl Limits {
    pub fn of(observations: &Observations) -> Self {
        let mut limits = Self {
            marking: observations.marking,
            needed: Default::default(),
            banned: Default::default(),
            counted: Vec::new(),
            hints: observations.hints.iter().copied().take(2 * PLACES).collect(),
            least: Tally::default(),
            most: Tally([u8::MAX; MOST_COUNTED]),
        };
        let mut bounds: FxHashMap<Value, Bounds> = FxHashMap::default();
        for (value, new) in observations.turns.iter().flat_map(|turn| limits.read(turn)).collect::<Vec<_>>() {
            let known = bounds.entry(value).or_insert(new);
            *known = Bounds { least: known.least.max(new.least), most: known.most.min(new.most) };
        }
        let mut bounds = Vec::from_iter(bounds);
        bounds.sort_unstable_by_key(|(value, _)| *value);
        for (value, Bounds { least, most }) in bounds {
            if most == 0 {
                limits.banned.iter_mut().for_each(|banned| banned.extend([value]));
            }
            if least > 0 && limits.counted.len() + limits.hints.len() < MOST_COUNTED {
                limits.least.0[limits.counted.len()] = least;
                limits.most.0[limits.counted.len()] = most;
                limits.counted.push(value);
            }
        }
        limits.least.0[limits.counted.len()..][..limits.hints.len()].fill(1);
        limits
    }

    fn value(&self, channel: Channel, tile: ReadChar) -> Option<Value> {
        Some(Value {
            channel: self.marking.shown_as(channel) as u8,
            number: self.marking.value(channel, tile)?,
        })
    }

    fn values(&self, tile: ReadChar) -> impl Iterator<Item = Value> + Clone {
        self.marking.channels().iter().filter_map(move |channel| self.value(*channel, tile))
    }

    /// Notes what a turn says of each place, and returns what it says of each value's count.
    fn read(&mut self, turn: &Turn) -> Vec<(Value, Bounds)> {
        let mut marked: Vec<(usize, Value, Mark)> = Vec::new();
        let mut unsure: Vec<Value> = Vec::new();
        for place in 0..PLACES {
            let shown = self.ways_shown(turn, place);
            for &channel in self.marking.channels() {
                let values: FxHashSet<Option<Value>> =
                    shown.iter().map(|tile| self.value(channel, *tile)).collect();
                match (turn.seen.at(channel, place), Vec::from_iter(values).as_slice()) {
                    (Some(mark), [Some(value)])
                        if mark != Mark::Hidden && !self.is_hidden(turn, place, channel) =>
                    {
                        marked.push((place, *value, mark));
                    }
                    (_, values) => unsure.extend(values.iter().flatten()),
                }
            }
        }
        for &(place, value, mark) in &marked {
            if mark == Mark::Exact {
                self.needed[place].push(value);
            } else {
                self.banned[place].insert(value);
            }
        }
        marked.iter().map(|(_, value, _)| (*value, self.bounds(*value, &marked, &unsure))).collect()
    }

    fn bounds(&self, value: Value, marked: &[(usize, Value, Mark)], unsure: &[Value]) -> Bounds {
        let with =
            |wanted: Mark| marked.iter().filter(move |(_, other, mark)| *other == value && *mark == wanted);
        let exact_tiles = with(Mark::Exact).map(|(place, ..)| place).collect::<FxHashSet<_>>().len();
        let elsewhere = with(Mark::Elsewhere).count();
        let unsure_tiles = unsure.iter().filter(|other| **other == value).count();
        // One exact symbol answers for all of its kind in that tile.
        let in_a_tile = if value.channel == Channel::Symbol as u8 { MOST_SYMBOLS } else { 1 };
        let most = with(Mark::Absent).next().map(|_| elsewhere + in_a_tile * (exact_tiles + unsure_tiles));
        Bounds { least: (exact_tiles + elsewhere) as u8, most: most.map_or(u8::MAX, |most| most as u8) }
    }

    /// The bot shows nothing of the sound of a right character, whatever was typed there.
    fn is_hidden(&self, turn: &Turn, place: usize, channel: Channel) -> bool {
        let may_be_right =
            matches!(turn.seen.at(Channel::Char, place), Some(Mark::Exact | Mark::Hidden) | None);
        self.marking.rules == Rules::Bot && channel != Channel::Char && may_be_right
    }

    /// The guess's own readings of a tile, and any that 汉兜 may have borrowed for it from the answer.
    fn ways_shown(&self, turn: &Turn, place: usize) -> Vec<ReadChar> {
        let mut ways: Vec<ReadChar> = turn.readings.iter().map(|(tiles, _)| tiles.0[place]).collect();
        let character = ways[0].character;
        let characters = turn.likeliest_tiles().characters();
        let may_be_shared = (0..PLACES).any(|other| {
            characters[other] == character && turn.seen.at(Channel::Char, other) != Some(Mark::Absent)
        });
        if self.marking.rules == Rules::Handle && may_be_shared {
            ways.extend(known_readings(character).map(|syllable| ReadChar { character, syllable }));
        }
        ways
    }

    pub fn allows(&self, place: usize, tile: ReadChar) -> bool {
        let values = self.values(tile);
        self.needed[place].iter().all(|needed| values.clone().any(|value| value == *needed))
            && !values.into_iter().any(|value| self.banned[place].contains(&value))
    }

    pub fn tally(&self, tile: ReadChar) -> Tally {
        let mut tally = Tally::default();
        for value in self.values(tile) {
            if let Ok(index) = self.counted.binary_search(&value) {
                tally.0[index] += 1;
            }
        }
        for (count, hint) in tally.0[self.counted.len()..].iter_mut().zip(&self.hints) {
            *count = u8::from(hint.fits_tile(tile));
        }
        tally
    }

    /// Whether some tiles can still be part of the answer, if the others add at most `rest`.
    pub fn can_hold(&self, tally: Tally, rest: Tally) -> bool {
        tally.is_within(self.most) & self.least.is_within(tally.plus(rest))
    }
}
