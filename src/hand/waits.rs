//! Whether a hand wins, and which tiles it waits for.
//!
//! A hand of 13 tiles *waits* for each tile that would complete it. A wait is *live* unless the hand
//! itself holds all four copies.

use super::space::{Space, SuitClass};
use super::suit::{COPIES, MAX_TILES, Suit};
use super::tile::Tiles;

/// The tiles that would complete a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waits {
    pub all: Tiles,
    /// Those of which the hand does not already hold all four.
    pub live: Tiles,
}

impl Tiles {
    pub fn is_complete(&self) -> bool {
        let class_of = |suit| SuitClass::of(self.of(suit), suit);
        self.size() == MAX_TILES && Space::complete().admits(Suit::ALL.map(class_of))
    }

    pub fn waits(&self) -> Waits {
        let mut waits = Waits::default();
        for suit in Suit::ALL {
            for rank in 0..suit.ranks() {
                if self.plus(suit, rank).is_complete() {
                    waits.all = waits.all.plus(suit, rank);
                    if self.of(suit).count(rank) < COPIES {
                        waits.live = waits.live.plus(suit, rank);
                    }
                }
            }
        }
        waits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hand::digest::HashKind;
    use crate::hand::spelling::Spelling;
    use crate::hand::tile::Hand;

    #[test]
    fn waits_agree_with_the_recorded_hands() {
        let recorded = include_str!("../../tests/cases/ready-hands.tsv");
        assert!(!recorded.is_empty());
        for line in recorded.lines() {
            let cells: Vec<&str> = line.split('\t').collect();
            let [hand, digest, all, live] = cells[..] else { panic!("{line}") };
            let hand_read = Hand::read(hand, false).unwrap();
            let tiles = hand_read.tiles();
            assert_eq!(Spelling::default().digest(HashKind::Md5, &hand_read).to_string(), digest);
            assert_eq!(Spelling::default().hand(&hand_read), tiles.to_string());
            let waits = tiles.waits();
            assert_eq!(waits.all.to_string(), all, "{hand}");
            assert_eq!(waits.live.to_string(), live, "{hand}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::cases(2000))]

        #[test]
        fn live_waits_are_among_all_waits(suit in "[0-9]{13}m") {
            if let Ok(tiles) = suit.parse::<Tiles>() {
                let waits = tiles.waits();
                assert!(waits.all.of(Suit::Man).contains(waits.live.of(Suit::Man)));
            }
        }
    }
}
