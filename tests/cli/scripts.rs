//! Traditional characters and zhuyin.

use serde_json::json;

use crate::sandbox::{Sandbox, strings};

#[test]
fn a_traditional_list_adds_no_second_entries_and_keeps_right_readings() {
    let sandbox = Sandbox::new();
    let list = "對牛彈琴\n全軍覆沒\tquán jūn fù mò\n扭轉乾坤\n全军覆没\n";
    let report = sandbox.typing("import --json -", list).exits(0).json();
    assert_eq!(json!([report["added"], report["repaired"], report["duplicates"]]), json!([0, 0, 1]));
    assert_eq!(sandbox.json("show 對牛彈琴")["pinyin"], "duì niú tán qín");
    assert_eq!(sandbox.json("show 扭轉乾坤")["word"], "扭转乾坤");
}

#[test]
fn a_word_is_set_removed_and_reset_in_either_script() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("word remove 對牛彈琴")["word"], "对牛弹琴");
    sandbox.typing("import -", "對牛彈琴\n").exits(0);
    sandbox.run("show 对牛弹琴").exits(1);
    assert_eq!(sandbox.json("word reset 對牛彈琴")["pinyin"], "duì niú tán qín");
    assert_eq!(sandbox.json("word set 頭髮長長")["pinyin"].as_str().unwrap().split(' ').nth(1), Some("fà"));
    assert_eq!(sandbox.json("word set 头发长长 --meaning 长发")["word"], "頭髮長長");
    sandbox.ok("word reset 头发长长");
    assert_eq!(sandbox.count("SELECT count(*) FROM overrides"), 0);
}

#[test]
fn a_traditional_dictionary_keeps_its_script_and_answers_to_both() {
    let sandbox = Sandbox::new();
    sandbox.typing("import --dict taiwan -", "百步一發\n發揚光大\n发愤图强\n對牛彈琴\n大發雷霆\n").exits(0);
    let ask = |command: &str| sandbox.json(&format!("--dict taiwan {command}"));
    assert_eq!(ask("show 对牛弹琴")["pinyin"], "duì niú tán qín");
    assert_eq!(ask("find 发扬")[0]["word"], "發揚光大");
    assert_eq!(ask("show 发")["readings"][0]["idioms"], 4);
    let next = ask("solitaire next 百步一發 --rule char");
    let mut replies = strings(&next["replies"]);
    replies.sort_unstable();
    assert_eq!(replies, ["发愤图强", "發揚光大"]);
    assert_eq!(ask("solitaire move 百步一发 发扬光大 --rule char")["idiom"], "大發雷霆");

    assert_eq!(ask("wordle mark 发扬光大 發揚光大")["char"], "1111");
    let clue = sandbox.ok("wordle mark 发愤图强 发扬光大");
    assert_eq!(ask(&format!("wordle next '{}'", clue.trim()))["guess"], "發揚光大");
    sandbox.ok("db check");
}

#[test]
fn zhuyin_and_the_traditional_form_are_shown_and_searched() {
    let sandbox = Sandbox::new();
    let zhuyin = "ㄏㄨㄚˋ ㄕㄜˊ ㄊㄧㄢ ㄗㄨˊ";
    sandbox.run("show 画蛇添足").exits(0).prints("畫蛇添足").prints(zhuyin);
    let query = "SELECT traditional, zhuyin FROM idioms WHERE word = '画蛇添足'";
    assert_eq!(sandbox.rows(query), [format!("畫蛇添足,{zhuyin}")]);
    for pattern in [zhuyin, "ㄏㄨㄚㄕㄜㄊㄧㄢ", "ㄏㄕㄊㄗ"] {
        sandbox.run(&format!("find {pattern}")).exits(0).prints("画蛇添足");
    }
    sandbox.run("find ㄏㄨㄚˇㄕㄜˊㄊㄧㄢ").exits(1);
}
