//! Word lists in the shapes that people publish, from `tests/cases/lists`.

use serde_json::json;

use crate::sandbox::{Sandbox, in_project, strings};

fn case(name: &str) -> String {
    format!("'{}'", in_project("tests/cases/lists").join(name).display())
}

const WITH_MEANINGS: [&str; 3] = [
    "守株待兔,shǒu zhū dài tù,坐等好運上門。",
    "對牛彈琴,duì niú tán qín,說話找錯了聽眾。",
    "杯弓蛇影,bēi gōng shé yǐng,自己嚇自己。",
];

#[test]
fn each_shape_gives_its_words_readings_and_meanings() {
    let waiting = "守株待兔,shǒu zhū dài tù,坐等好运上门。";
    let playing = "对牛弹琴,duì niú tán qín,说话找错了听众。";
    let bare = ["守株待兔,shǒu zhū dài tù,", "对牛弹琴,duì niú tán qín,", "杯弓蛇影,bēi gōng shé yǐng,"];
    let expected: [(&str, &[&str]); 21] = [
        (
            "traditional.txt",
            &["三長兩短,sān cháng liǎng duǎn,", "否極泰來,pǐ jí tài lái,", "對牛彈琴,duì niú tán qín,"],
        ),
        ("traditional-repair.tsv", &["全城覆沒,quán chéng fù mò,", "船隻沉沒,chuán zhī chén mò,"]),
        ("moe-header.csv", &WITH_MEANINGS),
        ("big5.csv", &WITH_MEANINGS),
        ("moedict.json", &WITH_MEANINGS[1..2]),
        (
            "zhuyin.tsv",
            &["如數償還,rú shù cháng huán,", "重整旗幟,chóng zhěng qí zhì,", "長驅南下,cháng qū nán xià,"],
        ),
        ("neutral.tsv", &["下苦功夫,xià kǔ gōng fu,", "小道消息,xiǎo dào xiāo xi,", "稀里糊涂,xī li hú tu,"]),
        (
            "erhua.tsv",
            &[
                "一股脑儿,yī gǔ nǎo er,",
                "没事人儿,méi shì rén er,",
                "等着瞧儿,děng zhe qiáo er,",
                "长个头儿,zhǎng gè tóu er,",
            ],
        ),
        (
            "toneless.dict.yaml",
            &[
                "一叶扁舟,yī yè piān zhōu,",
                "傀儡皇帝,kuǐ lěi huáng dì,",
                "千乘之君,qiān shèng zhī jūn,",
                "古寺名刹,gǔ sì míng chà,",
            ],
        ),
        ("sogou.txt", &bare[..2]),
        ("pairs.json", &bare),
        ("tags.txt", &bare),
        (
            "cedict.u8",
            &[
                "对牛弹琴,duì niú tán qín,to waste words",
                "推敲,tuī qiāo,to weigh words",
                "敲竹杠,qiāo zhú gàng,to overcharge",
                "闭门羹,bì mén gēng,a closed door",
            ],
        ),
        (
            "trad-simp.tsv",
            &[
                "守株待兔,shǒu zhū dài tù,to wait for luck",
                "对牛弹琴,duì niú tán qín,to waste words",
                "鸡犬不宁,jī quǎn bù níng,in an uproar",
            ],
        ),
        (
            "anki-export.txt",
            &["守株待兔,shǒu zhū dài tù,to wait for luck", "对牛弹琴,duì niú tán qín,to waste words"],
        ),
        ("nested-source.json", &[waiting, playing]),
        ("fullwidth.csv", &[waiting, playing]),
        ("dump.sql", &[waiting, playing, "杯弓蛇影,bēi gōng shé yǐng,自己吓自己。"]),
        ("list.xlsx", &[waiting]),
        ("list.db", &[waiting]),
        ("fenced.json", &[bare[1], "画蛇添足,huà shé tiān zú,"]),
    ];
    let sandbox = Sandbox::new();
    for (number, (name, rows)) in expected.into_iter().enumerate() {
        let report = sandbox.json(&format!("import --strict --dict d{number} {}", case(name)));
        let query = format!(
            "SELECT word, pinyin, nullif(meaning, plain_meaning) FROM idioms WHERE dict = 'd{number}' ORDER BY word"
        );
        assert_eq!(sandbox.rows(&query), rows, "{name}");
        assert_eq!(report["repaired"], 0, "{name}");
    }
    for (name, words) in [("antonyms.txt", 6), ("comment.jsonl", 3)] {
        assert_eq!(sandbox.json(&format!("import --dict words {}", case(name)))["added"], words, "{name}");
    }
    assert_eq!(sandbox.count("SELECT max(length) FROM idioms WHERE dict = 'words'"), 4);
}

#[test]
fn an_import_says_how_it_read_the_file() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run(&format!("import --dict dump {}", case("dump.sql")))
        .exits(0)
        .notes("as an SQL dump in UTF-8");
    ran.notes("1 ignored (id), 2 word (chengyu), 3 ignored (firstchar), 4 pinyin, 5 meaning (diangu), 6 source (chuchu), 7 example");
    assert_eq!(
        sandbox.rows("SELECT derivation, example IS NULL FROM imported WHERE dict = 'dump' ORDER BY word"),
        ["某书甲篇,1", "某书乙篇,0", ",1"]
    );
    let report = sandbox.json(&format!("import {}", case("big5.csv")));
    assert_eq!(report["tables"][0]["encoding"], "Big5");
    assert_eq!(report["columns"][1], json!({"number": 2, "name": "解釋", "field": "meaning"}));
    sandbox.refuses(&format!("import --encoding utf-8 {}", case("big5.csv")), "not UTF-8 text");
}

#[test]
fn a_dry_run_shows_samples_and_stores_nothing() {
    let sandbox = Sandbox::new();
    let before = std::fs::read(sandbox.database()).unwrap();
    let ran = sandbox.run(&format!("import --dry-run {}", case("cedict.u8"))).exits(0);
    ran.prints("as CC-CEDICT").prints("updated  对牛弹琴").prints("to overcharge").prints("would import 4");
    assert!(before == std::fs::read(sandbox.database()).unwrap());
}

#[test]
fn weaker_data_leaves_the_better_alone() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "junk.csv",
        "word,pinyin\n关门闭户,guān mén bì\n守株待兔,shǒu zhū dài tùx\n对牛弹琴,duì niú tán qǐn\n",
    );
    sandbox.write("wrong-sound.txt", "长治久安 zhang zhi jiu an\n老调重弹 lao diao zhong dan\n");
    let state = || {
        sandbox.ok("sql --csv 'SELECT * FROM idioms ORDER BY dict, word; SELECT * FROM audit ORDER BY word'")
    };
    let before = state();
    let cases = ["toneless-overwrite.tsv", "tags.txt", "traditional.txt", "rank.tsv"].map(case).join(" ");
    let ran = sandbox.run(&format!("import --update-only --json junk.csv wrong-sound.txt {cases}")).exits(0);
    let report = ran.notes("\"guān mén bì\" is no reading of 关门闭户").json();
    assert_eq!([&report["updated"], &report["repaired"]], [0, 0]);
    assert!(state() == before);
}

#[test]
fn a_trusted_file_keeps_its_readings_and_a_lost_tone_mark_is_no_neutral_tone() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("import --keep-readings {}", case("taiwan.tsv")));
    assert_eq!(sandbox.json("show 南辕北辙")["pinyin"], "nán yuán běi chè");
    assert_eq!(sandbox.json("show 集腋成裘")["pinyin"], "jí yì chéng qiú");
    sandbox.typing("import --dict new -", "画蛇添足,huà shé tian zú\n").exits(0);
    assert_eq!(sandbox.json("show --dict new 画蛇添足")["pinyin"], "huà shé tiān zú");
}

/// How many idioms each gives, and what the first of them has.
#[test]
fn each_awkward_shape_is_read_right() {
    let sandbox = Sandbox::new();
    let expected = [
        ("anki-deck-column.txt", 6, "画蛇添足,huà shé tiān zú,,比喻做了多余的事，反而不恰当。,,,"),
        ("at-pairs.txt", 8, "一丝不苟,,,,,,"),
        ("char-columns.db", 4, "守株待兔,shǒu zhū dài tù,,比喻坐等好运上门。,,,"),
        ("class-title.txt", 4, "守株待兔,,,,,,"),
        ("class-units.csv", 4, "亡羊补牢,,,,,,"),
        ("english-key.json", 4, "守株待兔,shǒu zhū dài tù,,,to sit and wait for luck to come,,"),
        ("hidden-sheet.xlsx", 8, "画蛇添足,,,比喻做了多余的事，反而不恰当。,,,"),
        ("labels-in-cell.tsv", 3, "守株待兔,shǒuzhūdàitù,,比喻坐等好运上门。,wait for luck,《韩非子·五蠹》,"),
        ("next-count.csv", 4, "一心一意,yī xīn yī yì,,形容专心。,,,"),
        ("odd-counts.csv", 4, "守株待兔,,,,,,"),
        ("pg-data-only.sql", 3, "画蛇添足,huà shé tiān zú,,比喻做了多余的事。,,,"),
        ("rank-sorted-by-pinyin.tsv", 8, "阿斗,a1'dou3,234,,,,"),
        ("riddle-key.json", 3, "守株待兔,shǒuzhūdàitù,,比喻坐等好运上门。,,,"),
        ("right-syllable.tsv", 2, "欲蓋彌著,yu4 gai4 mi2 zhu4,,,,,"),
        ("sentiment-theme.csv", 3, "一丝不苟,,,形容做事认真。,,,positive"),
        ("short-meanings.txt", 7, "守株待兔,,,比喻坐等好运上门，不肯自己出力。,,,"),
        ("two-part.txt", 6, "守株待兔,,,,,,"),
        ("variant-brackets.csv", 5, "水洩不通,,,形容非常擁擠。,,,"),
        ("wiki-links.txt", 5, "守株待兔,,,,,,"),
    ];
    for (name, idioms, first) in expected {
        let report = sandbox.json(&format!("import --strict --dict {name} {}", case(name)));
        assert_eq!([&report["added"], &report["repaired"]], [idioms, 0], "{name}");
        let columns = "word, source_pinyin, frequency, meaning, english, derivation, sentiment";
        assert_eq!(
            sandbox.rows(&format!("SELECT {columns} FROM imported WHERE dict = '{name}' ORDER BY position"))
                [0],
            first
        );
    }
    assert_eq!(sandbox.json("find --dict sentiment-theme.csv --theme 态度")[0]["word"], "一丝不苟");
    assert_eq!(sandbox.json("show --dict odd-counts.csv 喜大普奔")["frequency"], 12_000);
    sandbox
        .run(&format!("import --dict a {}", case("ref-errors.csv")))
        .exits(0)
        .notes("line 3")
        .notes("line 5");
    sandbox.refuses(&format!("import --strict {}", case("ref-errors.csv")), "#REF!");

    let meaning = sandbox.json("show 对牛弹琴")["explanation"].clone();
    sandbox
        .run(&format!("import {}", case("cross-reference.u8")))
        .exits(0)
        .notes("今天 is no idiom")
        .notes("--update-only");
    assert_eq!(sandbox.json("show 对牛弹琴")["explanation"], meaning);
}

#[test]
fn ranks_order_a_new_dictionary() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("import --dict ranked {}", case("rank.tsv")));
    let query = "SELECT word FROM idioms WHERE dict = 'ranked' ORDER BY frequency DESC, word DESC";
    assert_eq!(sandbox.rows(query), ["一心一意", "守株待兔", "杯弓蛇影"]);
}

#[test]
fn an_english_gloss_stands_beside_a_chinese_meaning_in_either_order() {
    let sandbox = Sandbox::new();
    for (dict, files) in
        [("a", ["cedict.u8", "nested-source.json"]), ("b", ["nested-source.json", "cedict.u8"])]
    {
        sandbox.ok(&format!("import --dict {dict} {}", files.map(case).join(" ")));
        let page = sandbox.json(&format!("show --dict {dict} 对牛弹琴"));
        assert_eq!([&page["explanation"], &page["english"]], ["说话找错了听众。", "to waste words"]);
        sandbox.run(&format!("find --dict {dict} --meaning waste")).exits(0).prints("对牛弹琴");
    }
}

#[test]
fn a_checkout_of_chinese_dictionary_imports_whole() {
    let sandbox = Sandbox::new();
    let copy = |from: &str, to: &str| {
        sandbox.write(to, std::fs::read(in_project("tests/cases/lists").join(from)).unwrap())
    };
    copy("nested-source.json", "checkout/idiom/idiom.json");
    copy("chars.json", "checkout/character/char_base.json");
    sandbox.write(
        "checkout/character/char_detail.json",
        r#"{"char": "乐", "pronunciations": [{"pinyin": "lè", "explanations": [{"content": "喜悦", "detail": ["引文"]}, {"content": "笑"}]}, {"pinyin": "yuè", "explanations": [{"content": "音乐", "words": [{"word": "乐器", "text": "器具"}]}]}]},"#,
    );
    sandbox.write("checkout/character/related.json", r#"[{"char": "乐", "synonyms": ["喜"]}]"#);
    sandbox.write(
        "checkout/word/word.json",
        r#"[{"word": "行当", "pinyin": "háng dang", "abbr": "hd", "explanation": "行业。"}]"#,
    );
    for added in [3, 0] {
        assert_eq!(sandbox.json("import --strict checkout")["added"], added);
    }
    assert_eq!(
        sandbox.rows("SELECT pinyin, strokes, replace(meaning, char(10), '/') FROM characters ORDER BY 1"),
        ["lè,5,喜悦/笑", "yuè,5,音乐"]
    );
    assert_eq!(sandbox.rows("SELECT word, pinyin FROM words"), ["行当,háng dang"]);
    let page = sandbox.json("show 守株待兔");
    assert_eq!([&page["derivation"], &page["example"]], ["某书甲篇：甲句。", "别～。"]);
    assert_eq!(strings(&page["similar"])[0], "刻舟求剑");
    sandbox.run("show 守株待兔").prints("opposite    随机应变");
}

#[test]
fn a_repeated_character_is_kept_for_each_explanation() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&format!("import {}", case("repeated-char.json")));
    assert_eq!([&report["added"], &report["duplicates"]], [2, 0]);
    assert_eq!(sandbox.rows("SELECT strokes, explanation FROM characters ORDER BY 1"), ["7,乙", "19,甲"]);
}

#[test]
fn a_page_or_a_mostly_bad_file_stores_nothing() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("import --dict new {}", case("blocked.html")), "is a web page");
    sandbox.write("bad.csv", "word,count\n一心一意,1\n三心二意,2\n守株待兔,3\n画蛇添足,4\nx,5\ny,6\nz,7\n");
    sandbox.run("import --dict new bad.csv").exits(2).notes("3 of the 7 records").notes("--skip-bad");
    assert_eq!(sandbox.count("SELECT count(*) FROM dictionaries"), 2);
    assert_eq!(sandbox.json("import --dict new --skip-bad bad.csv")["added"], 4);
}

#[test]
fn every_export_imports_back_whatever_its_meanings_contain() {
    let meanings = [
        "甲\0乙",
        "=1+1",
        "'=甲",
        "甲\t\"乙\",丙\n丁\r戊\"",
        "<b>甲</b> &amp; _x0041_",
        "#甲",
        "to wait",
        "无",
        "\0\u{1b}[0m",
    ];
    let words = [
        "一心一意",
        "三心二意",
        "守株待兔",
        "画蛇添足",
        "对牛弹琴",
        "杯弓蛇影",
        "刻舟求剑",
        "掩耳盗铃",
        "亡羊补牢",
    ];
    let records: Vec<_> = words
        .iter()
        .zip(meanings)
        .map(|(word, text)| json!({"word": word, "explanation": text, "example": text, "verbatim": true}))
        .collect();
    let sandbox = Sandbox::new();
    sandbox.write("list.json", json!(records).to_string());
    sandbox.ok("import --dict mine list.json");
    let content = |dict: &str| {
        sandbox.json(&format!("--dict {dict} sql 'SELECT word, pinyin, meaning, example FROM idioms WHERE dict = :dict ORDER BY 1'"))
    };
    assert_eq!(content("mine")[0]["meaning"], meanings[0]);
    let listings =
        ["json", "jsonl", "csv", "tsv", "excel", "xlsx", "anki"].map(|format| ("find '*'", format));
    let listings = listings.into_iter().chain([("--lang zh find '*'", "csv")]);
    let exports = ["xinhua", "contest", "wordle", "csv"].map(|format| ("dict export", format));
    for (number, (command, format)) in listings.chain(exports).enumerate() {
        sandbox.ok(&format!("--dict mine {command} --format {format} --output out"));
        sandbox.ok(&format!("import --strict --dict d{number} out"));
        assert_eq!(content(&format!("d{number}")), content("mine"), "{command} {format}");
    }
}
