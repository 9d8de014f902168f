//! A group's room, through its chat.

use miti::api::room::ChatRequest;
use miti::{Database, Language};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Group(Database);

impl Group {
    fn of(sandbox: &Sandbox) -> Self {
        Self(sandbox.library().with_language(Language::Chinese))
    }

    fn hears(&self, name: &str, text: &str) -> Option<String> {
        self.0.room_say(&ChatRequest::new("class", text).name(name)).unwrap().reply
    }

    #[track_caller]
    fn answers(&self, text: &str, part: &str) {
        let reply = self.hears("甲", text);
        assert!(reply.as_ref().is_some_and(|reply| reply.contains(part)), "{text}: {reply:?}");
    }

    #[track_caller]
    fn ignores(&self, texts: &[&str]) {
        texts.iter().for_each(|text| assert_eq!(self.hears("甲", text), None, "{text}"));
    }

    fn call(&self, name: &str, mut request: Value) -> Value {
        request["room"] = json!("class");
        self.0.call(name, request).unwrap()
    }
}

const TALK: [&str; 10] =
    ["猜不出来啊", "", "?", "哈哈哈哈", "今天吃啥", "好的", "ok", "1", "我们来玩接龙吧", "😀"];

#[test]
fn solitaire_scores_outlasts_a_restart_and_keeps_out_of_other_talk() {
    let sandbox = Sandbox::new();
    let group = Group::of(&sandbox);
    group.ignores(&["一心一意", "提示", "A"]);
    group.answers("帮助", "接龙");
    group.answers("接龍！", "请接");
    let game = group.call("game/start", json!({"opening": "一心一意", "second": "friendly"}))["game"].clone();

    let group = Group::of(&sandbox);
    group.ignores(&TALK);
    group.ignores(&[&"长".repeat(100_000)]);
    for (text, part) in [
        ("接龙", "一心一意"),
        ("画蛇添足", "接不上"),
        ("意味深常", "是不是想说"),
        ("提示", "试试"),
        ("测验", "没玩完"),
        ("每日", "没玩完"),
        ("意味深长", "请接"),
        ("悔棋", "一心一意"),
    ] {
        group.answers(text, part);
    }
    group.hears("乙", "意气风发。").unwrap();
    assert_eq!(sandbox.rows("SELECT room, name, points FROM scores"), ["class,乙,1"]);
    assert_eq!(group.call("room/show", json!({}))["game"]["game"], game);
    group.answers("认输", "我赢了");
    group.answers("排行", "1. 乙");

    group.0.call("game/remove", json!({"game": game})).unwrap();
    assert_eq!(group.call("room/games", json!({}))["games"].as_array().unwrap().len(), 1);
    sandbox.ok("room remove class");
    assert_eq!(sandbox.count("SELECT (SELECT count(*) FROM scores) + (SELECT count(*) FROM game_moves)"), 0);
}

#[test]
fn a_program_that_is_on_turn_moves_when_it_is_spoken_to() {
    let sandbox = Sandbox::new();
    let group = Group::of(&sandbox);
    group.call("game/start", json!({"opening": "一心一意", "first": "friendly", "second": "manual"}));
    group.ignores(&TALK);
    group.answers("意气风发", "请接");
    group.answers("认输", "我赢了");
}

#[test]
fn a_round_takes_idioms_and_whatever_is_announced_as_a_guess() {
    let sandbox = Sandbox::new();
    let group = Group::of(&sandbox);
    group.answers("每日", "10 次机会");
    group.call("round/start", json!({"answer": "画蛇添足"}));
    group.ignores(&TALK);
    for (text, part) in [
        ("春风得意", "ch⬜ un⬜ 1🟧 春⬜"),
        ("春风得意", "已经猜过"),
        ("猜 哈哈哈哈", "还剩 8 次"),
        ("悔棋", "还剩 9 次"),
        ("提示", "shé"),
        ("畫蛇添足", "猜中了"),
        ("积分", "3 分"),
    ] {
        group.answers(text, part);
    }
    group.ignores(&["画蛇添足"]);
}

#[test]
fn a_quiz_scores_the_first_answer_and_never_shows_it_before() {
    let sandbox = Sandbox::new();
    let (group, terms) = (Group::of(&sandbox), json!({"count": 2, "seed": 1}));
    let questions = group.call("quiz", terms.clone())["questions"].clone();
    assert_eq!(group.call("room/quiz", terms).get("answer"), None);
    group.ignores(&TALK);
    group.answers(questions[0]["answer"].as_str().unwrap(), "答对了");
    let wrong = (0..4).find(|place| questions[1]["choices"][place] != questions[1]["answer"]).unwrap();
    group.answers(["ａ", "b。", "選C", "D"][wrong], "测验结束");
    assert_eq!(sandbox.rows("SELECT name, answers FROM scores"), ["甲,1"]);
    assert_eq!(sandbox.rows("SELECT word FROM quiz_reviews"), [questions[1]["word"].as_str().unwrap()]);
    sandbox.run("room say class A").exits(1);
}

#[test]
fn a_stranger_cannot_enter_a_room_by_guessing_its_label() {
    let sandbox = Sandbox::new();
    let server = sandbox.library().for_strangers();
    for name in ["room/show", "room/remove", "round/start", "game/start", "quiz/record"] {
        assert_eq!(server.call(name, json!({"room": "me"})).unwrap_err().code(), "invalid-request", "{name}");
    }
    assert!(server.call("quiz/record", json!({})).is_err());
}

#[test]
fn a_set_phrase_is_talk_unless_it_links_and_a_move_only_if_the_game_takes_it() {
    let sandbox = Sandbox::new();
    let group = Group::of(&sandbox);
    group.call("game/start", json!({"opening": "意想不到", "second": "friendly"}));
    group.ignores(&["一国两制"]);
    group.answers("到此为止", "短语接龙");
    group.answers("短语接龙", "认输");
    group.hears("甲", "认输");
    group.hears("甲", "短语接龙");
    assert_eq!(sandbox.count("SELECT sum(phrases) FROM games"), 1);
    group.hears("甲", "认输");
    group.call("game/start", json!({"opening": "意想不到", "second": "friendly", "phrases": true}));
    group.ignores(&["一国两制"]);
    group.hears("甲", "到此为止");
    assert_eq!(sandbox.count("SELECT count(*) FROM game_moves WHERE word = '到此为止'"), 1);
}
