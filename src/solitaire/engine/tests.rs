use std::time::Duration;

use proptest::prelude::*;
use serde::Deserialize;

use super::proofs::Proofs;
use super::{Budget, Engine};
use crate::solitaire::player::Player;
use crate::solitaire::position::Position;
use crate::solitaire::testing::{graph_of, mover_wins, opened, small_games};
use crate::solitaire::verdict::Verdict;
use crate::testing::cases;
use crate::watch::Cancel;

const AMPLE: Budget = Budget::Nodes(30_000);

fn engine(budget: Budget) -> Engine {
    Engine::new(budget, &Cancel::new())
}

#[derive(Deserialize)]
struct SmallGame {
    edges: Vec<(u8, u8)>,
    start: u8,
    winning_moves: Vec<u8>,
}

#[test]
fn verdicts_and_moves_agree_with_the_recorded_games() {
    const OUTSIDE: u8 = 99;
    for game in
        serde_json::from_str::<Vec<SmallGame>>(include_str!("../../../tests/cases/small-games.json")).unwrap()
    {
        let graph = graph_of(&[&[(OUTSIDE, game.start)], &game.edges[..]].concat());
        let position = opened(&graph);
        let tail = |idiom| graph.edge(idiom).tail.parse::<u8>().unwrap();
        for budget in [AMPLE, Budget::Time(Duration::from_millis(20))] {
            let decision = engine(budget).choose(&position);
            match decision.verdict {
                Verdict::Win => assert!(game.winning_moves.contains(&tail(decision.idiom.unwrap()))),
                Verdict::Loss => assert_eq!(game.winning_moves, [0; 0]),
                Verdict::Unknown => assert_ne!(budget, AMPLE),
            }
        }
        let replies = engine(AMPLE).analyze(&position);
        let mut winning: Vec<u8> = replies
            .iter()
            .filter(|reply| reply.verdict == Verdict::Win)
            .map(|reply| tail(reply.idioms[0]))
            .collect();
        winning.sort();
        assert_eq!(winning, game.winning_moves);
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn verdicts_agree_with_brute_force_throughout_a_game(edges in small_games(22), picks: [usize; 22]) {
        let graph = graph_of(&edges);
        let mut position = Position::new(&graph);
        let mut engine = engine(AMPLE);
        for pick in picks {
            let decision = engine.choose(&position);
            let moves: Vec<_> = position.legal_moves().collect();
            prop_assert_eq!(
                decision.verdict,
                if mover_wins(&position) { Verdict::Win } else { Verdict::Loss }
            );
            prop_assert_eq!(decision.idiom.is_none(), moves.is_empty());
            let Some(idiom) = decision.idiom else { break };
            position.play(graph.word(idiom)).unwrap();
            prop_assert!(decision.verdict == Verdict::Loss || !mover_wins(&position));
            position.undo();
            position.push(moves[pick % moves.len()]);
        }
    }

    #[test]
    fn a_proven_win_is_converted_with_no_budget_and_no_table(edges in small_games(60), picks: [usize; 30]) {
        let graph = graph_of(&edges);
        let mut position = opened(&graph);
        let mut prover = engine(AMPLE);
        let mut decision = prover.choose(&position);
        prop_assume!(decision.verdict == Verdict::Win);
        let mut saved = prover.proofs.take_new();
        for pick in picks {
            position.play(graph.word(decision.idiom.unwrap())).unwrap();
            let moves: Vec<_> = position.legal_moves().collect();
            if moves.is_empty() {
                break;
            }
            position.push(moves[pick % moves.len()]);
            let mut converter = engine(Budget::Nodes(0));
            converter.proofs = Proofs::with_archive(saved.clone());
            decision = converter.choose(&position);
            prop_assert_eq!(decision.verdict, Verdict::Win);
            saved.add(converter.proofs.take_new());
        }
    }
}
