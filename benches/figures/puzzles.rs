//! Setting puzzles on a loaded dictionary, and as a process beside `find`.

use std::time::Instant;

use miti::Database;
use serde_json::{Value, json};

use crate::measure::{Bench, show, typical};

const SEEDS: u64 = 100;
const PROCESS_RUNS: usize = 21;

pub fn run(bench: &Bench) {
    let database = Database::open(bench.path("miti.db")).unwrap();
    let crosswords =
        ["easy", "medium", "hard"].map(|level| ("crossword/make", json!({"words": 12, "difficulty": level})));
    let endgames = [2, 4].map(|moves| ("solitaire/puzzle", json!({"moves": moves})));
    for (name, request) in crosswords.into_iter().chain(endgames).chain([("quiz", json!({}))]) {
        let time = |seed| {
            let mut request: Value = request.clone();
            request["seed"] = json!(seed);
            let start = Instant::now();
            database.call(name, request).ok().map(|_| 1e3 * start.elapsed().as_secs_f64())
        };
        time(SEEDS);
        let mut times: Vec<f64> = (0..SEEDS).filter_map(time).collect();
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        show(
            &format!("{name} {request}"),
            format!("{} of {SEEDS} set; median {median:.1} ms, slowest {slowest:.1} ms", times.len()),
        );
    }
    let find = typical(PROCESS_RUNS, |_| bench.miti("find 画蛇添足"));
    let make = typical(PROCESS_RUNS, |seed| bench.miti(&format!("crossword make --words 12 --seed {seed}")));
    show("twelve words, as a process", format!("{make}; {:.1}× find", make.seconds / find.seconds));
}
