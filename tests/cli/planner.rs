//! Natural joins between the views must not read a whole dictionary in an inner loop.

use std::io::Write;
use std::process::{Command, Stdio};

use rusqlite::StatementStatus;

use crate::sandbox::Sandbox;

/// Enough to read the built-in lists a few times. A bad plan takes hundreds of times as many.
const MOST_STEPS: i32 = 6_000_000;

const JOINS: &[&str] = &[
    "WITH RECURSIVE r(n) AS (SELECT '龙' UNION SELECT tail FROM edges, r
     WHERE dict = 'xinhua' AND rule = 'char' AND head = n) SELECT count(*) FROM r",
    "WITH RECURSIVE r(n) AS (SELECT '龙' UNION SELECT head FROM edges, r
     WHERE dict = 'xinhua' AND rule = 'char' AND tail = n) SELECT count(*) FROM r",
    "WITH RECURSIVE r(n) AS (SELECT '龙' UNION SELECT tail FROM edges, r
     WHERE dict = 'common' AND head = n) SELECT count(*) FROM r",
    "WITH RECURSIVE r(n) AS (SELECT '龙' UNION SELECT head FROM edges JOIN r ON tail = n) SELECT count(*) FROM r",
    "SELECT count(*) FROM edges a JOIN edges b ON b.head = a.tail WHERE b.word = '画蛇添足'",
    "SELECT count(*) FROM edges a WHERE dict = 'xinhua' AND rule = 'char'
     AND NOT EXISTS (SELECT 1 FROM edges b WHERE b.tail = a.head)",
    "SELECT count(*) FROM nodes JOIN edges USING (dict, rule) WHERE node = tail AND label = 'lost'",
    "SELECT count(idiom) FROM edges JOIN nodes USING (dict, rule) WHERE node = tail AND verdict = 'loss'",
    "SELECT count(*) FROM solutions s JOIN idioms i ON i.word = s.idiom",
    "SELECT count(*) FROM idioms a JOIN idioms b USING (dict, pinyin) WHERE a.word < b.word",
    "SELECT count(*) FROM idioms a JOIN idioms b ON b.word = a.simplified WHERE a.dict = 'phrases'",
    "SELECT sum(frequency) FROM syllables JOIN idioms USING (word) WHERE syllable = 'ma'",
    "SELECT count(pinyin) FROM idioms JOIN audit USING (word)",
];

fn assert_joins_are_cheap(sandbox: &Sandbox) {
    let connection = sandbox.shell_connection();
    for query in JOINS {
        let mut statement = connection.prepare(query).unwrap();
        statement.query_row([], |_| Ok(())).unwrap();
        let steps = statement.get_status(StatementStatus::VmStep);
        assert!(steps < MOST_STEPS, "{steps} steps: {query}");
    }
}

#[test]
fn joins_are_cheap_in_a_new_database_with_an_imported_dictionary() {
    let sandbox = Sandbox::with_common_idioms();
    sandbox.ok("solitaire solve --rule char");
    assert_joins_are_cheap(&sandbox);
}

#[test]
fn joins_are_cheap_in_an_upgraded_database() {
    let sandbox = Sandbox::of_format(5);
    sandbox.ok("import");
    assert_joins_are_cheap(&sandbox);
}

#[test]
#[ignore = "needs the sqlite3 shell"]
fn joins_are_cheap_in_the_sqlite3_shell() {
    let sandbox = Sandbox::with_common_idioms();
    for query in JOINS {
        let mut command = Command::new("sqlite3");
        command.arg(sandbox.database()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut shell = command.spawn().unwrap();
        writeln!(shell.stdin.take().unwrap(), ".stats vmstep\n{query};").unwrap();
        let printed = String::from_utf8(shell.wait_with_output().unwrap().stdout).unwrap();
        let steps: i32 = printed.split_once("VM-steps: ").unwrap().1.trim().parse().unwrap();
        assert!(steps < MOST_STEPS, "{steps} steps: {query}");
    }
}

/// The planner would compare an index without figures with the others by a default that suits none.
#[test]
fn a_table_with_statistics_has_them_for_every_index() {
    let unmeasured = Sandbox::new().rows(
        "SELECT name FROM sqlite_schema WHERE type = 'index' AND tbl_name IN (SELECT tbl FROM sqlite_stat1)
         EXCEPT SELECT idx FROM sqlite_stat1",
    );
    assert_eq!(unmeasured, [""; 0]);
}
