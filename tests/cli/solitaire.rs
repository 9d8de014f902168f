use serde_json::json;

use crate::sandbox::{Sandbox, strings};

/// By character: 甲 → 乙 → 丙 → 丁, with a dead end at 戊 and a way back from 丙.
pub fn with_toy_dictionary() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.typing("import --dict toy -", "甲一一乙\n乙一一丙\n乙一一戊\n丙一一丁\n丙一一甲\n").exits(0);
    sandbox
}

#[test]
fn a_move_comes_with_its_verdict() {
    let sandbox = with_toy_dictionary();
    let reply =
        |history: &str| sandbox.run(&format!("--dict toy solitaire move --rule char --json {history}"));
    assert_eq!(reply("甲一一乙").exits(0).json(), json!({"idiom": "乙一一戊", "verdict": "win"}));
    assert_eq!(reply("丙一一甲").exits(0).json(), json!({"idiom": "甲一一乙", "verdict": "loss"}));
    sandbox.write("history.txt", "\u{feff}甲一一乙\r\n\r\n");
    assert_eq!(
        reply("--history history.txt 乙一一戊").exits(1).json(),
        json!({"idiom": null, "verdict": "loss"})
    );

    let analysis = sandbox.json("--dict toy solitaire analyze --rule char 甲一一乙");
    assert_eq!([&analysis["replies"][0]["verdict"], &analysis["replies"][1]["verdict"]], ["win", "loss"]);
    assert_eq!(analysis["replies"][1]["line"], json!(["丙一一丁"]));
    let sets = sandbox.json("--dict toy solitaire sets --rule char 甲一一乙");
    assert_eq!([&sets["k0"], &sets["s0"]], [&json!(["戊"]); 2]);
    assert_eq!(
        sandbox
            .rows("SELECT node FROM nodes WHERE dict = 'toy' AND rule = 'char' AND label = 'won' ORDER BY 1"),
        ["丙", "乙"]
    );
}

#[test]
fn an_illegal_idiom_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.refuses("solitaire move 画舌添足", "did you mean 画蛇添足");
    sandbox.refuses("solitaire move 一心一意 一心一意", "idiom 2: 一心一意 has already been played");
    sandbox.refuses(
        "solitaire move 一心一意 一帆风顺 --rule tone",
        "it starts with yi1, but 一心一意 ends with yi4",
    );
}

#[test]
fn every_player_replies_legally_and_a_node_budget_repeats() {
    let sandbox = Sandbox::new();
    for player in ["best", "classic", "mcts", "greedy", "random", "medium", "easy", "friendly"] {
        let command = format!("solitaire move 畫蛇添足 --player {player} --nodes 3000 --seed 5");
        let reply = sandbox.ok(&command);
        assert!(sandbox.ok("solitaire next 画蛇添足").contains(&reply) && !reply.is_empty(), "{player}");
        assert_eq!(sandbox.ok(&command), reply);
    }
    assert_eq!(
        sandbox
            .count("SELECT count(*) FROM nodes WHERE dict = 'xinhua' AND rule = 'char' AND label = 'open'"),
        0
    );
}

#[test]
fn a_game_is_saved_and_resumes_where_it_was_left() {
    let sandbox = with_toy_dictionary();
    let start = "--dict toy solitaire play manual manual --rule char --opening 甲一一乙";
    sandbox
        .typing(start, "丙一一丁\n乙一一戊x\nhint\n乙一一丙\n丙一一甲\n")
        .exits(0)
        .notes("does not link")
        .notes("try 乙一一戊, which wins")
        .prints("(player 2) wins");
    sandbox
        .typing(start, "乙一一丙\nundo\nundo\n乙一一丙\n")
        .exits(3)
        .notes("no move to take back")
        .prints("--resume 2");
    let ending = sandbox.typing("solitaire play --resume --json", "丙一一丁\n").exits(0).json();
    assert_eq!(ending["chain"], json!(["甲一一乙", "乙一一丙", "丙一一丁"]));
    assert_eq!(
        sandbox.rows("SELECT id, status, winner, idioms FROM games"),
        ["1,finished,2,3", "2,finished,2,3"]
    );
    sandbox.refuses("solitaire play --resume", "no unfinished game");
}

#[test]
fn programs_play_each_other() {
    let sandbox = Sandbox::new();
    let game = sandbox.json("solitaire play classic random --depth 1 --opening 一心一意 --seed 1");
    sandbox
        .typing("solitaire move --history -", &strings(&game["chain"]).join("\n"))
        .exits(1)
        .notes("the game is lost");
    let score = sandbox.json("solitaire arena best random --games 6 --nodes 500 --seed 1");
    assert_eq!([&score["games"], &score["wins"]], [6, 6]);
}

#[test]
fn chains_link_up() {
    let sandbox = with_toy_dictionary();
    let path = sandbox.run("solitaire path 画蛇添足 一个顶俩 --json").exits(0).notes("yī gè dǐng liǎ").json();
    let chain = strings(&path["chain"]);
    assert_eq!((chain.len(), chain[2]), (3, "一个顶俩"));
    sandbox.ok(&format!("solitaire move {} {} --nodes 1", chain[0], chain[1]));
    sandbox.run("--dict toy solitaire path 乙一一戊 甲一一乙").exits(1);
    let from = sandbox.json("--dict toy solitaire longest --rule char --from 乙一一丙");
    assert_eq!([&from["length"], &from["upper_bound"]], [4, 4]);

    let longest = sandbox.json("solitaire longest --rule char --length 4");
    let chain = strings(&longest["chain"]);
    assert!(chain.len() >= 11_309 && chain.len() as u64 <= longest["upper_bound"].as_u64().unwrap());
    let (last, earlier) = chain.split_last().unwrap();
    let analysis = sandbox.typing("solitaire analyze --rule char --history - --nodes 0", &earlier.join("\n"));
    analysis.exits(0).prints(last);
}

#[test]
fn a_proof_pauses_and_continues_its_job() {
    let sandbox = with_toy_dictionary();
    let prove =
        || sandbox.run("solitaire prove 画蛇添足 --max-seconds 0.4 --memory-mb 8 --json").exits(3).json();
    let first = prove();
    let second = prove();
    assert_eq!(first["job"], second["job"]);
    assert!(second["nodes"].as_u64() > first["nodes"].as_u64());
    assert!(sandbox.count("SELECT length(entries) FROM proof_checkpoint") > 0);
    assert_eq!(sandbox.ok("--dict toy solitaire prove 甲一一乙 --rule char"), "win, by 乙一一戊\n");
    assert_eq!(sandbox.rows("SELECT kind, status FROM jobs"), ["solitaire,paused", "solitaire,found"]);
}
