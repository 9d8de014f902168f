use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn each_format_prints_the_same_rows() {
    let sandbox = Sandbox::new();
    let print = |format: &str| {
        sandbox
            .typing(
                &format!("sql --format {format}"),
                "SELECT '成语' AS a, -1 AS a UNION ALL SELECT '=x,y', NULL",
            )
            .exits(0)
            .stdout
    };
    assert_eq!(print("table"), "a     a\n----- ---\n成语  -1\n=x,y\n");
    assert_eq!(print("json"), "[{\"a\":\"成语\",\"a:2\":-1},\n {\"a\":\"=x,y\",\"a:2\":null}]\n");
    assert_eq!(print("jsonl"), "{\"a\":\"成语\",\"a:2\":-1}\n{\"a\":\"=x,y\",\"a:2\":null}\n");
    assert_eq!(print("csv"), "a,a\n成语,-1\n\"'=x,y\",\n");
    assert_eq!(print("tsv"), "a\ta\n成语\t-1\n'=x,y\t\n");
    assert_eq!(print("excel"), "\u{feff}a,a\r\n成语,-1\r\n\"'=x,y\",\r\n");
    assert_eq!(sandbox.json("sql 'SELECT 1 WHERE 0'"), json!([]));
}

#[test]
fn parameters_are_bound_not_pasted() {
    let sandbox = Sandbox::new();
    sandbox.write("query.sql", "\u{feff}SELECT ? AS a, ? AS b,\r\n:name AS c, :dict AS d;");
    let rows = sandbox.json("sql --file query.sql 7 007 --param \"name='; DROP TABLE idiom; --\"");
    assert_eq!(rows, json!([{"a": 7, "b": "007", "c": "'; DROP TABLE idiom; --", "d": "xinhua"}]));
    assert_eq!(sandbox.ok("sql rhymes 画蛇添足"), sandbox.ok("sql rhymes --param word=画蛇添足"));
    assert_eq!(sandbox.json("sql '-- a note\nSELECT 1 AS a'"), json!([{"a": 1}]));
    sandbox.refuses("sql aabb 1", "more values");
    sandbox.refuses("sql aabb --dict nope", "no dictionary");
    sandbox.refuses("sql --wirte", "no option");
    sandbox.refuses("sql 'SELECT :missing'", "--param missing=VALUE");
    sandbox.refuses("sql 'SELECT wrod FROM idioms'", "no such column: wrod");
}

#[test]
fn nothing_changes_without_write() {
    let sandbox = Sandbox::new();
    let statistics = sandbox.rows("SELECT * FROM sqlite_stat1");
    for statement in [
        "DELETE FROM idiom",
        "SELECT 1; DROP VIEW edges",
        "ATTACH 'other.db' AS o",
        "ATTACH 'other' || '.db' AS o",
        "VACUUM INTO 'other.db'",
        "PRAGMA optimize",
        "SELECT * FROM pragma_optimize",
        "SELECT * FROM pragma_optimize(-1 & ~1)",
        "PRAGMA wal_checkpoint",
        "PRAGMA query_only = 0",
        "PRAGMA journal_mode = delete",
        "VACUUM",
    ] {
        sandbox.typing("sql", statement).exits(2).notes("--write");
    }
    sandbox.refuses("sql 'ATTACH ? AS o' other.db", "--write");
    assert!(!sandbox.path("other.db").exists());
    assert_eq!(sandbox.rows("SELECT * FROM sqlite_stat1"), statistics);
    sandbox.ok("sql --write 'CREATE TABLE mine (a); INSERT INTO mine VALUES (5)'");
    assert_eq!(sandbox.count("SELECT a FROM mine"), 5);
}

#[test]
fn derived_data_follows_a_change_made_by_another_program() {
    let sandbox = Sandbox::new();
    let other = rusqlite::Connection::open(sandbox.database()).unwrap();
    other.execute("UPDATE idiom SET pinyin = 'huà shé tiān den' WHERE word = '画蛇添足'", []).unwrap();
    assert_eq!(
        sandbox.rows(
            "SELECT label FROM edges JOIN nodes USING (dict, rule) WHERE word \
         = '画蛇添足' AND node = tail AND node = 'den'"
        ),
        ["lost"]
    );
    other.execute("UPDATE idiom SET pinyin = 'xx' WHERE word = '画蛇添足'", []).unwrap();
    assert_eq!(sandbox.json("show 画蛇添足")["pinyin"], "huà shé tiān zú");
    sandbox.ok("db check");
}

#[test]
fn temporary_tables_need_no_leave_and_reach_nothing_else() {
    let sandbox = Sandbox::new();
    let script = "DROP TABLE IF EXISTS t; CREATE TEMP TABLE t AS SELECT word, tier FROM edges WHERE tier = 1;
        CREATE INDEX by_word ON t (word); ALTER TABLE t ADD COLUMN n; UPDATE t SET n = 1;
        CREATE TEMP TABLE dictionary (stale); INSERT INTO dictionary SELECT value FROM json_each('[1]');
        CREATE TEMP VIEW v AS SELECT max(tier) + max(n) AS a FROM t; SELECT a FROM v; DROP VIEW v";
    assert_eq!(sandbox.rows(script), ["2"]);
    for statement in [
        "INSERT INTO main.dictionary (name) SELECT 'x' FROM t",
        "CREATE TABLE mine AS SELECT * FROM t",
        "CREATE TEMP TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM idiom; END",
        "CREATE TEMP TABLE u AS SELECT * FROM pragma_optimize",
        "BEGIN IMMEDIATE",
    ] {
        sandbox.typing("sql", &format!("CREATE TEMP TABLE t (a); {statement}")).exits(2).notes("--write");
    }
}

#[test]
fn a_hand_job_lists_its_digests_found_or_not() {
    let sandbox = Sandbox::new();
    let (found, missing) = ("00292f857a061413ccdcdf49262ef611", "f".repeat(32));
    sandbox.ok(&format!("hand search {found} {missing} --contains 111122223333s"));
    let expected = [format!("1,{found},1s1s1s1s2s2s2s2s3s3s3s3s4s"), format!("1,{missing},")];
    assert_eq!(sandbox.rows("SELECT job, md5, hand FROM hand_digests ORDER BY md5"), expected);
}

#[test]
fn a_cookbook_query_follows_its_parameters() {
    let sandbox = Sandbox::with_common_idioms();
    let rows = |arguments: &str| sandbox.ok(&format!("sql {arguments} --csv"));
    assert!(rows("aabb --dict common").len() < rows("aabb").len());
    assert!(rows("tones 4321").contains("破釜沉舟") && !rows("tones").contains("破釜沉舟"));
    assert_ne!(rows("dead-ends --param rule=char"), rows("dead-ends"));
    sandbox.run("sql --list").prints(" rule=sound  ").prints(" word=一心一意 ");
}

#[test]
fn a_view_with_an_explanation_calls_it_meaning_too() {
    let sandbox = Sandbox::new();
    sandbox.ok("word set 一个顶俩 --meaning 抵得上两个");
    let query = "SELECT meaning, explanation FROM overrides UNION ALL SELECT meaning, explanation FROM words
                 UNION ALL SELECT meaning, explanation FROM characters";
    assert_eq!(sandbox.rows(query), ["抵得上两个,抵得上两个"]);
}

#[test]
fn dot_commands_describe_the_views() {
    let sandbox = Sandbox::new();
    sandbox.run("sql .tables").exits(0).prints("dict, rule, head, tail, word");
    sandbox.run("sql '.schema jobs'").exits(0).prints("CREATE VIEW jobs");
}

#[test]
fn an_endless_query_streams_and_ends_quietly_with_its_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "endless.sql",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n",
    );
    for format in ["table", "json", "csv"] {
        let ran = sandbox
            .script(&format!("(miti sql -f endless.sql --format {format}; echo status $? >&2) | head -n 3"));
        assert_eq!((ran.stdout.lines().count(), ran.stderr.as_str()), (3, "status 0\n"));
    }
}

#[test]
fn under_json_a_result_too_long_to_hold_streams() {
    let sandbox = Sandbox::new();
    let rows = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
                SELECT hex(zeroblob(50000)) AS a FROM n";
    sandbox.write("endless.sql", rows);
    let ran = sandbox.script("(miti sql -f endless.sql --json; echo status $? >&2) | head -n 3");
    assert_eq!((ran.stdout.lines().count(), ran.stderr.as_str()), (3, "status 0\n"));

    let ran = sandbox.typing("sql --json", &format!("{rows} LIMIT 700; SELECT nope"));
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains(r#"{"error":{"code":"invalid-sql""#));
    assert_eq!(ran.json().as_array().unwrap().len(), 700);
}

#[test]
fn a_script_that_writes_runs_to_its_end_after_its_pipe_has_closed() {
    let sandbox = Sandbox::new();
    let script = "SELECT word FROM idioms; UPDATE idiom SET frequency = ? WHERE word = '一心一意'";
    sandbox.write("script.sql", script);
    for (frequency, format) in [(7, "--csv"), (8, "--json"), (9, "--format table")] {
        let command = format!("miti sql --write -f script.sql {frequency} {format}");
        sandbox.script(&format!("({command}; echo status $? >&2) | head -n 1")).notes("status 0");
        assert_eq!(sandbox.count("SELECT frequency FROM idioms WHERE word = '一心一意'"), frequency);
    }
    sandbox.write("failing.sql", "SELECT word FROM idioms; SELECT nope");
    sandbox.script("(miti sql --write -f failing.sql; echo status $? >&2) | head -n 1").notes("status 2");
}

/// If each statement cost as much as the text after it, this would copy two terabytes.
#[test]
fn a_script_of_many_statements_is_read_once() {
    let sandbox = Sandbox::new();
    let script =
        "SELECT 1 WHERE 0; /* padding, to the limit of a script */\n".repeat(280_000) + "SELECT 2 AS a";
    assert_eq!(sandbox.typing("sql --json", &script).exits(0).json(), json!([{"a": 2}]));
}
