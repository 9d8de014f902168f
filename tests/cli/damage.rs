//! Files that have lost their colons and opening quotes, as chinese-xinhua's have.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Written for these tests. The last five records have the lone quotes by which damage is known.
fn damaged_idioms() -> Vec<Value> {
    let cited = |word| json!({"word": word, "derivation": "某人《茶记》水开了。”"});
    let mut records = vec![
        json!({"word": "血肉凝", "pinyin": "xuè ròu mó hu", "explanation": "本指伤重◇泛指惨状。"}),
        json!({"word": "害群之马", "explanation": "桅人的马，拴在桅杆上。"}),
        json!({"word": "一模一样", "pinyin": "yī mó yī yàng"}),
    ];
    records.extend(["一心一意", "三心二意", "四平八稳", "五湖四海", "七上八下"].map(cited));
    records
}

fn import(sandbox: &Sandbox, records: &[Value]) -> Value {
    sandbox.typing("import --json -", &json!(records).to_string()).exits(0).json()
}

#[test]
fn damage_is_undone_and_each_repair_is_listed_with_the_sources_text() {
    let sandbox = Sandbox::new();
    sandbox.typing("import -", "血肉凝\n").exits(0);
    assert_eq!(import(&sandbox, &damaged_idioms())["restored"], 8);
    sandbox.run("find 血肉凝").exits(1);
    assert_eq!(sandbox.json("show 血肉模糊")["explanation"], "本指伤重。后泛指惨状。");
    assert_eq!(sandbox.json("show 害群之马")["explanation"], "危害人的马，拴在桅杆上。");
    assert_eq!(sandbox.json("show 一心一意")["derivation"], "某人《茶记》：“水开了。”");
    assert_eq!(sandbox.json("show 一模一样")["pinyin"], "yī mú yī yàng");

    sandbox.run("audit 血肉模糊").exits(0).prints("damaged-word").prints("damaged-symbol");
    let kinds = "SELECT kind, count(*) FROM audit WHERE reason GLOB 'in the *' GROUP BY 1";
    let expected =
        ["damaged-character,1", "damaged-symbol,1", "damaged-word,1", "lone-quote,5", "wrong-here,1"];
    assert_eq!(sandbox.rows(kinds), expected);
    let kept = "SELECT source FROM restorations WHERE word = '害群之马'";
    assert_eq!(sandbox.rows(kept), ["桅人的马，拴在桅杆上。"]);

    assert_eq!(import(&sandbox, &damaged_idioms())["updated"], 0);
    import(&sandbox, &[json!({"word": "害群之马", "explanation": "坏马。"})]);
    assert!(sandbox.rows(kept).is_empty());
}

#[test]
fn a_file_with_a_colon_is_never_touched() {
    let sandbox = Sandbox::new();
    let mut records = damaged_idioms();
    records.push(json!({"word": "九牛一毛", "explanation": "比喻：很少。"}));
    assert_eq!(import(&sandbox, &records)["restored"], 0);
    assert_eq!(sandbox.json("show 害群之马")["explanation"], "桅人的马，拴在桅杆上。");
    assert_eq!(sandbox.count("SELECT count(*) FROM restorations"), 0);
}

#[test]
fn characters_and_words_are_restored_and_replace_their_damaged_copies() {
    let sandbox = Sandbox::new();
    let text = "本指茶点◇泛指零食。";
    let words = ["点心", "茶食", "小吃"].map(|word| json!({"ci": word, "explanation": text}));
    let characters =
        ["糕", "饼", "酥"].map(|word| json!({"word": word, "strokes": "9", "explanation": text}));
    for (view, records) in [("words", words), ("characters", characters)] {
        assert_eq!(import(&sandbox, &records[..1])["restored"], 0);
        assert_eq!(import(&sandbox, &records)["restored"], 3);
        assert_eq!(import(&sandbox, &records)["added"], 0);
        assert_eq!(sandbox.rows(&format!("SELECT explanation FROM {view}")), ["本指茶点。后泛指零食。"; 3]);
    }
    sandbox.run("audit 点心").exits(0).prints("damaged-symbol");
}
