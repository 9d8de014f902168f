//! How a puzzle writes a hand before hashing it.
//!
//! The message is a prefix, the text of each suit in turn, perhaps the winning tile, and a suffix. A
//! suit's text depends on its own pattern alone and its length on the number of tiles, so it can be
//! written once and reused. It ends in the separator, which the last text of a hand then loses.

pub(super) mod common;
mod letters;
pub(crate) mod options;

use std::fmt;

use letters::{SuitLetters, SuitOrder};
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::md5::{Block, MAX_MESSAGE_BYTES};
use super::pattern::Pattern;
use super::space::Space;
use super::suit::{FIVE, MAX_TILES, RANKS, SUITS, Suit, TileKind};
use super::tile::Hand;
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spelling {
    pub notation: Notation,
    pub order: SuitOrder,
    pub red: RedPlace,
    pub prefix: String,
    pub suffix: String,
    #[serde(default)]
    pub letters: SuitLetters,
    /// Follows every letter but the last.
    #[serde(default)]
    pub separator: String,
    #[serde(default)]
    pub winning_last: bool,
}

/// No text that is hashed is longer, and so many bytes are quick to copy.
pub(super) const COPIED_BYTES: usize = size_of::<Block>();

/// The texts of some patterns of one suit and size, end to end.
pub(super) struct SuitTexts {
    bytes: Vec<u8>,
    width: usize,
}

impl SuitTexts {
    /// A text, and whatever follows it.
    pub fn starting_with(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.width..][..COPIED_BYTES]
    }
}

impl Spelling {
    /// Refuses a space whose hands it cannot write, or not all within one MD5 block.
    pub fn require_fit(&self, space: &Space) -> Result<()> {
        if self.winning_last && space.size != MAX_TILES {
            let reason = format!("{space} have no winning tile to write last");
            return Err(Error::invalid_request("winning_last", reason)
                .with_hint("search the complete hands, or all hands of 14 tiles"));
        }
        let hand_bytes = self.most_hand_bytes(space.size);
        let bytes = self.prefix.len() + hand_bytes + self.suffix.len();
        if bytes <= MAX_MESSAGE_BYTES {
            return Ok(());
        }
        let message = format!(
            "a message spelled {self} would be up to {bytes} bytes, and one MD5 block holds {MAX_MESSAGE_BYTES}"
        );
        Err(Error::too_large(message).with_hint(match MAX_MESSAGE_BYTES.checked_sub(hand_bytes) {
            Some(room) => format!("the prefix and the suffix may have {room} bytes together"),
            None => "a search needs shorter letters, a shorter separator or a compact hand".to_owned(),
        }))
    }

    fn most_hand_bytes(&self, size: usize) -> usize {
        let endings = Suit::ALL.map(|suit| self.ending_bytes(suit));
        let longest = endings.into_iter().fold(0, usize::max);
        let all_endings = match self.notation {
            Notation::Long => size * longest,
            Notation::Compact => endings.iter().sum::<usize>() + usize::from(self.winning_last) * longest,
        };
        size + all_endings - self.separator.len()
    }

    /// The suit's letter and the separator.
    fn ending_bytes(&self, suit: Suit) -> usize {
        self.letters.of(suit).len_utf8() + self.separator.len()
    }

    /// How many bytes the text of `size` tiles of a suit has.
    fn width(&self, suit: Suit, size: usize) -> usize {
        let endings = if self.notation == Notation::Long { size } else { size.min(1) };
        size + endings * self.ending_bytes(suit)
    }

    /// How many bytes of the message each suit takes, given their sizes in the order of writing.
    pub(super) fn widths(&self, sizes: [usize; SUITS]) -> [usize; SUITS] {
        let mut widths = std::array::from_fn(|place| self.width(self.order.0[place], sizes[place]));
        if let Some(last) = widths.iter_mut().rfind(|width| **width > 0)
            && !self.winning_last
        {
            *last -= self.separator.len();
        }
        widths
    }

    pub(super) fn suit_texts(&self, patterns: &[Pattern], suit: Suit, size: usize) -> SuitTexts {
        let width = self.width(suit, size);
        let mut text = String::with_capacity(width * patterns.len() + COPIED_BYTES);
        for pattern in patterns {
            self.write_suit(*pattern, suit, &mut text);
        }
        let mut bytes = text.into_bytes();
        bytes.extend([0; COPIED_BYTES]);
        SuitTexts { bytes, width }
    }

    fn write_suit(&self, pattern: Pattern, suit: Suit, text: &mut String) {
        let write_ending = |text: &mut String| {
            text.push(self.letters.of(suit));
            // Even an empty copy is a call, and this runs for every tile of every pattern.
            if !self.separator.is_empty() {
                text.push_str(&self.separator);
            }
        };
        let mut write = |digit: u8, count: usize| {
            for _ in 0..count {
                text.push(char::from(digit));
                if self.notation == Notation::Long {
                    write_ending(text);
                }
            }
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
        if self.notation == Notation::Compact && pattern != Pattern::default() {
            write_ending(text);
        }
    }

    pub(super) fn lone_tile(&self, tile: TileKind) -> String {
        String::from_iter([tile.digit(), self.letters.of(tile.suit)])
    }

    /// Without prefix or suffix.
    pub fn hand(&self, hand: &Hand) -> String {
        let mut text = String::with_capacity(MAX_MESSAGE_BYTES);
        for suit in self.order.0 {
            self.write_suit(hand.sorted.of(suit), suit, &mut text);
        }
        match hand.winning {
            Some(tile) => text += &self.lone_tile(tile),
            None => text.truncate(text.len().saturating_sub(self.separator.len())),
        }
        text
    }

    /// Reads a hand that has this spelling's letters and separator, in any order.
    pub fn read(&self, text: &str) -> Result<Hand> {
        let as_usual = |character| self.letters.suit_of(character).map_or(character, Suit::letter);
        let tiles =
            if self.separator.is_empty() { text.to_owned() } else { text.replace(&self.separator, "") };
        Hand::read(&String::from_iter(tiles.chars().map(as_usual)), self.winning_last)
    }

    /// Whether it writes some hand as this text, in a message that has this digest.
    pub(super) fn explains(&self, text: &str, digest: Digest) -> bool {
        Digest::of(self.message(text).as_bytes()) == digest
            && self.read(text).is_ok_and(|hand| self.hand(&hand) == text)
    }

    pub fn digest(&self, hand: &Hand) -> Digest {
        Digest::of(self.message(&self.hand(hand)).as_bytes())
    }

    fn message(&self, hand: &str) -> String {
        format!("{}{hand}{}", self.prefix, self.suffix)
    }
}

/// By an example that shows every choice: `like "4m0m5m1p1s1z"`.
impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sorted = "405m1p1s1z".parse().expect("these are tiles");
        let winning = TileKind::new(Suit::Man, 6).filter(|_| self.winning_last);
        write!(f, "like {:?}", self.message(&self.hand(&Hand { sorted, winning })))?;
        if self.winning_last { f.write_str(" with the winning tile last") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::options::HandSpelling;
    use super::*;

    #[test]
    fn each_option_changes_the_spelling_as_it_says() {
        let usual = HandSpelling::default;
        let compact = || usual().compact(true);
        for (options, expected) in [
            (usual(), "4m0m5m6m1p1p1p2s2s2s1z1z1z1z"),
            (usual().red(RedPlace::Last), "4m5m0m6m1p1p1p2s2s2s1z1z1z1z"),
            (usual().separator(", "), "4m, 0m, 5m, 6m, 1p, 1p, 1p, 2s, 2s, 2s, 1z, 1z, 1z, 1z"),
            (usual().winning_last(true), "4m5m6m1p1p1p2s2s2s1z1z1z1z0m"),
            (compact().red(RedPlace::Zero), "0456m111p222s1111z"),
            (compact().suit_order("zspm"), "1111z222s111p4056m"),
            (compact().suit_order("ZspM"), "1111Z222s111p4056M"),
            (compact().letters("万筒条字").suit_order("mspz"), "4056万222条111筒1111字"),
            (compact().letters("mspz").separator(" ").winning_last(true), "456m 111s 222p 1111z 0m"),
        ] {
            let spelling = options.checked().unwrap();
            let hand = Hand::read("1111z 222s 111p 6540m", spelling.winning_last).unwrap();
            assert_eq!(spelling.hand(&hand), expected);
            assert_eq!(spelling.most_hand_bytes(MAX_TILES), expected.len());
            assert_eq!(spelling.read(expected).unwrap(), hand);
            assert_eq!(HandSpelling::from(&spelling).checked().unwrap(), spelling);
        }
    }
}
