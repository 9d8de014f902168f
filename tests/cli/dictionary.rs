use serde_json::Value;

use crate::sandbox::{BUILT_IN_IDIOMS, Sandbox};

fn words(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["word"].as_str().unwrap()).collect()
}

#[test]
fn the_known_faults_are_repaired_and_right_but_unusual_readings_survive() {
    let sandbox = Sandbox::new();
    for (word, pinyin, kind) in [
        ("关门闭户", "guān mén bì hù", "not-a-syllable"),
        ("独清独醒", "dú qīng dú xǐng", "not-a-syllable"),
        ("现世现报", "xiàn shì xiàn bào", "not-a-syllable"),
        ("苍白无力", "cāng bái wú lì", "wrong-sound"),
        ("灯蛾扑火", "dēng é pū huǒ", "wrong-sound"),
        ("感戴二天", "gǎn dài èr tiān", "wrong-sound"),
        ("百花争妍", "bǎi huā zhēng yán", "wrong-tone"),
        ("岸谷之变", "àn gǔ zhī biàn", "misplaced-mark"),
        ("爱之欲其生，恶之欲其死", "ài zhī yù qí shēng wù zhī yù qí sǐ", "miscounted"),
        ("一帆风顺", "yī fān fēng shùn", "wrong-here"),
        ("拔来报往", "bá lái fù wǎng", "confirmed"),
        ("安分守已", "ān fèn shǒu jǐ", "wrong-tone"),
    ] {
        assert_eq!(sandbox.json(&format!("show {word}"))["pinyin"], pinyin);
        assert_eq!(sandbox.json(&format!("audit {word}"))[0]["kind"], kind, "{word}");
    }
    assert_eq!(sandbox.rows("SELECT source_pinyin FROM idioms WHERE word = '苍白无力'"), ["āng bái búi lì"]);
    assert_eq!(
        sandbox.rows("SELECT syllable, tone, basis FROM other_syllables WHERE word = '百花争妍'"),
        ["yan,4,source"]
    );
}

#[test]
fn every_built_in_character_has_a_syllable_with_its_dictionary_tone() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.count("SELECT count(*) FROM idioms WHERE dict = 'xinhua'"), BUILT_IN_IDIOMS);
    assert_eq!(
        sandbox.count("SELECT sum(length) FROM idioms"),
        sandbox.count("SELECT count(*) FROM syllables")
    );
    assert_eq!(
        sandbox.rows(
            "SELECT DISTINCT char, tone FROM syllables WHERE char || syllable IN ('一yi', '不bu') ORDER BY 1"
        ),
        ["一,1", "不,4"]
    );
    assert_eq!(
        sandbox.rows("SELECT dict, pinyin FROM idioms WHERE word = '鲜为人知'"),
        ["xinhua,xiǎn wéi rén zhī"]
    );
    assert_eq!(
        sandbox.rows("SELECT DISTINCT initial FROM syllables WHERE final LIKE 'v%' ORDER BY 1"),
        ["l", "n"]
    );
    assert_eq!(sandbox.ok("db check"), "ok\n");
}

#[test]
fn a_users_changes_outlast_an_import_until_they_are_reset() {
    let sandbox = Sandbox::new();
    let ends = || {
        sandbox.rows(
            "SELECT word, tail FROM edges WHERE rule = 'tone' AND word IN \
             ('画蛇添足', '一个顶俩', '一心一意') ORDER BY 1",
        )
    };
    sandbox.ok("word set 画蛇添足 'hua4 she2 tian1 ju4' --meaning 我的");
    sandbox.ok("word add 一个顶俩");
    sandbox.ok("word remove 一心一意");
    sandbox.ok("import");
    assert_eq!(ends(), ["一个顶俩,lia3", "画蛇添足,ju4"]);
    sandbox.typing("import -", "画蛇添足：别人的").exits(0);
    assert_eq!(sandbox.json("show 画蛇添足")["explanation"], "我的");
    assert_eq!(words(&sandbox.json("word list")).len(), 3);
    for word in ["画蛇添足", "一个顶俩", "一心一意"] {
        sandbox.ok(&format!("word reset {word}"));
    }
    sandbox.ok("import");
    assert_eq!(ends(), ["一心一意,yi4", "画蛇添足,zu2"]);
    sandbox.refuses("word set 画蛇添足 'hua4 she2 tian1 boo'", "\"boo\" is not a pinyin syllable");
}

#[test]
fn find_takes_patterns_pinyin_parts_and_meanings() {
    let sandbox = Sandbox::new();
    sandbox.write("class.txt", "一一列举\n");
    sandbox.ok("import class.txt --dict class");
    sandbox.refuses("find --dict class --meaning 多", "has no meanings");
    sandbox.ok("word set 画蛇添足 --meaning 多余的举动");
    for query in [
        "'画?添？'",
        "畫蛇",
        "'hua she tian zu'",
        "huàshétiān",
        "hstz",
        "hshtz",
        "-m 多余的举",
        "-m 多餘，舉動",
        "'*足' --initial 2=sh --final 3=ian --tone 1=4 --tone last=2",
    ] {
        let found = sandbox.json(&format!("find {query}"));
        assert!(words(&found).contains(&"画蛇添足") && words(&found).len() < 20, "{query}: {found}");
    }
    assert_eq!(sandbox.run("find 'hua1 she2 tian1' --json").exits(1).stdout, "[]\n");
    sandbox.refuses("find --initial 1=v", "no such part");
}

#[test]
fn show_lists_a_characters_readings_and_suggests_near_matches() {
    let sandbox = Sandbox::new();
    let readings = &sandbox.json("show 長")["readings"];
    assert_eq!([&readings[0]["pinyin"], &readings[1]["pinyin"]], ["cháng", "zhǎng"]);
    sandbox.run("show 画舌添足").exits(1).prints("did you mean 画蛇添足");
}

#[test]
fn undoing_a_change_brings_back_all_that_was_imported() {
    let sandbox = Sandbox::new();
    let import =
        |row: &str| sandbox.typing("import -", &format!("word,frequency,meaning,example\n{row}\n")).exits(0);
    let entry = |word: &str| {
        sandbox.rows(&format!(
            "SELECT pinyin, frequency, explanation, example FROM idioms WHERE word = '{word}'"
        ))
    };
    import("画蛇添足,77,原来的,例句");
    for changes in [
        &["set 画蛇添足 --meaning 我的", "set 画蛇添足 --meaning 另一个", "reset 画蛇添足"][..],
        &["remove 画蛇添足", "set 画蛇添足"],
        &["set 画蛇添足 hua4 she2 tian1 ju4 --meaning 我的", "remove 画蛇添足", "reset 画蛇添足"],
    ] {
        for change in changes {
            sandbox.ok(&format!("word {change}"));
        }
        assert_eq!(entry("画蛇添足"), ["huà shé tiān zú,77,原来的,例句"], "{changes:?}");
    }

    sandbox.ok("word set 画蛇添足 --meaning 我的");
    sandbox.ok("word set 一个顶俩 --meaning 我的");
    import("画蛇添足,78,新来的,\n一个顶俩,,后来的,");
    sandbox.ok("word reset 画蛇添足");
    sandbox.ok("word reset 一个顶俩");
    assert_eq!(entry("画蛇添足"), ["huà shé tiān zú,78,新来的,例句"]);
    assert_eq!(entry("一个顶俩"), ["yī gè dǐng liǎ,0,后来的,"]);
}

#[test]
fn setting_a_word_keeps_what_plain_sql_gave_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("word set 新词新词");
    let edit = "UPDATE idiom SET frequency = 99, pinyin = 'xīn cí xīn ci' WHERE word = '新词新词'";
    sandbox.shell_connection().execute(edit, []).unwrap();
    assert_eq!(sandbox.json("word set 新词新词 --meaning 很新")["pinyin"], "xīn cí xīn ci");
    sandbox.ok("word set 新词新词 'xin1 ci2 xin1 ci2'");
    assert_eq!(
        sandbox.rows("SELECT frequency, explanation FROM idioms WHERE word = '新词新词'"),
        ["99,很新"]
    );
}

#[test]
fn a_word_that_format_5_removed_comes_back_with_a_count() {
    let sandbox = Sandbox::of_format(5);
    let removal = "DELETE FROM idiom WHERE word = '守株待兔';
        INSERT INTO override (dictionary_id, word, action) SELECT id, '守株待兔', 'remove' FROM dictionary WHERE name = 'xinhua'";
    sandbox.shell_connection().execute_batch(removal).unwrap();
    sandbox.ok("import");
    sandbox.run("show 守株待兔").exits(1);
    sandbox.ok("word reset 守株待兔");
    assert!(sandbox.json("show 守株待兔")["frequency"].as_u64() > Some(0));
}

#[test]
fn typed_pinyin_without_tones_gets_the_known_ones() {
    let sandbox = Sandbox::new();
    let set = |arguments: &str| sandbox.json(&format!("word set {arguments}"))["pinyin"].clone();
    assert_eq!(set("守株待兔 'shou zhu dai tu'"), "shǒu zhū dài tù");
    assert_eq!(set("行家里手 'xing jia li shou'"), "xíng jiā lǐ shǒu");
    assert_eq!(set("一个顶俩 'yi1 ge ding3 lia3'"), "yī ge dǐng liǎ");
    sandbox.refuses("word set 守株待兔 'shou zhu dai ma'", "no tones are known");
    assert_eq!(
        sandbox.ok("wordle mark '守株待兔 shou zhu dai tu' 画蛇添足"),
        sandbox.ok("wordle mark 守株待兔 画蛇添足")
    );
}

#[test]
fn removing_a_dictionary_takes_games_and_corrections_only_by_leave() {
    let sandbox = Sandbox::with_common_idioms();
    sandbox.ok("--dict common word set 一个顶俩");
    sandbox.typing("--dict common solitaire play", "").exits(3);
    sandbox
        .run("dict remove common")
        .exits(2)
        .notes("saved games (1) and words that you changed (1)")
        .notes("--yes");
    assert_eq!(sandbox.count("SELECT count(*) FROM games"), 1);
    assert_eq!(
        sandbox.json("dict remove common --yes"),
        serde_json::json!({"removed": "common", "games": 1, "changes": 1})
    );
    sandbox.ok("dict remove phrases");
}
