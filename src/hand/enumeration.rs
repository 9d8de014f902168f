//! Numbers the hands of a space.
//!
//! Each product of four classes is laid out as a grid: the choices for some suits run along the
//! columns, which become SIMD lanes, and those for the others down the rows. A grid is cut into
//! panels of at most [`PANEL_WIDTH`] columns, and hands are numbered panel by panel, row by row.
//! A suit's *place* is its turn in the order of writing. If the winning tile is written apart, the
//! space is laid out once for each kind of tile, as the hands that hold it, less that tile.
//!
//! Checkpoints hold these numbers. Whatever changes the order must raise [`VERSION`].

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::layout::{Factor, Layout, PANEL_WIDTH};
use super::pattern::{Pattern, PatternTable};
use super::space::{Space, SpaceKind, SuitClass};
use super::spelling::{Glyphs, Spelling, SuitTexts};
use super::suit::{FIVE, SUITS, Suit, TileKind};
use super::tile::{Hand, Tiles};

pub(super) const VERSION: u32 = 1;

/// Which pattern each suit takes from its class, in the order of writing.
pub(super) type Choice = [usize; SUITS];

/// The patterns of one suit that the space cannot tell apart.
struct Class {
    key: SuitClass,
    /// Without the winning tile, if that is of this suit and written apart.
    patterns: Vec<Pattern>,
    texts: OnceLock<SuitTexts>,
}

impl Class {
    /// `None` if there are no patterns.
    fn new(key: SuitClass, patterns: Vec<Pattern>) -> Option<Self> {
        (!patterns.is_empty()).then(|| Self { key, patterns, texts: OnceLock::new() })
    }

    fn without(&self, tile: TileKind) -> Option<Self> {
        Self::new(self.key, self.patterns.iter().filter_map(|pattern| pattern.without(tile)).collect())
    }
}

/// One product.
struct Grid {
    /// Which of its classes each place takes.
    classes: [usize; SUITS],
    /// How many bytes of the message each place takes.
    text_bytes: [usize; SUITS],
    winning_tile: Option<TileKind>,
    layout: Layout,
    first_hand: u64,
}

pub(crate) struct Enumeration {
    pub(super) spelling: Spelling,
    /// In the order of writing.
    classes: [Vec<Class>; SUITS],
    grids: Vec<Grid>,
    total: u64,
}

/// Some columns of a grid, with all its rows.
pub(super) struct Panel<'a> {
    enumeration: &'a Enumeration,
    grid: &'a Grid,
    /// How many patterns each place can take.
    lengths: [usize; SUITS],
    first_column: u64,
    pub width: u64,
    pub hands: Range<u64>,
}

impl Enumeration {
    pub fn new(table: &PatternTable, space: &Space, spelling: &Spelling) -> Self {
        let classes = spelling.order.0.map(|suit| classes_of(table, space, suit, spelling.glyphs));
        let whole_classes = classes.each_ref().map(|classes| 0..classes.len());
        let mut enumeration = Self { spelling: spelling.clone(), classes, grids: Vec::new(), total: 0 };
        if !spelling.winning_last {
            enumeration.add_grids(space, whole_classes, None);
            return enumeration;
        }
        for (place, suit) in spelling.order.0.into_iter().enumerate() {
            for tile in TileKind::all_of(suit) {
                let mut drawn_on = whole_classes.clone();
                let classes = &mut enumeration.classes[place];
                let holding: Vec<Class> =
                    classes[drawn_on[place].clone()].iter().filter_map(|class| class.without(tile)).collect();
                drawn_on[place] = classes.len()..classes.len() + holding.len();
                classes.extend(holding);
                enumeration.add_grids(space, drawn_on, Some(tile));
            }
        }
        enumeration
    }

    /// Lays out the products of these classes of each place.
    fn add_grids(&mut self, space: &Space, drawn_on: [Range<usize>; SUITS], winning_tile: Option<TileKind>) {
        for product in products(&self.classes, &drawn_on, space) {
            let classes: [&Class; SUITS] = std::array::from_fn(|place| &self.classes[place][product[place]]);
            let text_bytes = self.spelling.widths(classes.map(|class| class.patterns[0]));
            let factors = std::array::from_fn(|place| Factor {
                patterns: classes[place].patterns.len() as u64,
                text_bytes: text_bytes[place],
            });
            let layout = Layout::cheapest(factors, self.spelling.prefix.len());
            let hands = layout.columns * layout.rows;
            self.grids.push(Grid {
                classes: product,
                text_bytes,
                winning_tile,
                layout,
                first_hand: self.total,
            });
            self.total += hands;
        }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The panels that hold any of these hands.
    pub(super) fn panels(&self, hands: Range<u64>) -> impl Iterator<Item = Panel<'_>> {
        let end = hands.end.min(self.total);
        let at = move |hand: u64| (hand < end).then(|| self.panel_of(hand));
        std::iter::successors(at(hands.start), move |panel| at(panel.hands.end))
    }

    pub fn hands(&self, numbers: Range<u64>) -> impl Iterator<Item = Hand> {
        self.panels(numbers.clone())
            .flat_map(move |panel| panel.clip(&numbers).map(move |number| panel.hand(number)))
    }

    fn panel_of(&self, hand: u64) -> Panel<'_> {
        let grid = &self.grids[self.grids.partition_point(|grid| grid.first_hand <= hand) - 1];
        let Layout { columns, rows, .. } = grid.layout;
        let panels_before = (hand - grid.first_hand) / (PANEL_WIDTH * rows);
        let first_column = panels_before * PANEL_WIDTH;
        let width = PANEL_WIDTH.min(columns - first_column);
        let start = grid.first_hand + first_column * rows;
        let lengths = std::array::from_fn(|place| self.classes[place][grid.classes[place]].patterns.len());
        Panel { enumeration: self, grid, lengths, first_column, width, hands: start..start + width * rows }
    }
}

impl<'a> Panel<'a> {
    /// Those of the hands that are in this panel.
    pub fn clip(&self, hands: &Range<u64>) -> Range<u64> {
        self.hands.start.max(hands.start)..self.hands.end.min(hands.end)
    }

    pub fn hand(&self, number: u64) -> Hand {
        let offset = number - self.hands.start;
        let choice = self.choice(offset / self.width, offset % self.width);
        let mut tiles = Tiles::default();
        for (place, suit) in self.enumeration.spelling.order.0.into_iter().enumerate() {
            tiles.0[suit as usize] = self.class(place).patterns[choice[place]];
        }
        Hand { sorted: tiles, winning: self.winning_tile() }
    }

    pub fn winning_tile(&self) -> Option<TileKind> {
        self.grid.winning_tile
    }

    /// The row and the column are numbers in mixed radix, with a digit for each of their places.
    pub fn choice(&self, mut row: u64, column: u64) -> Choice {
        let mut column = self.first_column + column;
        let mut choice = [0; SUITS];
        for place in (0..SUITS).rev() {
            let number = if self.is_along_columns(place) { &mut column } else { &mut row };
            let radix = self.lengths[place] as u64;
            choice[place] = (*number % radix) as usize;
            *number /= radix;
        }
        choice
    }

    /// The choices along the panel's first row.
    pub fn across(&self) -> impl Iterator<Item = Choice> {
        self.count_up(self.choice(0, 0), true).take(self.width as usize)
    }

    /// The choices down the panel's first column.
    pub fn down_from(&self, row: u64) -> impl Iterator<Item = Choice> {
        self.count_up(self.choice(row, 0), false)
    }

    /// An odometer, which saves dividing for every hand.
    fn count_up(&self, first: Choice, along_columns: bool) -> impl Iterator<Item = Choice> {
        std::iter::successors(Some(first), move |&(mut choice)| {
            for place in (0..SUITS).rev().filter(|place| self.is_along_columns(*place) == along_columns) {
                choice[place] += 1;
                if choice[place] < self.lengths[place] {
                    return Some(choice);
                }
                choice[place] = 0;
            }
            None
        })
    }

    /// The text of each pattern that a place can take.
    pub fn texts(&self, place: usize) -> &'a SuitTexts {
        let spelling = &self.enumeration.spelling;
        let suit = spelling.order.0[place];
        let class = self.class(place);
        class.texts.get_or_init(|| spelling.suit_texts(&class.patterns, suit))
    }

    /// How many bytes of each place's texts count.
    pub fn text_bytes(&self) -> [usize; SUITS] {
        self.grid.text_bytes
    }

    fn is_along_columns(&self, place: usize) -> bool {
        self.grid.layout.along_columns[place]
    }

    fn class(&self, place: usize) -> &'a Class {
        &self.enumeration.classes[place][self.grid.classes[place]]
    }
}

/// The classes of one suit that can be part of a hand of the space, the smallest size first. A class's texts must be
/// of one length, so where a red five takes more bytes, the patterns that have one are a class apart.
fn classes_of(table: &PatternTable, space: &Space, suit: Suit, glyphs: Glyphs) -> Vec<Class> {
    let telling = space.telling_shapes();
    let known = space.contains.of(suit);
    let room = space.size - (space.contains.size() - known.size());
    let mut classes: BTreeMap<(SuitClass, bool), Vec<Pattern>> = BTreeMap::new();
    for &(shape, plain) in table.of(suit) {
        let key = SuitClass { size: plain.size(), shape: shape & telling };
        let has_a_part_to_play = space.kind == SpaceKind::All || !key.shape.is_empty();
        if key.size > room || !has_a_part_to_play {
            continue;
        }
        if plain.contains(known) {
            classes.entry((key, false)).or_default().push(plain);
        }
        let may_be_red = space.reds && suit.has_red_five() && plain.count(FIVE) > 0;
        if may_be_red && plain.with_red().contains(known) {
            classes.entry((key, !glyphs.red_mark().is_empty())).or_default().push(plain.with_red());
        }
    }
    classes.into_iter().filter_map(|((key, _), patterns)| Class::new(key, patterns)).collect()
}

/// The classes, one a suit, that together make hands of the space. No hand is in two products.
fn products(
    classes: &[Vec<Class>; SUITS],
    drawn_on: &[Range<usize>; SUITS],
    space: &Space,
) -> Vec<[usize; SUITS]> {
    let fitting = |place: usize, room: usize| {
        let keys = drawn_on[place].clone().map(move |index| (index, classes[place][index].key));
        keys.take_while(move |(_, key)| key.size <= room)
    };
    let mut products = Vec::new();
    for (i, first) in fitting(0, space.size) {
        for (j, second) in fitting(1, space.size - first.size) {
            for (k, third) in fitting(2, space.size - first.size - second.size) {
                let room = space.size - first.size - second.size - third.size;
                for (l, last) in fitting(3, room) {
                    if last.size == room && space.admits([first, second, third, last]) {
                        products.push([i, j, k, l]);
                    }
                }
            }
        }
    }
    products
}

#[cfg(test)]
pub(super) mod tests {
    use std::collections::HashSet;
    use std::sync::LazyLock;

    use super::*;
    use crate::hand::space::Form;

    pub static TABLE: LazyLock<PatternTable> = LazyLock::new(|| PatternTable::generate(|_| true));

    fn holding(kind: SpaceKind, known: &str) -> Space {
        Space { contains: known.parse().unwrap(), ..Space::new(kind) }
    }

    fn hands_of(space: &Space) -> Vec<Tiles> {
        Enumeration::new(&TABLE, space, &Spelling::default())
            .hands(0..u64::MAX)
            .map(|hand| hand.tiles())
            .collect()
    }

    #[test]
    fn each_space_lists_once_the_hands_that_waits_put_in_it() {
        for known in ["1111m406p77z", "19m19p19s1234z", "2233m4455p6s"] {
            let all = hands_of(&holding(SpaceKind::All, known));
            assert_eq!(
                all.iter().collect::<HashSet<_>>().len() as u64,
                holding(SpaceKind::All, known).count_of_any_shape()
            );
            let all_waits: Vec<_> = all
                .iter()
                .map(|hand| (hand, hand.waits()))
                .filter(|(_, waits)| waits.all.size() > 0)
                .collect();
            for live in [false, true] {
                let listed = hands_of(&Space { live, ..holding(SpaceKind::Ready, known) });
                let expected: HashSet<_> = all_waits
                    .iter()
                    .filter(|(_, waits)| !live || waits.live.size() > 0)
                    .map(|(hand, _)| *hand)
                    .collect();
                assert!(!listed.is_empty());
                assert_eq!(listed.len(), expected.len());
                assert_eq!(listed.iter().collect::<HashSet<_>>(), expected);
            }
        }
    }

    #[test]
    fn each_tile_of_each_hand_is_written_last_once() {
        let spelling = Spelling { winning_last: true, order: "zmsp".parse().unwrap(), ..Spelling::default() };
        for space in [
            holding(SpaceKind::Complete, "405m11p77z"),
            Space { size: 14, ..holding(SpaceKind::All, "1111m4556p77z19s") },
        ] {
            let mut expected = HashSet::new();
            for tiles in hands_of(&space) {
                let text = tiles.to_string();
                for start in (0..text.len()).step_by(2) {
                    let moved = [&text[..start], &text[start + 2..], &text[start..start + 2]].concat();
                    expected.insert(Hand::read(&moved, true).unwrap());
                }
            }
            let listed: Vec<Hand> = Enumeration::new(&TABLE, &space, &spelling).hands(0..u64::MAX).collect();
            assert!(listed.len() > 1000);
            assert_eq!(listed.len(), expected.len());
            assert_eq!(HashSet::from_iter(listed), expected);
        }
    }

    #[test]
    fn thirteen_orphans_has_the_hands_that_can_be_counted_by_eye() {
        let orphans = |kind| hands_of(&Space { forms: vec![Form::Orphans], ..Space::new(kind) }).len();
        assert_eq!(orphans(SpaceKind::Complete), 13);
        assert_eq!(orphans(SpaceKind::Ready), 13 * 12 + 1);
    }

    /// If this fails, saved checkpoints would be misread: restore the order or raise the version.
    #[test]
    fn the_numbering_is_that_of_its_version() {
        let compact = Spelling {
            notation: crate::hand::spelling::Notation::Compact,
            prefix: "hand:".into(),
            ..Spelling::default()
        };
        let mut sample = Vec::new();
        for (kind, spelling) in [
            (SpaceKind::Ready, Spelling::default()),
            (SpaceKind::Complete, compact),
            (SpaceKind::All, Spelling::default()),
        ] {
            let enumeration = Enumeration::new(&TABLE, &Space::new(kind), &spelling);
            let numbers = (0..enumeration.total()).step_by(enumeration.total() as usize / 5000);
            sample.extend(
                numbers
                    .flat_map(|number| enumeration.hands(number..number + 1))
                    .map(|hand| hand.tiles().to_string()),
            );
        }
        assert_eq!((VERSION, crate::store::digest(sample)), (1, 2_773_037_887_734_646_211));
    }
}
