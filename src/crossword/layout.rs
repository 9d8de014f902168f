//! Interlocks idioms, so that every run is one of them and all hang together.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::grid::{Grid, Square};

/// How many words are tried through one cell, and of how many that fit the tightest is taken.
const WORDS_TRIED: usize = 24;
const FITS_COMPARED: usize = 12;

/// A row and a column. They may be negative, since the grid grows every way.
type Point = [i32; 2];

/// The index in a [`Point`] that changes along a word.
type Axis = usize;

#[derive(Clone, Copy)]
struct Cell {
    character: char,
    /// For each axis, whether a word runs through it that way.
    is_taken: [bool; 2],
}

#[derive(Clone, Copy)]
struct Placement {
    word: usize,
    start: Point,
    axis: Axis,
}

pub(super) struct Stock<'a> {
    words: &'a [Vec<char>],
    /// Each word that has the character, with its place in it.
    having: FxHashMap<char, Vec<(usize, i32)>>,
    side: i32,
}

#[derive(Default)]
struct Layout {
    cells: FxHashMap<Point, Cell>,
    /// In the order in which they were filled, which unlike the map's is the same on every machine.
    points: Vec<Point>,
    placed: Vec<usize>,
}

fn moved(mut point: Point, axis: Axis, by: i32) -> Point {
    point[axis] += by;
    point
}

/// The first point and the size of the rectangle around them.
fn bounds(points: impl Iterator<Item = Point> + Clone) -> (Point, Point) {
    let along = |axis: Axis| points.clone().map(move |point| point[axis]);
    let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    (first, [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1 - first[axis]))
}

impl<'a> Stock<'a> {
    /// No word may be longer than the side.
    pub fn new(words: &'a [Vec<char>], side: usize) -> Self {
        let mut having: FxHashMap<char, Vec<(usize, i32)>> = FxHashMap::default();
        for (index, word) in words.iter().enumerate() {
            (0..)
                .zip(word)
                .for_each(|(place, character)| having.entry(*character).or_default().push((index, place)));
        }
        Self { words, having, side: side as i32 }
    }

    /// A grid of up to `count` words that grows from the word `first`, and how many it has.
    pub fn interlock(&self, first: usize, count: usize, random: &mut impl Rng) -> (Grid, usize) {
        let mut layout = Layout::default();
        let mut next = Some(Placement { word: first, start: [0, 0], axis: random.random_range(0..2) });
        while let Some(placement) = next {
            layout.place(placement, &self.words[placement.word]);
            next = (layout.placed.len() < count).then(|| self.tightest(&layout, random)).flatten();
        }
        (layout.grid(), layout.placed.len())
    }

    fn tightest(&self, layout: &Layout, random: &mut impl Rng) -> Option<Placement> {
        let mut points = layout.points.clone();
        points.shuffle(random);
        let fit_through = |point: Point| {
            let cell = layout.cells[&point];
            let axis = cell.is_taken.iter().position(|is_taken| !is_taken)?;
            let words = self.having[&cell.character].sample(random, WORDS_TRIED);
            let placements =
                words.map(|&(word, place)| Placement { word, start: moved(point, axis, -place), axis });
            placements
                .filter_map(|placement| Some((self.cost(layout, placement)?, placement)))
                .min_by_key(|fit| fit.0)
        };
        points
            .into_iter()
            .filter_map(fit_through)
            .take(FITS_COMPARED)
            .min_by_key(|fit| fit.0)
            .map(|fit| fit.1)
    }

    /// `None` if it does not fit. Else it is the less, the more it crosses and the smaller the grid stays.
    fn cost(&self, layout: &Layout, Placement { word, start, axis }: Placement) -> Option<i32> {
        let characters = &self.words[word];
        let is_empty = |point| !layout.cells.contains_key(&point);
        let last = moved(start, axis, characters.len() as i32 - 1);
        if layout.placed.contains(&word)
            || !is_empty(moved(start, axis, -1))
            || !is_empty(moved(last, axis, 1))
        {
            return None;
        }
        let mut crossings = 0;
        for (point, character) in (0..).map(|place| moved(start, axis, place)).zip(characters) {
            match layout.cells.get(&point) {
                Some(cell) if cell.character == *character && !cell.is_taken[axis] => crossings += 1,
                None if is_empty(moved(point, 1 - axis, -1)) && is_empty(moved(point, 1 - axis, 1)) => {}
                _ => return None,
            }
        }
        let (_, [height, width]) = bounds(layout.points.iter().copied().chain([start, last]));
        (height.max(width) <= self.side).then_some(height + width - 3 * crossings)
    }
}

impl Layout {
    fn place(&mut self, Placement { word, start, axis }: Placement, characters: &[char]) {
        for (point, &character) in (0..).map(|place| moved(start, axis, place)).zip(characters) {
            self.points.extend((!self.cells.contains_key(&point)).then_some(point));
            self.cells.entry(point).or_insert(Cell { character, is_taken: [false; 2] }).is_taken[axis] = true;
        }
        self.placed.push(word);
    }

    fn grid(&self) -> Grid {
        let ([top, left], [height, width]) = bounds(self.points.iter().copied());
        let square = |point| {
            self.cells.get(&point).map_or(Square::NoCell, |cell: &Cell| Square::Filled(cell.character))
        };
        Grid(
            (top..top + height)
                .map(|row| (left..left + width).map(|column| square([row, column])).collect())
                .collect(),
        )
    }
}
