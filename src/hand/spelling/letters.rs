//! The order in which a puzzle writes the suits, and the letter that it writes for each.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, quoted};
use crate::hand::suit::{SUITS, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SuitOrder(pub [Suit; SUITS]);

impl Default for SuitOrder {
    fn default() -> Self {
        Self(Suit::ALL)
    }
}

impl FromStr for SuitOrder {
    type Err = Error;

    /// Reads either case. The case is for [`SuitLetters::as_in_order`] to keep.
    fn from_str(letters: &str) -> Result<Self> {
        let refused = || {
            let reason = format!("a suit order has each of m, p, s and z once, unlike {}", quoted(letters));
            Error::invalid_request("suit_order", reason)
        };
        let suits: Option<Vec<Suit>> = letters.chars().map(Suit::from_letter).collect();
        let order: [Suit; SUITS] = suits.ok_or_else(refused)?.try_into().map_err(|_| refused())?;
        if Suit::ALL.iter().all(|suit| order.contains(suit)) { Ok(Self(order)) } else { Err(refused()) }
    }
}

impl fmt::Display for SuitOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|suit| write!(f, "{}", suit.letter()))
    }
}

/// What is written for `m`, `p`, `s` and `z`: four different characters, none of them a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SuitLetters(pub(super) [char; SUITS]);

impl SuitLetters {
    pub const CAPITALS: Self = Self(['M', 'P', 'S', 'Z']);

    /// The letters in the case in which a suit order has them.
    pub fn as_in_order(order: &str) -> Self {
        let written = |suit: Suit| order.chars().find(|letter| Suit::from_letter(*letter) == Some(suit));
        Self(Suit::ALL.map(|suit| written(suit).unwrap_or(suit.letter())))
    }

    pub fn of(self, suit: Suit) -> char {
        self.0[suit as usize]
    }

    pub fn suit_of(self, letter: char) -> Option<Suit> {
        Suit::ALL.into_iter().find(|suit| self.of(*suit) == letter)
    }
}

impl Default for SuitLetters {
    fn default() -> Self {
        Self(Suit::ALL.map(Suit::letter))
    }
}

impl FromStr for SuitLetters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refused =
            |why: &str| Error::invalid_request("letters", format!("the letters {} {why}", quoted(text)));
        let letters: [char; SUITS] = Vec::from_iter(text.chars())
            .try_into()
            .map_err(|_| refused("are not four: give one each for m, p, s and z"))?;
        if letters.iter().any(char::is_ascii_digit) {
            return Err(refused("have a digit, which would read as a tile"));
        }
        if (1..SUITS).any(|place| letters[..place].contains(&letters[place])) {
            return Err(refused("give two suits the same letter"));
        }
        Ok(Self(letters))
    }
}

impl fmt::Display for SuitLetters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.0))
    }
}
