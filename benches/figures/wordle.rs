//! Wordle's speed, and how many guesses each strategy takes.

use miti::api::wordle::{Method, Symbols};

use crate::measure::{Bench, data, median, show, typical};
use crate::referee::{Game, Referee, score, unlisted};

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
}

/// Plays against the real game's list and readings, with answers in the built-in lists and outside them.
pub fn against_the_game(bench: &Bench) {
    let Some(folder) = data("") else { return };
    let database = miti::Database::open(bench.path("miti.db")).unwrap();
    let referee = Referee::new(folder.as_ref());
    let report = |name: &str, method: Method, answers: &[String]| {
        let games = referee.play(&database, method, answers);
        let (solved, mean) = score(&games);
        show(name, format!("{solved} of {} solved, mean {mean:.3}", games.len()));
        games
    };
    let set_phrases = unlisted(&database, referee.set_phrases(), 300);
    let games = report("unlisted set phrases", Method::default(), &set_phrases);
    time_suggestions(bench, &referee, set_phrases.iter().zip(&games).take(40));
    report("100 of them in zhuyin", Method::default().symbols(Symbols::Zhuyin), &set_phrases[..100]);
    if let Some(file) = data("jieba/dict.txt") {
        let text = std::fs::read_to_string(file).unwrap();
        let is_no_name = |line: &&str| !["nr", "ns", "nt", "nz"].iter().any(|tag| line.contains(tag));
        let words = text.lines().filter(is_no_name).filter_map(|line| line.split(' ').next());
        report("unlisted ordinary words", Method::default(), &unlisted(&database, words, 300));
    }
    let common = referee.common_answers(2000);
    report("common answers", Method::default(), &common);
    let common = &common[..500];
    for symbols in [Symbols::Pinyin, Symbols::Zhuyin, Symbols::Sougou, Symbols::Xiaohe] {
        report(&format!("common answers, {symbols}"), Method::default().symbols(symbols), common);
    }
    let games = report("common answers, strict", Method::default().strict(true), common);
    let refused = games.iter().flat_map(|game| &game.guesses).filter(|guess| !referee.accepts(guess)).count();
    show("strict guesses that the game would refuse", refused);
}

/// Each suggestion of these games again, as a process of its own.
fn time_suggestions<'a>(
    bench: &Bench,
    referee: &Referee,
    games: impl Iterator<Item = (&'a String, &'a Game)>,
) {
    let mut times = Vec::new();
    for (answer, game) in games {
        let mut clues = Vec::new();
        for guess in game.guesses.iter().filter(|guess| *guess != answer) {
            let marks =
                bench.miti_with("wordle mark", &[&referee.as_read(guess), &referee.as_read(answer)]).json();
            clues.push(marks["clue"].as_str().unwrap().to_owned());
            times.push(
                1e3 * bench
                    .miti_with("wordle next", &Vec::from_iter(clues.iter().map(String::as_str)))
                    .seconds,
            );
        }
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    show(
        "a suggestion for those",
        format!("median {:.0} ms, slowest {slowest:.0} ms", median(times, |time| *time)),
    );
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
