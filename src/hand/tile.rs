//! Tiles, and sets of them in hand notation.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::pattern::{MAX_TILES, Pattern};
use super::space::{Space, SuitClass};
use super::spelling::Spelling;
use crate::error::{Error, Result, quoted};
use crate::text::half_width;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Suit {
    #[serde(rename = "m")]
    Man,
    #[serde(rename = "p")]
    Pin,
    #[serde(rename = "s")]
    Sou,
    #[serde(rename = "z")]
    Honours,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Man, Self::Pin, Self::Sou, Self::Honours];

    pub fn letter(self) -> u8 {
        b"mpsz"[self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| char::from(suit.letter()) == letter.to_ascii_lowercase())
    }

    pub fn ranks(self) -> usize {
        if self == Self::Honours { 7 } else { 9 }
    }
}

/// Up to 14 tiles of one set, with at most one red five a suit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Tiles(pub [Pattern; 4]);

/// The tiles that would complete a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waits {
    pub all: Tiles,
    /// Those of which the hand does not already hold all four.
    pub live: Tiles,
}

impl Tiles {
    pub fn of(&self, suit: Suit) -> Pattern {
        self.0[suit as usize]
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|pattern| pattern.size()).sum()
    }

    pub fn require_hand(self) -> Result<Self> {
        match self.size() {
            13 | 14 => Ok(self),
            size => Err(Error::invalid_hand(format!("{self} has {size} tiles, and a hand has 13 or 14"))),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.size() == 14
            && Space::complete().admits(Suit::ALL.map(|suit| SuitClass::of(self.of(suit), suit)))
    }

    pub fn waits(&self) -> Waits {
        let mut waits = Waits::default();
        for (index, suit) in Suit::ALL.into_iter().enumerate() {
            for rank in 0..suit.ranks() {
                let mut drawn = *self;
                drawn.0[index] = drawn.0[index].plus(rank);
                if drawn.is_complete() {
                    waits.all.0[index] = waits.all.0[index].plus(rank);
                    if self.of(suit).count(rank) < 4 {
                        waits.live.0[index] = waits.live.0[index].plus(rank);
                    }
                }
            }
        }
        waits
    }

    fn add(&mut self, digit: char, suit: Suit) -> Result<()> {
        let (letter, pattern) = (char::from(suit.letter()), &mut self.0[suit as usize]);
        let is_red = digit == '0' && suit != Suit::Honours;
        let number = if is_red { 5 } else { digit as usize - '0' as usize };
        if !(1..=suit.ranks()).contains(&number) {
            return Err(Error::invalid_hand(format!(
                "{digit}{letter} is not a tile: honours run from 1z to 7z"
            )));
        }
        if pattern.count(number - 1) == 4 {
            return Err(Error::invalid_hand(format!(
                "there are five copies of {number}{letter}, and a set has four"
            )));
        }
        if is_red && pattern.has_red() {
            return Err(Error::invalid_hand(format!(
                "there are two of 0{letter}, and a suit has one red five"
            )));
        }
        *pattern = if is_red { pattern.plus(number - 1).with_red() } else { pattern.plus(number - 1) };
        Ok(())
    }
}

impl FromStr for Tiles {
    type Err = Error;

    /// Reads `1m2m3m` and `123m` alike, in any order.
    fn from_str(text: &str) -> Result<Self> {
        let (mut tiles, mut digits) = (Self::default(), Vec::new());
        for character in
            half_width(text).chars().filter(|character| !character.is_whitespace() && *character != ',')
        {
            match Suit::from_letter(character) {
                Some(suit) if !digits.is_empty() => {
                    digits.drain(..).try_for_each(|digit| tiles.add(digit, suit))?
                }
                None if character.is_ascii_digit() => digits.push(character),
                _ => {
                    return Err(Error::invalid_hand(format!(
                        "{} has a stray '{character}': tiles are digits followed by m, p, s or z",
                        quoted(text)
                    )));
                }
            }
        }
        if tiles.size() > MAX_TILES {
            return Err(Error::invalid_hand(format!(
                "{} has {} tiles, and a hand has 13 or 14",
                quoted(text),
                tiles.size()
            )));
        }
        if digits.is_empty() {
            Ok(tiles)
        } else {
            Err(Error::invalid_hand(format!("{} ends in digits with no suit", quoted(text))))
        }
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Spelling::default().hand(self))
    }
}

impl From<Tiles> for String {
    fn from(tiles: Tiles) -> Self {
        tiles.to_string()
    }
}

impl TryFrom<String> for Tiles {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{cases, noise};

    #[test]
    fn impossible_tiles_are_refused_by_name() {
        for (text, named) in [
            ("8z", "8z"),
            ("0z", "0z"),
            ("11111m", "five copies of 1m"),
            ("55550p", "five copies of 5p"),
            ("00s", "0s"),
            ("12", "no suit"),
            ("1x", "'x'"),
        ] {
            assert!(text.parse::<Tiles>().unwrap_err().to_string().contains(named), "{text}");
        }
    }

    #[test]
    fn waits_agree_with_the_recorded_hands() {
        for line in include_str!("../../tests/cases/ready-hands.tsv").lines() {
            let [hand, digest, all, live] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let tiles: Tiles = hand.parse().unwrap();
            assert_eq!(Spelling::default().digest(&tiles).to_string(), digest);
            assert_eq!(
                [tiles.waits().all.to_string(), tiles.waits().live.to_string()],
                [all, live],
                "{hand}"
            );
        }
    }

    proptest! {
        #![proptest_config(cases(2000))]

        #[test]
        fn any_text_is_refused_or_reads_back(
            text in noise(&["1", "5", "0", "9", "1m", "5p", "0s", "7z", "123m", "m", "z", " ", "１"]),
        ) {
            if let Ok(tiles) = text.parse::<Tiles>() {
                prop_assert_eq!(
                    tiles.size(),
                    half_width(&text).matches(|digit: char| digit.is_ascii_digit()).count()
                );
                prop_assert_eq!(tiles.to_string().parse::<Tiles>().unwrap(), tiles);
                prop_assert!(tiles.waits().live.size() <= tiles.waits().all.size());
            }
        }
    }
}
