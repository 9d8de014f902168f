//! `solitaire solve`, its views, and its shards.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, in_project, wait_until};
use crate::tangle::Tangle;
use crate::tone_graph::ToneGraph;

fn counts(solution: &Value) -> Value {
    json!([solution["status"], solution["won"], solution["lost"], solution["open"]])
}

fn verdicts(sandbox: &Sandbox) -> Vec<String> {
    sandbox.rows("SELECT node, verdict FROM solutions ORDER BY node")
}

#[test]
fn the_everyday_game_is_solved_under_every_rule_and_its_idioms_win() {
    let sandbox = Sandbox::new();
    for rule in ["sound", "tone", "char"] {
        let solution = sandbox.json(&format!("solitaire solve --tier 2 --rule {rule}"));
        let count = |verdict: &str| {
            sandbox.count(&format!(
                "SELECT count(*) FROM solutions WHERE rule = '{rule}' AND verdict = '{verdict}'"
            ))
        };
        assert_eq!(counts(&solution), json!(["found", count("win"), count("loss"), 0]));
    }
    let wrong_idioms = "SELECT count(*) FROM solutions s
        LEFT JOIN edges e ON e.dict = s.dict AND e.rule = s.rule AND e.word = s.idiom AND e.head = s.node
        LEFT JOIN idioms i ON i.dict = e.dict AND i.word = e.word AND i.tier <= 2
        WHERE (s.verdict = 'win') != (i.word NOT NULL)";
    assert_eq!(sandbox.count(wrong_idioms), 0);
    sandbox.run("sql openings").exits(0).prints("win").prints("loss");

    // After a winning idiom, the opponent is lost.
    for idiom in
        sandbox.rows("SELECT idiom FROM solutions WHERE rule = 'sound' AND idiom NOT NULL").iter().step_by(25)
    {
        let reply = sandbox.run(&format!("solitaire move {idiom} --tier 2 --nodes 1000000 --json"));
        assert_eq!(reply.json()["verdict"], "loss");
    }
    sandbox.run("solitaire prove 一心一意 --tier 2").exits(0);
    sandbox.run("solitaire jobs").exits(0).prints("一心一意, in xinhua by sound, tier 2");
    // The whole game is another one.
    assert_eq!(sandbox.count("SELECT count(verdict) + count(idiom) FROM nodes WHERE label = 'open'"), 0);
}

#[test]
fn moves_and_proofs_use_what_was_solved_until_the_dictionary_changes() {
    let tangle = Tangle::LOST;
    let sandbox = Sandbox::new();
    tangle.import(&sandbox);
    let dictionary = tangle.dictionary();
    let settled = &format!(
        "SELECT count(verdict) FROM nodes WHERE dict = '{dictionary}' AND rule = 'char' AND label = 'open'"
    );
    assert_eq!(sandbox.count(settled), 0);
    let solution = sandbox.json(&tangle.bare_command("solve"));
    assert_eq!(solution["done"], sandbox.count(settled));

    let idioms = sandbox.rows("SELECT idiom FROM nodes WHERE idiom NOT NULL");
    for idiom in &idioms {
        let reply = sandbox.json(&format!("{} {idiom}", tangle.bare_command("move --nodes 0")));
        assert_eq!(reply["verdict"], "loss", "{idiom}");
    }
    // The lemmas are enough too.
    let idiom = &idioms[0];
    sandbox.ok("sql --write 'DELETE FROM lost_position'");
    let proof = sandbox.json(&format!("{} {idiom}", tangle.bare_command("prove")));
    assert!(proof["verdict"] == "loss" && proof["nodes"].as_u64() < Some(100), "{proof}");

    sandbox.ok(&format!("--dict {dictionary} word remove {idiom}"));
    assert_eq!(verdicts(&sandbox), [""; 0]);
    sandbox.ok(&format!("--dict {dictionary} word reset {idiom}"));
    assert_eq!(sandbox.json(&tangle.bare_command("solve --max-seconds 0"))["job"], solution["job"]);
    assert_eq!(solution["done"], sandbox.count(settled));

    sandbox.run("solitaire jobs").exits(0).prints("every node of").prints("after idiom 1");
    sandbox.ok(&format!("solitaire remove {}", solution["job"]));
    assert_eq!(sandbox.count(settled), 0);
}

#[test]
fn shards_merge_into_what_one_job_finds() {
    let solve = "solitaire solve --tier 2";
    let whole = Sandbox::new();
    let expected = counts(&whole.json(solve));

    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        std::fs::copy(sandbox.database(), sandbox.path(&format!("shard{shard}.db"))).unwrap();
        assert_eq!(
            sandbox.json(&format!("--db shard{shard}.db {solve} --shard {shard}/3"))["status"],
            "exhausted"
        );
    }
    let merge = || sandbox.run("solitaire merge shard1.db shard2.db --json");
    let partial = merge().exits(3).json();
    assert_eq!(merge().json()["jobs"][0]["open"], partial["jobs"][0]["open"]);
    sandbox.ok(&format!("{solve} --shard 3/3"));
    assert_eq!(counts(&merge().exits(0).json()["jobs"][0]), expected);
    assert_eq!(verdicts(&sandbox), verdicts(&whole));

    whole.ok("word remove 一心一意");
    whole.refuses(&format!("solitaire merge '{}'", sandbox.path("shard1.db").display()), "other idioms");
    whole.refuses("solitaire merge", "no shards");
    whole.refuses(&format!("{solve} --shard 4/3"), "a shard is I/N");
    whole.refuses(&format!("{solve} --memory-mb 0"), "the memory is");
}

#[test]
fn a_killed_job_keeps_its_verdicts_and_they_agree_with_another_programs() {
    let graph = ToneGraph::new();
    let sandbox = Sandbox::new();
    sandbox.typing(&format!("{} -", ToneGraph::IMPORT), &graph.word_list()).exits(0);
    let solve = "--dict tones --threads 1 solitaire solve --rule char --memory-mb 64";
    let done = || sandbox.count("SELECT coalesce(max(done), 0) FROM jobs");
    let mut child = sandbox.spawn(solve);
    wait_until(|| done() > 0);
    child.kill().and_then(|()| child.wait()).unwrap();

    let before = verdicts(&sandbox);
    let resumed = sandbox.run(&format!("{solve} --max-seconds 0 --json")).exits(3).json();
    assert_eq!(json!([resumed["job"], resumed["total"]]), json!([1, 483]));
    let after = verdicts(&sandbox);
    assert!(before.iter().all(|row| row.ends_with(',') || after.contains(row)));

    let known = graph.known_verdicts();
    let settled =
        after.iter().filter_map(|row| row.split_once(',')).filter(|(_, verdict)| !verdict.is_empty());
    let agreements: Vec<bool> =
        settled.filter_map(|(node, verdict)| Some(*known.get(node)? == verdict)).collect();
    assert!(!agreements.is_empty() && !agreements.contains(&false));
}

#[test]
fn each_set_of_house_rules_is_a_game_of_its_own_that_resumes_by_number() {
    let sandbox = Sandbox::new();
    let solve = |rules: &str| sandbox.json(&format!("solitaire solve --rule char {rules}"));
    let games = ["", "--length 4", "--phrases"].map(solve);
    for (game, condition) in games.iter().zip(["length IS NULL AND NOT phrases", "length = 4", "phrases"]) {
        assert_eq!(
            game["won"],
            sandbox.count(&format!("SELECT count(idiom) FROM solutions WHERE {condition}"))
        );
        assert_eq!(counts(&sandbox.json(&format!("solitaire resume {}", game["job"]))), counts(game));
    }
    assert!(games[0]["won"] != games[1]["won"] && games[0]["won"] != games[2]["won"]);
    assert_eq!(sandbox.count("SELECT count(*) FROM solutions WHERE length = 4 AND length(idiom) != 4"), 0);
    assert_eq!(
        sandbox.count(
            "SELECT count(*) - count(DISTINCT node) FROM nodes WHERE dict = 'xinhua' AND rule = 'char'"
        ),
        0
    );
    sandbox.refuses("solitaire resume 99", "miti solitaire jobs");
    sandbox.refuses("solitaire solve --lenient", "no search can prove");

    sandbox.ok("--dict phrases word set 止一乂乂 'zhi3 yi1 yi4 yi4'");
    assert_eq!(sandbox.count("SELECT sum(phrases) FROM solutions"), 0);
    sandbox.refuses(&format!("solitaire resume {}", games[2]["job"]), "have changed");

    Tangle::ENDLESS.import(&sandbox);
    let paused =
        sandbox.run(&Tangle::ENDLESS.bare_command("solve --json --memory-mb 8 --max-seconds 0")).exits(3);
    let job = &paused.notes("miti solitaire resume").json()["job"];
    assert_eq!(
        sandbox.run(&format!("solitaire resume {job} --json --memory-mb 8 --max-seconds 0")).exits(3).json()
            ["job"],
        *job
    );
}

#[test]
fn best_plays_a_stored_win_with_no_search() {
    let sandbox = Sandbox::new();
    sandbox.ok("solitaire solve --tier 3 --rule tone");
    // Each opening is too rare for the game, so it uses nothing up.
    let openings = sandbox.rows(
        "SELECT min(e.word) FROM solutions s JOIN edges e ON e.dict = s.dict AND e.rule = s.rule AND e.tail = s.node
         JOIN nodes n ON n.dict = s.dict AND n.rule = s.rule AND n.node = s.node
         WHERE s.verdict = 'win' AND e.tier = 4 AND n.label = 'open' GROUP BY s.node",
    );
    let database = sandbox.library();
    assert!(openings.len() > 100);
    for opening in openings.iter().step_by(3) {
        let request = json!({"history": [opening], "rule": "tone", "tier": 3, "nodes": 0});
        assert_eq!(database.call("solitaire/move", request).unwrap()["verdict"], "win", "{opening}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_separate_checker_takes_a_proof_and_no_forgery() {
    let sandbox = Sandbox::new();
    let check = |proof: &str| {
        sandbox.write("proof.txt", proof);
        sandbox.script(&format!("python3 '{}' proof.txt", in_project("docs/check_proof.py").display()))
    };
    sandbox.ok("solitaire solve --tier 2");
    let mut checked = Vec::from_iter(
        check(&sandbox.ok("solitaire certify --tier 2")).exits(0).stdout.lines().map(str::to_owned),
    );
    checked.sort();
    assert_eq!(checked, sandbox.rows("SELECT node || ' ' || verdict FROM solutions ORDER BY 1"));

    // With so little memory, lemmas are forgotten on the way.
    Tangle::LOST.import(&sandbox);
    let proof = sandbox.ok(&Tangle::LOST.command("certify --memory-mb 1"));
    check(&proof).exits(0).prints("loss");
    let (argument, verdict) = proof.trim_end().rsplit_once('\n').unwrap();
    let (earlier, last_claim) = argument.rsplit_once('\n').unwrap();
    let without_a_move = last_claim.rsplit_once(' ').unwrap().0;
    let node = verdict.split(' ').nth(1).unwrap();
    for forgery in [
        format!("{argument}\n{}", verdict.replace("loss", "win")),
        format!("{earlier}\n{without_a_move}\n{verdict}"),
        format!("{earlier}\n{}\n{}", last_claim.replace("loss", "win"), verdict.replace("loss", "win")),
        format!("{argument}\nidiom 甲乙 {node} 乙\n{verdict}"),
    ] {
        check(&forgery).exits(1).notes("line ");
    }
    let idiom = proof.lines().nth(2).unwrap();
    check(&proof.replacen(idiom, &format!("{idiom}\n{idiom}"), 1)).exits(1).notes("twice");
    check(&sandbox.ok("solitaire certify --tier 2 一心一意"))
        .exits(0)
        .notes("xinhua by sound, tier 2, after 一心一意");
    let checker = in_project("docs/check_proof.py");
    sandbox.script(&format!("python3 '{}' absent.txt", checker.display())).exits(2).notes("absent.txt");
}

#[test]
fn a_proof_names_its_nodes_in_any_spelling_and_an_empty_one_replaces_no_file() {
    let sandbox = Sandbox::new();
    let kept = || std::fs::read_to_string(sandbox.path("kept.proof")).unwrap();
    for (options, node) in
        [("--rule tone --node mǎ", "ma3"), ("--rule char --node 馬", "马"), ("--node lü", "lv")]
    {
        let written = sandbox.json(&format!("solitaire certify --tier 1 {options} --output kept.proof"));
        assert_eq!(written, json!({"proved": 1, "open": 0}));
        assert!(kept().contains(&format!("\nverdict {node} ")), "{options}");
    }
    let before = kept();
    sandbox.run("solitaire certify --node yi --max-seconds 0.1 --output kept.proof").exits(3);
    assert_eq!(kept(), before);
}
