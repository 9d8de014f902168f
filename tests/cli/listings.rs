//! The formats and `--output`, which every listing shares.

use std::fs;

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const FIND_HEADER: &str = "word,pinyin,meaning,derivation,example,frequency,tier,traditional,zhuyin,english";

/// Each worksheet's rows. No cell may be a formula.
fn worksheets(sandbox: &Sandbox, name: &str) -> Vec<Vec<Vec<Data>>> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(sandbox.path(name)).unwrap();
    let names = workbook.sheet_names();
    let rows_of = |name: String| {
        assert!(workbook.worksheet_formula(&name).unwrap().is_empty());
        workbook.worksheet_range(&name).unwrap().rows().map(<[Data]>::to_vec).collect()
    };
    names.into_iter().map(rows_of).collect()
}

fn with_meaning(meaning: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let statement =
        "INSERT INTO override (dictionary_id, word, action, explanation) VALUES (1, '画蛇添足', 'change', ?)";
    sandbox.shell_connection().execute(statement, [meaning]).unwrap();
    sandbox
}

#[test]
fn every_listing_takes_the_formats() {
    let sandbox = Sandbox::with_common_idioms();
    sandbox.ok("word set 一个顶俩 --meaning 抵得上两个");
    sandbox.typing("solitaire play", "").exits(3);
    sandbox.run(&format!("hand search {} --space all --max-seconds 0", "0".repeat(32))).exits(3);
    for (command, start) in [
        ("find 画蛇添足", &*format!("{FIND_HEADER}\n画蛇添足,huà shé tiān zú,事")),
        ("audit 关门闭户", "word,position,kind,written,chosen,reason\n关门闭户,"),
        ("dict list", "dict,idioms,meanings,characters,words,xiehouyu\n"),
        ("word list", "word,action,pinyin,meaning\n一个顶俩,"),
        ("solitaire next 画蛇添足 --rule char", "word,pinyin,meaning\n足"),
        ("solitaire path 画蛇添足 一个顶俩", "word,pinyin,meaning\n画蛇添足,huà shé tiān zú,事"),
        ("solitaire chain 画蛇添足", "word,pinyin,meaning\n画蛇添足,huà shé tiān zú,事"),
        ("solitaire longest --dict common", "word,pinyin,meaning\n"),
        ("solitaire analyze 画蛇添足 --nodes 10", "verdict,next,idiom,alike,line\n"),
        (
            "solitaire games",
            "id,dict,rule,first_player,second_player,status,winner,idioms,created,ending\n1,xinhua,",
        ),
        ("wordle openers --dict common --top 2", "word,feedbacks,lower_bound,mean,entropy\n"),
        ("hand jobs", "id,status,done,total,seconds,summary\n1,paused,"),
        ("hand list --space complete --forms orphans", "hand\n1"),
        ("sql --list", "name,description,sql\naabb,"),
    ] {
        let csv = sandbox.ok(&format!("{command} --csv"));
        assert!(csv.starts_with(start), "{command}: {csv}");
        let rows = csv::Reader::from_reader(csv.as_bytes()).records().count();
        assert!(rows > 0, "{command}");
        assert_eq!(sandbox.ok(&format!("{command} --format jsonl")).lines().count(), rows, "{command}");
        assert_eq!(sandbox.json(&format!("{command} -o list.xlsx")), json!({"exported": rows}));
        assert_eq!(worksheets(&sandbox, "list.xlsx")[0].len(), 1 + rows, "{command}");
    }
    assert!(sandbox.ok("word list --csv").ends_with(",抵得上两个\n"));
    assert_eq!(sandbox.ok("solitaire jobs --format tsv"), "id\tstatus\tdone\ttotal\tseconds\tsummary\n");
    assert_eq!(sandbox.run("find 马 --format json").json(), sandbox.json("find 马"));
    assert_eq!(sandbox.run("find 马马马 --csv").exits(1).stdout, format!("{FIND_HEADER}\n"));
}

#[test]
fn a_workbook_keeps_whole_texts_as_text_and_numbers_as_numbers() {
    let meaning = format!("=1+1 <b>&\"\0\u{1b}_x0041_\n{}", "蛇本来没有脚。".repeat(40));
    let sandbox = with_meaning(&meaning);
    sandbox.run("find 画蛇添足 -o 蛇.XLSX").exits(0).prints("wrote 1 row to 蛇.XLSX");
    let rows = &worksheets(&sandbox, "蛇.XLSX")[0];
    assert_eq!(rows[0].iter().map(Data::to_string).collect::<Vec<_>>().join(","), FIND_HEADER);
    assert_eq!(rows[1][2], Data::String(meaning));
    assert_eq!(rows[1][6], Data::Float(1.0));

    sandbox
        .script("miti sql \"SELECT 9007199254740993, '007'; SELECT 0.5\" --format xlsx > two.xlsx")
        .exits(0);
    let sheets = worksheets(&sandbox, "two.xlsx");
    assert_eq!(sheets[0][1], [Data::from("9007199254740993"), Data::from("007")]);
    assert_eq!(sheets[1][1], [Data::Float(0.5)]);
}

#[test]
fn text_formats_keep_a_formula_harmless() {
    let sandbox = with_meaning("\0=A1\t\"x\"\ny");
    for format in ["csv", "tsv", "excel"] {
        sandbox.run(&format!("find 画蛇添足 --format {format}")).exits(0).prints("\"'\0=A1\t\"\"x\"\"\ny\"");
    }
}

#[test]
fn an_anki_note_has_a_front_and_one_back_with_all_the_rest() {
    let notes = with_meaning("<b>蛇</b>\n[sound:a]").ok("find 画蛇添足 --format anki");
    let (header, note) = notes.split_at(notes.find('画').unwrap());
    assert_eq!(header, "#separator:tab\n#html:true\n");
    assert_eq!(note.split('\t').count(), 2);
    for part in [">huà shé tiān zú<", ">&lt;b&gt;蛇&lt;/b&gt;<br>&#91;sound:a]<", "tier\"\" hidden>1<"] {
        assert!(note.contains(part), "{note}");
    }
    let notes = Sandbox::new().ok("sql \"SELECT '#1' AS a, 2 AS tier\" --format anki");
    assert!(notes.ends_with("\"#1\"\t\"<div class=\"\"tier\"\">2</div>\"\n"), "{notes}");
}

#[test]
fn a_file_is_replaced_only_by_a_whole_export() {
    let sandbox = with_meaning(&"𠀀".repeat(16_384));
    sandbox.write("out/kept.xlsx", "as it was");
    sandbox.refuses("find 画蛇添足 -o out/kept.xlsx", "\"meaning\" in row 2 is longer than the 32767");
    sandbox.refuses("sql 'SELECT 1; SELECT nope' --csv -o out/kept.xlsx", "no such column");
    sandbox.refuses("sql 'SELECT 1; SELECT nope' -o out/new.csv", "no such column");
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT NULL FROM n";
    sandbox.refuses(&format!("sql '{endless}' -o out/kept.xlsx"), "at most 1048575 rows");
    assert_eq!(fs::read_to_string(sandbox.path("out/kept.xlsx")).unwrap(), "as it was");
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);

    sandbox.ok("sql 'SELECT 1 AS a' --csv -o out/kept.xlsx");
    assert_eq!(fs::read_to_string(sandbox.path("out/kept.xlsx")).unwrap(), "a\n1\n");
}

#[test]
fn an_output_that_cannot_be_right_is_refused() {
    let sandbox = Sandbox::new();
    let mut paths = vec!["miti.db", "miti.db-wal", "."];
    // On Windows it takes a privilege to make a link.
    if cfg!(unix) {
        sandbox.script("ln -s miti.db link.csv").exits(0);
        paths.push("link.csv");
    }
    for path in paths {
        sandbox.refuses(&format!("find 马 --csv -o {path}"), "the database itself, or not a file");
    }
    sandbox.refuses("find 马 -o cards.txt", "--format anki");
    sandbox.refuses("find 马 -o nowhere/a.csv", "nowhere/a.csv");
    sandbox.refuses("sql .tables -o a.xlsx", "cannot write a workbook");
}

#[test]
fn a_random_draw_is_of_the_matches_and_repeats_with_its_seed() {
    let sandbox = Sandbox::new();
    let find = |options: &str| -> Vec<Value> {
        serde_json::from_value(sandbox.json(&format!("find 马 --tier 2 {options}"))).unwrap()
    };
    let matches = find("");
    let drawn = find("--random 20 --seed 1");
    assert_eq!(matches.iter().filter(|entry| drawn.contains(entry)).count(), 20);
    assert_eq!(drawn, find("--random 20 --seed 1"));
    assert!(find("--random 20 --seed 2").iter().any(|entry| !drawn.contains(entry)));
    assert_eq!(find("--random 100000").len(), matches.len());
    sandbox.refuses("find 马 --random 0", "at least one");
    sandbox.refuses("find 马 --seed 1", "--random");
}
