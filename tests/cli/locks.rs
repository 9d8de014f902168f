//! Commands beside a writer. The test holds the write lock itself, so a command that needed it
//! could not end.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::hand::NO_HAND;
use crate::sandbox::{Sandbox, finish, signal, wait_until};
use crate::tangle::Tangle;

impl Sandbox {
    /// Holds the write lock until it is dropped, as a long import does.
    pub fn writer(&self) -> Connection {
        let connection = self.shell_connection();
        connection.execute_batch("BEGIN IMMEDIATE; INSERT INTO property VALUES ('busy', 'yes')").unwrap();
        connection
    }

    /// Fails if the command so much as waited.
    #[track_caller]
    fn at_once(&self, arguments: &str) -> String {
        let output = std::fs::File::create(self.path("output")).unwrap();
        let mut child = self.miti(arguments).stdout(output).spawn().unwrap();
        for line in BufReader::new(child.stderr.take().unwrap()).lines() {
            if line.unwrap().contains("waiting") {
                child.kill().unwrap();
                panic!("`{arguments}` waits for the write lock");
            }
        }
        finish(child).exits(0);
        std::fs::read_to_string(self.path("output")).unwrap()
    }
}

#[test]
fn no_read_needs_the_write_lock() {
    let sandbox = Sandbox::with_common_idioms();
    Tangle::WON.import(&sandbox);
    let mut job =
        sandbox.spawn(&format!("hand search {NO_HAND} --space complete --backend portable --threads 1"));
    wait_until(|| sandbox.rows("SELECT status FROM jobs") == ["running"]);
    job.kill().and_then(|()| job.wait()).unwrap();

    let writer = sandbox.writer();
    assert!(sandbox.at_once("find 画蛇").contains("画蛇添足"));
    assert!(sandbox.at_once("hand jobs").contains("paused"));
    assert!(sandbox.at_once("hand count --space all").contains("207,146,076,004"));
    assert!(sandbox.at_once("--dict common wordle next").contains("Guess"));
    let proving = Tangle::WON.command("move --time-ms 600000 --json");
    assert!(sandbox.at_once(&proving).contains("win"));
    for command in ["show 行", "audit", "dict list", "word list", "db check", "sql rhymes", "solitaire games"]
    {
        sandbox.at_once(command);
    }
    drop(writer);
    assert_eq!(sandbox.rows("SELECT status FROM jobs"), ["paused"]);
}

#[test]
fn an_outside_edit_is_seen_even_while_a_writer_keeps_it_from_being_saved() {
    let sandbox = Sandbox::new();
    let edit = "UPDATE idiom SET pinyin = 'huà shé tiān den' WHERE word = '画蛇添足'";
    sandbox.shell_connection().execute(edit, []).unwrap();
    let _writer = sandbox.writer();
    let query = "SELECT label FROM nodes WHERE rule = 'sound' AND node = 'den'";
    assert_eq!(sandbox.at_once(&format!("sql --csv \"{query}\"")), "label\nlost\n");
    assert!(sandbox.at_once("solitaire move 心直口快 --player easy --json").contains("idiom"));
}

#[test]
fn an_older_format_is_read_while_a_writer_keeps_it_from_being_upgraded() {
    let sandbox = Sandbox::of_format(5);
    let writer = sandbox.writer();
    assert!(sandbox.at_once("find 顶俩").contains("一个顶俩"));
    drop(writer);
    sandbox.ok("db check");
}

#[test]
fn a_writer_that_waits_says_so_and_then_writes() {
    let sandbox = Sandbox::new();
    for command in ["word set 一个顶仨", "sql --write 'CREATE TABLE mine (a)'"] {
        let writer = sandbox.writer();
        let mut child = sandbox.spawn(command);
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(notes.next().unwrap().unwrap().contains("waiting for another process"));
        drop(writer);
        finish(child).exits(0);
    }
    assert_eq!(sandbox.count("SELECT count(*) FROM idioms LEFT JOIN mine WHERE word = '一个顶仨'"), 1);
}

fn new_searches() -> [String; 2] {
    [format!("hand search {NO_HAND} --space all"), "solitaire prove 画蛇添足 --memory-mb 1".to_owned()]
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn a_signal_pauses_a_new_search_that_waits_for_a_writer() {
    let sandbox = Sandbox::new();
    let _writer = sandbox.writer();
    for search in new_searches() {
        for name in ["INT", "TERM"] {
            let mut child = sandbox.spawn(&format!("{search} --json"));
            let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
            assert!(notes.next().unwrap().unwrap().contains("waiting"));
            signal(&child, name);
            assert!(notes.next().unwrap().unwrap().contains("paused before the search began"));
            assert_eq!(finish(child).exits(3).json()["status"], "paused");
        }
    }
}

#[test]
fn a_new_search_waits_for_a_writer_no_longer_than_its_limit() {
    let sandbox = Sandbox::new();
    for search in new_searches() {
        let command = format!("{search} --max-seconds 0.6 --json");
        let writer = sandbox.writer();
        let started = Instant::now();
        let answer = sandbox.run(&command).exits(3).notes("paused before the search began").json();
        assert!(started.elapsed() < Duration::from_secs(60), "a writer's usual wait is five minutes");
        assert_eq!(answer["job"], 0);
        drop(writer);
        assert_ne!(sandbox.run(&command).exits(3).json()["job"], 0);
    }
    assert_eq!(sandbox.rows("SELECT status FROM jobs"), ["paused", "paused"]);
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn a_search_keeps_its_progress_while_a_writer_holds_the_lock() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("hand search {NO_HAND} --space all --max-seconds 0")).exits(3);
    let done = || sandbox.json("hand jobs")[0]["done"].as_u64().unwrap();
    let saved = done();
    let writer = sandbox.writer();

    let mut killed = sandbox.spawn("hand resume 1 --threads 1");
    wait_until(|| done() > saved);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    let after_kill = done();

    let interrupted = sandbox.spawn("hand resume 1 --threads 1 --json");
    wait_until(|| sandbox.json("hand jobs")[0]["status"] == "running");
    signal(&interrupted, "INT");
    let tested = finish(interrupted).exits(3).json()["tested"].as_u64().unwrap();
    assert!(tested > after_kill && after_kill > saved);

    drop(writer);
    assert_eq!(sandbox.rows("SELECT status, done FROM jobs"), [format!("paused,{tested}")]);
    assert_eq!(std::fs::read_dir(sandbox.path("miti.db-pending")).unwrap().count(), 0);
    sandbox.ok("db check");
}

#[test]
fn a_proof_that_ends_while_a_writer_holds_the_lock_is_kept() {
    let sandbox = Sandbox::new();
    Tangle::WON.import(&sandbox);
    sandbox.ok(&Tangle::WON.command("prove"));
    let start_again =
        "DELETE FROM lost_position; DELETE FROM proof_checkpoint; UPDATE job SET status = 'paused'";
    sandbox.shell_connection().execute_batch(start_again).unwrap();
    let writer = sandbox.writer();
    assert!(sandbox.at_once(&Tangle::WON.command("prove")).starts_with("win"));
    drop(writer);
    assert_eq!(sandbox.rows("SELECT status FROM jobs"), ["found"]);
    assert_eq!(sandbox.json(&Tangle::WON.command("move --nodes 0"))["verdict"], "win");
}

#[test]
fn an_outside_edit_made_while_an_import_waits_on_its_input_is_derived() {
    let sandbox = Sandbox::new();
    let mut import = sandbox.miti("import -").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = import.stdin.take().unwrap();
    // More than a pipe holds, so the import has opened the database and is reading.
    input.write_all("一个顶仨\n".repeat(100_000).as_bytes()).unwrap();
    let edit = "UPDATE idiom SET pinyin = 'huà shé tiān jù' WHERE word = '画蛇添足'";
    sandbox.shell_connection().execute(edit, []).unwrap();
    drop(input);
    finish(import).exits(0);
    let query = "SELECT tail FROM edges WHERE word = '画蛇添足' AND rule = 'sound'";
    assert_eq!(sandbox.shell_connection().query_row(query, [], |row| row.get::<_, String>(0)).unwrap(), "ju");
    sandbox.ok("db check");
}
