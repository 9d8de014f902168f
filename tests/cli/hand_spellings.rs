//! The ways in which puzzles write hands, and people type them.

use serde_json::json;

use crate::hand::{NO_HAND, digest};
use crate::sandbox::Sandbox;

/// With these known, a space is small enough to pass over hundreds of times.
const KNOWN: &str = "--contains 123m406p789s";

#[test]
fn capitals_in_the_suit_order_are_hashed_as_capitals() {
    let sandbox = Sandbox::new();
    let capitals = "1M2M3M4P0P6P7S8S9S1Z1Z2Z2Z";
    let search = format!("hand search {} {KNOWN}", digest(capitals));
    sandbox.run(&search).exits(1).notes(r#"spelled like "4m0m5m1p1s1z""#).notes("--any-spelling");
    for option in ["--suit-order MPSZ", "--letters MPSZ", "--suit-order MPSZ --letters MPSZ"] {
        assert_eq!(sandbox.json(&format!("{search} {option}"))["matches"][0]["hand"], capitals);
    }
    sandbox.run("hand jobs").exits(0).prints(r#"like "4m0m5m1p1s1z""#).prints(r#"like "4M0M5M1P1S1Z""#);
    assert_eq!(sandbox.count("SELECT count(*) FROM jobs"), 2);
}

#[test]
fn letters_separators_and_the_winning_tile_are_found_and_hashed_alike() {
    let sandbox = Sandbox::new();
    for (hand, options) in [
        ("1w,2w,3w,4t,0t,6t,7b,8b,9b,1f,1f,2f,2f", "--letters wtbf --separator ,"),
        ("123万 406筒 789条 1122字", "--letters 万筒条字 --compact --separator ' '"),
        ("1m2m3m4p6p7s8s9s1z1z2z2z2z0p", "--winning-last"),
        ("123m-406p-789s-1122z-1z", "--winning-last --compact --separator -"),
        ("🀇🀈🀉🀜红🀝🀞🀖🀗🀘🀀🀀🀁🀁", "--glyphs unicode"),
        ("一万 二万 三万 四筒 红五筒 六筒 七条 八条 九条 东 东 南 南", "--glyphs chinese --separator ' '"),
    ] {
        let md5 = digest(hand);
        let found = sandbox.json(&format!("hand search {md5} {KNOWN} {options}"));
        assert_eq!(found["matches"], json!([{"md5": md5, "hand": hand}]));
        assert_eq!(sandbox.json(&format!("hand hash '{hand}' {options}"))["md5"], md5);
        sandbox.run(&format!("hand list {KNOWN} {options}")).exits(0).prints(hand);
    }
}

#[test]
fn a_hand_may_be_typed_in_chinese_or_as_tiles() {
    let sandbox = Sandbox::new();
    let usual = sandbox.json("hand hash 123m406p789s1177z");
    for typed in ["一万 二万 三万 四筒 红五筒 六筒 七条 八条 九条 东 东 中 中", "🀇🀈🀉🀜红🀝🀞🀖🀗🀘🀀🀀🀄🀄"]
    {
        assert_eq!(sandbox.json(&format!("hand hash {typed}")), usual);
    }
    assert_eq!(
        sandbox.json("hand count --contains 一二三萬白板"),
        sandbox.json("hand count --contains 123m5z")
    );
}

#[test]
fn any_spelling_survives_pauses_and_names_what_matched() {
    let sandbox = Sandbox::new();
    let messages = ["1m2m3m4p0p6p7s8s9s1z1z2z2z", "123M 45506P 789S 55Z\n"];
    let [usual, odd] = messages.map(digest);
    let search = format!("hand search {usual} {odd} {KNOWN} --any-spelling");
    let first = sandbox.run(&format!("{search} --max-seconds 0 --json")).exits(3).json();
    let second = sandbox.run("hand resume 1 --max-seconds 0 --json").exits(3).json();
    let hands = sandbox.json(&format!("hand count {KNOWN}"))["total"].as_u64().unwrap();
    assert_eq!([&first["tested"], &second["tested"], &second["total"]], [hands, 2 * hands, 144 * hands]);

    sandbox
        .run(&search)
        .exits(0)
        .prints("1m2m3m4p0p6p7s8s9s1z1z2z2z  (the usual spelling)")
        .prints(r"123M 45506P 789S 55Z  (--compact --letters MPSZ --separator ' ' --red last --suffix '\n')");
    let report = sandbox.json("hand resume 1");
    let found = report["matches"].as_array().unwrap().iter().find(|found| found["md5"] == odd).unwrap();
    assert_eq!(
        found["spelling"],
        json!({
            "compact": true, "glyphs": "digits", "suit_order": null, "letters": "MPSZ", "separator": " ", "red": "last",
            "winning_last": false, "prefix": "", "suffix": "\n",
        })
    );
}

#[test]
fn shards_of_any_spelling_merge_and_try_the_winning_tile_last() {
    let sandbox = Sandbox::new();
    let md5 = digest("h=23m456p789s11222z1m");
    let search = format!(
        "hand search {md5} {NO_HAND} --space complete --no-red --contains 123m456p789s --prefix h= --any-spelling"
    );
    for shard in 1..=2 {
        assert_eq!(sandbox.run(&format!("{search} --shard {shard}/2 --json")).json()["status"], "exhausted");
    }
    sandbox
        .run("hand merge")
        .exits(0)
        .prints("(--compact --winning-last --prefix 'h=')")
        .notes("1 of 2 digests");
}

#[test]
fn a_spelling_that_cannot_be_tried_as_given_is_refused() {
    let sandbox = Sandbox::new();
    for (options, named) in [
        ("--suit-order wtbz", "--letters"),
        ("--suit-order MPSZ --letters wtbz", "has capitals"),
        ("--letters mps", "not four"),
        ("--letters mpss", "the same letter"),
        ("--letters mps1", "a digit"),
        ("--separator 0", "a digit"),
        ("--winning-last --space ready", "no winning tile"),
        ("--separator -----------------", "up to 16"),
        ("--glyphs unicode --letters wtbf", "no letters"),
        ("--glyphs chinese --separator 东", "a tile"),
        ("--glyphs chinese --suit-order MPSZ", "has capitals"),
    ] {
        sandbox.refuses(&format!("hand search {NO_HAND} {options}"), named);
    }
    sandbox.refuses("hand hash 1112345678999m --winning-last", "has 13 tiles");
    assert_eq!(sandbox.count("SELECT count(*) FROM jobs"), 0);
}

#[test]
fn a_job_of_an_older_release_shows_its_spelling() {
    Sandbox::of_format(5).run("hand jobs").exits(0).prints(r#"14 tiles, spelled like "4m0m5m1p1s1z""#);
}
