//! Matches, chains, solving and the contest's opening.

use crate::measure::{Bench, data, show, typical};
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
    solve_tone_graph(bench, 1, &[20, 40]);
}

pub fn solve_long(bench: &Bench) {
    solve_tone_graph(bench, 2, &[300, 900]);
}

/// Runs one job for each of these times in turn.
fn solve_tone_graph(bench: &Bench, threads: u32, seconds: &[u32]) {
    let graph = ToneGraph::new();
    std::fs::write(bench.path("tones.txt"), graph.word_list()).unwrap();
    bench.miti(&format!("{} tones.txt", ToneGraph::IMPORT));
    for seconds in seconds {
        let solve =
            format!("--dict tones --threads {threads} solitaire solve --rule char --max-seconds {seconds}");
        let run = bench.miti(&solve);
        let figure = format!("{} of {} settled; {run}", run.number("done"), run.number("total"));
        show(&format!("the tone graph, {seconds} s more on {threads} threads"), figure);
    }
    let query = "SELECT node, verdict FROM solutions WHERE dict = 'tones' AND verdict NOT NULL";
    let settled = bench.miti_with("sql", &[query]).json();
    let known = graph.known_verdicts();
    let agrees = |row: &serde_json::Value| Some(row["verdict"] == *known.get(row["node"].as_str()?)?);
    let checked: Vec<bool> = settled.as_array().unwrap().iter().filter_map(agrees).collect();
    let agreeing = checked.iter().filter(|agrees| **agrees).count();
    show("verdicts that agree with another program's", format!("{agreeing} of {}", checked.len()));
}
