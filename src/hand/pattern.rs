//! The tiles of one suit, and the parts they can play in a hand.
//!
//! A *meld* is three of a kind (a triplet) or three in a row (a run). No meld or pair spans suits, so
//! a suit's [`Pattern`] can be judged alone; its [`Shape`] lists the kinds of hand it can be part of.

use super::suit::{COPIES, FIVE, MAX_TILES, RANKS, Suit, TileKind};

pub(super) const MELD_TILES: usize = 3;
pub(super) const PAIR_TILES: usize = 2;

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
    /// Enough for a fifth copy, which trying a wait may add.
    const COUNT_BITS: usize = 3;
    const COUNT_MASK: u32 = (1 << Self::COUNT_BITS) - 1;
    const RED: u32 = 1 << (Self::COUNT_BITS * RANKS);

    /// Ranks count from 0.
    pub fn count(self, rank: usize) -> usize {
        (self.0 >> (Self::COUNT_BITS * rank) & Self::COUNT_MASK) as usize
    }

    pub fn plus(self, rank: usize) -> Self {
        self.plus_copies(rank, 1)
    }

    fn plus_copies(self, rank: usize, copies: usize) -> Self {
        Self(self.0 + ((copies as u32) << (Self::COUNT_BITS * rank)))
    }

    fn minus_copies(self, rank: usize, copies: usize) -> Self {
        Self(self.0 - ((copies as u32) << (Self::COUNT_BITS * rank)))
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

    /// With one more of a tile of its suit.
    pub fn with(self, tile: TileKind) -> Self {
        if tile.is_red() { self.plus(FIVE).with_red() } else { self.plus(tile.rank()) }
    }

    /// With one fewer, if it holds the tile.
    pub fn without(self, tile: TileKind) -> Option<Self> {
        let alone = Self::default().with(tile);
        self.contains(alone).then(|| Self(self.0 - alone.0))
    }

    /// Whether it holds all of `other`, counting a red five as a tile of its own.
    pub fn contains(self, other: Self) -> bool {
        let plain_fives = |pattern: Self| pattern.count(FIVE) - usize::from(pattern.has_red());
        (0..RANKS).all(|rank| self.count(rank) >= other.count(rank))
            && self.has_red() >= other.has_red()
            && plain_fives(self) >= plain_fives(other)
    }

    /// The counts as decimal digits, lowest rank first: 311111113 for nine gates.
    pub fn to_digits(self, suit: Suit) -> u32 {
        (0..suit.ranks()).fold(0, |digits, rank| 10 * digits + self.count(rank) as u32)
    }

    /// Undoes [`Self::to_digits`].
    pub fn from_digits(mut digits: u32, suit: Suit) -> Self {
        let mut pattern = Self::default();
        for rank in (0..suit.ranks()).rev() {
            let count = (digits % 10) & Self::COUNT_MASK;
            pattern = pattern.plus_copies(rank, count as usize);
            digits /= 10;
        }
        pattern
    }

    /// Every pattern without a red five that fits in a hand, ordered by its digits.
    pub fn all(suit: Suit) -> Vec<Self> {
        let mut patterns = vec![Self::default()];
        for rank in 0..suit.ranks() {
            let with_each_count = |pattern: Self| {
                let most = COPIES.min(MAX_TILES - pattern.size());
                (0..=most).map(move |copies| pattern.plus_copies(rank, copies))
            };
            patterns = patterns.into_iter().flat_map(with_each_count).collect();
        }
        patterns
    }

    pub fn shape(self, suit: Suit) -> Shape {
        let counts = self.counts();
        let size = self.size();
        let ranks_holding = |copies: usize| counts.iter().filter(|count| **count == copies).count();
        let mut shape = Shape::empty();

        let waits =
            || (0..suit.ranks()).filter(|rank| size < MAX_TILES && self.plus(*rank).is_complete(suit));
        let is_waiting = waits().next().is_some();
        shape.set(Shape::COMPLETE, self.is_complete(suit));
        shape.set(Shape::WAITING, is_waiting);
        shape.set(Shape::LIVE, is_waiting && waits().any(|rank| counts[rank] < COPIES));

        shape.set(Shape::PAIRS, ranks_holding(2) == size / 2 && ranks_holding(1) == size % 2);

        let orphans = suit.orphans();
        let kinds = RANKS - ranks_holding(0);
        let at_most_one_doubled = size <= kinds + 1;
        if at_most_one_doubled && orphans.iter().map(|rank| counts[*rank]).sum::<usize>() == size {
            shape.set(Shape::ALL_ORPHANS, kinds == orphans.len());
            shape.set(Shape::ORPHANS_BUT_ONE, kinds + 1 == orphans.len());
        }
        shape
    }

    fn counts(self) -> [usize; RANKS] {
        std::array::from_fn(|rank| self.count(rank))
    }

    fn is_complete(self, suit: Suit) -> bool {
        let can_be_the_pair =
            |rank| self.count(rank) >= PAIR_TILES && self.minus_copies(rank, PAIR_TILES).is_melds(suit);
        match self.size() % MELD_TILES {
            0 => self.is_melds(suit),
            PAIR_TILES => (0..suit.ranks()).any(can_be_the_pair),
            _ => false,
        }
    }

    /// Three runs from one rank equal three triplets, so what triplets leave over must start runs.
    fn is_melds(self, suit: Suit) -> bool {
        // The tiles that runs already started need of this rank, and of the next.
        let mut owed = 0;
        let mut owed_next = 0;
        for count in self.counts() {
            let Some(left) = count.checked_sub(owed) else { return false };
            let runs = left % MELD_TILES;
            if runs > 0 && suit == Suit::Honours {
                return false;
            }
            owed = owed_next + runs;
            owed_next = runs;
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
                .filter(|(shape, _)| keep(*shape))
                .collect();
            rows.sort_by_key(|(shape, _)| *shape);
            rows
        };
        Self { numbers: of_suit(Suit::Man), honours: of_suit(Suit::Honours) }
    }

    pub fn of(&self, suit: Suit) -> &[(Shape, Pattern)] {
        if suit == Suit::Honours { &self.honours } else { &self.numbers }
    }
}
