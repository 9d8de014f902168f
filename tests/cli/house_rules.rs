//! Solitaire as people play it: with company, a referee, house rules, and in Chinese.

use std::collections::BTreeSet;

use miti::api::solitaire::{Game, GameRequest, GameReviewRequest, PlayerKind, Seat, Thinking};
use miti::{Database, LinkRule};
use serde_json::json;

use crate::sandbox::{Sandbox, strings};
use crate::solitaire::with_toy_dictionary;

fn are_common_and_of_four(sandbox: &Sandbox, words: &[&str]) -> bool {
    let query = format!(
        "SELECT count(*) FROM idioms WHERE dict = 'xinhua' AND tier <= 2 AND length = 4 AND word IN ('{}')",
        words.join("', '")
    );
    sandbox.count(&query) == words.len() as u64
}

#[test]
fn friendly_varies_among_common_idioms() {
    let sandbox = Sandbox::new();
    let reply =
        |seed| sandbox.ok(&format!("solitaire move 万众一心 --rule char --player friendly --seed {seed}"));
    let replies: BTreeSet<String> = (0..6).map(reply).collect();
    assert!(replies.len() > 2 && replies.contains(&reply(0)));
    assert!(are_common_and_of_four(&sandbox, &Vec::from_iter(replies.iter().map(|reply| reply.trim()))));
}

/// A game by character, for up to ten turns.
fn friendly_game(database: &Database, seed: u64, choose: impl Fn(&Game) -> String) -> Game {
    let request = GameRequest::default().second(Seat::Program(PlayerKind::Friendly)).rule(LinkRule::Char);
    let mut game = database.game_start(&request.seed(seed)).unwrap();
    while game.winner.is_none() && game.chain.len() <= 20 {
        game = match game.turn.player {
            Seat::Manual => database.game_play(&game, &choose(&game)).unwrap(),
            _ => database.game_reply(&game, &Thinking::default().seed(seed)).unwrap(),
        };
    }
    game
}

#[test]
fn a_friendly_game_outlasts_ten_of_the_commonest_replies() {
    let sandbox = Sandbox::new();
    let database = Database::open(sandbox.database()).unwrap();
    let commonest = |game: &Game| database.game_replies(game.game).unwrap()[0].to_string();
    let ended = (0..40).filter(|seed| friendly_game(&database, *seed, commonest).winner.is_some()).count();
    assert!(ended <= 4, "{ended} of 40");
}

#[test]
fn following_friendly_hints_is_not_reviewed_as_a_string_of_mistakes() {
    let sandbox = Sandbox::new();
    let database = Database::open(sandbox.database()).unwrap();
    let hinted = |game: &Game| database.game_hint(game, &Thinking::default().seed(1)).unwrap().idiom.unwrap();
    let game = database.game_resign(&friendly_game(&database, 1, hinted)).unwrap();
    let moves = database.game_review(&GameReviewRequest::new(game.game)).unwrap().moves;
    assert!(moves.iter().filter(|turn| turn.let_go).count() > 5);
    let turning: Vec<_> = moves.iter().filter(|turn| turn.turning_point).map(|turn| turn.player).collect();
    assert_eq!(turning, [Seat::Manual]);
}

#[test]
fn friendly_says_so_when_it_has_only_a_dead_end() {
    let sandbox = Sandbox::new();
    sandbox.typing("import --dict few -", "一心一意\n意味深长\n长生不老\n").exits(0);
    let play = |level: &str| {
        let start = format!("--dict few solitaire play --rule char --opening 一心一意 --level {level}");
        sandbox.typing(&start, "意味深长\n").exits(0).stdout
    };
    assert!(play("friendly").contains("had only dead ends") && !play("best").contains("dead ends"));
}

#[test]
fn only_a_person_who_lost_to_a_rival_hears_of_friendly() {
    let sandbox = with_toy_dictionary();
    let hears = |players: &str, input: &str| {
        let start = format!("--dict toy solitaire play {players} --rule char --opening 甲一一乙");
        sandbox.typing(&start, input).exits(0).stderr.contains("--level friendly")
    };
    assert!(hears("", "乙一一丙\n"));
    assert!(!hears("", "乙一一戊\n"));
    assert!(!hears("--level friendly", "resign\n"));
    assert!(!hears("manual manual", "resign\n"));
}

#[test]
fn check_judges_a_move_under_the_house_rules() {
    let sandbox = Sandbox::new();
    for (game, code) in [
        ("意味深长 长幼有序", Some("wrong-link")),
        ("意味深长 长幼有序 --lenient", None),
        ("意味深长 张灯结彩 --lenient", None),
        ("意味深长 张灯结彩 --lenient --rule char", Some("wrong-link")),
        ("名垂千古 家喻户晓 --lenient", Some("wrong-link")),
        ("一心一意 一心一意", Some("already-played")),
        ("一心一意 一物降一物", None),
        ("一心一意 一物降一物 --length 4", Some("other-length")),
        ("一物降一物 物极必反 --length 4", None),
        ("一丁不识 --tier 1", Some("too-rare")),
        ("画舌添足", Some("unknown-word")),
    ] {
        let check =
            sandbox.run(&format!("solitaire check --json {game}")).exits(code.is_some().into()).json();
        assert_eq!(
            (&check["legal"], &check["refusal"]["code"]),
            (&json!(code.is_none()), &json!(code)),
            "{game}"
        );
    }
    sandbox.run("solitaire check 画舌添足 --lang zh").exits(1).prints("是不是想说：画蛇添足");
    sandbox.refuses("solitaire check", "no position");
    sandbox.refuses("solitaire check 一心一意 --length 0", "1 to 64");
}

#[test]
fn near_matches_that_link_come_first() {
    let sandbox = with_toy_dictionary();
    let first = |game: &str| {
        let check =
            sandbox.run(&format!("--dict toy solitaire check --rule char --json {game}")).exits(1).json();
        check["refusal"]["suggestions"][0].clone()
    };
    assert!(first("甲一一乙 天一一地").as_str().unwrap().starts_with('乙'));
    assert_eq!(first("丙一一甲 天一一地"), "甲一一乙");
}

#[test]
fn a_verdict_holds_only_under_its_own_rules() {
    let sandbox = Sandbox::new();
    sandbox.typing("import --dict few -", "一心一意\n意味深长\n长幼有序\n序一一一天\n").exits(0);
    let reply = |game: &str| sandbox.json(&format!("--dict few solitaire move {game}"));
    assert_eq!(reply("一心一意"), json!({"idiom": "意味深长", "verdict": "win"}));
    assert_eq!(reply("一心一意 --lenient"), json!({"idiom": "意味深长", "verdict": "unknown"}));
    assert_eq!(reply("意味深长 --lenient"), json!({"idiom": "长幼有序", "verdict": "unknown"}));
    assert_eq!(reply("意味深长 --lenient --length 4"), json!({"idiom": "长幼有序", "verdict": "win"}));
    assert_eq!(reply("一心一意 --rule char")["verdict"], "win");
    assert_eq!(reply("一心一意 --rule char --length 4")["verdict"], "loss");
    assert_eq!(sandbox.json("--dict few solitaire analyze 一心一意 --lenient")["verdict"], "unknown");
    sandbox.run("--dict few solitaire analyze 意味深长").exits(1).prints("the game is over");
}

#[test]
fn a_saved_game_keeps_its_house_rules() {
    let sandbox = Sandbox::new();
    sandbox.typing("solitaire play manual manual --opening 一心一意 --lenient --length 4", "").exits(3);
    sandbox
        .typing("solitaire play --resume", "一物降一物\n意味深长\n长幼有序\n")
        .exits(3)
        .notes("idioms of 4");
    assert_eq!(sandbox.rows("SELECT lenient, length, idioms FROM games"), ["1,4,3"]);
    sandbox.refuses("solitaire play --resume --lenient", "cannot be used");
    sandbox.refuses("solitaire play --length 60", "no idiom of 60 characters");
}

#[test]
fn next_knows_the_game_and_takes_characters_and_syllables() {
    let sandbox = Sandbox::new();
    let lists = |request: &str, idiom: &str| {
        strings(&sandbox.json(&format!("solitaire next {request}"))["replies"]).contains(&idiom)
    };
    for (request, idiom, is_listed) in [
        ("一心一意", "意气风发", true),
        ("意氣風發 一心一意", "意气风发", false),
        ("一心一意 --length 5", "意气风发", false),
        ("意味深长", "长幼有序", false),
        ("意味深长 --lenient", "长幼有序", true),
        ("长", "长幼有序", true),
        ("长", "长驱直入", true),
        ("长 --rule char", "张灯结彩", false),
        ("ma --rule tone", "麻木不仁", true),
        ("ma3", "麻木不仁", false),
        ("mǎ", "马到成功", true),
        ("足智多谋 --back", "画蛇添足", true),
        ("长幼有序 --back", "意味深长", false),
        ("长幼有序 --back --lenient", "意味深长", true),
    ] {
        assert_eq!(lists(request, idiom), is_listed, "{request}");
    }
    sandbox.refuses("solitaire next xyz", "not a pinyin syllable");
}

#[test]
fn a_chain_is_legal_common_and_varied() {
    let sandbox = with_toy_dictionary();
    let chain =
        |seed| sandbox.json(&format!("solitaire chain --count 20 --rule char --tier 2 --seed {seed}"));
    let first = chain(1);
    let idioms = strings(&first["chain"]);
    assert!(idioms.len() == 20 && are_common_and_of_four(&sandbox, &idioms));
    sandbox.ok(&format!("solitaire check --rule char {}", idioms.join(" ")));
    assert!(first == chain(1) && first["chain"] != chain(2)["chain"]);

    let toy = "--dict toy solitaire chain 乙一一丙 --rule char --count";
    assert_eq!(sandbox.ok(&format!("{toy} 4")), "乙一一丙 → 丙一一甲 → 甲一一乙 → 乙一一戊\n");
    sandbox.run(&format!("{toy} 5")).exits(1).notes("no chain of 5 idioms exists");
    let too_long = sandbox.run("solitaire chain --count 900 --rule char --tier 1 --json").exits(1).json();
    assert_eq!(too_long["status"], "impossible");
    sandbox.refuses("solitaire chain --count 0", "1 to 10000");
}

#[test]
fn a_review_shows_where_a_win_was_let_go() {
    let sandbox = with_toy_dictionary();
    let start = "--dict toy solitaire play --rule char --opening 甲一一乙";
    for input in ["乙一一丙\n", "resign\n", "乙一一戊\n"] {
        sandbox.typing(start, input).exits(0);
    }
    let first_turn = |game: u8| {
        let review = sandbox.json(&format!("solitaire review {game}"));
        json!(["idiom", "let_go", "better"].map(|key| &review["moves"][0][key]))
    };
    assert_eq!(first_turn(1), json!(["乙一一丙", true, "乙一一戊"]));
    assert_eq!(first_turn(2), json!([null, true, "乙一一戊"]));
    assert_eq!(first_turn(3), json!(["乙一一戊", false, null]));
    sandbox.run("solitaire review 1").exits(0).prints("let a win go: 乙一一戊 keeps it");
    sandbox.refuses("solitaire review 4", "no game 4");
}

#[test]
fn a_whole_game_goes_in_chinese() {
    let sandbox = with_toy_dictionary();
    let input = "帮助\n　提示。\n列表\n重来\n丙一一丁\n乙一，一丙！\n悔棋\n撤銷\n认输\n";
    let start = "--lang zh --dict toy solitaire play manual manual --rule char --opening 甲一一乙";
    let game = sandbox.typing(start, input).exits(0);
    let game =
        game.notes("试试“乙一一戊”").notes("接不上").notes("没有可以撤回").prints("玩家（第 2 方）获胜");
    assert!(!game.stderr.contains(|letter: char| letter.is_ascii_alphabetic()), "{game:?}");
    let paused = sandbox.typing(&format!("{start} --json"), "退出\n").exits(3).json();
    assert_eq!([&paused["status"], &paused["players"][0]], ["paused", "manual"]);
}

#[test]
fn set_phrases_are_refused_by_name_unless_the_house_takes_them() {
    let sandbox = Sandbox::new();
    sandbox.run("solitaire move 意想不到 到此为止").exits(2).notes("set phrase").notes("--phrases");
    sandbox.run("--lang zh solitaire move 到此為止").exits(2).notes("固定短语").notes("--phrases");
    assert_eq!(
        sandbox.run("solitaire check 意想不到 到此为止 --json").exits(1).json()["refusal"]["code"],
        "set-phrase"
    );
    for rules in ["", "--rule char --tier 2", "--rule tone --lenient --length 4"] {
        sandbox.ok(&format!("solitaire check 意想不到 到此為止 --phrases {rules}"));
        let next = |more: &str| {
            sandbox
                .run(&format!("solitaire next 意想不到 --limit 0 {rules} {more}"))
                .stdout
                .contains("到此为止")
        };
        assert!(next("--phrases") && !next(""), "{rules}");
    }
    sandbox.run("solitaire check 意想不到 到此为止 到此为止 --phrases").exits(1).prints("already");
    sandbox.run("solitaire check 面面俱到 到此为只 --phrases").exits(1).prints("did you mean 到此为止");
    assert!(!sandbox.run("solitaire check 面面俱到 到此为只").stdout.contains("到此为止"));
    sandbox.write("stops.txt", "到此为止\n一心一意\n");
    sandbox.refuses("solitaire chain --through stops.txt", "set phrase");
    sandbox.run("solitaire chain --through stops.txt --phrases").exits(0).prints("到此为止");
    sandbox.refuses("solitaire puzzle 到此为止 --phrases", "no idiom of xinhua");
    let longest = |more: &str| {
        sandbox.json(&format!("solitaire longest --rule char --tier 1 {more}"))["length"].as_u64()
    };
    assert!(longest("--phrases") > longest(""));

    // The program may play them too, a saved game keeps the rule, and a change to the phrases is seen at once.
    let database = sandbox.library();
    sandbox.ok("--dict phrases word set 止一乂乂 'zhi3 yi1 yi4 yi4'");
    let game = database
        .game_start(&GameRequest::default().opening("意想不到").rule(LinkRule::Char).phrases(true))
        .unwrap();
    let game = database.game_play(&game, "到此为止").unwrap();
    assert!(game.phrases && sandbox.count("SELECT phrases FROM games") == 1);
    let can_play =
        || database.game_replies(game.game).unwrap().iter().any(|word| word.as_str() == "止一乂乂");
    assert!(can_play());
    sandbox.run("solitaire analyze 到此为止 --rule char --phrases").exits(0).prints("止一乂乂");
    sandbox.ok("--dict phrases word remove 止一乂乂");
    assert!(!can_play());
}
