//! The tiles of one suit, and the parts they can play in a hand.

use super::tile::Suit;

pub(super) const MAX_TILES: usize = 14;
pub(super) const FIVE: usize = 4;

/// A count for each rank, three bits apiece, and whether one of the fives is red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern(u32);

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub(crate) struct Shape: u8 {
        /// Melds, with a pair if two tiles are left over.
        const COMPLETE = 1;
        /// One more tile would make it complete, if only a fifth copy.
        const WAITING = 2;
        /// A tile that exists would.
        const LIVE = 4;
        /// Different pairs, with one single if the size is odd.
        const PAIRS = 8;
        /// Each of the suit's terminals or honours, at most one doubled, and nothing else.
        const ALL_ORPHANS = 16;
        /// The same, with one of them missing.
        const ORPHANS_BUT_ONE = 32;
    }
}

impl Pattern {
    const RED: u32 = 1 << 27;

    /// Ranks count from 0.
    pub fn count(self, rank: usize) -> usize {
        (self.0 >> (3 * rank) & 7) as usize
    }

    pub fn plus(self, rank: usize) -> Self {
        Self(self.0 + (1 << (3 * rank)))
    }

    pub fn size(self) -> usize {
        self.counts().iter().sum()
    }

    pub fn has_red(self) -> bool {
        self.0 & Self::RED != 0
    }

    pub fn with_red(self) -> Self {
        Self(self.0 | Self::RED)
    }

    /// Whether it holds all of `other`, counting a red five as a tile of its own.
    pub fn contains(self, other: Self) -> bool {
        let plain_fives = |pattern: Self| pattern.count(FIVE) - usize::from(pattern.has_red());
        (0..9).all(|rank| self.count(rank) >= other.count(rank))
            && self.has_red() >= other.has_red()
            && plain_fives(self) >= plain_fives(other)
    }

    /// The counts as decimal digits, lowest rank first: 311111113 for nine gates.
    pub fn to_digits(self, suit: Suit) -> u32 {
        (0..suit.ranks()).fold(0, |digits, rank| 10 * digits + self.count(rank) as u32)
    }

    pub fn from_digits(digits: u32, suit: Suit) -> Self {
        Self(
            (0..suit.ranks()).fold((0, digits), |(bits, rest), _| (bits << 3 | (rest % 10) & 7, rest / 10)).0,
        )
    }

    /// Every pattern without a red five that fits in a hand.
    pub fn all(suit: Suit) -> Vec<Self> {
        (0..suit.ranks()).fold(vec![Self::default()], |patterns, rank| {
            let with_rank = |pattern: Self| {
                (0..=4.min(MAX_TILES - pattern.size()))
                    .map(move |count| Self(pattern.0 + ((count as u32) << (3 * rank))))
            };
            patterns.into_iter().flat_map(with_rank).collect()
        })
    }

    pub fn shape(self, suit: Suit) -> Shape {
        let (counts, size) = (self.counts(), self.size());
        let holding = |wanted: usize| counts.iter().filter(|count| **count == wanted).count();
        let waits =
            || (0..suit.ranks()).filter(|rank| size < MAX_TILES && self.plus(*rank).is_complete(suit));
        let orphans: &[usize] = if suit == Suit::Honours { &[0, 1, 2, 3, 4, 5, 6] } else { &[0, 8] };
        let kinds = counts.len() - holding(0);
        let only_orphans =
            size <= kinds + 1 && orphans.iter().map(|rank| counts[*rank]).sum::<usize>() == size;

        let mut shape = Shape::empty();
        shape.set(Shape::COMPLETE, self.is_complete(suit));
        shape.set(Shape::WAITING, waits().next().is_some());
        shape.set(Shape::LIVE, shape.contains(Shape::WAITING) && waits().any(|rank| counts[rank] < 4));
        shape.set(Shape::PAIRS, holding(2) == size / 2 && holding(1) == size % 2);
        shape.set(Shape::ALL_ORPHANS, only_orphans && kinds == orphans.len());
        shape.set(Shape::ORPHANS_BUT_ONE, only_orphans && kinds + 1 == orphans.len());
        shape
    }

    fn counts(self) -> [usize; 9] {
        std::array::from_fn(|rank| self.count(rank))
    }

    fn is_complete(self, suit: Suit) -> bool {
        let without_pair = |rank: usize| Self(self.0 - (2 << (3 * rank)));
        match self.size() % 3 {
            0 => self.is_melds(suit),
            2 => (0..suit.ranks()).any(|rank| self.count(rank) >= 2 && without_pair(rank).is_melds(suit)),
            _ => false,
        }
    }

    /// Three runs from one rank equal three triplets, so what triplets leave over must start runs.
    fn is_melds(self, suit: Suit) -> bool {
        let (mut owed, mut owed_next) = (0, 0);
        for count in self.counts() {
            let Some(runs) = count.checked_sub(owed).map(|left| left % 3) else { return false };
            if runs > 0 && suit == Suit::Honours {
                return false;
            }
            (owed, owed_next) = (owed_next + runs, runs);
        }
        owed == 0
    }
}

/// Patterns with their shapes, as the database holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PatternTable {
    pub numbers: Vec<(Shape, Pattern)>,
    pub honours: Vec<(Shape, Pattern)>,
}

impl PatternTable {
    /// Ordered by shape, then by digits.
    pub fn generate(keep: impl Fn(Shape) -> bool) -> Self {
        let of_suit = |suit| {
            let mut rows: Vec<_> = Pattern::all(suit)
                .into_iter()
                .map(|pattern| (pattern.shape(suit), pattern))
                .filter(|row| keep(row.0))
                .collect();
            rows.sort_by_key(|row| row.0);
            rows
        };
        Self { numbers: of_suit(Suit::Man), honours: of_suit(Suit::Honours) }
    }

    pub fn of(&self, suit: Suit) -> &[(Shape, Pattern)] {
        if suit == Suit::Honours { &self.honours } else { &self.numbers }
    }
}
