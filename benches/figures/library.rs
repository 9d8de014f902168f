//! Calls on a loaded dictionary, as a bot makes them, and the same question as a process.

use std::hint::black_box;
use std::time::{Duration, Instant};

use miti::Database;
use miti::api::lookup::FindRequest;
use miti::api::solitaire::{CheckRequest, MoveRequest, NextRequest, PlayerKind};

use crate::measure::{Bench, median, show, typical};

const GAMES: usize = 500;
const ROUNDS: usize = 25;
const ROUND: Duration = Duration::from_millis(100);
const PROCESS_RUNS: usize = 41;

type Call = fn(&Database, &[String]);

fn next(database: &Database, game: &[String]) {
    black_box(database.solitaire_next(&NextRequest::new(&game[game.len() - 1])).unwrap());
}

fn check(database: &Database, game: &[String]) {
    assert!(database.solitaire_check(&CheckRequest::new(game)).unwrap().legal);
}

fn easy(database: &Database, game: &[String]) {
    black_box(database.solitaire_reply(&MoveRequest::new(game).player(PlayerKind::Easy)).unwrap());
}

pub fn run(bench: &Bench) {
    let database = Database::open(bench.path("miti.db")).unwrap();
    let other = Database::open(bench.path("other.db")).unwrap();
    let games = games(&database);
    let calls: [(&str, Call); 3] = [("next", next), ("a check of a move", check), ("an easy move", easy)];
    for (name, call) in calls {
        // Two threads that share nothing show the most that this machine can gain.
        let threads: [&[&Database]; 3] = [&[&database], &[&database, &database], &[&database, &other]];
        let round = |_| threads.map(|databases| calls_a_second(databases, &games, call));
        let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect();
        let middle = |figure: fn(&[f64; 3]) -> f64| figure(&median(rounds.clone(), figure));
        let figures = format!(
            "{:.4} ms; two threads do {:.2}× as many, and {:.2}× on two files",
            middle(|[alone, ..]| 1e3 / alone),
            middle(|[alone, sharing, _]| sharing / alone),
            middle(|[alone, _, apart]| apart / alone),
        );
        show(&format!("{name}, loaded"), figures);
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

/// With one thread for each of `databases`.
fn calls_a_second(databases: &[&Database], games: &[Vec<String>], call: Call) -> f64 {
    let rate = |database| {
        let start = Instant::now();
        let mut calls = 0;
        while start.elapsed() < ROUND {
            for game in games {
                call(database, game);
            }
            calls += games.len();
        }
        calls as f64 / start.elapsed().as_secs_f64()
    };
    std::thread::scope(|scope| {
        let running: Vec<_> = databases.iter().map(|database| scope.spawn(move || rate(database))).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).sum()
    })
}
