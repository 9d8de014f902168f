//! Matches, chains and the contest's opening.

use crate::measure::{Bench, data, show, typical};

fn import_contest(bench: &Bench) -> bool {
    data("contest/idiom.json").map(|file| bench.miti_with("import --dict contest", &[&file])).is_some()
}

fn longest(bench: &Bench, name: &str, options: &str) {
    let run = typical(3, |_| bench.miti(&format!("solitaire longest {options}")));
    show(name, format!("{} idioms, bound {}; {run}", run.number("length"), run.number("upper_bound")));
}

pub fn run(bench: &Bench) {
    longest(bench, "longest chain of four-character idioms, by character", "--rule char --length 4");
    if !import_contest(bench) {
        return;
    }
    longest(bench, "longest chain in the contest's list", "--dict contest");
    for opponent in ["greedy", "classic", "mcts"] {
        let score = bench
            .miti(&format!(
                "--dict contest --threads 1 solitaire arena best {opponent} --games 100 --time-ms 20 --seed 1"
            ))
            .json();
        let time = |side: usize| score["ms_per_move"][side].as_f64().unwrap();
        show(
            &format!("best against {opponent}"),
            format!("{} of 100; {:.1} ms a move against {:.1} ms", score["wins"], time(0), time(1)),
        );
    }
}

pub fn prove_opening(bench: &Bench) {
    if import_contest(bench) {
        let run = bench.miti("--dict contest solitaire prove 废理兴工 --max-seconds 60 --memory-mb 2048");
        show("the contest's opening", format!("{}; {run}", run.stdout.trim()));
    }
}
