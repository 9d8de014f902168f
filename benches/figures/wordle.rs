//! Wordle's speed, and how many guesses each strategy takes.

use crate::measure::{Bench, data, median, show, typical};
use crate::referee;

pub fn run(bench: &Bench) {
    let first_suggestion = |_| {
        bench.remove("miti.db");
        bench.miti("wordle next")
    };
    show("first suggestion, building the database too", typical(3, first_suggestion));
    let ranking = |_| {
        bench.miti_with("sql --write", &["DELETE FROM opener"]);
        bench.miti("wordle openers")
    };
    show("the full ranking of openers", typical(3, ranking));
    later_suggestions(bench);

    for options in [
        "--uniform",
        "--uniform --candidates-only",
        "--uniform --strategy entropy",
        "--uniform --strategy rarity",
        "",
        "--strategy entropy",
        "--strategy rarity",
    ] {
        let result = bench.miti(&format!("wordle bench {options}"));
        let mean = result.number("mean");
        let bound = result.number("lower_bound");
        let json = result.json();
        show(
            &format!("bench {options}"),
            format!(
                "mean {mean:.4}, worst {}, {}; other openers at least {bound:.4}",
                json["worst"], json["opener"]
            ),
        );
    }
    if let Some(folder) = data("") {
        let database = miti::Database::open(bench.path("miti.db")).unwrap();
        let games = referee::play(&database, folder.as_ref(), 2000);
        let solved: Vec<usize> = games.iter().flatten().copied().collect();
        let mean = solved.iter().sum::<usize>() as f64 / solved.len() as f64;
        let worst = solved.iter().max().unwrap();
        show(
            "against the real game's readings",
            format!("{} of {} solved, mean {mean:.3}, worst {worst}", solved.len(), games.len()),
        );
    }
}

fn later_suggestions(bench: &Bench) {
    let opener = bench.miti("wordle next").json()["guess"].as_str().unwrap().to_owned();
    let answers = bench
        .miti_with(
            "sql",
            &["SELECT word FROM idioms WHERE dict = :dict AND length = 4 ORDER BY frequency DESC LIMIT 200"],
        )
        .json();
    let suggest = |row: &serde_json::Value| {
        let marks = bench.miti(&format!("wordle mark {opener} {}", row["word"].as_str().unwrap())).json();
        let groups = ["tone", "initial", "final", "char"].map(|channel| marks[channel].as_str().unwrap());
        let clue = format!("{opener} {}", groups.join(" "));
        1e3 * bench.miti_with("wordle next", &[&clue]).seconds
    };
    let times: Vec<f64> = answers.as_array().unwrap().iter().map(suggest).collect();
    let quick = times.iter().filter(|time| **time <= 50.0).count();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    show(
        "a second suggestion, for 200 common answers",
        format!(
            "median {:.0} ms, {quick} within 50 ms, slowest {slowest:.0} ms",
            median(times, |time| *time)
        ),
    );
}
