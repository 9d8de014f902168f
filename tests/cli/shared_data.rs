//! Checks against other people's data, which is read from `../shared/data` and never copied.

use std::fs;

use miti::api::wordle::{Channel, MarkRequest, Symbols, Tile, TilesRequest};
use miti::{Database, WordleRules};
use serde_json::Value;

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
    assert_eq!(sandbox.count("SELECT count(explanation) FROM idioms WHERE list = 'xinhua'"), 30_883);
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
fn every_syllable_and_all_1200_marks_agree_with_the_games_own_in_zhuyin_and_shuangpin() {
    let sandbox = Sandbox::new();
    let database = Database::open(sandbox.database()).unwrap();
    let spelled = |tile: &Tile| -> String {
        tile.parts
            .iter()
            .filter(|part| part.channel == Channel::Symbol)
            .map(|part| part.text.as_str())
            .collect()
    };
    let table = read("handle-modes/symbols.tsv");
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        for (symbols, expected) in
            [Symbols::Zhuyin, Symbols::Sougou, Symbols::Xiaohe].into_iter().zip(&row[1..])
        {
            let request = TilesRequest::new(format!("一二三四 {}1 er4 san1 si4", row[0])).symbols(symbols);
            assert_eq!(spelled(&database.wordle_tiles(&request).unwrap()[0]), *expected, "{}", row[0]);
        }
    }
    let vectors = read("handle-modes/marks.jsonl");
    for vector in vectors.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = |key: &str| vector[key].as_str().unwrap();
        let with_pinyin = |key: &str| format!("{} {}", text(key), text(&format!("{key}_pinyin")));
        let symbols = serde_json::from_value(vector["mode"].clone()).unwrap();
        let request = MarkRequest::new(with_pinyin("guess"), with_pinyin("answer")).symbols(symbols);
        let marked = database.wordle_marks(&request).unwrap();
        let marks = format!("{} {} {}", text("tone"), strings(&vector["marks"]).join(","), text("char"));
        assert!(marked.clue.ends_with(&marks), "{vector}: {}", marked.clue);
        assert_eq!(Vec::from_iter(marked.tiles.iter().map(spelled)), strings(&vector["symbols"]));
    }
    assert!(table.lines().count() > 390 && vectors.lines().count() == 1200);
}
