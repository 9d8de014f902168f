//! The built-in entries, finding by them, proofreading, and traditional characters.

use serde_json::json;

use crate::sandbox::{Sandbox, strings};

fn found(sandbox: &Sandbox, options: &str) -> Vec<String> {
    let entries = sandbox.json(&format!("find {options}"));
    entries.as_array().unwrap().iter().map(|entry| entry["word"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_new_database_explains_its_idioms_and_an_imported_text_wins() {
    let sandbox = Sandbox::new();
    let lacking = "SELECT count(*) FROM idioms WHERE dict = 'xinhua' AND tier < 4
        AND (explanation IS NULL OR english IS NULL OR sentiment IS NULL OR (tier < 3 AND example IS NULL))";
    assert_eq!(sandbox.count(lacking), 0);
    let built_in = sandbox.json("show 画蛇添足");
    assert_eq!([&built_in["sentiment"], &built_in["derivation"]], ["negative", "《战国策·齐策二》"]);
    assert!(
        strings(&built_in["similar"]).contains(&"多此一举") && strings(&built_in["themes"]).contains(&"寓言")
    );
    assert_eq!(sandbox.ok("show 画蛇添足").matches("model-written").count(), 1);

    sandbox.typing("import -", "画蛇添足,我的解释。\n").exits(0);
    let page = sandbox.json("show 画蛇添足");
    assert_eq!(
        [&page["explanation"], &page["plain_meaning"]],
        [&json!("我的解释。"), &built_in["explanation"]]
    );
    sandbox.typing("import --dict class -", "畫蛇添足\n").exits(0);
    assert_eq!(sandbox.json("show --dict class 画蛇添足")["explanation"], built_in["explanation"]);
}

#[test]
fn about_finds_what_a_person_wants_to_say() {
    let sandbox = Sandbox::new();
    for (query, expected) in [
        ("形容人很多", "人山人海"),
        ("to waste effort", "徒劳无功"),
        ("高興", "兴高采烈"),
        ("穷", "一贫如洗"),
        ("做事不认真", "粗心大意"),
        ("very hard-working student", "十年寒窗"),
    ] {
        let best = found(&sandbox, &format!("--about '{query}' --limit 10"));
        assert!(best.iter().any(|word| word == expected), "{query}: {best:?}");
    }
    sandbox.run("find --about zzzz").exits(1);
    sandbox.ok("word set 喜大普奔 --meaning 网络用语");
    assert_eq!(found(&sandbox, "--about 网络用语")[0], "喜大普奔");
}

#[test]
fn each_filter_agrees_with_the_views() {
    let sandbox = Sandbox::new();
    let same = |places: [u8; 2]| format!("(substr(word, {}, 1) = substr(word, {}, 1))", places[0], places[1]);
    let themed =
        |theme| format!("word IN (SELECT word FROM themes WHERE dict = 'xinhua' AND theme = '{theme}')");
    for (options, condition) in [
        ("--theme 動物 --theme numbers", format!("{} AND {}", themed("动物"), themed("数字"))),
        ("--theme 努力 --sentiment 褒义", format!("{} AND sentiment = 'positive'", themed("勤奋"))),
        (
            "--shape aabb",
            format!("length = 4 AND {} AND {} AND NOT {}", same([1, 2]), same([3, 4]), same([1, 3])),
        ),
        ("'[馬牛羊]' --tier 1", "word REGEXP '[马牛羊]' AND tier = 1".to_owned()),
        ("'[马牛]??[功天]'", "word REGEXP '^[马牛]..[功天]$'".to_owned()),
    ] {
        let query = format!(
            "SELECT word FROM idioms WHERE dict = 'xinhua' AND misspelling_of IS NULL AND {condition} ORDER BY frequency DESC, tier, word"
        );
        assert_eq!(found(&sandbox, options), sandbox.rows(&query), "{options}");
    }
    for pinyin in ["yì míng jīng rén", "yi ming*", "*jing ren", "yi*ren"] {
        assert!(found(&sandbox, &format!("'{pinyin}'")).contains(&"一鸣惊人".to_owned()), "{pinyin}");
    }
    sandbox.refuses("find '[马'", "between each [ and its ]");
    sandbox.refuses("find --theme 春雨", "there are 春天");
}

#[test]
fn a_search_that_finds_nothing_says_what_to_try() {
    let sandbox = Sandbox::new();
    sandbox.run("find 画舌添足").exits(1).notes("did you mean 画蛇添足");
    sandbox.run("find 'hua1 se2 tian1 zu2'").exits(1).notes("did you mean 画蛇添足");
    sandbox.run("find 画蛇 --sentiment positive --length 4").exits(1).notes("without --sentiment there are");
}

#[test]
fn scan_gives_each_idiom_with_its_place_and_right_form() {
    let sandbox = Sandbox::new();
    let text =
        "𠮷A我们要再接再励，\r\n别守株待免。玉不琢，不成器！他迫不急待，无动于中，畫蛇添足，一心，一意。";
    sandbox.write("essay.txt", text);
    let scan = sandbox.json("scan essay.txt");
    let characters: Vec<char> = text.chars().collect();
    let seen = scan["matches"].as_array().unwrap().iter().map(|found| {
        let place = |key: &str| found[key].as_u64().unwrap() as usize;
        assert_eq!(found["written"], String::from_iter(&characters[place("start")..place("end")]));
        (found["word"].as_str().unwrap(), found["misspelt"] == true)
    });
    let expected = [
        ("再接再厉", true),
        ("守株待兔", true),
        ("玉不琢不成器", false),
        ("迫不及待", true),
        ("无动于衷", true),
        ("画蛇添足", false),
    ];
    assert_eq!(Vec::from_iter(seen), expected);
    sandbox
        .run("scan essay.txt --misspelt")
        .exits(0)
        .prints("2:2  守株待免 → 守株待兔")
        .notes("miswritten: 4");
    sandbox.typing("scan -", "今天天气很好。").exits(1);
    sandbox.refuses("scan miti.db", "not plain text");
}

#[test]
fn players_commands_speak_chinese_in_either_script() {
    let sandbox = Sandbox::new();
    let in_taiwan = |command: &str| sandbox.script(&format!("LANG=zh_TW.UTF-8 miti {command}"));
    in_taiwan("show 披头散发").prints("披頭散髮  pī").prints("釋義").prints("頭髮");
    in_taiwan("find 画蛇添足").prints("成語").prints("畫蛇添足");
    in_taiwan("solitaire next 一马当先 --rule char --tier 2").prints("先發制人");
    in_taiwan("solitaire move 一心一意 --rule char").notes("必勝");
    // A script's header does not change with the locale.
    in_taiwan("find 画蛇添足 --csv").prints("word,pinyin,meaning");
    sandbox.run("--lang zh find 画蛇添足 --csv").prints("成语,拼音,释义");
    sandbox.run("--lang zh solitaire next 一个顶俩").notes("没有以 lia 开头的成语");
    let page = sandbox.json("--lang zh-TW show 画蛇添足");
    assert!(page["word"] == "画蛇添足" && page["plain_example"].as_str().unwrap().contains("畫蛇添足"));
}

#[test]
fn a_game_that_accepts_a_nonstandard_form_says_the_standard_one() {
    let sandbox = Sandbox::new();
    let remark = "the standard form of 无动于中 is 无动于衷";
    sandbox.run("solitaire check 无动于中").exits(0).notes(remark);
    sandbox.run("solitaire move 无动于中 --player friendly").exits(0).notes(remark);
    sandbox.typing("solitaire play manual manual --opening 手舞足蹈", "道听涂说\n").notes("is 道听途说");
    sandbox.typing("wordle play --answer 画蛇添足", "无动于中\n悔棋\n").notes(remark);
    assert_eq!(
        sandbox.json("solitaire check 無動於中")["misspelt"],
        json!([{"word": "無動於中", "right": "无动于衷"}])
    );
    assert!(sandbox.json("solitaire check 无动于衷").get("misspelt").is_none());
}
