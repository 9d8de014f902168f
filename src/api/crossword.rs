//! Making and solving idiom crosswords (成语填字).
//!
//! A grid is rows of text, with `.` where there is no cell and `?` for a blank.

use derive_setters::Setters;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::seed::seed_or_new;
use super::selection::IdiomSelection;
use crate::crossword::Grid;
pub use crate::crossword::make::Difficulty;
use crate::crossword::make::{Made, make, side_for};
use crate::crossword::solve::{Terms, fillings};
use crate::dictionary::identity::{simplified_form, traditional_form};
use crate::error::{Error, Problem, Result};
use crate::language::Language;
use crate::reading::{Word, is_han, simplified};

const MOST_WORDS: usize = 30;
const MOST_SOLUTIONS: usize = 10_000;

/// The terms for [`Database::crossword_make`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct CrosswordRequest {
    /// How many idioms it has: 2 to 30, and by default 8. Up to 12 fit ten cells a side.
    pub words: usize,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// Makes it repeat.
    pub seed: Option<u64>,
    /// What to make it of.
    #[serde(flatten)]
    pub selection: IdiomSelection,
}

impl Default for CrosswordRequest {
    fn default() -> Self {
        Self { words: 8, difficulty: Difficulty::default(), seed: None, selection: IdiomSelection::default() }
    }
}

/// A crossword that has exactly one filling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Crossword {
    /// Its rows, with `.` for no cell and `?` for a blank.
    pub grid: Vec<String>,
    /// The same, filled.
    pub solution: Vec<String>,
    /// A character for each blank, in random order. A hard one has some more.
    pub bank: Vec<char>,
    /// Its idioms: those across, and then those down.
    pub words: Vec<Word>,
    /// For each of those, its cells as `[row, column]`, counted from 0.
    pub cells: Vec<Vec<[usize; 2]>>,
    /// It gives this crossword again.
    pub seed: u64,
}

/// A grid for [`Database::crossword_solve`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct FillRequest {
    /// Its rows, in either script, with `.` for no cell and `?` for a blank.
    #[setters(skip)]
    pub grid: Vec<String>,
    /// The characters that the blanks may take, each once.
    #[setters(into)]
    pub bank: Option<String>,
    /// The most solutions to list: up to 10,000, and by default 1,000.
    pub limit: usize,
}

impl Default for FillRequest {
    fn default() -> Self {
        Self { grid: Vec::new(), bank: None, limit: 1000 }
    }
}

impl FillRequest {
    /// Asks for the fillings of these rows.
    pub fn new(grid: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { grid: grid.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// The ways to fill a grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fillings {
    /// The grid as it was read.
    pub grid: Vec<String>,
    /// Each as rows. They have nonstandard forms only if nothing else fits.
    pub solutions: Vec<Vec<String>>,
    /// Whether there are no others. A very open grid can have more than are listed.
    pub complete: bool,
    /// The runs that no idiom fits, whatever crosses them.
    pub unfit: Vec<String>,
}

impl Database {
    /// Lays out interlocking idioms and blanks some cells. If the selection allows none so large, it fails as `too-few`.
    pub fn crossword_make(&self, request: &CrosswordRequest) -> Result<Crossword> {
        let CrosswordRequest { words: count, difficulty, .. } = *request;
        if !(2..=MOST_WORDS).contains(&count) {
            return Err(Error::invalid_request("words", format!("a crossword has 2 to {MOST_WORDS} words")));
        }
        let seed = seed_or_new(request.seed);
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let drawn = self.drawn(&request.selection, difficulty.tier(), &mut random)?;
        let is_traditional = self.language == Language::TraditionalChinese;
        let fillers =
            self.read_dictionary(|dictionary, snapshot| snapshot.fillers(dictionary, is_traditional))?;
        let written = |word: &Word| {
            Vec::from_iter(
                if is_traditional { traditional_form(word) } else { simplified_form(word) }.chars(),
            )
        };
        let mut make_of = |words: &[Word]| {
            let mut seen = FxHashSet::default();
            let is_fit = |word: &Vec<char>| {
                (2..=side_for(count)).contains(&word.len()) && fillers.has(word) && seen.insert(word.clone())
            };
            make(
                &Vec::from_iter(words.iter().map(written).filter(is_fit)),
                count,
                difficulty,
                &fillers,
                &mut random,
            )
        };
        let Made { grid, solution, bank } = make_of(&drawn.words[..drawn.preferred])
            .or_else(
                |most| if drawn.preferred < drawn.words.len() { make_of(&drawn.words) } else { Err(most) },
            )
            .map_err(|most| Problem::TooFew { wanted: count, most })?;
        let runs = solution.runs();
        Ok(Crossword {
            words: runs.iter().map(|run| solution.text_of(run).parse()).collect::<Result<_>>()?,
            cells: runs
                .iter()
                .map(|run| run.iter().map(|place| [place.row, place.column]).collect())
                .collect(),
            grid: grid.rows(),
            solution: solution.rows(),
            bank,
            seed,
        })
    }

    /// Every way to fill a grid with the dictionary's idioms.
    pub fn crossword_solve(&self, request: &FillRequest) -> Result<Fillings> {
        if !(1..=MOST_SOLUTIONS).contains(&request.limit) {
            return Err(Error::invalid_request(
                "limit",
                format!("1 to {MOST_SOLUTIONS} solutions can be listed"),
            ));
        }
        let grid = Grid::read(&request.grid)?;
        let bank: Option<Vec<char>> =
            request.bank.as_ref().map(|bank| bank.chars().filter(|mark| is_han(*mark)).collect());
        if bank.as_ref().is_some_and(|bank| bank.len() > grid.cells().len() + 1000) {
            return Err(Error::too_large("the bank has far more characters than the grid has cells"));
        }
        let fillers = self.read_dictionary(|dictionary, snapshot| {
            let usual = snapshot.fillers(dictionary, false)?;
            let mut given = grid
                .cells()
                .into_iter()
                .filter_map(|place| grid[place].character())
                .chain(bank.iter().flatten().copied());
            let is_traditional =
                given.any(|character| !simplified(character).is_empty() && !usual.has_character(character));
            snapshot.fillers(dictionary, is_traditional)
        })?;
        let fill = |keeps_to_standard| {
            fillings(
                &grid,
                &Terms { fillers: &fillers, keeps_to_standard, bank: bank.as_deref(), most: request.limit },
            )
        };
        let found = Some(fill(true))
            .filter(|found| !found.grids.is_empty() || !found.are_all)
            .unwrap_or_else(|| fill(false));
        let solutions = found.grids.iter().map(Grid::rows).collect();
        Ok(Fillings { grid: grid.rows(), solutions, complete: found.are_all, unfit: found.unfit })
    }
}
