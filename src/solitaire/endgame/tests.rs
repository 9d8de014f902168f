//! Holds the prover and the setter to playing out every line, idiom by idiom.

use proptest::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::solitaire::graph::Move;
use crate::solitaire::position::Position;
use crate::solitaire::testing::{graph_of, opened, seeded, small_games};

fn after<'a>(position: &Position<'a>, idiom: Move) -> Position<'a> {
    let mut next = position.clone();
    next.play(position.graph.word(idiom)).unwrap();
    next
}

fn winning(position: &Position<'_>, moves: u8) -> Vec<Move> {
    let wins = |idiom: &Move| {
        let attacked = after(position, *idiom);
        attacked.legal_moves().all(|reply| !winning(&after(&attacked, reply), moves - 1).is_empty())
    };
    position.legal_moves().filter(|idiom| moves > 0 && wins(idiom)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_prover_finds_just_the_winning_idioms(edges in small_games(12), moves in 1..4_u8) {
        let graph = graph_of(&edges);
        let position = opened(&graph);
        let mut prover = Prover::new(&position, moves);
        prop_assert_eq!(prover.winning_moves(moves).unwrap(), winning(&position, moves));
        for reply in position.legal_moves() {
            let needed = (1..=moves).find(|moves| !winning(&after(&position, reply), *moves).is_empty());
            prop_assert_eq!(prover.moves_needed_after(reply, moves).unwrap(), needed);
        }
    }
}

#[test]
fn an_endgame_is_legal_has_all_its_answers_and_none_wins_sooner() {
    let mut set = [0; 3];
    for seed in 0..300 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let edges = Vec::from_iter((0..22).map(|_| {
            (rand::RngExt::random_range(&mut random, 0..12), rand::RngExt::random_range(&mut random, 0..12))
        }));
        let (graph, moves) = (graph_of(&edges), 1 + (seed % 3) as u8);
        let start = Position::new(&graph);
        let Some(endgame) = set_endgame(&start, moves, graph.moves_at(None), &mut random) else { continue };
        let position = endgame.history.iter().fold(start, |position, idiom| after(&position, *idiom));
        assert_eq!((winning(&position, moves - 1), winning(&position, moves)), (Vec::new(), endgame.answers));
        set[usize::from(moves) - 1] += 1;
    }
    assert!(set.iter().all(|count| *count >= 10), "{set:?}");
}
