//! Numbers the hands of a space.
//!
//! Each product of four classes is laid out as a grid: the choices for some suits run along the
//! columns, which become SIMD lanes, and those for the others down the rows. A grid is cut into
//! panels of at most [`PANEL_WIDTH`] columns, and hands are numbered panel by panel, row by row.
//!
//! Checkpoints hold these numbers. Whatever changes the order must raise [`VERSION`].

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::pattern::{FIVE, Pattern, PatternTable};
use super::space::{Space, SpaceKind, SuitClass};
use super::spelling::{Spelling, SuitText};
use super::tile::{Suit, Tiles};

pub(super) const VERSION: u32 = 1;
pub(super) const PANEL_WIDTH: u64 = 2688;

/// Which pattern each suit takes from its class, in the order of writing.
pub(super) type Choice = [usize; 4];

/// The patterns of one suit that the space cannot tell apart.
struct Class {
    key: SuitClass,
    patterns: Vec<Pattern>,
    texts: OnceLock<Vec<SuitText>>,
}

struct Grid {
    classes: [usize; 4],
    along_columns: [bool; 4],
    columns: u64,
    rows: u64,
    first_hand: u64,
}

pub(crate) struct Enumeration {
    pub(super) spelling: Spelling,
    /// In the order of writing.
    classes: [Vec<Class>; 4],
    grids: Vec<Grid>,
    total: u64,
}

/// Some columns of a grid, with all its rows.
pub(super) struct Panel<'a> {
    enumeration: &'a Enumeration,
    grid: &'a Grid,
    lengths: [usize; 4],
    first_column: u64,
    pub width: u64,
    pub hands: Range<u64>,
}

impl Enumeration {
    pub fn new(table: &PatternTable, space: &Space, spelling: &Spelling) -> Self {
        let classes = spelling.order.0.map(|suit| classes_of(table, space, suit));
        let (mut grids, mut total) = (Vec::new(), 0);
        for picked in products(&classes, space) {
            let chosen: [&Class; 4] = std::array::from_fn(|place| &classes[place][picked[place]]);
            let lengths = chosen.map(|class| class.patterns.len() as u64);
            let along_columns = cheapest_layout(
                lengths,
                chosen.map(|class| spelling.width(class.key.size)),
                spelling.prefix.len(),
            );
            let (columns, rows) =
                (product(lengths, along_columns), product(lengths, along_columns.map(|along| !along)));
            grids.push(Grid { classes: picked, along_columns, columns, rows, first_hand: total });
            total += columns * rows;
        }
        Self { spelling: spelling.clone(), classes, grids, total }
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

    pub fn hands(&self, numbers: Range<u64>) -> impl Iterator<Item = Tiles> {
        self.panels(numbers.clone())
            .flat_map(move |panel| panel.clip(&numbers).map(move |number| panel.hand(number)))
    }

    fn panel_of(&self, hand: u64) -> Panel<'_> {
        let grid = &self.grids[self.grids.partition_point(|grid| grid.first_hand <= hand) - 1];
        let first_column = (hand - grid.first_hand) / (PANEL_WIDTH * grid.rows) * PANEL_WIDTH;
        let (width, start) =
            (PANEL_WIDTH.min(grid.columns - first_column), grid.first_hand + first_column * grid.rows);
        let lengths = std::array::from_fn(|place| self.classes[place][grid.classes[place]].patterns.len());
        Panel {
            enumeration: self,
            grid,
            lengths,
            first_column,
            width,
            hands: start..start + width * grid.rows,
        }
    }
}

impl<'a> Panel<'a> {
    pub fn clip(&self, hands: &Range<u64>) -> Range<u64> {
        self.hands.start.max(hands.start)..self.hands.end.min(hands.end)
    }

    pub fn hand(&self, number: u64) -> Tiles {
        let offset = number - self.hands.start;
        let (choice, mut tiles) = (self.choice(offset / self.width, offset % self.width), Tiles::default());
        for (place, suit) in self.enumeration.spelling.order.0.into_iter().enumerate() {
            tiles.0[suit as usize] = self.class(place).patterns[choice[place]];
        }
        tiles
    }

    pub fn choice(&self, row: u64, column: u64) -> Choice {
        let (mut left, mut choice) = ([row, self.first_column + column], [0; 4]);
        for place in (0..4).rev() {
            let (left, length) =
                (&mut left[usize::from(self.grid.along_columns[place])], self.lengths[place] as u64);
            (*left, choice[place]) = (*left / length, (*left % length) as usize);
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
            for place in (0..4).rev().filter(|place| self.grid.along_columns[*place] == along_columns) {
                choice[place] += 1;
                if choice[place] < self.lengths[place] {
                    return Some(choice);
                }
                choice[place] = 0;
            }
            None
        })
    }

    /// The text of each pattern that a place can take, and how many bytes of it count.
    pub fn texts(&self, place: usize) -> (&'a [SuitText], usize) {
        let (class, spelling) = (self.class(place), &self.enumeration.spelling);
        let spell = |pattern: &Pattern| spelling.suit_text(*pattern, spelling.order.0[place]);
        (
            class.texts.get_or_init(|| class.patterns.iter().map(spell).collect()),
            spelling.width(class.key.size),
        )
    }

    fn class(&self, place: usize) -> &'a Class {
        &self.enumeration.classes[place][self.grid.classes[place]]
    }
}

fn classes_of(table: &PatternTable, space: &Space, suit: Suit) -> Vec<Class> {
    let (telling, known) = (space.telling_shapes(), space.contains.of(suit));
    let mut classes: BTreeMap<SuitClass, Vec<Pattern>> = BTreeMap::new();
    for &(shape, plain) in table.of(suit) {
        let key = SuitClass { size: plain.size(), shape: shape & telling };
        if key.size <= space.size && (space.kind == SpaceKind::All || !key.shape.is_empty()) {
            let red =
                (space.reds && suit != Suit::Honours && plain.count(FIVE) > 0).then(|| plain.with_red());
            classes
                .entry(key)
                .or_default()
                .extend([plain].into_iter().chain(red).filter(|pattern| pattern.contains(known)));
        }
    }
    classes
        .into_iter()
        .filter(|(_, patterns)| !patterns.is_empty())
        .map(|(key, patterns)| Class { key, patterns, texts: OnceLock::new() })
        .collect()
}

/// The classes, one a suit, that together make hands of the space. No hand is in two products.
fn products(classes: &[Vec<Class>; 4], space: &Space) -> Vec<[usize; 4]> {
    let fitting = |place: usize, room: usize| {
        classes[place].iter().map(|class| class.key).enumerate().take_while(move |(_, key)| key.size <= room)
    };
    let mut products = Vec::new();
    for (i, first) in fitting(0, space.size) {
        for (j, second) in fitting(1, space.size - first.size) {
            for (k, third) in fitting(2, space.size - first.size - second.size) {
                let room = space.size - first.size - second.size - third.size;
                let admitted = fitting(3, room)
                    .filter(|(_, last)| last.size == room && space.admits([first, second, third, *last]));
                products.extend(admitted.map(|(l, _)| [i, j, k, l]));
            }
        }
    }
    products
}

fn product(lengths: [u64; 4], included: [bool; 4]) -> u64 {
    lengths.into_iter().zip(included).filter(|(_, included)| *included).map(|(length, _)| length).product()
}

/// Which suits to run along the columns: those that fill the lanes with the fewest MD5 steps.
///
/// Costs are rough counts of vector instructions. They are fixed here, apart from the kernels,
/// because the numbering must be the same on every machine and in every release.
fn cheapest_layout(lengths: [u64; 4], widths: [usize; 4], prefix_bytes: usize) -> [bool; 4] {
    const BATCH: u64 = 112;
    const PER_COLUMN: u64 = 200;
    const PER_ROW: u64 = 1000;
    /// The last step that reads each word.
    const LAST_USE: [u64; 14] = [48, 55, 62, 53, 60, 51, 58, 49, 56, 63, 54, 61, 52, 59];

    let cost = |along_columns: &[bool; 4]| {
        let (mut start, mut varies) = (prefix_bytes, [false; 14]);
        for place in 0..4 {
            if along_columns[place] && lengths[place] > 1 {
                varies[start / 4..(start + widths[place]).div_ceil(4)].fill(true);
            }
            start += widths[place];
        }
        let words = || (0..14).filter(|word| varies[*word]);
        let steps = words().map(|word| LAST_USE[word]).max().unwrap_or(LAST_USE[0])
            - 3
            - words().next().unwrap_or(0) as u64;
        let per_batch = BATCH / 16 * (5 * steps + 4 * words().count() as u64);
        let (columns, rows) =
            (product(lengths, *along_columns), product(lengths, along_columns.map(|along| !along)));
        columns * PER_COLUMN
            + rows * (columns.div_ceil(PANEL_WIDTH) * PER_ROW + columns.div_ceil(BATCH) * per_batch)
    };
    let layouts = (1..16).map(|bits| std::array::from_fn(|place| bits >> place & 1 == 1));
    layouts.min_by_key(cost).expect("there are fifteen layouts")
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
        Enumeration::new(&TABLE, space, &Spelling::default()).hands(0..u64::MAX).collect()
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
                assert!(!listed.is_empty() && listed.len() == expected.len());
                assert_eq!(listed.iter().collect::<HashSet<_>>(), expected);
            }
        }
    }

    #[test]
    fn thirteen_orphans_has_the_hands_that_can_be_counted_by_eye() {
        let orphans = |kind| hands_of(&Space { forms: vec![Form::Orphans], ..Space::new(kind) }).len();
        assert_eq!((orphans(SpaceKind::Complete), orphans(SpaceKind::Ready)), (13, 13 * 12 + 1));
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
            sample.extend(numbers.flat_map(|number| enumeration.hands(number..number + 1)).map(String::from));
        }
        assert_eq!((VERSION, crate::store::digest(sample)), (1, 2_773_037_887_734_646_211));
    }
}
