//! How a puzzle writes a hand before hashing it.
//!
//! The message is a prefix, the text of each suit in turn, perhaps the winning tile, and a suffix. A
//! suit's text depends on its own pattern alone and its length on its class, so it can be
//! written once and reused. It ends in the separator, which the last text of a hand then loses.

pub(super) mod common;
mod glyphs;
mod letters;
pub(crate) mod options;

use std::fmt;

pub use glyphs::Glyphs;
use letters::{SuitLetters, SuitOrder};
use serde::{Deserialize, Serialize};

use super::digest::{Digest, HashKind};
use super::pattern::Pattern;
use super::space::Space;
use super::suit::{FIVE, MAX_TILES, RANKS, SUITS, Suit, TileKind};
use super::tile::Hand;
use crate::error::{Error, Result, shortened};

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
    #[serde(default)]
    pub glyphs: Glyphs,
}

/// So many bytes are quick to copy, and most suits' texts have fewer.
pub(super) const COPIED_BYTES: usize = 32;
/// Of a prefix, and of a suffix.
const MOST_SALT_BYTES: usize = 4096;
/// Each pattern's text is kept, with a separator for each of its tiles.
const MOST_SEPARATOR_BYTES: usize = 16;

/// The texts of some patterns of one suit and size, end to end.
pub(super) struct SuitTexts {
    bytes: Vec<u8>,
    width: usize,
}

impl SuitTexts {
    /// Copies a text, and up to [`COPIED_BYTES`] of whatever follows it.
    #[inline]
    pub fn copy(&self, index: usize, to: &mut [u8]) {
        let text = &self.bytes[index * self.width..];
        if self.width <= COPIED_BYTES {
            to[..COPIED_BYTES].copy_from_slice(&text[..COPIED_BYTES]);
        } else {
            to[..self.width].copy_from_slice(&text[..self.width]);
        }
    }
}

impl Spelling {
    /// Refuses a space whose hands it cannot write, and messages too long to search.
    pub fn require_fit(&self, space: &Space) -> Result<()> {
        if self.winning_last && space.size != MAX_TILES {
            let reason = format!("{space} have no winning tile to write last");
            return Err(Error::invalid_request("winning_last", reason)
                .with_hint("search the complete hands, or all hands of 14 tiles"));
        }
        for (name, text, most) in [
            ("prefix", &self.prefix, MOST_SALT_BYTES),
            ("suffix", &self.suffix, MOST_SALT_BYTES),
            ("separator", &self.separator, MOST_SEPARATOR_BYTES),
        ] {
            if text.len() > most {
                return Err(Error::too_large(format!(
                    "the {name} has {} bytes, and a search takes up to {most}",
                    text.len()
                )));
            }
        }
        Ok(())
    }

    fn letter(&self, suit: Suit) -> Option<char> {
        self.glyphs.needs_letter(suit).then(|| self.letters.of(suit))
    }

    /// How many bytes the text of a pattern has.
    fn width(&self, suit: Suit, pattern: Pattern) -> usize {
        let size = pattern.size();
        let endings = if self.notation == Notation::Long { size } else { size.min(1) };
        let ending_bytes = self.letter(suit).map_or(0, char::len_utf8) + self.separator.len();
        let red_bytes = usize::from(pattern.has_red()) * self.glyphs.red_mark().len();
        size * self.glyphs.rank_bytes() + red_bytes + endings * ending_bytes
    }

    /// How many bytes of the message each suit takes, given their patterns in the order of writing.
    pub(super) fn widths(&self, patterns: [Pattern; SUITS]) -> [usize; SUITS] {
        let mut widths = std::array::from_fn(|place| self.width(self.order.0[place], patterns[place]));
        if let Some(last) = widths.iter_mut().rfind(|width| **width > 0)
            && !self.winning_last
        {
            *last -= self.separator.len();
        }
        widths
    }

    pub(super) fn suit_texts(&self, patterns: &[Pattern], suit: Suit) -> SuitTexts {
        let width = self.width(suit, patterns[0]);
        let mut text = String::with_capacity(width * patterns.len() + COPIED_BYTES);
        for pattern in patterns {
            self.write_suit(*pattern, suit, &mut text);
        }
        let mut bytes = text.into_bytes();
        bytes.extend([0; COPIED_BYTES]);
        SuitTexts { bytes, width }
    }

    fn write_suit(&self, pattern: Pattern, suit: Suit, text: &mut String) {
        let letter = self.letter(suit);
        let write_ending = |text: &mut String| {
            if let Some(letter) = letter {
                text.push(letter);
            }
            // Even an empty copy is a call, and this runs for every tile of every pattern.
            if !self.separator.is_empty() {
                text.push_str(&self.separator);
            }
        };
        let mut write = |digit: u8, count: usize| {
            for _ in 0..count {
                self.glyphs.write(suit, digit, text);
                if self.notation == Notation::Long {
                    write_ending(text);
                }
            }
        };
        let reds_at = |place| usize::from(pattern.has_red() && self.red == place);
        write(TileKind::RED_DIGIT, reds_at(RedPlace::Zero));
        for rank in 0..RANKS {
            if rank == FIVE {
                write(TileKind::RED_DIGIT, reds_at(RedPlace::First));
                write(FIVE as u8 + 1, pattern.count(rank) - usize::from(pattern.has_red()));
                write(TileKind::RED_DIGIT, reds_at(RedPlace::Last));
            } else {
                write(rank as u8 + 1, pattern.count(rank));
            }
        }
        if self.notation == Notation::Compact && pattern != Pattern::default() {
            write_ending(text);
        }
    }

    pub(super) fn lone_tile(&self, tile: TileKind) -> String {
        let mut text = String::new();
        self.glyphs.write(tile.suit, tile.digit(), &mut text);
        text.extend(self.letter(tile.suit));
        text
    }

    /// Without prefix or suffix.
    pub fn hand(&self, hand: &Hand) -> String {
        let mut text = String::with_capacity(2 * COPIED_BYTES);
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
        Digest::of(digest.kind, self.message(text).as_bytes()) == digest
            && self.read(text).is_ok_and(|hand| self.hand(&hand) == text)
    }

    pub fn digest(&self, kind: HashKind, hand: &Hand) -> Digest {
        Digest::of(kind, self.message(&self.hand(hand)).as_bytes())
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
        let hand = self.hand(&Hand { sorted, winning });
        write!(f, "like {:?}", [shortened(&self.prefix), hand, shortened(&self.suffix)].concat())?;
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
            (usual().glyphs(Glyphs::Unicode), "🀊红🀋🀋🀌🀙🀙🀙🀑🀑🀑🀀🀀🀀🀀"),
            (compact().glyphs(Glyphs::Traditional).separator(" "), "四紅五五六萬 一一一筒 二二二條 東東東東"),
            (
                usual().glyphs(Glyphs::Chinese).letters("万饼索字").winning_last(true),
                "四万五万六万一饼一饼一饼二索二索二索东东东东红五万",
            ),
        ] {
            let spelling = options.checked().unwrap();
            let hand = Hand::read("1111z 222s 111p 6540m", spelling.winning_last).unwrap();
            assert_eq!(spelling.hand(&hand), expected);
            let sorted_bytes: usize =
                spelling.widths(spelling.order.0.map(|suit| hand.sorted.of(suit))).iter().sum();
            assert_eq!(
                sorted_bytes + hand.winning.map_or(0, |tile| spelling.lone_tile(tile).len()),
                expected.len()
            );
            assert_eq!(spelling.read(expected).unwrap(), hand);
            assert_eq!(HandSpelling::from(&spelling).checked().unwrap(), spelling);
        }
    }
}
