//! Matches, chains, solving and the contest's opening.

use crate::measure::{Bench, Measured, OWN_BINARY, data, measure, show, typical};
use crate::tone_graph::ToneGraph;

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

pub fn solve(bench: &Bench) {
    for tier in [2, 3] {
        for rule in ["char", "tone", "sound"] {
            let run = bench.miti(&format!("solitaire solve --tier {tier} --rule {rule} --max-seconds 30"));
            let [won, lost, open, searched] = ["won", "lost", "open", "done"].map(|key| run.number(key));
            let figure = format!("{won} won, {lost} lost, {open} open; {searched} by search; {run}");
            show(&format!("tier {tier} by {rule}"), figure);
        }
    }
    let rival = std::env::var("MITI_RIVAL").ok();
    // Side by side, so that a busy spell of the machine slows both.
    std::thread::scope(|scope| {
        if let Some(rival) = &rival {
            scope.spawn(|| (0..3).for_each(|_| solve_tone_graph("MITI_RIVAL", rival, 60)));
        }
        (0..9).for_each(|_| solve_tone_graph("miti", OWN_BINARY, 20));
    });
}

pub fn solve_long(bench: &Bench) {
    const HOUR: u32 = 3600;
    std::thread::scope(|scope| {
        scope.spawn(|| solve_tone_graph("miti", OWN_BINARY, HOUR));
        let run =
            bench.miti(&format!("--threads 1 solitaire solve --tier 3 --rule sound --max-seconds {HOUR}"));
        show("tier 3 by sound, an hour on one thread", settled(&run));
    });
}

fn settled(run: &Measured) -> String {
    format!("{} of {} settled; {run}", run.number("done"), run.number("total"))
}

/// On one thread, in a new database.
fn solve_tone_graph(name: &str, binary: &str, seconds: u32) {
    let (bench, graph) = (Bench::new(), ToneGraph::new());
    let run = |words: &str, last: &str| {
        measure(bench.miti_command(binary, words, &[last])).unwrap_or_else(|| panic!("{binary} does not run"))
    };
    std::fs::write(bench.path("tones.txt"), graph.word_list()).unwrap();
    run(ToneGraph::IMPORT, "tones.txt");
    let solved =
        run("--dict tones --threads 1 solitaire solve --rule char --max-seconds", &seconds.to_string());
    let verdicts =
        run("sql", "SELECT node, verdict FROM solutions WHERE dict = 'tones' AND verdict NOT NULL").json();
    let known = graph.known_verdicts();
    let agrees = |row: &serde_json::Value| Some(row["verdict"] == *known.get(row["node"].as_str()?)?);
    let checked: Vec<bool> = verdicts.as_array().unwrap().iter().filter_map(agrees).collect();
    let agreeing = checked.iter().filter(|agrees| **agrees).count();
    let figure = format!("{}; {agreeing} of {} agree with another program", settled(&solved), checked.len());
    show(&format!("the tone graph, {name}, {seconds} s"), figure);
}
