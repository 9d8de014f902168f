use serde_json::json;

use crate::sandbox::Sandbox;

const XINHUA: &str = r#"[
{"word": "画蛇添足", "pinyin": "huà shé tiān zú", "abbreviation": "hstz", "explanation": "多此一举。", "derivation": "无", "example": "=何必～"},
{"word": "玉不琢，不成器", "pinyin": "yù bù zhuó，bù chéng qì", "explanation": "不学不成才。", "derivation": "古书", "example": "无"},
{"word": "开门大吉利", "pinyin": "kāi mén dà jí lòi", "explanation": "测试用语。"}]"#;

#[test]
fn xinhuas_file_adds_meanings_to_the_built_in_words_and_twice_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("idiom.json", XINHUA);
    let report = sandbox.json("import idiom.json");
    assert_eq!(
        json!([report["imported"], report["added"], report["repaired"], report["skipped"]]),
        json!([3, 1, 1, 0])
    );
    assert_eq!(
        sandbox.rows(
            "SELECT word, pinyin, frequency > 0, nullif(derivation, '《战国策·齐策二》'), source_word FROM \
             idioms WHERE word IN (SELECT word FROM imported) ORDER BY word"
        ),
        [
            "开门大吉利,kāi mén dà jí lì,0,,",
            "玉不琢不成器,yù bù zhuó bù chéng qì,0,古书,玉不琢，不成器",
            "画蛇添足,huà shé tiān zú,1,,"
        ]
    );
    let before = std::fs::read(sandbox.database()).unwrap();
    assert_eq!(sandbox.json("import idiom.json")["updated"], 0);
    assert!(before == std::fs::read(sandbox.database()).unwrap());
}

#[test]
fn the_contests_links_are_kept_as_given_but_idiom_databases_are_not() {
    let sandbox = Sandbox::new();
    sandbox.write("contest.json", r#"{"关门闭户": {"first": "guen", "last": "hu"}}"#);
    sandbox.write("other.json", r#"[{"word": "现世现报", "pinyin": "xiàn shì xiàn bòo", "pinyin_r": "xian shi xian boo", "first": "xian", "last": "boo"}]"#);
    sandbox.ok("import --dict c contest.json other.json");
    assert_eq!(
        sandbox.rows("SELECT rule, head, tail FROM edges WHERE dict = 'c' ORDER BY word, rule"),
        ["char,关,户", "sound,guen,hu", "tone,guan1,hu4", "char,现,报", "sound,xian,bao", "tone,xian4,bao4"]
    );
}

#[test]
fn the_contests_file_leaves_the_links_of_the_default_dictionary_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .typing("import -", r#"{"一心一意": {"first": "a", "last": "b"}}"#)
        .exits(0)
        .notes("--dict contest");
    assert_eq!(sandbox.rows("SELECT tail FROM edges WHERE rule = 'sound' AND word = '一心一意'"), ["yi"]);
}

#[test]
fn a_reading_that_agrees_or_lacks_tones_changes_nothing() {
    let report = Sandbox::new()
        .typing("import - --json", "灯蛾扑火,dēng é pū huǒ\n一举两得,yi ju liang de\n")
        .exits(0)
        .json();
    assert_eq!([&report["imported"], &report["updated"]], [2, 0]);
}

#[test]
fn a_checkout_imports_whatever_is_in_it() {
    let sandbox = Sandbox::new();
    sandbox.write("checkout/package.json", "{\n\"name\": \"x\",\n\"version\": \"1\"\n}");
    sandbox.write("checkout/requirements.txt", "requests\n");
    sandbox.write("checkout/log.csv", "guess,solution\n一心一意,画蛇添足\n春风得意,守株待兔\n");
    let games = r#"{"guess": "一心一意", "answer": "画蛇添足"}
        {"guess": "春风得意", "answer": "守株待兔"}"#;
    sandbox.write("checkout/games.jsonl", games);
    sandbox.write("checkout/data/word.json", r#"[{"word": "行", "oldword": "行", "strokes": "6", "pinyin": "hánɡ", "radicals": "行", "explanation": "行列", "more": ""},
        {"word": "行", "oldword": "行", "strokes": "6", "pinyin": "xínɡ", "radicals": "行", "explanation": "走", "more": ""}]"#);
    sandbox.write("checkout/data/ci.json", r#"[{"ci": "还乡", "explanation": "回家。"}]"#);
    sandbox.write("checkout/data/ci.csv", "还乡,回家。\n卡拉OK,伴唱。\n");
    sandbox
        .write("checkout/data/xiehouyu.json", r#"[{"riddle": "给蛇穿鞋", "answer": "真是画蛇添足；多余"}]"#);
    sandbox
        .run("import checkout")
        .exits(0)
        .notes("package.json is not a word list")
        .notes("games.jsonl is not a word list")
        .notes("log.csv is not a word list");
    assert_eq!(
        sandbox.rows("SELECT pinyin, initial, final, tone, strokes FROM characters ORDER BY 1"),
        ["háng,h,ang,2,6", "xíng,x,ing,2,6"]
    );
    assert_eq!(
        sandbox.rows("SELECT word, pinyin, tail FROM words ORDER BY 1"),
        ["卡拉OK,kǎ lā,la", "还乡,huán xiāng,xiang"]
    );
    assert_eq!(sandbox.rows("SELECT answer_pinyin FROM xiehouyu"), ["zhēn shì huà shé tiān zú; duō yú"]);
    assert_eq!(sandbox.json("sql idiom-in-xiehouyu")[0]["idiom"], "画蛇添足");
    sandbox.run("show 行").exits(0).prints("háng  行列");
}

#[test]
fn a_list_of_counts_sets_frequencies_and_a_bare_word_takes_the_built_in_reading() {
    let sandbox = Sandbox::new();
    sandbox.write("counts.txt", "拔来报往 \t 77\n全新词语 \t 5\n");
    sandbox.ok("import --dict mine counts.txt");
    sandbox.ok("import --update-only counts.txt");
    sandbox.refuses("import --dict typo --update-only counts.txt", "no dictionary");
    assert_eq!(
        sandbox.rows(
            "SELECT dict, pinyin, frequency FROM idioms WHERE word IN ('拔来报往', '全新词语') ORDER BY 1, 3"
        ),
        ["mine,quán xīn cí yǔ,5", "mine,bá lái fù wǎng,77", "xinhua,bá lái fù wǎng,77"]
    );
}

#[test]
fn a_bad_record_is_skipped_or_fails_a_strict_import_and_a_cut_file_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.csv", "word,pinyin\n一心一意,\noops,\n");
    sandbox.write("short.csv", "word,pinyin\n关门闭户,guān mén bì\n");
    sandbox.write("cut.json", &XINHUA.as_bytes()[..XINHUA.len() - 2]);
    sandbox.refuses("import --dict new --strict bad.csv", "bad.csv line 3");
    sandbox.refuses(
        "import --dict new --strict short.csv",
        "short.csv line 2: \"关门闭户\" has 4 characters but 3 syllables",
    );
    sandbox.refuses("import --dict new bad.csv cut.json", "cut.json line 4");
    sandbox.refuses("import --dict new bad.csv missing.csv", "missing.csv");
    assert_eq!(sandbox.rows("SELECT dict FROM dictionaries ORDER BY 1"), ["phrases", "xinhua"]);
    assert_eq!(
        sandbox.run("import --dict new bad.csv --json").exits(0).notes("bad.csv line 3").json()["skipped"],
        1
    );
}

#[test]
fn every_export_imports_back_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write("idiom.json", XINHUA);
    sandbox.write(
        "more.json",
        r#"{"关门闭户": {"first": "guen", "last": "hu", "frequency": 9}, "吊儿郎当": {}}"#,
    );
    sandbox.ok("import --dict mine idiom.json more.json");
    sandbox.ok("--dict mine word set 画蛇添足 hua4 long2 tian1 zu2");
    let content = |dict: &str| {
        sandbox.rows(&format!(
            "SELECT word, pinyin, frequency, explanation, derivation, example, rule, head, tail
             FROM idioms JOIN edges USING (dict, word) WHERE dict = '{dict}' ORDER BY word, rule"
        ))
    };
    for format in ["xinhua", "contest", "wordle", "csv"] {
        sandbox.ok(&format!("dict export mine --format {format} --output out"));
        sandbox.ok(&format!("import --dict as-{format} --strict out"));
        assert_eq!(content(&format!("as-{format}")), content("mine"), "{format}");
    }
    sandbox.run("dict export mine --format csv").prints("'=何必");
    sandbox.ok("dict remove mine --yes");
    assert_eq!(sandbox.count("SELECT count(*) FROM syllables WHERE dict = 'mine'"), 0);
    sandbox.refuses("dict export mine", "no dictionary");
    sandbox.refuses("dict export --output miti.db", "the database itself");
}

#[test]
fn wildcards_that_the_shell_left_alone_are_expanded() {
    let sandbox = Sandbox::new();
    for (name, word) in [("[a]/1.txt", "一心一意"), ("[a]/22.txt", "画蛇添足"), ("a/3.txt", "守株待兔")]
    {
        sandbox.write(name, word);
    }
    assert_eq!(sandbox.json("import --dict all '[a]/*.txt'")["added"], 2);
    assert_eq!(sandbox.json("import --dict one '[a]/?.txt'")["added"], 1);
    sandbox.refuses("import 'a/*.csv'", "a/*.csv");
}

#[test]
#[cfg_attr(windows, ignore = "needs mkfifo")]
fn an_import_does_not_hold_the_lock_while_a_named_pipe_is_silent() {
    let sandbox = Sandbox::new();
    // The pipe opens for writing once the import has opened it, and is fed only after the other write.
    let script = "mkfifo list; miti import --dict piped list & { miti word set 一个顶六 >&2; echo 一心一意; } > list; wait $!";
    let ran = sandbox.script(script).exits(0).prints("imported 1");
    assert!(!ran.stderr.contains("waiting"), "{ran:?}");
}
