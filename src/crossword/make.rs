//! A crossword with exactly one filling, even to someone who ignores its bank.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use super::fillers::Fillers;
use super::grid::{Grid, Place, Square};
use super::layout::Stock;
use super::solve::{Terms, fillings};
use crate::dictionary::Tier;

const ATTEMPTS: usize = 400;

/// How hard a crossword is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// School idioms, with 30% of the cells blank
    Easy,
    /// Everyday idioms, with 45% blank
    #[default]
    Medium,
    /// Everyday idioms, with 55% blank, and characters in the bank that belong nowhere
    Hard,
}

impl Difficulty {
    pub(crate) fn tier(self) -> Tier {
        if self == Self::Easy { Tier::School } else { Tier::Everyday }
    }

    fn blanks_among(self, cells: usize) -> usize {
        let percent = match self {
            Self::Easy => 30,
            Self::Medium => 45,
            Self::Hard => 55,
        };
        cells * percent / 100
    }
}

pub(crate) struct Made {
    pub grid: Grid,
    pub solution: Grid,
    pub bank: Vec<char>,
}

/// Up to twelve words fit ten cells a side, which a finger can tap on a screen of 360 px.
pub(crate) fn side_for(words: usize) -> usize {
    10 + words.saturating_sub(12).div_ceil(3)
}

/// `words` are all among the fillers. If no crossword is found, the error is the most words that one had.
pub(crate) fn make(
    words: &[Vec<char>],
    count: usize,
    difficulty: Difficulty,
    fillers: &Fillers,
    random: &mut impl Rng,
) -> Result<Made, usize> {
    let stock = Stock::new(words, side_for(count));
    let mut most = 0;
    for first in (0..words.len()).cycle().take(ATTEMPTS) {
        let (solution, placed) = stock.interlock(first, count, random);
        if placed < count {
            most = most.max(placed);
        } else if let Some(grid) = blanked(&solution, difficulty, fillers, random) {
            let mut bank: Vec<char> =
                grid.blanks().iter().filter_map(|blank| solution[*blank].character()).collect();
            let decoys = if difficulty == Difficulty::Hard { bank.len() / 4 } else { 0 };
            bank.extend(
                Vec::from_iter(words.sample(random, decoys))
                    .into_iter()
                    .filter_map(|word| word.choose(random)),
            );
            bank.shuffle(random);
            return Ok(Made { grid, solution, bank });
        }
    }
    Err(most)
}

/// Every word gets a blank and keeps a character. Crossings go first, since they are what makes it a crossword.
fn blanked(
    solution: &Grid,
    difficulty: Difficulty,
    fillers: &Fillers,
    random: &mut impl Rng,
) -> Option<Grid> {
    let runs = solution.runs();
    let runs_through = |place: Place| runs.iter().filter(move |run| run.contains(&place));
    let mut cells = solution.cells();
    let wanted = difficulty.blanks_among(cells.len());
    cells.shuffle(random);
    cells.sort_by_key(|place| runs_through(*place).count() == 1);
    let blanks_in =
        |grid: &Grid, run: &[Place]| run.iter().filter(|place| grid[**place] == Square::Blank).count();
    let terms = Terms { fillers, keeps_to_standard: false, bank: None, most: 1 };
    let mut grid = solution.clone();
    for is_first_pass in [true, false] {
        for &place in &cells {
            let is_wanted = match is_first_pass {
                true => runs_through(place).any(|run| blanks_in(&grid, run) == 0),
                false => grid.blanks().len() < wanted,
            };
            if is_wanted
                && grid[place] != Square::Blank
                && runs_through(place).all(|run| blanks_in(&grid, run) + 1 < run.len())
            {
                grid[place] = Square::Blank;
                if !fillings(&grid, &terms).are_all {
                    grid[place] = solution[place];
                }
            }
        }
    }
    (grid.blanks().len() >= wanted && runs.iter().all(|run| blanks_in(&grid, run) > 0)).then_some(grid)
}
