//! Checks against other people's data, which is read from `../shared/data` and never copied.

use std::fs;

use miti::{Database, WordleRules};
use serde_json::{Value, json};

use crate::referee;
use crate::sandbox::{Sandbox, in_project, strings};

fn data(name: &str) -> String {
    in_project("../shared/data").join(name).display().to_string()
}

fn read(name: &str) -> String {
    fs::read_to_string(data(name)).unwrap()
}

fn with_contest() -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json(&format!("import --dict contest --strict '{}'", data("contest/idiom.json")))["imported"],
        29_507
    );
    sandbox
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_file_imports_whole() {
    let sandbox = Sandbox::new();
    let readings = || sandbox.rows("SELECT word, pinyin FROM idioms WHERE dict = 'xinhua' ORDER BY word");
    let built_in = readings();
    sandbox.ok(&format!("import --strict '{}'", data("xinhua")));
    assert!(readings() == built_in);
    assert_eq!(sandbox.count("SELECT count(explanation) FROM idioms"), 30_883);
    assert!(sandbox.count("SELECT count(answer_pinyin) FROM xiehouyu") > 13_900);
    for (name, count) in [("handle/readings.tsv", 29_760), ("thuocl/THUOCL_chengyu.txt", 8_519)] {
        assert_eq!(
            sandbox.json(&format!("import --dict other --strict '{}'", data(name)))["imported"],
            count
        );
    }
    sandbox
        .run(&format!("import --dict handle '{}'", data("handle")))
        .exits(0)
        .notes("marks.jsonl is not a word list");

    sandbox.script("miti dict export | miti import --dict copy -").exits(0);
    assert!(sandbox.ok("dict export copy") == sandbox.ok("dict export"));
    sandbox.ok("db check");
}

#[test]
#[ignore = "needs ../shared"]
fn the_kill_and_safe_sets_agree_in_all_43_positions() {
    let (sandbox, positions) =
        (with_contest(), serde_json::from_str::<Vec<Value>>(&read("contest/kill-safe-sets.json")).unwrap());
    assert_eq!(positions.len(), 43);
    for position in positions {
        let sets = sandbox
            .typing(
                "--dict contest solitaire sets --history - --json",
                &strings(&position["history"]).join("\n"),
            )
            .json();
        ["k0", "k1", "k2", "s0", "s1", "s2"]
            .into_iter()
            .for_each(|name| assert_eq!(sets[name], position[name], "{name}"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_contest_graph_has_its_known_labels_and_longest_chain() {
    let sandbox = with_contest();
    assert_eq!(
        sandbox
            .rows("SELECT label, count(*) FROM nodes WHERE dict = 'contest' AND rule = 'sound' GROUP BY 1"),
        ["lost,10", "open,355", "won,28"]
    );
    assert_eq!(sandbox.json("--dict contest solitaire longest")["length"], 22_163);
    for opponent in ["greedy", "classic", "mcts"] {
        assert_eq!(
            sandbox.json(&format!(
                "--dict contest solitaire arena best {opponent} --games 4 --nodes 20000 --seed 1"
            ))["wins"],
            4,
            "{opponent}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn all_3000_marks_agree_with_the_games_own() {
    let sandbox = Sandbox::new();
    let database = Database::open(sandbox.database()).unwrap();
    let lines = read("handle/marks.jsonl");
    assert_eq!(lines.lines().count(), 3000);
    for case in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let joined =
            |keys: &[&str]| keys.iter().map(|key| case[key].as_str().unwrap()).collect::<Vec<_>>().join(" ");
        let clue = database
            .wordle_mark(
                &joined(&["guess", "guess_pinyin"]),
                &joined(&["answer", "answer_pinyin"]),
                WordleRules::Handle,
            )
            .unwrap();
        assert_eq!(clue, joined(&["guess", "tone", "initial", "final", "char"]));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn wordle_is_optimal_on_its_own_list_and_solves_the_real_game() {
    let sandbox = Sandbox::new();
    let bench = sandbox.json("wordle bench --uniform");
    assert_eq!(json!([bench["answers"], bench["worst"]]), json!([31_768, 5]));
    let mean = bench["mean"].as_f64().unwrap();
    assert!(mean < bench["lower_bound"].as_f64().unwrap() && mean < 2.61);

    let games = referee::play(&Database::open(sandbox.database()).unwrap(), data("").as_ref(), 2000);
    assert!(games.iter().flatten().count() >= 1980);
}

#[test]
#[ignore = "needs ../shared"]
fn upstreams_own_file_adds_meanings_and_no_broken_word_or_other_reading() {
    let sandbox = Sandbox::new();
    let readings = || sandbox.rows("SELECT word, pinyin FROM idioms WHERE dict = 'xinhua' ORDER BY word");
    let built_in = readings();
    sandbox.ok(&format!("import '{}'", data("upstream/idiom.json")));
    assert!(readings() == built_in);
    assert_eq!(sandbox.count("SELECT count(*) FROM audit WHERE kind = 'damaged-word'"), 37);
    sandbox.run("show 害群之马").exits(0).prints("危害马群的劣马");
    sandbox.run("find --meaning 桅杆").exits(0);
    let unopened = "SELECT count(*) FROM idioms WHERE derivation LIKE '%”%' AND derivation NOT LIKE '%“%'";
    assert_eq!(sandbox.count(unopened), 0);
}

#[test]
#[ignore = "needs ../shared"]
fn zhuyin_agrees_with_the_games_own() {
    let sandbox = Sandbox::new();
    let ours = sandbox.rows("SELECT toneless || ' ' || zhuyin FROM syllable WHERE tone = 1");
    let table = read("handle-modes/symbols.tsv");
    let theirs = table.lines().skip(1).map(|line| line.split('\t').take(2).collect::<Vec<_>>().join(" "));
    // That game also writes ü as v after j, q, x and y.
    let theirs: Vec<_> =
        theirs.filter(|row| !["jv", "qv", "xv", "yv"].iter().any(|v| row.starts_with(v))).collect();
    assert!(theirs.len() > 400 && theirs.iter().all(|row| ours.contains(row)));
}
