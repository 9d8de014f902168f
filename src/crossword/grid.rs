//! A grid, and how it is written as rows of text.

use std::ops::{Index, IndexMut};

use crate::error::{Error, Result};
use crate::language::{Phrase, phrase};
use crate::reading::is_han;

const LONGEST_SIDE: usize = 30;
const NO_CELL: &str = ".。．·・#＃■*＊-－xX×";
const BLANK: &str = "?？_＿□○";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    NoCell,
    Blank,
    Filled(char),
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub row: usize,
    pub column: usize,
}

/// All its rows are of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid(pub Vec<Vec<Square>>);

impl Square {
    pub fn character(self) -> Option<char> {
        if let Self::Filled(character) = self { Some(character) } else { None }
    }
}

impl Grid {
    /// Cells may stand between spaces, or between commas or tabs as a spreadsheet has them. Short rows are filled up.
    pub fn read(lines: &[impl AsRef<str>]) -> Result<Self> {
        let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
        let is_filled = |line: &&str| !line.trim().is_empty();
        let first = lines.iter().position(is_filled).ok_or_else(|| invalid(phrase!("grid.empty")))?;
        let lines = &lines[first..=lines.iter().rposition(is_filled).unwrap_or(first)];
        let too_large = || Error::too_large(format!("a grid has at most {LONGEST_SIDE} rows and columns"));
        if lines.len() > LONGEST_SIDE {
            return Err(too_large());
        }
        let mut rows: Vec<Vec<Square>> =
            (first + 1..).zip(lines).map(|(number, line)| read_row(number, line)).collect::<Result<_>>()?;
        let width =
            rows.iter().filter_map(|row| row.iter().rposition(|square| *square != Square::NoCell)).max();
        let width = 1 + width.ok_or_else(|| invalid(phrase!("grid.empty")))?;
        let width = rows.iter().map(Vec::len).min().unwrap_or(0).clamp(width, width.max(LONGEST_SIDE));
        if width > LONGEST_SIDE {
            return Err(too_large());
        }
        rows.iter_mut().for_each(|row| row.resize(width, Square::NoCell));
        let grid = Self(rows);
        let runs = grid.runs().concat();
        match grid.blanks().into_iter().find(|blank| !runs.contains(blank)) {
            Some(Place { row, column }) => {
                Err(invalid(phrase!("grid.lone-blank", row = first + row + 1, column = column + 1)))
            }
            None => Ok(grid),
        }
    }

    pub fn rows(&self) -> Vec<String> {
        let written =
            |square: &Square| square.character().unwrap_or(if *square == Square::Blank { '?' } else { '.' });
        self.0.iter().map(|row| row.iter().map(written).collect()).collect()
    }

    /// Row by row.
    pub fn cells(&self) -> Vec<Place> {
        let places =
            (0..self.0.len()).flat_map(|row| (0..self.0[row].len()).map(move |column| Place { row, column }));
        places.filter(|place| self[*place] != Square::NoCell).collect()
    }

    pub fn blanks(&self) -> Vec<Place> {
        self.cells().into_iter().filter(|place| self[*place] == Square::Blank).collect()
    }

    /// Those across, and then those down.
    pub fn runs(&self) -> Vec<Vec<Place>> {
        let across = self.cells();
        let mut down = across.clone();
        down.sort_by_key(|place| (place.column, place.row));
        let across = across.chunk_by(|a, b| (a.row, a.column + 1) == (b.row, b.column));
        let down = down.chunk_by(|a, b| (a.row + 1, a.column) == (b.row, b.column));
        across.chain(down).filter(|run| run.len() > 1).map(<[Place]>::to_vec).collect()
    }

    /// With `?` for a blank.
    pub fn text_of(&self, run: &[Place]) -> String {
        run.iter().map(|place| self[*place].character().unwrap_or('?')).collect()
    }
}

fn invalid(reason: Phrase) -> Error {
    Error::phrased(Error::invalid_grid, reason)
}

fn read_row(number: usize, line: &str) -> Result<Vec<Square>> {
    const SEPARATORS: [char; 4] = [',', '，', ';', '\t'];
    let marks: Vec<char> = if line.contains(SEPARATORS) {
        let cells = line.split(SEPARATORS).map(|cell| cell.trim().trim_matches('"'));
        cells.flat_map(|cell| if cell.is_empty() { "." } else { cell }.chars()).collect()
    } else {
        // A wide space takes the room of a character, and so stands for a square.
        line.chars().filter(|mark| !mark.is_whitespace() || *mark == '\u{3000}').collect()
    };
    let square = |(column, mark): (usize, char)| match mark {
        _ if NO_CELL.contains(mark) || mark.is_whitespace() => Ok(Square::NoCell),
        _ if BLANK.contains(mark) => Ok(Square::Blank),
        _ if is_han(mark) => Ok(Square::Filled(mark)),
        _ => Err(invalid(phrase!("grid.not-a-square", row = number, column = column, mark = mark))),
    };
    (1..).zip(marks).map(square).collect()
}

impl Index<Place> for Grid {
    type Output = Square;

    fn index(&self, place: Place) -> &Square {
        &self.0[place.row][place.column]
    }
}

impl IndexMut<Place> for Grid {
    fn index_mut(&mut self, place: Place) -> &mut Square {
        &mut self.0[place.row][place.column]
    }
}
