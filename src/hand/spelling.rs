//! How a puzzle writes a hand before hashing it.
//!
//! The message is a prefix, the text of each suit in turn, and a suffix. A suit's text depends on its
//! own pattern alone and its length on the number of tiles, so it can be written once and reused.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::md5::MAX_MESSAGE_BYTES;
use super::pattern::Pattern;
use super::suit::{COPIES, FIVE, RANKS, SUITS, Suit};
use super::tile::Tiles;
use crate::error::{Error, Result};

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
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Notation {
    /// A letter after each tile: 1m2m3m
    #[default]
    Long,
    /// A letter after each suit: 123m
    Compact,
}

/// Where a red five stands among the tiles of its suit.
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
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RedPlace {
    /// First among the fives: 4m0m5m6m
    #[default]
    First,
    /// Last among the fives: 4m5m0m6m
    Last,
    /// Before the whole suit, as a plain sort puts it: 0m4m5m6m
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SuitOrder(pub [Suit; SUITS]);

impl Default for SuitOrder {
    fn default() -> Self {
        Self(Suit::ALL)
    }
}

impl FromStr for SuitOrder {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self> {
        let refused = || Error::invalid_request("suit_order", "a suit order has each of m, p, s and z once");
        let suits: Option<Vec<Suit>> = letters.chars().map(Suit::from_letter).collect();
        let order: [Suit; SUITS] = suits.ok_or_else(refused)?.try_into().map_err(|_| refused())?;
        if Suit::ALL.iter().all(|suit| order.contains(suit)) { Ok(Self(order)) } else { Err(refused()) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spelling {
    pub notation: Notation,
    pub order: SuitOrder,
    pub red: RedPlace,
    pub prefix: String,
    pub suffix: String,
}

/// A digit and a letter.
const LONG_TILE_BYTES: usize = 2;

/// The text of one suit, padded with zeros to a size that is quick to copy.
pub(super) type SuitText = [u8; 32];

impl Spelling {
    /// Refuses affixes with which a hand of `size` tiles could outgrow one MD5 block.
    pub fn require_one_block(&self, size: usize) -> Result<()> {
        let hand_bytes = if self.notation == Notation::Long { LONG_TILE_BYTES * size } else { size + SUITS };
        let bytes = self.prefix.len() + hand_bytes + self.suffix.len();
        if bytes > MAX_MESSAGE_BYTES {
            let message = format!(
                "the message would be up to {bytes} bytes, and one MD5 block holds {MAX_MESSAGE_BYTES}"
            );
            return Err(Error::too_large(message).with_hint(format!(
                "the prefix and the suffix may have {} bytes together",
                MAX_MESSAGE_BYTES - hand_bytes
            )));
        }
        Ok(())
    }

    /// How many bytes a suit of `size` tiles takes.
    pub(super) fn width(&self, size: usize) -> usize {
        if self.notation == Notation::Long { LONG_TILE_BYTES * size } else { size + usize::from(size > 0) }
    }

    pub(super) fn suit_text(&self, pattern: Pattern, suit: Suit) -> SuitText {
        const RANK_BYTES: usize = COPIES * LONG_TILE_BYTES;
        let is_long = self.notation == Notation::Long;
        let mut text = [0; size_of::<SuitText>() + RANK_BYTES];
        let mut length = 0;
        // Writing four tiles and keeping `count` of them saves a branch that no processor predicts.
        let mut write = |digit: u8, count: usize| {
            let second = if is_long { suit.letter() } else { digit };
            text[length..][..RANK_BYTES].copy_from_slice([[digit, second]; COPIES].as_flattened());
            length += if is_long { LONG_TILE_BYTES * count } else { count };
        };
        let reds_at = |place| usize::from(pattern.has_red() && self.red == place);
        write(b'0', reds_at(RedPlace::Zero));
        for rank in 0..RANKS {
            if rank == FIVE {
                write(b'0', reds_at(RedPlace::First));
                write(b'5', pattern.count(rank) - usize::from(pattern.has_red()));
                write(b'0', reds_at(RedPlace::Last));
            } else {
                write(b'1' + rank as u8, pattern.count(rank));
            }
        }
        text[length..][..RANK_BYTES].fill(0);
        if !is_long && length > 0 {
            text[length] = suit.letter();
        }
        std::array::from_fn(|place| text[place])
    }

    /// The sorted tiles, without prefix or suffix.
    pub fn hand(&self, tiles: &Tiles) -> String {
        let mut hand = String::new();
        for suit in self.order.0 {
            let text = self.suit_text(tiles.of(suit), suit);
            hand.extend(text.into_iter().take_while(|byte| *byte != 0).map(char::from));
        }
        hand
    }

    pub fn digest(&self, tiles: &Tiles) -> Digest {
        Digest::of(format!("{}{}{}", self.prefix, self.hand(tiles), self.suffix).as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_option_changes_the_spelling_as_it_says() {
        let tiles = "1z 6540m".parse().unwrap();
        let usual = Spelling::default;
        assert_eq!(usual().hand(&tiles), "4m0m5m6m1z");
        assert_eq!(Spelling { red: RedPlace::Last, ..usual() }.hand(&tiles), "4m5m0m6m1z");
        assert_eq!(
            Spelling { red: RedPlace::Zero, notation: Notation::Compact, ..usual() }.hand(&tiles),
            "0456m1z"
        );
        assert_eq!(Spelling { order: "zspm".parse().unwrap(), ..usual() }.hand(&tiles), "1z4m0m5m6m");
    }
}
