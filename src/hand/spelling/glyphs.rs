//! The characters in which a puzzle writes its tiles.

use serde::{Deserialize, Serialize};

use super::letters::SuitLetters;
use crate::hand::suit::{FIVE, Suit, TileKind};

/// What is written for each tile.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Glyphs {
    /// A digit and a letter: 4m0m1p1z
    #[default]
    Digits,
    /// Unicode's tiles: 🀊红🀋🀙🀀
    Unicode,
    /// Simplified Chinese: 四万红五万一筒东
    Chinese,
    /// Traditional Chinese: 四萬紅五萬一筒東
    Traditional,
}

impl Glyphs {
    /// Those that follow the numbers, unless others are given.
    pub(in crate::hand) fn letters(self) -> SuitLetters {
        match self {
            Self::Digits | Self::Unicode => SuitLetters::default(),
            Self::Chinese => SuitLetters(['万', '筒', '条', '字']),
            Self::Traditional => SuitLetters(['萬', '筒', '條', '字']),
        }
    }

    /// Otherwise a tile's own character tells its suit.
    pub(super) fn needs_letter(self, suit: Suit) -> bool {
        self == Self::Digits || self != Self::Unicode && suit != Suit::Honours
    }

    /// What stands before a red five. In digits that is a 0 instead.
    pub(in crate::hand) fn red_mark(self) -> &'static str {
        match self {
            Self::Digits => "",
            Self::Unicode | Self::Chinese => "红",
            Self::Traditional => "紅",
        }
    }

    /// The characters of a suit's ranks, which all have the same length.
    pub(super) fn ranks(self, suit: Suit) -> &'static str {
        match (self, suit) {
            (Self::Digits, _) => "123456789",
            (Self::Unicode, _) => suit.unicode_tiles(),
            (Self::Chinese, Suit::Honours) => "东南西北白发中",
            (Self::Traditional, Suit::Honours) => "東南西北白發中",
            (Self::Chinese | Self::Traditional, _) => "一二三四五六七八九",
        }
    }

    pub(super) fn rank_bytes(self) -> usize {
        match self {
            Self::Digits => '1'.len_utf8(),
            Self::Unicode => '🀇'.len_utf8(),
            Self::Chinese | Self::Traditional => '一'.len_utf8(),
        }
    }

    /// Without its suit's letter.
    #[inline]
    pub(super) fn write(self, suit: Suit, digit: u8, text: &mut String) {
        if self == Self::Digits {
            return text.push(char::from(b'0' + digit));
        }
        let is_red = digit == TileKind::RED_DIGIT;
        let rank = if is_red { FIVE } else { usize::from(digit) - 1 };
        text.push_str(if is_red { self.red_mark() } else { "" });
        text.push_str(&self.ranks(suit)[rank * self.rank_bytes()..][..self.rank_bytes()]);
    }

    pub(super) fn uses(self, character: char) -> bool {
        Suit::ALL.iter().any(|suit| self.ranks(*suit).contains(character))
            || self.red_mark().contains(character)
    }
}
