//! Holds the solver and the maker to trying every character in every blank.

use proptest::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::grid::Square;
use super::make::{Difficulty, make};
use super::solve::{Terms, fillings};
use super::*;
use crate::testing::cases;

const CHARACTERS: [char; 4] = ['甲', '乙', '丙', '丁'];

fn fillers(words: &[String]) -> Fillers {
    Fillers::new(words.iter().map(|word| (word.as_str(), true)))
}

fn by_brute_force(grid: &Grid, words: &[String], bank: Option<&[char]>) -> Vec<Vec<String>> {
    let Some(blank) = grid.blanks().pop() else {
        return Vec::from_iter(
            grid.runs().iter().all(|run| words.contains(&grid.text_of(run))).then(|| grid.rows()),
        );
    };
    let with = |character: char| {
        let mut left = bank.map(<[char]>::to_vec);
        if let Some(left) = &mut left {
            left.remove(left.iter().position(|other| *other == character)?);
        }
        let mut filled = grid.clone();
        filled[blank] = Square::Filled(character);
        Some(by_brute_force(&filled, words, left.as_deref()))
    };
    CHARACTERS.into_iter().filter_map(with).flatten().collect()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_solver_lists_every_filling(
        words in proptest::collection::vec("[甲乙丙丁]{2,3}", 20..60),
        rows in ("[?甲乙][?乙][?.]", "[?丙]\\.[?.]", "[.丁][.]\\."),
        bank in proptest::option::of(proptest::collection::vec(proptest::sample::select(&CHARACTERS[..]), 0..7)),
    ) {
        let Ok(grid) = Grid::read(&[rows.0, rows.1, rows.2]) else { return Ok(()) };
        let terms = Terms { fillers: &fillers(&words), keeps_to_standard: true, bank: bank.as_deref(), most: 9999 };
        let mut found: Vec<_> = fillings(&grid, &terms).grids.iter().map(Grid::rows).collect();
        let mut expected = by_brute_force(&grid, &words, bank.as_deref());
        found.sort();
        expected.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_made_crossword_has_its_words_and_one_filling(
        words in proptest::collection::btree_set("[甲乙丙丁]{4}", 10..20),
        count in 2..5_usize,
        seed: u64,
    ) {
        let words = Vec::from_iter(words);
        let stock: Vec<Vec<char>> = words.iter().map(|word| word.chars().collect()).collect();
        let made = make(&stock, count, Difficulty::Easy, &fillers(&words), &mut Pcg64Mcg::seed_from_u64(seed)).unwrap();
        prop_assert_eq!(made.solution.runs().len(), count);
        for bank in [None, Some(&made.bank[..])] {
            prop_assert_eq!(by_brute_force(&made.grid, &words, bank), [made.solution.rows()]);
        }
    }
}

#[test]
fn a_grid_is_read_as_people_type_it() {
    for text in ["一?\n.?", "\n一 ？\n。 □\n\n", "一,_\n,?", "\"一\"\t?\n\t?", "一＿\n　？"] {
        assert_eq!(Grid::read(&Vec::from_iter(text.lines())).unwrap().rows(), ["一?", ".?"], "{text}");
    }
    let refusal = |rows: &[&str]| Grid::read(rows).unwrap_err().to_string();
    assert!(refusal(&["一?", ".a"]).starts_with("row 2, column 2"));
    assert!(refusal(&["一?.?"]).starts_with("row 1, column 4"));
}
