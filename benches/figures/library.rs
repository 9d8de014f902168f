//! Calls on a loaded dictionary, as a bot makes them, and the same question as a process.

use std::hint::black_box;
use std::time::{Duration, Instant};

use miti::Database;
use miti::api::lookup::FindRequest;
use miti::api::solitaire::{CheckRequest, MoveRequest, NextRequest, PlayerKind};

use crate::measure::{Bench, median, show, typical};

const GAMES: usize = 500;
const ROUNDS: usize = 7;
const ROUND: Duration = Duration::from_millis(300);
const PROCESS_RUNS: usize = 41;

type Call<'a> = &'a (dyn Fn(&[String]) + Sync);

pub fn run(bench: &Bench) {
    let database = Database::open(bench.path("miti.db")).unwrap();
    let games = games(&database);
    let next = |game: &[String]| {
        drop(black_box(database.solitaire_next(&NextRequest::new(&game[game.len() - 1])).unwrap()))
    };
    let check = |game: &[String]| assert!(database.solitaire_check(&CheckRequest::new(game)).unwrap().legal);
    let easy = |game: &[String]| {
        black_box(database.solitaire_reply(&MoveRequest::new(game).player(PlayerKind::Easy)).unwrap());
    };
    let calls: [(&str, Call<'_>); 3] =
        [("next", &next), ("a check of a move", &check), ("an easy move", &easy)];
    for (name, call) in calls {
        let round = |_| [1, 2].map(|threads| calls_a_second(threads, &games, call));
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect();
        let [alone, _] = median(rounds.clone(), |[alone, _]| *alone);
        let gain = median(rounds.iter().map(|[alone, paired]| paired / alone).collect(), |gain| *gain);
        show(&format!("{name}, loaded"), format!("{:.4} ms; two threads do {gain:.2}× as many", 1e3 / alone));
    }
    drop(database);

    let find = typical(PROCESS_RUNS, |_| bench.miti("find 画蛇添足"));
    let next = typical(PROCESS_RUNS, |_| bench.miti("solitaire next 画蛇添足"));
    show("find, as a process", format!("{:.1} ms", 1e3 * find.seconds));
    show(
        "solitaire next, as a process",
        format!("{:.1} ms; {:.2}× find", 1e3 * next.seconds, next.seconds / find.seconds),
    );
}

/// Up to ten idioms of `easy` against itself, from each of the commonest openings.
fn games(database: &Database) -> Vec<Vec<String>> {
    let play_from = |opening: String| {
        let mut request = MoveRequest::new([opening]).player(PlayerKind::Easy);
        request.thinking.seed = Some(1);
        while request.history.len() < 10
            && let Some(reply) = database.solitaire_reply(&request).unwrap().idiom
        {
            request.history.push(reply);
        }
        request.history
    };
    let openings = database.find(&FindRequest::default().limit(GAMES)).unwrap();
    openings.into_iter().map(|entry| play_from(entry.word.into())).collect()
}

fn calls_a_second(threads: usize, games: &[Vec<String>], call: Call<'_>) -> f64 {
    let rate = || {
        let start = Instant::now();
        let mut calls = 0;
        while start.elapsed() < ROUND {
            games.iter().for_each(|game| call(game));
            calls += games.len();
        }
        calls as f64 / start.elapsed().as_secs_f64()
    };
    std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|_| scope.spawn(rate)).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).sum()
    })
}
