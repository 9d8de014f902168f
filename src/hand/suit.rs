//! The four suits, their tiles, and how many of those a set and a hand have.
//!
//! A *rank* is a tile's number within its suit, counted from 0. The honours (winds and dragons) count
//! as a suit that has no runs and no red five.

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) const SUITS: usize = 4;
/// Of each suit but the honours.
pub(super) const RANKS: usize = 9;
const HONOUR_RANKS: usize = 7;
/// The rank of which one copy may be red.
pub(super) const FIVE: usize = 4;
/// Of each tile in a set.
pub(super) const COPIES: usize = 4;
/// In a hand that has just drawn, as a winning one has.
pub(super) const MAX_TILES: usize = 14;
/// In a hand between turns.
pub(super) const HELD_TILES: usize = MAX_TILES - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
    pub const ALL: [Self; SUITS] = [Self::Man, Self::Pin, Self::Sou, Self::Honours];

    pub fn letter(self) -> char {
        ['m', 'p', 's', 'z'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.letter() == letter.to_ascii_lowercase())
    }

    pub fn ranks(self) -> usize {
        if self == Self::Honours { HONOUR_RANKS } else { RANKS }
    }

    pub fn has_red_five(self) -> bool {
        self != Self::Honours
    }

    /// The ranks that thirteen orphans needs: the ones and nines, and every honour.
    pub fn orphans(self) -> &'static [usize] {
        if self == Self::Honours { &[0, 1, 2, 3, 4, 5, 6] } else { &[0, RANKS - 1] }
    }

    /// By rank. Unicode itself has the dragons in the other order.
    pub fn unicode_tiles(self) -> &'static str {
        match self {
            Self::Man => "🀇🀈🀉🀊🀋🀌🀍🀎🀏",
            Self::Pin => "🀙🀚🀛🀜🀝🀞🀟🀠🀡",
            Self::Sou => "🀐🀑🀒🀓🀔🀕🀖🀗🀘",
            Self::Honours => "🀀🀁🀂🀃🀆🀅🀄",
        }
    }
}

/// A kind of tile. A red five is a kind of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileKind {
    pub suit: Suit,
    digit: u8,
}

impl TileKind {
    pub const RED_DIGIT: u8 = 0;

    /// `None` if the suit has no such tile.
    pub fn new(suit: Suit, digit: u8) -> Option<Self> {
        let exists =
            if digit == Self::RED_DIGIT { suit.has_red_five() } else { usize::from(digit) <= suit.ranks() };
        exists.then_some(Self { suit, digit })
    }

    pub fn all_of(suit: Suit) -> impl Iterator<Item = Self> {
        (0..=RANKS as u8).filter_map(move |digit| Self::new(suit, digit))
    }

    pub fn digit(self) -> u8 {
        self.digit
    }

    pub fn is_red(self) -> bool {
        self.digit == Self::RED_DIGIT
    }

    pub fn rank(self) -> usize {
        if self.is_red() { FIVE } else { usize::from(self.digit) - 1 }
    }
}

impl fmt::Display for TileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.digit, self.suit.letter())
    }
}
