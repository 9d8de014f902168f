//! Errors as programs see them.

use serde_json::json;

use crate::hand::NO_HAND;
use crate::sandbox::Sandbox;

#[test]
fn under_json_an_error_has_its_code_on_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.write("other.db", "x");
    sandbox.write("bad.csv", "word,pinyin\n一心一意,\noops,\n");
    for (command, code) in [
        ("solitaire move 画舌添足", "unknown-word"),
        ("solitaire move 一心一意 一心一意", "already-played"),
        ("solitaire move 一心一意 画蛇添足", "wrong-link"),
        ("solitaire move abc", "invalid-word"),
        ("solitaire move --rule nope", "usage"),
        ("nonsense", "usage"),
        ("find 马 --dict nope", "unknown-dictionary"),
        ("find 马 --db other.db", "not-a-database"),
        ("wordle next 一心一意", "invalid-clue"),
        ("hand search abc", "invalid-digest"),
        ("hand resume 9", "unknown-job"),
        ("sql 'SELECT nope'", "invalid-sql"),
        ("sql 'SELECT 1; SELECT nope'", "invalid-sql"),
        ("sql 'SELECT abs(column1) FROM (VALUES (1), (-9223372036854775808))'", "invalid-sql"),
        ("sql 'SELECT * FROM idioms; SELECT nope'", "invalid-sql"),
        ("sql 'BEGIN; SELECT 1'", "invalid-sql"),
        ("sql '.tables\n.nope'", "usage"),
        ("sql 'DELETE FROM idiom'", "needs-write"),
        ("import --strict bad.csv", "invalid-word"),
        ("import missing.csv", "io"),
    ] {
        let ran = sandbox.run(&format!("--json {command}")).exits(2).notes("error: ");
        let error = &ran.json()["error"];
        assert_eq!(error["code"], code, "{command}");
        assert!(error["message"].as_str().is_some_and(|message| !message.is_empty()), "{command}");
    }
}

#[test]
fn an_error_carries_its_facts_and_its_place() {
    let sandbox = Sandbox::new();
    let error = &sandbox.run("--json solitaire move 一心一意 画蛇添足").exits(2).json()["error"];
    assert_eq!(
        ["word", "starts", "previous", "needed", "turn"].map(|fact| error[fact].clone()),
        [json!("画蛇添足"), json!("hua"), json!("一心一意"), json!("yi"), json!(2)]
    );
    sandbox.ok("sql --write \"UPDATE edge SET tail = 'x' WHERE idiom_id = 1\"");
    let health = sandbox.run("--json db check").exits(2).json();
    assert_eq!([&health["ok"], &health["error"]["code"]], [&json!(false), &json!("damaged-data")]);
}

#[test]
fn under_json_a_missing_subcommand_is_named_as_the_fault() {
    let sandbox = Sandbox::empty();
    for group in ["", "solitaire", "wordle", "hand", "word", "dict", "db"] {
        for command in [format!("--json {group}"), format!("{group} --json")] {
            let error = &sandbox.run(&command).exits(2).json()["error"];
            assert_eq!(error["code"], "usage");
            assert!(error["message"].as_str().unwrap().contains("subcommand"), "{command}: {error}");
        }
    }
}

#[test]
fn the_exit_status_survives_a_closed_pipe() {
    let sandbox = Sandbox::new();
    for (command, status) in [
        (format!("hand search {NO_HAND} --space all --max-seconds 0 --json"), 3),
        (format!("hand search {NO_HAND} --contains 1111s2222s --json"), 1),
        ("solitaire prove 画蛇添足 --max-seconds 0 --memory-mb 1".to_owned(), 3),
        ("solitaire play".to_owned(), 3),
        ("show 画舌添足".to_owned(), 1),
        ("find 马".to_owned(), 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = sandbox.miti(&command).stdout(writer).output().unwrap();
        assert_eq!(ran.status.code(), Some(status), "{command}");
    }
}
