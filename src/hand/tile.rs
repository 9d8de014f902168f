//! Sets of tiles, read from and written in hand notation.
//!
//! A tile is a digit and its suit's letter, `m`, `p`, `s` or `z`; the digit 0 is a red five. Tiles of
//! one suit may share the letter, so `406m` is `4m0m6m`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
pub(crate) use super::suit::Suit;
use super::suit::{COPIES, FIVE, HELD_TILES, MAX_TILES, SUITS};
use crate::error::{Error, Result, quoted};
use crate::text::half_width;

/// Up to 14 tiles of one set, with at most one red five a suit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Tiles(pub [Pattern; SUITS]);

impl Tiles {
    pub fn of(&self, suit: Suit) -> Pattern {
        self.0[suit as usize]
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|pattern| pattern.size()).sum()
    }

    pub fn require_hand(self) -> Result<Self> {
        match self.size() {
            HELD_TILES | MAX_TILES => Ok(self),
            size => Err(Error::invalid_hand(format!("{self} has {size} tiles, and a hand has 13 or 14"))),
        }
    }

    /// With one more plain tile, even if that is a fifth copy.
    pub(super) fn plus(mut self, suit: Suit, rank: usize) -> Self {
        self.0[suit as usize] = self.of(suit).plus(rank);
        self
    }

    /// Adds a written tile, if a set has it to give.
    fn add(&mut self, digit: char, suit: Suit) -> Result<()> {
        let letter = char::from(suit.letter());
        let pattern = &mut self.0[suit as usize];
        let is_red = digit == '0' && suit.has_red_five();
        let number = if is_red { FIVE + 1 } else { digit as usize - '0' as usize };
        if !(1..=suit.ranks()).contains(&number) {
            return Err(Error::invalid_hand(format!(
                "{digit}{letter} is not a tile: honours run from 1z to 7z"
            )));
        }
        let rank = number - 1;
        if pattern.count(rank) == COPIES {
            return Err(Error::invalid_hand(format!(
                "there are five copies of {number}{letter}, and a set has four"
            )));
        }
        if is_red && pattern.has_red() {
            return Err(Error::invalid_hand(format!(
                "there are two of 0{letter}, and a suit has one red five"
            )));
        }
        *pattern = if is_red { pattern.plus(rank).with_red() } else { pattern.plus(rank) };
        Ok(())
    }
}

impl FromStr for Tiles {
    type Err = Error;

    /// Reads `1m2m3m` and `123m` alike, in any order.
    fn from_str(text: &str) -> Result<Self> {
        let mut tiles = Self::default();
        // Those whose suit is still to come.
        let mut digits = Vec::new();
        for character in half_width(text).chars() {
            if character.is_whitespace() || character == ',' {
                continue;
            }
            match Suit::from_letter(character) {
                Some(suit) if !digits.is_empty() => {
                    for digit in digits.drain(..) {
                        tiles.add(digit, suit)?;
                    }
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

/// Sorted, with a letter after each tile and a red five first among the fives.
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for suit in Suit::ALL {
            let pattern = self.of(suit);
            let letter = char::from(suit.letter());
            for rank in 0..suit.ranks() {
                for copy in 0..pattern.count(rank) {
                    let is_red = rank == FIVE && copy == 0 && pattern.has_red();
                    let number = if is_red { 0 } else { rank + 1 };
                    write!(f, "{number}{letter}")?;
                }
            }
        }
        Ok(())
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
            }
        }
    }
}
