//! The built-in lists: readings, the supplement, misspellings, tiers, and their newer editions.

use crate::sandbox::{Sandbox, strings};

fn rarest_of(sandbox: &Sandbox, words: &[&str]) -> u64 {
    assert!(!words.is_empty());
    let list = words.join("', '");
    sandbox.count(&format!("SELECT max(tier) FROM idioms WHERE dict = 'xinhua' AND word IN ('{list}')"))
}

#[test]
fn polyphones_are_read_as_their_idioms_need() {
    let sandbox = Sandbox::new();
    for (word, pinyin) in [
        ("老调重弹", "lǎo diào chóng tán"),
        ("毛遂自荐", "máo suì zì jiàn"),
        ("切中要害", "qiè zhòng yào hài"),
        ("桑土绸缪", "sāng tǔ chóu móu"),
        ("攻心扼吭", "gōng xīn è háng"),
    ] {
        assert_eq!(sandbox.json(&format!("show {word}"))["pinyin"], pinyin);
    }
    sandbox.ok("solitaire move 老调重弹 谈笑风生 --player easy");
    let plausible = "SELECT syllable FROM other_syllables WHERE word = '老调重弹' AND position = 4";
    assert_eq!(sandbox.rows(plausible), ["dan"]);
    assert_eq!(sandbox.count("SELECT count(*) FROM audit WHERE kind = 'unusual'"), 0);
}

#[test]
fn everyday_idioms_are_in_the_default_dictionary_and_fragments_are_nowhere() {
    let sandbox = Sandbox::new();
    for word in ["与时俱进", "心想事成", "万事如意", "鲜为人知", "悄无声息"] {
        assert_eq!(sandbox.json(&format!("find {word}"))[0]["list"], "supplement", "{word}");
        sandbox.ok(&format!("solitaire move {word} --player greedy"));
    }
    assert_eq!(sandbox.json("show 画蛇添足")["list"], "xinhua");
    assert_eq!(sandbox.count("SELECT count(*) FROM idioms WHERE word = '原子核反'"), 0);
    sandbox.run("show 一一列举").exits(0).notes("in the dictionary phrases");
    sandbox.run("show 一丁不识").exits(0).notes("miti import --download meanings");
}

#[test]
fn a_misspelt_idiom_is_accepted_as_the_right_one_and_never_suggested() {
    let sandbox = Sandbox::new();
    sandbox.run("show 心甘情原").exits(0).prints("the right form is 心甘情愿");
    sandbox.run("find 心甘情原").exits(0).notes("misspelling of 心甘情愿");
    assert_eq!(sandbox.json("solitaire next 安分守已 --rule char")["next"], "己");
    sandbox.ok("solitaire move 一片冰心 心甘情原 --rule char --player greedy");
    sandbox.refuses("solitaire move 心甘情愿 心甘情原", "already been played");

    let clue = sandbox.ok("wordle mark 心甘情愿 心甘情原");
    for command in [
        "find 心甘 --limit 0",
        "solitaire next 一片冰心 --limit 0",
        "solitaire analyze 一片冰心 --rule char --nodes 1",
        "solitaire longest",
        "show 心甘情园",
    ] {
        let printed = sandbox.run(&format!("--json {command}")).stdout;
        assert!(printed.contains("心甘情愿") && !printed.contains("心甘情原"), "{command}");
    }
    let advice = sandbox.run(&format!("--json wordle next '{}'", clue.trim())).stdout;
    assert!(advice.contains("standing") && !advice.contains("心甘情原"), "{advice}");
}

#[test]
fn every_command_with_a_tier_keeps_to_it() {
    let sandbox = Sandbox::new();
    assert_eq!(rarest_of(&sandbox, &["守株待兔", "叶公好龙"]), 1);
    let found = sandbox.json("find 虎 --tier 2 --limit 0");
    let tiers = found.as_array().unwrap().iter().map(|entry| entry["tier"].as_u64());
    assert_eq!(tiers.max(), Some(Some(2)));

    let game = "solitaire play random random --seed 3";
    for (command, key) in [
        ("solitaire next 一心一意 --limit 0", "replies"),
        ("solitaire path 一心一意 万众一心 --rule char", "chain"),
        ("solitaire longest", "chain"),
        (game, "chain"),
    ] {
        let rarest =
            |options| rarest_of(&sandbox, &strings(&sandbox.json(&format!("{command} {options}"))[key]));
        assert_eq!(rarest("--tier 1"), 1, "{command}");
        assert!(rarest("") > 1, "{command}");
    }
    for command in ["move 研经铸史 --tier 1 --nodes 1000", "move 研经铸史 --player easy"] {
        let reply = sandbox.json(&format!("solitaire {command}"));
        assert_eq!(rarest_of(&sandbox, &[reply["idiom"].as_str().unwrap()]), 1, "{command}");
    }
    let round = sandbox.typing("--json wordle play --tier 1 --seed 1", "").json();
    assert_eq!(rarest_of(&sandbox, &[round["answer"].as_str().unwrap()]), 1);
    sandbox.refuses("find 虎 --tier 5", "a tier is 1");
}

#[test]
fn a_saved_game_keeps_its_tier_and_refuses_a_rarer_idiom() {
    let sandbox = Sandbox::new();
    sandbox.typing("solitaire play --opening 一心一意 --tier 1", "quit\n").exits(3);
    sandbox.typing("solitaire play --resume", "一丁不识\nquit\n").exits(3).notes("keeps to tier 1");
    assert_eq!(sandbox.rows("SELECT tier, idioms FROM games"), ["1,1"]);
}

#[test]
fn a_hint_is_the_best_known_of_the_winning_moves() {
    let sandbox = Sandbox::new();
    sandbox.typing("import --dict few -", "一心一意\n意兴索然\n意气风发\n").exits(0);
    let played = sandbox.typing("--dict few solitaire play --opening 一心一意 --rule char", "hint\nquit\n");
    assert!((played.stdout + &played.stderr).contains("try 意气风发"));
}

#[test]
fn words_that_are_not_built_in_get_their_tiers_from_their_counts() {
    let sandbox = Sandbox::new();
    let digits = |rank: usize| {
        rank.to_string()
            .bytes()
            .map(|digit| "零一二三四五六七八九".chars().nth(usize::from(digit - b'0')).unwrap())
            .collect::<String>()
    };
    let words = (0..1600).map(|rank| format!("甲乙{}\t{}\n", digits(rank), 2000 - rank));
    sandbox.typing("import --dict counted -", &words.collect::<String>()).exits(0);
    let query = "SELECT tier, min(frequency) FROM idioms WHERE dict = 'counted' GROUP BY 1";
    let within_first = "SELECT count(*) FROM idioms WHERE dict = 'counted' AND tier = 1";
    assert_eq!(sandbox.count(within_first), 1500);
    assert_eq!(sandbox.rows(query)[1], "2,401");
}

#[test]
fn an_older_database_gains_the_corrected_readings_and_loses_nothing() {
    let sandbox = Sandbox::of_format(5);
    let rows =
        "INSERT INTO idiom (dictionary_id, word, pinyin, abbreviation, frequency, origin, source_pinyin)
        SELECT d.id, column2, column3, '', 3, 'source', column3 FROM dictionary d JOIN (VALUES
            ('xinhua', '老调重弹', 'lǎo diào zhòng dàn'), ('xinhua', '胆大包天', 'dǎn dà bāo tiān'),
            ('xinhua', '天长地久', 'tiān cháng dì jiǔ'),
            ('xinhua', '老調重彈', 'lǎo diào zhòng dàn'), ('phrases', '原子核反', 'yuán zǐ hé fǎn')
        ) ON name = column1";
    sandbox.shell_connection().execute(rows, []).unwrap();
    let game = "INSERT INTO game_move SELECT id, 1, '胆大包天' FROM game; UPDATE game_move SET word = '老调重弹' WHERE ply = 0;
        UPDATE game SET rule = 'sound', first_player = 'manual', second_player = 'manual'";
    sandbox.shell_connection().execute_batch(game).unwrap();
    sandbox.run("show 老调重弹").exits(0).prints("chóng tán").prints("model-written");
    sandbox.ok("word set 毛遂自荐 'máo suí zì jiàn'");
    let overrides = sandbox.rows("SELECT * FROM overrides");

    sandbox.ok("import");
    assert_eq!(
        sandbox.rows("SELECT word, frequency, tier FROM idioms WHERE simplified = '老调重弹' ORDER BY 1"),
        ["老調重彈,3,2", "老调重弹,3,2"]
    );
    assert_eq!(sandbox.json("show 毛遂自荐")["pinyin"], "máo suí zì jiàn");
    assert_eq!(sandbox.rows("SELECT * FROM overrides"), overrides);
    let game = sandbox.typing("--json solitaire play --resume", "天长地久\nquit\n").exits(3).json();
    assert_eq!(strings(&game["chain"]), ["老调重弹", "胆大包天", "天长地久"]);
    sandbox.ok("db check");
}
