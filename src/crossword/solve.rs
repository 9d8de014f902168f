//! Every filling of a grid.
//!
//! Each run keeps the words that could still stand in it. Crossings and the bank strike words out until nothing changes,
//! and then the run with the fewest is tried with each of its words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fillers::{Filler, Fillers};
use super::grid::{Grid, Place, Square};

/// How many words may be looked at. It is about a second's work.
const MOST_WORK: usize = 60_000_000;

pub(crate) struct Terms<'a> {
    pub fillers: &'a Fillers,
    pub keeps_to_standard: bool,
    /// Each may fill one blank, and some may be left over.
    pub bank: Option<&'a [char]>,
    pub most: usize,
}

pub(crate) struct Fillings {
    pub grids: Vec<Grid>,
    /// Whether there are no others.
    pub are_all: bool,
    /// The runs that no word fits, whatever crosses them.
    pub unfit: Vec<String>,
}

/// For each run.
type Candidates<'a> = Vec<Vec<&'a Filler>>;

/// A run, and a place along it.
type Seat = (usize, usize);

struct Filling<'a> {
    grid: &'a Grid,
    terms: &'a Terms<'a>,
    /// Each blank, with the one or two runs that it is in.
    blanks: Vec<(Place, Vec<Seat>)>,
    found: Vec<Grid>,
    work: usize,
}

pub(crate) fn fillings(grid: &Grid, terms: &Terms<'_>) -> Fillings {
    let runs = grid.runs();
    let fitting = |run: &Vec<Place>| {
        let mut words =
            terms.fillers.fitting(&Vec::from_iter(run.iter().map(|place| grid[*place].character())));
        words.retain(|word| word.is_standard || !terms.keeps_to_standard);
        words
    };
    let candidates: Candidates<'_> = runs.iter().map(fitting).collect();
    let unfit = runs
        .iter()
        .zip(&candidates)
        .filter(|(_, words)| words.is_empty())
        .map(|(run, _)| grid.text_of(run))
        .collect();
    let seats = |blank: Place| {
        (0..)
            .zip(&runs)
            .filter_map(|(index, run)| Some((index, run.iter().position(|place| *place == blank)?)))
            .collect()
    };
    let blanks = grid.blanks().into_iter().map(|blank| (blank, seats(blank))).collect();
    let mut filling = Filling { grid, terms, blanks, found: Vec::new(), work: 0 };
    let are_all = filling.search(candidates).is_some();
    filling.found.truncate(terms.most);
    Fillings { grids: filling.found, are_all, unfit }
}

impl Filling<'_> {
    /// `None` once it has found more than were asked for, or has run out of work.
    fn search(&mut self, mut candidates: Candidates<'_>) -> Option<()> {
        if !self.narrow(&mut candidates) {
            return (self.work < MOST_WORK).then_some(());
        }
        let open = (0..candidates.len()).filter(|run| candidates[*run].len() > 1);
        let Some(run) = open.min_by_key(|run| candidates[*run].len()) else {
            let mut filled = self.grid.clone();
            for (blank, seats) in &self.blanks {
                filled[*blank] = Square::Filled(candidates[seats[0].0][0].characters[seats[0].1]);
            }
            self.found.push(filled);
            return (self.found.len() <= self.terms.most).then_some(());
        };
        for word in std::mem::take(&mut candidates[run]) {
            let mut chosen = candidates.clone();
            chosen[run] = vec![word];
            self.search(chosen)?;
        }
        Some(())
    }

    /// Tells whether every run still has a word, and there is work left.
    fn narrow(&mut self, candidates: &mut Candidates<'_>) -> bool {
        let size = |candidates: &Candidates<'_>| candidates.iter().map(Vec::len).sum::<usize>();
        loop {
            let before = size(candidates);
            self.work += 4 * (before + self.blanks.len());
            for (_, seats) in &self.blanks {
                if let [one, other] = seats[..] {
                    keep_crossing(candidates, one, other);
                    keep_crossing(candidates, other, one);
                }
            }
            if candidates.iter().any(Vec::is_empty)
                || !self.keep_to_bank(candidates)
                || self.work >= MOST_WORK
            {
                return false;
            }
            if size(candidates) == before {
                return true;
            }
        }
    }

    /// The blanks that are settled take their characters, and the others keep to what is left.
    fn keep_to_bank(&self, candidates: &mut Candidates<'_>) -> bool {
        let Some(bank) = self.terms.bank else { return true };
        let mut left: FxHashMap<char, isize> = FxHashMap::default();
        bank.iter().for_each(|character| *left.entry(*character).or_default() += 1);
        let mut open = Vec::new();
        for (_, seats) in &self.blanks {
            match seats.iter().find(|(run, _)| candidates[*run].len() == 1) {
                Some((run, along)) => *left.entry(candidates[*run][0].characters[*along]).or_default() -= 1,
                None => open.extend(seats),
            }
        }
        for &(run, along) in open {
            candidates[run].retain(|word| left.get(&word.characters[along]).is_some_and(|count| *count > 0));
        }
        left.values().all(|count| *count >= 0)
    }
}

fn keep_crossing(candidates: &mut Candidates<'_>, (run, along): Seat, (other, other_along): Seat) {
    let possible: FxHashSet<char> =
        candidates[other].iter().map(|word| word.characters[other_along]).collect();
    candidates[run].retain(|word| possible.contains(&word.characters[along]));
}
