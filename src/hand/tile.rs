//! Sets of tiles, read from and written in hand notation.
//!
//! A tile is a digit and its suit's letter, `m`, `p`, `s` or `z`; the digit 0 is a red five. Tiles of
//! one suit may share the letter, so `406m` is `4m0m6m`. `typed` reads the other ways of writing them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
pub(crate) use super::suit::Suit;
use super::suit::{COPIES, FIVE, HELD_TILES, MAX_TILES, SUITS, TileKind};
use super::typed::read_tiles;
use crate::error::{Error, Result, quoted};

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

    fn require_hand(self) -> Result<Self> {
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

    /// Those read from a text, if a set has them to give and a hand has room for them.
    fn collect(read: &[TileKind], text: &str) -> Result<Self> {
        let mut tiles = Self::default();
        for tile in read {
            tiles.add(*tile)?;
        }
        if tiles.size() > MAX_TILES {
            let reason = format!("{} has {} tiles, and a hand has 13 or 14", quoted(text), tiles.size());
            return Err(Error::invalid_hand(reason));
        }
        Ok(tiles)
    }

    fn add(&mut self, tile: TileKind) -> Result<()> {
        let pattern = &mut self.0[tile.suit as usize];
        if pattern.count(tile.rank()) == COPIES {
            let plain = format!("{}{}", tile.rank() + 1, tile.suit.letter());
            return Err(Error::invalid_hand(format!("there are five copies of {plain}, and a set has four")));
        }
        if tile.is_red() && pattern.has_red() {
            return Err(Error::invalid_hand(format!("there are two of {tile}, and a suit has one red five")));
        }
        *pattern = pattern.with(tile);
        Ok(())
    }
}

impl FromStr for Tiles {
    type Err = Error;

    /// Reads `1m2m3m` and `123m` alike, in any order.
    fn from_str(text: &str) -> Result<Self> {
        Self::collect(&read_tiles(text)?, text)
    }
}

/// The tiles of a message: those that are sorted, and the winning one if it is written apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    pub sorted: Tiles,
    pub winning: Option<TileKind>,
}

impl Hand {
    /// Reads 13 or 14 tiles, or just 14 if the last is to be the winning one.
    pub fn read(text: &str, winning_last: bool) -> Result<Self> {
        let mut read = read_tiles(text)?;
        let size = Tiles::collect(&read, text)?.require_hand()?.size();
        if winning_last && size != MAX_TILES {
            let reason =
                format!("{} has {size} tiles, and a hand with its winning tile has 14", quoted(text));
            return Err(Error::invalid_hand(reason));
        }
        let winning = read.pop_if(|_| winning_last);
        Ok(Self { sorted: Tiles::collect(&read, text)?, winning })
    }

    pub fn tiles(&self) -> Tiles {
        let mut tiles = self.sorted;
        if let Some(tile) = self.winning {
            tiles.0[tile.suit as usize] = tiles.of(tile.suit).with(tile);
        }
        tiles
    }
}

/// Sorted, with a letter after each tile and a red five first among the fives.
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for suit in Suit::ALL {
            let pattern = self.of(suit);
            let letter = suit.letter();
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
    use crate::text::half_width;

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
            text in noise(&[
                "1", "5", "0", "9", "1m", "5p", "0s", "7z", "123m", "m", "z", " ", "１", "红", "五万", "东", "🀇",
            ]),
        ) {
            if let Ok(tiles) = text.parse::<Tiles>() {
                let is_a_tile = |character: char| character.is_ascii_digit() || "五东🀇".contains(character);
                prop_assert_eq!(tiles.size(), half_width(&text).matches(is_a_tile).count());
                prop_assert_eq!(tiles.to_string().parse::<Tiles>().unwrap(), tiles);
            }
        }
    }
}
