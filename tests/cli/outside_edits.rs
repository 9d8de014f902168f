//! What the sqlite3 shell may do to a database, which has foreign keys off.

use crate::sandbox::Sandbox;

fn edit(sandbox: &Sandbox, sql: &str) {
    sandbox.shell_connection().execute_batch(sql).unwrap();
}

#[track_caller]
fn assert_all_games_work(sandbox: &Sandbox) {
    sandbox.ok("find '一?一?'");
    sandbox.ok("show 一");
    sandbox.ok("solitaire next 三心二意");
    sandbox.ok("solitaire move 三心二意 --nodes 100");
    sandbox.ok("wordle next '一心二用 ???? ???? ???? 1100'");
}

#[test]
fn a_deleted_idiom_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    let has_node = || sandbox.count("SELECT count(*) FROM nodes WHERE dict = 'xinhua' AND node = '仨'") == 1;
    sandbox.ok("word set 一个顶仨 --meaning 三倍");
    assert!(has_node());
    edit(&sandbox, "DELETE FROM idiom WHERE word = '一个顶仨'");
    assert!(!has_node());
    sandbox.ok("word set 一个顶俩");
    assert!(sandbox.json("show 一个顶俩")["explanation"].is_null());
    sandbox.ok("db check");
}

#[test]
fn replaced_rows_and_deleted_parents_leave_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.typing("solitaire play --dict phrases manual manual", "").exits(3);
    sandbox.ok("hand search 00292f857a061413ccdcdf49262ef611 --contains 1111s");
    edit(
        &sandbox,
        "REPLACE INTO idiom (dictionary_id, word, pinyin, abbreviation, frequency, origin)
         SELECT dictionary_id, word, 'yi1 xin1 yi1 ma3', '', 5, 'mine' FROM idiom WHERE word = '一心一意';
         DELETE FROM dictionary WHERE name = 'phrases';
         DELETE FROM job",
    );
    sandbox.ok("db check");
    assert_eq!(sandbox.json("solitaire next 一心一意")["next"], "ma");
}

#[test]
fn a_format_5_database_that_has_orphans_heals() {
    let sandbox = Sandbox::of_format(5);
    // That release derived what was left and called it fresh, with the deleted idiom's rows still there.
    edit(&sandbox, "DELETE FROM idiom WHERE word = '一个顶俩'; UPDATE dictionary SET stale = 0");
    sandbox.ok("word set 一个顶仨");
    assert_eq!(sandbox.rows("SELECT node FROM nodes WHERE node IN ('俩', '仨')"), ["仨"]);
    sandbox.ok("db check");
    sandbox.ok("db check --repair");
}

#[test]
fn any_value_that_can_be_understood_is_put_right() {
    let sandbox = Sandbox::new();
    edit(
        &sandbox,
        "UPDATE idiom SET frequency = -5 WHERE word = '一心一意';
         UPDATE idiom SET frequency = 9223372036854775807 WHERE word IN ('一心一德', '意气风发');
         UPDATE idiom SET origin = 'me', pinyin = '' WHERE word = '一心一计';
         UPDATE idiom SET word = '一心，一路' WHERE word = '一心一路'",
    );
    assert_all_games_work(&sandbox);
    assert_eq!(sandbox.json("show 一心一意")["frequency"], 0);
    assert_eq!(sandbox.json("show 一心一路")["pinyin"], "yī xīn yī lù");
    sandbox.ok("db check");
}

#[test]
fn a_row_that_cannot_be_understood_is_kept_and_reported_and_stops_nothing() {
    let sandbox = Sandbox::new();
    edit(
        &sandbox,
        "UPDATE idiom SET word = '一a一b' WHERE word = '一心一路';
         UPDATE idiom SET word = '一心 一意' WHERE word = '一心一德'",
    );
    assert_all_games_work(&sandbox);
    sandbox.run("dict export").exits(0).prints("\"一a一b\"").notes("一a一b is no idiom");
    sandbox.run("find '一*' --csv").exits(0).notes("一a一b is no idiom");
    sandbox
        .run("db check")
        .exits(2)
        .prints("the row of 一a一b cannot be read")
        .prints("the row of 一心 一意");
    assert_eq!(sandbox.count("SELECT count(*) FROM idioms WHERE word IN ('一a一b', '一心 一意')"), 2);
}
