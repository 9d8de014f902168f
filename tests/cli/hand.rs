use serde_json::json;

use crate::sandbox::{Sandbox, finish, in_project, signal, wait_until};

pub const NO_HAND: &str = "ffffffffffffffffffffffffffffffff";

pub fn digest(message: &str) -> String {
    format!("{:x}", md5::compute(message))
}

#[test]
fn each_space_has_its_recorded_size() {
    let sandbox = Sandbox::new();
    for line in std::fs::read_to_string(in_project("tests/cases/space-sizes.tsv")).unwrap().lines() {
        let (total, options) = line.split_once('\t').unwrap();
        assert_eq!(sandbox.json(&format!("hand count {options}"))["total"].to_string(), total, "{options}");
    }
}

#[test]
fn one_pass_finds_just_the_ready_ones_among_the_recorded_hands() {
    let (sandbox, cases) =
        (Sandbox::new(), std::fs::read_to_string(in_project("tests/cases/ready-hands.tsv")).unwrap());
    let rows: Vec<Vec<&str>> = cases.lines().map(|line| line.split('\t').collect()).collect();
    sandbox.write(
        "digests.txt",
        rows.iter()
            .map(|row| format!("{}  -\r\n\r\n{}\r\n", row[1].to_uppercase(), row[1]))
            .collect::<String>(),
    );
    let ran = sandbox.run("hand search --file digests.txt --json").exits(0).notes("207,146,076,004");
    let mut ready: Vec<_> =
        rows.iter().filter(|row| !row[2].is_empty()).map(|row| (row[1], row[0])).collect();
    ready.sort();
    ready.dedup();
    let report = ran.json();
    assert_eq!(
        report["matches"],
        json!(ready.iter().map(|(md5, hand)| json!({"md5": md5, "hand": hand})).collect::<Vec<_>>())
    );
    assert_eq!(
        json!([report["status"], report["tested"], report["total"]]),
        json!(["exhausted", 180_300_124, 180_300_124])
    );
    assert_eq!(sandbox.json("hand search --file digests.txt"), report);
}

#[test]
fn other_spellings_are_found_with_known_tiles() {
    let sandbox = Sandbox::new();
    let spelling = r"--compact --suit-order zspm --red last --prefix 'hand=' --suffix '\n'";
    let hashed = sandbox.json(&format!("hand hash 123m 4055p 789s 115z {spelling}"));
    assert_eq!([&hashed["hand"], &hashed["md5"]], ["115z789s4550p123m", &digest("hand=115z789s4550p123m\n")]);
    let report =
        sandbox.json(&format!("hand search {} --space all --contains 123m0p789s {spelling}", hashed["md5"]));
    assert_eq!(report["matches"][0]["hand"], hashed["hand"]);
    assert!(report["total"].as_u64().unwrap() < 10_000_000);
}

#[test]
fn a_digests_length_picks_its_hash_under_a_salt_of_any_length() {
    use sha1::Digest;

    let sandbox = Sandbox::new();
    let hand = "1m2m3m4p0p6p7s8s9s1z1z2z2z";
    for (prefix, suffix) in [(0, 0), (30, 0), (50, 7), (4096, 0), (1000, 4096)] {
        let (prefix, suffix) = ("p".repeat(prefix), "s".repeat(suffix));
        let message = format!("{prefix}{hand}{suffix}");
        let hex = |bytes: &[u8]| data_encoding::HEXLOWER.encode(bytes);
        let (md5, sha1, sha256) =
            (digest(&message), hex(&sha1::Sha1::digest(&message)), hex(&sha2::Sha256::digest(&message)));
        let lines = format!(
            "SHA2-256(stdin)= {sha256}\n{}\nSHA1 (a=b) = {sha1}\n{md5}  -\n",
            md5[8..24].to_uppercase()
        );
        sandbox.write("digests.txt", lines);
        let salt = format!("--prefix '{prefix}' --suffix '{suffix}'");
        let found = sandbox.json(&format!("hand search -f digests.txt --contains 123m789s {salt}"));
        let expected = [&md5[8..24], &md5, &sha1, &sha256].map(|digest| json!({"md5": digest, "hand": hand}));
        assert_eq!(found["matches"], json!(expected));
        let hashed = sandbox.json(&format!("hand hash {hand} {salt}"));
        assert_eq!([&hashed["md5"], &hashed["sha1"], &hashed["sha256"]], [&md5, &sha1, &sha256]);
    }
    assert_eq!(sandbox.count("SELECT count(hand) FROM hand_digests"), 20);
}

#[test]
fn bad_input_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("digests.txt", format!("{NO_HAND}\nabc\n"));
    sandbox.refuses("hand search -f digests.txt", "digests.txt line 2");
    sandbox.refuses(&format!("hand search {NO_HAND},{NO_HAND}"), "several digests");
    sandbox.refuses("hand hash 123456789m1238z", "8z");
    sandbox.refuses("hand hash 11111m23456789p", "five copies of 1m");
    sandbox.refuses("hand hash 123m", "3 tiles");
    sandbox.refuses(&format!("hand search {NO_HAND} --prefix {}", "x".repeat(4097)), "up to 4096");
    sandbox.refuses("hand count --tiles 14", "--space all");
    sandbox.refuses("hand resume 9", "no hand job 9");
    assert_eq!(sandbox.count("SELECT count(*) FROM jobs"), 0);
}

#[test]
fn repeated_kills_skip_no_hand_and_leave_no_lock() {
    const SPACE: &str = "--space all --no-red --contains 19m15p";
    let sandbox = Sandbox::new();
    // The first and last hands of the first unit, the first of the second, and some to the very end.
    let samples = format!(
        "miti hand list {SPACE} | sed -n '1p;4194304p;4194305{{p;q}}'; for i in 20000 \
             50000 80000 100000; do miti hand list {SPACE} --shard $i/100000 | tail -n 1; \
             done"
    );
    let hands = sandbox.script(&samples).exits(0).stdout;
    sandbox.write("digests.txt", hands.lines().map(|hand| digest(hand) + "\n").collect::<String>());
    let search = format!("hand search -f digests.txt {SPACE} --json");

    let mut done = 0;
    for _ in 0..3 {
        let mut child = sandbox.spawn(&format!("{search} --backend portable --threads 1"));
        wait_until(|| sandbox.count("SELECT coalesce(max(done), 0) FROM jobs") > done);
        sandbox.refuses("hand resume 1", "job 1 is running in another process");
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(sandbox.rows("SELECT status FROM jobs"), ["paused"]);
        done = sandbox.count("SELECT done FROM jobs");
    }
    let report = sandbox.run(&search).exits(0).json();
    assert_eq!(
        (report["matches"].as_array().unwrap().len(), &report["status"], &report["tested"]),
        (7, &json!("found"), &report["total"])
    );
}

#[test]
#[cfg_attr(windows, ignore = "sends a signal")]
fn signals_and_the_time_limit_pause_a_job_whose_counts_add_up() {
    let sandbox = Sandbox::new();
    let mut tested =
        sandbox.run(&format!("hand search {NO_HAND} --space all --max-seconds 0.01 --json")).exits(3).json()
            ["tested"]
            .as_u64();
    for name in ["INT", "TERM"] {
        let child = sandbox.spawn("hand resume 1 --json");
        wait_until(|| sandbox.rows("SELECT status FROM jobs") == ["running"]);
        signal(&child, name);
        let report = finish(child).exits(3).json();
        assert!(report["status"] == "paused" && report["tested"].as_u64() > tested && tested > Some(0));
        tested = report["tested"].as_u64();
    }
    assert_eq!(sandbox.json("hand jobs")[0]["done"].as_u64(), tested);
    sandbox.ok("sql --write 'UPDATE job SET version = 99'");
    sandbox.refuses("hand resume 1", "version 99");
    sandbox.ok("hand remove 1");
    assert_eq!(sandbox.json("hand jobs"), json!([]));
}

#[test]
fn merging_shards_reports_the_gap_and_resuming_fills_it() {
    let sandbox = Sandbox::new();
    for shard in [1, 3] {
        std::fs::copy(sandbox.database(), sandbox.path(&format!("{shard}.db"))).unwrap();
        sandbox
            .run(&format!("--db {shard}.db hand search {NO_HAND} --space complete --shard {shard}/3"))
            .exits(1);
    }
    let merge = || {
        sandbox
            .run("hand merge 1.db 3.db --json")
            .exits(3)
            .notes("gap: hands 11,188,025 to 22,376,048")
            .json()["jobs"][0]
            .clone()
    };
    assert_eq!(
        [merge()["unfinished_shards"].clone(), merge()["tested"].clone()],
        [json!(["2/3"]), json!(22_376_048)]
    );
    assert_eq!(sandbox.run("hand resume 1 --json").exits(1).json()["tested"], 33_564_072);
    sandbox.refuses("hand merge missing.db", "missing.db");
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_works() {
    let sandbox = Sandbox::new();
    sandbox.write("md5.txt", "e5054cebdfc9b0e67be3c9515e65e033\n");
    sandbox
        .script(
            "seq 4 | parallel miti --db shard{}.db --threads 1 hand search --file \
         md5.txt --shard {}/4; miti hand merge shard*.db",
        )
        .exits(0)
        .notes("job 1 found");
}
