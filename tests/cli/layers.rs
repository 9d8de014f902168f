//! An import is a layer: it destroys nothing, and can be taken back.

use serde_json::json;

use crate::sandbox::{Sandbox, strings};

/// All that the views show of the words of these tests.
fn state(sandbox: &Sandbox) -> Vec<String> {
    let words =
        "word IN ('画蛇添足', '對牛彈琴', '对牛弹琴', '南辕北辙', '喜大普奔', '关门闭户', '十动然拒')";
    let views =
        ["idioms", "edges", "syllables", "other_syllables", "related", "themes", "word_labels", "audit"];
    let of_words = views.map(|view| format!("SELECT * FROM {view} WHERE {words} ORDER BY 1, 2, 3;")).concat();
    sandbox.rows(&format!(
        "{of_words} SELECT * FROM dictionaries ORDER BY 1; SELECT * FROM characters; SELECT * FROM xiehouyu"
    ))
}

const FILES: [(&str, &str); 6] = [
    (
        "a.csv",
        "word,count,meaning,similar,单元\n画蛇添足,5,甲。,多此一举,一\n對牛彈琴,6,乙。,,一\n喜大普奔,7,丙。,,二\n",
    ),
    ("b.csv", "word,pinyin,count,meaning\n画蛇添足,,50,丁。\n对牛弹琴,,,戊。\n南辕北辙,nán yuán běi zhé,,\n"),
    (
        "c.json",
        r#"{"关门闭户": {"first": "guen", "last": "hu"}, "十动然拒": {"first": "shi", "last": "ju"}}"#,
    ),
    ("d.json", r#"[{"char": "乐", "strokes": 5, "pinyin": "lè"}]"#),
    ("e.json", r#"[{"char": "乐", "pinyin": "lè", "explanation": "喜悦"}]"#),
    ("f.csv", "riddle,answer\n外甥打灯笼,照旧\n"),
];

fn having_imported(
    dict: &str,
    files: impl Iterator<Item = &'static (&'static str, &'static str)>,
) -> (Sandbox, Vec<u64>) {
    let sandbox = Sandbox::new();
    let numbers = files.map(|(name, text)| {
        sandbox.write(name, text);
        sandbox.json(&format!("import --dict {dict} {name}"))["import"].as_u64().unwrap()
    });
    let numbers = numbers.collect();
    (sandbox, numbers)
}

#[test]
fn undoing_each_import_goes_back_through_the_very_same_states() {
    for dict in ["xinhua", "mine"] {
        let sandbox = Sandbox::new();
        let mut states = Vec::new();
        for (name, text) in FILES {
            states.push(state(&sandbox));
            sandbox.write(name, text);
            sandbox.ok(&format!("import --dict {dict} {name}"));
            assert_ne!(states.last(), Some(&state(&sandbox)), "{name}");
        }
        for (expected, (name, _)) in states.iter().zip(FILES).rev() {
            assert_eq!(sandbox.json("import --undo")["name"], name);
            assert_eq!(state(&sandbox), *expected, "{dict} {name}");
        }
        sandbox.refuses("import --undo", "no import to take back");
    }
}

#[test]
fn removing_any_import_is_as_if_it_had_never_been_made() {
    for left_out in [0, 3] {
        let (sandbox, numbers) = having_imported("mine", FILES.iter());
        sandbox.ok(&format!("import --remove {}", numbers[left_out]));
        let (without, _) = having_imported("mine", FILES.iter().filter(|file| **file != FILES[left_out]));
        assert_eq!(state(&sandbox), state(&without));
        sandbox.ok("db check");
        sandbox.refuses(&format!("import --remove {}", numbers[left_out]), "there is no import");
        sandbox.refuses("import --remove 1", "the list that xinhua is made of");
    }
}

#[test]
fn neither_a_second_import_of_a_file_nor_the_built_in_list_changes_anything() {
    let (sandbox, _) = having_imported("xinhua", FILES[..2].iter());
    sandbox.typing("import --keep-readings -", "南轅北轍\tnan2 yuan2 bei3 che4\n").exits(0);
    let before = (state(&sandbox), sandbox.json("import --list"));
    sandbox.run("import a.csv").exits(0).notes("has been imported before").prints("0 updated");
    assert_eq!(sandbox.json("import --dry-run a.csv")["samples"][0]["effect"], "same");
    sandbox.ok("import");
    assert_eq!((state(&sandbox), sandbox.json("import --list")), before);
}

#[test]
fn show_names_the_layer_of_each_field_and_keeps_what_is_covered() {
    let (sandbox, numbers) = having_imported("xinhua", FILES[..2].iter());
    sandbox.ok("word set 画蛇添足 hua4 she2 tian1 ju4");
    let page = sandbox.json("show 画蛇添足");
    let source = |field: &str| {
        page["sources"].as_array().unwrap().iter().find(|source| source["field"] == field).unwrap()["source"]
            .clone()
    };
    assert_eq!(
        ["pinyin", "frequency", "explanation", "english"].map(source),
        ["user", "b.csv", "b.csv", "built-in"]
    );
    assert_eq!(page["covered_meanings"], json!([{"explanation": "甲。", "import": numbers[0]}]));
    sandbox.run("show 画蛇添足").prints("b.csv: frequency, meaning").prints("甲。");
}

#[test]
fn a_repeated_idiom_keeps_each_meaning_and_every_command_shows_the_same() {
    let sandbox = Sandbox::new();
    sandbox
        .typing(
            "import --dict mine -",
            "word,meaning\n喜大普奔,甲。\n喜大普奔,乙。\n喜大普奔,甲。\n一丁不识,丙。\n",
        )
        .exits(0);
    assert_eq!(sandbox.json("show --dict mine 喜大普奔")["explanation"], "甲。\n乙。");
    assert!(sandbox.json("show 一丁不识")["explanation"].is_null());
    assert!(!sandbox.ok("solitaire chain 一丁不识 --count 2 --csv").contains("丙。"));
}

#[test]
fn what_plain_sql_does_outlasts_imports_and_their_removal() {
    let sandbox = Sandbox::new();
    let edits = "UPDATE idiom SET frequency = 9, labelled_tier = 3 WHERE word = '画蛇添足'; DELETE FROM idiom WHERE word = '对牛弹琴'";
    sandbox.shell_connection().execute_batch(edits).unwrap();
    sandbox.typing("import -", FILES[1].1).exits(0);
    sandbox.ok("import --undo");
    sandbox.ok("import");
    assert_eq!(
        sandbox.rows("SELECT frequency, tier FROM idioms WHERE word IN ('画蛇添足', '对牛弹琴')"),
        ["9,3"]
    );
    sandbox.ok("word reset 对牛弹琴");
    sandbox.ok("show 对牛弹琴");
}

#[test]
fn a_newer_list_arrives_by_itself_unless_a_search_rests_on_the_old_graph() {
    let sandbox = Sandbox::new();
    sandbox.typing("import -", FILES[0].1).exits(0);
    let as_it_should_be = state(&sandbox);
    let make_older = || {
        let older =
            "UPDATE idiom SET pinyin = 'guān mén bì hǔ' WHERE word = '关门闭户'; DELETE FROM edited_idiom;
            DELETE FROM builtin_entry; UPDATE property SET value = 2 << 32 WHERE name = 'edition';
            UPDATE dictionary SET edition = 2 << 32, stale = 0";
        sandbox.shell_connection().execute_batch(older).unwrap();
    };
    make_older();
    assert_eq!(state(&sandbox), as_it_should_be);

    sandbox.ok("solitaire solve --tier 1");
    make_older();
    sandbox.run("import --list").notes("xinhua keeps to older lists");
    assert!(
        sandbox.count("SELECT count(*) FROM solutions") > 0
            && sandbox.json("show 守株待兔")["explanation"].is_string()
    );
    sandbox.ok("import");
    assert_eq!(state(&sandbox), as_it_should_be);
}

#[test]
fn a_class_list_is_playable_and_keeps_its_order_and_labels() {
    let sandbox = Sandbox::new();
    let lists = [
        "单元,成语\n第一单元,亡羊补牢\n,心甘情原\n第二单元,鸟语花香\n,守株待免\n",
        "第一单元,亡羊补牢\n第一单元,心甘情原\n第二单元,鸟语花香\n第二单元,守株待免\n",
        "三年级成语\n第一单元\n亡羊补牢\n心甘情原\n第二单元\n鸟语花香\n守株待免\n",
        "第一单元：亡羊补牢、心甘情原\n第二单元：鸟语花香、守株待免\n",
    ];
    for (number, list) in lists.into_iter().enumerate() {
        let report = sandbox.typing(&format!("import --json --dict c{number} -"), list).exits(0).json();
        assert_eq!(
            report["slips"],
            json!([{"word": "心甘情原", "right": "心甘情愿"}, {"word": "守株待免", "right": "守株待兔"}]),
            "{list}"
        );
        let found = |options: &str| {
            let entries = sandbox.json(&format!("find --dict c{number} {options}"));
            Vec::from_iter(
                entries.as_array().unwrap().iter().map(|entry| entry["word"].as_str().unwrap().to_owned()),
            )
        };
        assert_eq!(found("'*'"), ["亡羊补牢", "心甘情原", "鸟语花香", "守株待免"], "{list}");
        assert_eq!(found("--label 单元=第二单元"), ["鸟语花香", "守株待免"], "{list}");
    }
    sandbox.typing("import --dict words -", "认真,不马虎。\n真诚,不虚假。\n诚实,不说谎。\n").exits(0);
    assert_eq!(strings(&sandbox.json("solitaire next --dict words 认真")["replies"]), ["真诚"]);
}
