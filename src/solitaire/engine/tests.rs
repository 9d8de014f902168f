use proptest::prelude::*;
use serde::Deserialize;

use super::*;
use crate::solitaire::testing::{graph_of, mover_wins, opened, small_games};
use crate::testing::cases;

const AMPLE: Budget = Budget::Nodes(30_000);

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
        let (position, tail) = (opened(&graph), |idiom| graph.edge(idiom).tail.parse::<u8>().unwrap());
        for budget in [AMPLE, Budget::Time(Duration::from_millis(20))] {
            let decision = Engine::new(budget).choose(&position);
            match decision.verdict {
                Verdict::Win => assert!(game.winning_moves.contains(&tail(decision.idiom.unwrap()))),
                Verdict::Loss => assert_eq!(game.winning_moves, [0; 0]),
                Verdict::Unknown => assert_ne!(budget, AMPLE),
            }
        }
        let replies = Engine::new(AMPLE).analyze(&position);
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
        let (mut position, mut engine) = (Position::new(&graph), Engine::new(AMPLE));
        for pick in picks {
            let (decision, moves) = (engine.choose(&position), position.legal_moves());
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
        let mut decision = Engine::new(AMPLE).choose(&position);
        for pick in picks.into_iter().take(if decision.verdict == Verdict::Win { usize::MAX } else { 0 }) {
            position.play(graph.word(decision.idiom.unwrap())).unwrap();
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            position.push(moves[pick % moves.len()]);
            let mut engine = Engine::new(Budget::Nodes(0));
            decision.proof.inspect(|lost| engine.recall(*lost));
            decision = engine.choose(&position);
            prop_assert_eq!(decision.verdict, Verdict::Win);
        }
    }
}
