use std::fs;
use std::time::Duration;

use rusqlite::Connection;

use crate::hand::NO_HAND;
use crate::sandbox::{BUILT_IN_IDIOMS, Sandbox, finish, signal, wait_until};

fn assert_refused_untouched(sandbox: &Sandbox, cause: &str) {
    let before = fs::read(sandbox.database()).unwrap();
    for command in ["sql 'SELECT count(*) FROM idioms'", "import"] {
        sandbox.run(command).exits(2).notes(cause).notes("miti.db");
    }
    assert!(before == fs::read(sandbox.database()).unwrap());
}

#[test]
fn a_file_that_is_not_ours_is_left_untouched() {
    let sandbox = Sandbox::empty();
    for content in ["x".to_owned(), "not a database\n".repeat(100)] {
        sandbox.write("miti.db", content);
        assert_refused_untouched(&sandbox, "not a database");
    }
    fs::remove_file(sandbox.database()).unwrap();
    Connection::open(sandbox.database()).unwrap().execute("CREATE TABLE accounts (name)", []).unwrap();
    assert_refused_untouched(&sandbox, "another program");
}

#[test]
fn a_database_from_a_newer_miti_is_left_untouched() {
    let sandbox = Sandbox::new();
    sandbox.ok("sql --write \"INSERT INTO refinery_schema_history VALUES (999, 'future', '', '0')\"");
    assert_refused_untouched(&sandbox, "a newer miti");
}

#[test]
fn a_corrupt_database_is_named_as_such() {
    let sandbox = Sandbox::new();
    let mut bytes = fs::read(sandbox.database()).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle..middle + 100_000].fill(0xab);
    sandbox.write("miti.db", &bytes);
    sandbox.refuses("db check", "corrupt");
    sandbox.write("miti.db", &bytes[..middle]);
    assert_refused_untouched(&sandbox, "corrupt");
}

#[test]
fn check_finds_wrong_derived_data_and_repair_mends_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("hand count");
    sandbox.ok("sql --write \"UPDATE edge SET tail = 'x' WHERE idiom_id = 1; \
         DELETE FROM suit_pattern WHERE counts = 111\"");
    sandbox.refuses("hand count", "pattern tables have been changed");
    sandbox
        .run("db check")
        .exits(2)
        .prints("do not follow from its reading")
        .prints("labels under the sound rule")
        .prints("shaped patterns");
    sandbox.ok("db check --repair");
    sandbox.ok("hand count");
}

#[test]
fn a_read_only_database_still_answers_and_solves() {
    let sandbox = Sandbox::new();
    let mut permissions = fs::metadata(sandbox.database()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.database(), permissions).unwrap();
    assert_refused_untouched_by_writes(&sandbox);
    assert_eq!(sandbox.json("db info")["read_only"], true);
    sandbox.ok("find 画蛇");
    sandbox.ok("solitaire move 一心一意 --nodes 100");
    sandbox.ok("wordle next '研经铸史 2012 0020 0100 0000'");
    sandbox
        .run("hand search 00292f857a061413ccdcdf49262ef611 --contains 1111s")
        .exits(0)
        .notes("nothing of this run is saved");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

fn assert_refused_untouched_by_writes(sandbox: &Sandbox) {
    for command in
        ["import", "word remove 画蛇添足", "dict remove phrases", "sql --write 'DELETE FROM idiom'"]
    {
        sandbox.refuses(command, "read-only");
    }
}

/// A limit on file size refuses writes as a full disk does, and needs no privileges.
#[test]
#[cfg_attr(windows, ignore = "needs ulimit")]
fn a_full_disk_stops_an_import_or_a_job_with_what_was_saved_whole() {
    let sandbox = Sandbox::new();
    let search = format!("hand search {NO_HAND} --space all");
    sandbox.run(&format!("{search} --max-seconds 0")).exits(3);
    let done = sandbox.count("SELECT done FROM jobs");
    sandbox.script("ulimit -f 400; miti import --dict copy").exits(2).notes("full");
    sandbox
        .script(&format!("ulimit -f 400; miti {search} --max-seconds 100"))
        .exits(2)
        .notes("job 1 stopped at its last checkpoint")
        .notes("full");
    assert!(sandbox.count("SELECT done FROM jobs") > done);
    assert_eq!(sandbox.count("SELECT count(*) FROM dictionaries"), 2);
    sandbox.ok("db check");
}

#[test]
fn several_first_runs_at_once_build_one_database() {
    let sandbox = Sandbox::empty();
    let children: Vec<_> = (0..6)
        .map(|_| sandbox.spawn("sql --csv \"SELECT count(*) FROM idioms WHERE dict = 'xinhua'\""))
        .collect();
    children.into_iter().for_each(|child| drop(finish(child).exits(0).prints(&BUILT_IN_IDIOMS.to_string())));
}

#[test]
fn kills_during_migration_and_import_lose_nothing() {
    let sandbox = Sandbox::empty();
    let kill_after = |arguments: &str, milliseconds: u64| {
        let mut child = sandbox.spawn(arguments);
        std::thread::sleep(Duration::from_millis(milliseconds));
        child.kill().and_then(|()| child.wait()).unwrap();
    };
    (0..20).chain([50, 200, 500]).for_each(|milliseconds| kill_after("db info", milliseconds));
    assert_eq!(sandbox.count("SELECT idioms FROM dictionaries WHERE dict = 'xinhua'"), BUILT_IN_IDIOMS);
    kill_after("import --dict copy", 300);
    assert!([0, BUILT_IN_IDIOMS].contains(&sandbox.count("SELECT count(*) FROM idioms WHERE dict = 'copy'")));
    sandbox.ok("db check");
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn an_import_can_run_during_a_search() {
    let sandbox = Sandbox::new();
    let search = sandbox.spawn(&format!("hand search {NO_HAND} --space all --threads 1 --max-seconds 300"));
    wait_until(|| sandbox.rows("SELECT status FROM jobs") == ["running"]);
    assert_eq!(sandbox.json("import --dict copy")["added"], BUILT_IN_IDIOMS);
    let done = sandbox.count("SELECT done FROM jobs");
    wait_until(|| sandbox.count("SELECT done FROM jobs") > done);
    signal(&search, "TERM");
    finish(search).exits(3);
}

#[test]
#[cfg(target_os = "linux")]
fn input_past_a_limit_is_refused_under_a_memory_cap() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(2 << 30).unwrap();
    sandbox.write("digests.txt", (0..100_001).map(|number| format!("{number:032x}\n")).collect::<String>());
    for (script, cause) in [
        ("miti import huge.txt", "larger than 1024 MiB"),
        ("yes x | tr -d '\\n' | miti import /dev/stdin", "larger than 1024 MiB"),
        ("yes | miti sql", "larger than 16 MiB"),
        ("miti sql 'SELECT zeroblob(1e9)'", "larger than 64 MiB"),
        ("yes 一心一意 | miti solitaire move --history -", "larger than 8 MiB"),
        ("yes x | tr -d '\\n' | miti solitaire play", "longer than 64 KiB"),
        ("miti show $(yes 一 | head -n 65 | tr -d '\\n')", "longer than 64 characters"),
        ("miti wordle next $(yes 一心一意000000000000 | head -n 51)", "more than 50 clues"),
        ("yes | miti hand search -f -", "larger than 32 MiB"),
        ("miti hand search -f digests.txt", "1 to 100000 digests"),
        ("miti solitaire prove 画蛇添足 --memory-mb 4096", "not that much memory"),
    ] {
        sandbox.script(&format!("ulimit -v 400000; {script}")).exits(2).notes(cause);
    }
}

#[test]
fn control_characters_never_reach_the_terminal_raw() {
    let sandbox = Sandbox::new();
    sandbox.write("list.json", r#"[{"word": "画蛇添足", "pinyin": "hua4 she2 tian1 \u001b[31m", "explanation": "\u001b[2J\u009b\u202e"}, {"word": "x\u001b[2J"}, {"word": "画龙添足", "pinyin": "hua4 long2 tian1 \u001b[31m"}]"#);
    let clue = "wordle next '画蛇添手 ???? ???? ???? 1110'";
    for command in [
        "import list.json",
        "show 画蛇添足",
        "show 画蛇添足 --json",
        "find 画蛇添足",
        "audit 画龙添足",
        "sql 'SELECT * FROM layer_claim'",
        clue,
        "solitaire play --opening 画蛇添足",
    ] {
        let ran = sandbox.run(command);
        let text = ran.stdout + &ran.stderr;
        assert!(
            text.contains("1b") && !text.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{command}: {text:?}"
        );
    }
    assert!(!sandbox.run("show 'x\u{1b}[2J'").exits(2).stderr.contains('\u{1b}'));
}
