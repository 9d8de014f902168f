use serde_json::{Value, json};

use crate::sandbox::{Sandbox, strings};

/// Plays against `answer`, which may carry the game's own pinyin, and returns each advice.
fn play(sandbox: &Sandbox, options: &str, answer: &str) -> Vec<Value> {
    let mut clues = String::new();
    let mut guesses = vec!["研经铸史".to_owned()];
    let mut advices = Vec::new();
    while let Some(guess) = guesses.last().filter(|guess| !answer.starts_with(*guess)) {
        clues += &format!(" '{}'", sandbox.ok(&format!("wordle mark {guess} '{answer}' {options}")).trim());
        let advice = sandbox.json(&format!("wordle next {clues} {options}"));
        let guess = advice["guess"].as_str().unwrap().to_owned();
        assert!(guesses.len() < 10 && !guesses.contains(&guess), "{clues}");
        guesses.push(guess);
        advices.push(advice);
    }
    assert!(!advices.is_empty());
    advices
}

#[test]
fn marks_follow_the_rules_and_the_given_readings() {
    let sandbox = Sandbox::new();
    let marked = sandbox.json("wordle mark 愛屋及烏 乌合之众");
    assert_eq!(
        ["tone", "initial", "final", "char"].map(|key| &marked[key]),
        ["2222", "-200", "0210", "0002"]
    );
    assert_eq!([&marked["tiles"][0]["char"], &marked["tiles"][0]["pinyin"]], ["爱", "ài"]);
    assert_eq!(
        sandbox.ok("wordle mark '一心一意 yi4 xin1 yi2 yi4' 一心二用 --rules bot"),
        "一心一意 --01 --01 --00 1100 --00\n"
    );
    sandbox.refuses("wordle mark 一刀切 一心一意", "3 characters");
}

#[test]
fn the_answer_is_found_under_each_rules_and_in_other_readings() {
    let sandbox = Sandbox::new();
    for rules in ["handle", "bot", "plain"] {
        for answer in
            ["画蛇添足", "好善恶恶", "百花争妍 bai3 hua1 zheng1 yan4", "告老还乡 gao4 lao3 hai2 xiang1"]
        {
            for advice in play(&sandbox, &format!("--rules {rules}"), answer) {
                assert!(strings(&advice["candidates"]).contains(&&answer[..12]), "{rules} {answer}");
            }
        }
    }
    assert_eq!(play(&sandbox, "", "一国两制").last().unwrap()["from_phrases"], true);
    assert_eq!(play(&sandbox, "", "画蛇添足 hua4 she2 tian3 zu2").last().unwrap()["standing"], "nearest");
}

#[test]
fn a_mistyped_mark_is_pointed_out_and_what_is_known_is_shown() {
    let sandbox = Sandbox::new();
    let advice = sandbox.json("wordle next '画蛇添手 0??? 1110 1110 1110'");
    assert_eq!(
        [&advice["standing"], &advice["guess"], &advice["likeliest"][0]["contradicts"][0]],
        ["nearest", "画蛇添足", "画蛇添手 tone 1 would be 1"]
    );
    sandbox.run("wordle next '鼠鼠鼠猫 1111 1111 1111 1110'").exits(1).prints("鼠  鼠  鼠  ?");
}

#[test]
fn an_answer_in_no_list_is_found_without_blaming_the_marks() {
    let sandbox = Sandbox::new();
    for (options, answer) in [("", "熊猫吃竹"), ("--symbols zhuyin", "春江水暖"), ("--rules bot", "红烧豆腐")]
    {
        assert_eq!(sandbox.run(&format!("show {answer}")).status, 1);
        let advices = play(&sandbox, options, answer);
        let last = advices.last().unwrap();
        let chances = &last["chances"];
        assert!(chances["unlisted"].as_f64().unwrap() > 0.9 && last["slip"].is_null(), "{last}");
        assert_eq!(last["likeliest"][0]["listed"], false);
        let sum: f64 = chances.as_object().unwrap().values().map(|chance| chance.as_f64().unwrap()).sum();
        assert!((sum - 1.0).abs() < 1e-9);
    }
}

#[test]
fn symbols_are_marked_and_solved() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ok("wordle mark 罪应万死 手不应心 --symbols zhuyin"),
        "罪应万死 0112 020,22,00,0 0200\n"
    );
    for symbols in ["zhuyin", "sougou", "xiaohe"] {
        for advice in play(&sandbox, &format!("--symbols {symbols}"), "雷霆万钧") {
            assert!(strings(&advice["candidates"]).contains(&"雷霆万钧"), "{symbols}");
        }
    }
    let next = |clue: &str| format!("wordle next --symbols zhuyin '{clue}'");
    assert!(
        strings(&sandbox.json(&next("罪应万死　０１１２　０２０，２２，？，０"))["candidates"])
            .contains(&"手不应心")
    );
    sandbox.refuses(&next("罪应万死 0112 02,220,00,0 0200"), "罪 shows ㄗㄨㄟ, and has 2 marks");
    sandbox.refuses(&next("罪应万死 0112 0000 0000 0200"), "IDIOM TONE SYMBOLS");
    sandbox.refuses("wordle next --symbols zhuyin --rules bot", "only pinyin");
}

#[test]
fn a_strict_guess_is_an_idiom_of_the_games_list() {
    let sandbox = Sandbox::new();
    let clues = ["研经铸史", "春风得意", "狼突鸱张"]
        .map(|guess| sandbox.ok(&format!("wordle mark {guess} 熊猫吃竹")));
    let guess = |options: &str| {
        let advice = sandbox.json(&format!("wordle next '{}' {options}", clues.join("' '")));
        advice["guess"].as_str().unwrap().to_owned()
    };
    assert_eq!(sandbox.run(&format!("find {}", guess(""))).status, 1);
    assert_eq!(sandbox.json(&format!("show {}", guess("--strict")))["list"], "xinhua");
    sandbox.typing("import --dict handle -", "守株待兔\n").exits(0);
    assert_eq!(guess("--strict"), "守株待兔");
}

#[test]
fn a_slip_is_offered_in_plain_words_and_any_clue_can_be_edited() {
    let sandbox = Sandbox::new();
    let right = ["研经铸史", "画龙点睛"]
        .map(|guess| sandbox.ok(&format!("wordle mark {guess} 画蛇添足")).trim().to_owned());
    let wrong = right[0].replacen("研经铸史 222", "研经铸史 220", 1);
    assert_ne!(wrong, right[0]);
    let solve = |language: &str, last: &str| {
        let typed = format!("{wrong}\n{}\n{last}\n", right[1]);
        sandbox.typing(&format!("--lang {language} wordle solve --json"), &typed).exits(0)
    };
    let offered = solve("en", "").notes("In clue 1, the tone of 铸 is probably orange.").json();
    assert_eq!([&offered["standing"], &offered["slip"]["corrected"]], ["nearest", &right[0]]);
    for mending in ["y".to_owned(), format!("修改 １　{}", right[0])] {
        let mended = solve("zh", &mending).notes("“铸”的声调多半是橙色").json();
        assert_eq!([&mended["standing"], &mended["guess"]], ["last-listed", "画蛇添足"]);
    }
}

#[test]
fn one_slip_may_change_a_whole_tile() {
    let sandbox = Sandbox::new();
    let truthful = |guess: &str| sandbox.ok(&format!("wordle mark {guess} 画蛇添足")).trim().to_owned();
    assert_eq!(truthful("画龙点睛"), "画龙点睛 1102 1000 1010 1000");
    for (mistaken, later, character, corrected) in [
        ("研经铸史 2120 0102 0120 0100", "春风得意", "经", "研经铸史 2?20 0?02 0?20 0000"),
        ("画龙点睛 0102 0000 0010 2000", "研经铸史", "画", "画龙点睛 1102 1000 1010 1000"),
    ] {
        let advice = sandbox.json(&format!("wordle next '{mistaken}' '{}'", truthful(later)));
        let slip = &advice["slip"];
        assert_eq!([&slip["char"], &slip["corrected"], &advice["guess"]], [character, corrected, "画蛇添足"]);
    }
}

#[test]
fn the_prompts_speak_chinese_under_a_chinese_locale() {
    let sandbox = Sandbox::with_common_idioms();
    let typing = |command: &str, lines: &str| {
        sandbox.script(&format!("printf '{lines}' | LC_ALL=zh_TW.UTF-8 miti --dict common wordle {command}"))
    };
    let solving = typing(
        "solve",
        "帮助\\n提示\\n撤销\\n提示 马。\\n悔棋\\n一心一意 12\\n退出\\n画蛇添足 1111 1111 1111 1111\\n",
    );
    let solving = solving
        .exits(0)
        .notes("沒有可以撤銷的線索")
        .notes("錯誤：\"12\" 不是四個一組的標記")
        .prints("建議猜");
    assert!(!solving.stdout.contains("猜中了"));
    let round = typing("play --answer 画蛇添足", "一心\\n一心一意\\n撤銷\\n提示\\n画蛇添足！\\n");
    round.exits(0).notes("「一心」有 2 個字").prints("答案裡有 shé").prints("1 次猜中");
    let refused = sandbox.run("--lang zh --json wordle next 一心").exits(2).json();
    assert_eq!([&refused["error"]["code"], &refused["error"]["word"]], ["wrong-length", "一心"]);
}

#[test]
fn it_says_whether_the_answer_is_certain() {
    let sandbox = Sandbox::new();
    let standing = |clues: &str| sandbox.json(&format!("wordle next {clues}"))["standing"].clone();
    assert_eq!(standing("'画蛇添手 ???? ???? ???? 1110'"), "last-listed");
    assert_eq!(standing("'画蛇足添 ???? ???? ???? 1122'"), "certain");
    assert_eq!(standing("'画蛇添足 1111 1111 1111 1111'"), "solved");
    assert_eq!(standing("'画蛇添足 1111 1111 1111'"), "solved");
    assert_eq!(standing("'画蛇添足 ???? ???? ???? 111?'"), "last-listed");
    sandbox.run("wordle next '画蛇添足 0000 0000 0000 1111'").exits(1).prints("Check the marks");
    let unlisted = sandbox.json("wordle next '风马天地 ???? ???? ???? 1100' '天地丙丁 ???? ???? ???? 0011'");
    assert_eq!([&unlisted["guess"], &unlisted["standing"]], ["风马丙丁", "certain"]);
    assert_eq!(sandbox.json("wordle next --hint 蛇 'hint tian1' 'hint 畫'")["guess"], "画蛇添足");
}

#[test]
fn the_prompt_takes_the_original_line_and_undoes_it() {
    let sandbox = Sandbox::with_common_idioms();
    let clue = sandbox.ok("wordle mark 安居乐业 一心一意 --rules plain");
    let line = clue.trim().trim_end_matches(" ----");
    let ran =
        sandbox.typing("--dict common wordle solve --explain", &format!("安居 1\n{line}\nundo\n")).exits(0);
    let ran = ran.notes("2 characters").prints("│").prints("一心一意").prints("it kept");
    assert_eq!(ran.stdout.matches("(1,500 candidates)").count(), 2);
}

#[test]
fn a_round_ends_with_a_review() {
    let round = Sandbox::with_common_idioms()
        .typing("--dict common wordle play --answer 画蛇添足 --json", "一心\n一心一意\n画蛇添足\n")
        .exits(0)
        .json();
    assert_eq!(
        [&round["solved"], &round["guesses"][0]["candidates"], &round["guesses"][1]["left"]],
        [&json!(true), &json!(1500), &json!(1)]
    );
}

#[test]
fn the_ranking_is_stored_until_the_dictionary_changes() {
    let sandbox = Sandbox::with_common_idioms();
    let opener = sandbox.json("--dict common wordle openers")[0]["word"].clone();
    assert_eq!(sandbox.count("SELECT count(*) FROM openers"), 1500);
    assert_eq!(sandbox.json("--dict common wordle next")["guess"], opener);
    sandbox.ok(&format!("--dict common word remove {opener}"));
    assert_eq!(sandbox.count("SELECT count(*) FROM openers"), 0);
    let next_best = sandbox.json("--dict common wordle next")["guess"].clone();
    assert!(next_best.is_string() && next_best != opener);
}

#[test]
fn no_strategy_beats_the_optimal_one() {
    let sandbox = Sandbox::with_common_idioms();
    let bench = |options: &str| {
        sandbox.json(&format!("--dict common wordle bench --uniform --rules plain {options}"))
    };
    let optimal = bench("");
    assert_eq!([&optimal["answers"], &optimal["failed"]], [1500, 0]);
    let least = optimal["mean"].as_f64().unwrap();
    assert!(least <= optimal["lower_bound"].as_f64().unwrap());
    for options in ["--strategy entropy", "--strategy rarity", "--candidates-only"] {
        assert!(least <= bench(options)["mean"].as_f64().unwrap(), "{options}");
    }
}
