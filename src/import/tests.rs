use proptest::prelude::*;

use super::container::Input;
use super::limits::MAX_RECORD_BYTES;
use super::list;
use super::record::{IdiomRecord, Outcome, Record};
use super::report::ImportOptions;
use crate::error::Result;
use crate::testing::{cases, noise};

/// Each idiom as `show` writes it, and each fault with its line.
fn read_with(bytes: &[u8], options: &ImportOptions, show: fn(IdiomRecord) -> String) -> Result<Vec<String>> {
    let list = list::read(Input { name: "list".to_owned(), path: None, bytes: bytes.to_vec() }, options)?;
    let records = list.outcomes.into_iter().map(|outcome| match outcome {
        Outcome::Record(Record::Idiom(idiom)) => show(idiom),
        Outcome::Record(Record::Lexicon(entry)) => format!("{entry:?}"),
        Outcome::Bad(error) | Outcome::Flawed(error) => error.to_string().replace("list line ", ""),
    });
    Ok(records.collect())
}

fn titles(text: &str) -> Vec<String> {
    let input = Input { name: "list".to_owned(), path: None, bytes: text.into() };
    list::read(input, &ImportOptions::default()).unwrap().tables.remove(0).headings
}

/// As `word|pinyin|frequency`.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>> {
    read_with(bytes.as_ref(), &ImportOptions::default(), |IdiomRecord { word, source, .. }| {
        format!("{word}|{}|{}", source.pinyin.unwrap_or_default(), source.frequency.unwrap_or_default())
    })
}

fn with_texts(IdiomRecord { word, source, meaning, .. }: IdiomRecord) -> String {
    let english = meaning.english.map(|english| format!("en {english}"));
    let derivation = meaning.derivation.map(|derivation| format!("from {derivation}"));
    let example = meaning.example.map(|example| format!("as in {example}"));
    let parts = [Some(word.into()), source.pinyin, meaning.explanation, english, derivation, example];
    parts.into_iter().flatten().collect::<Vec<String>>().join("|")
}

/// As `word|pinyin|meaning`, and whatever else there is.
fn read_texts(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let read = read_with(bytes.as_ref(), &ImportOptions::default(), with_texts);
    read.unwrap_or_else(|error| vec![error.to_string()])
}

const BOTH: [&str; 2] = ["一心一意|yī xīn yī yì|12", "玉不琢不成器|yù bù zhuó bù chéng qì|3000"];
const CSV: &str =
    "word,pinyin,frequency\n一心一意,yī xīn yī yì,12\n玉不琢，不成器,yù bù zhuó bù chéng qì,3000\n";

#[test]
fn every_layout_gives_the_same_records() {
    let body = CSV.split_once('\n').unwrap().1;
    for text in [
        CSV.to_owned(),
        body.to_owned(),
        body.trim_end().to_owned(),
        body.replace(',', " \t "),
        body.replace(',', " "),
        CSV.replace(',', ";").replace("3000", "3 000"),
        CSV.replace("3000", "\"3,000\""),
        body.replace("3000", "3.00E+03"),
        CSV.replace('\n', "\r\n"),
        CSV.replace('\n', "\r"),
        CSV.replace('\n', "\n,,\n\n"),
        format!("\u{feff}{CSV}"),
        format!("我的成语表,,\n\n 成语 , PinYin ,词频\n{body}"),
        format!("sep=;\n{}", CSV.replace(',', ";")),
        "# a note, with commas\n一心一意: yī xīn yī yì 12 # \
             more\n玉不琢,不成器: yù bù zhuó bù chéng qì 3000\n".to_owned(),
        "1,一心一意,yī xīn yī yì,12\n2,玉不琢不成器,yù bù zhuó bù chéng qì,3000\n".to_owned(),
        r#"[{"word": "一心一意", "pinyin": "yī xīn yī yì", "frequency": 12, "note": "],\"{"},
            {"成语": "玉不琢不成器", "拼音": "yù bù zhuó bù chéng qì", "count": "3000"}]"#.to_owned(),
        r#"{"word": "一心一意", "pinyin": "yī xīn yī yì", "frequency": 12}

           {"word": "玉不琢不成器", "pinyin": ["yù", "bù", "zhuó", "bù", "chéng", "qì"], "frequency": 3000}"#.to_owned(),
        r#"{"\u4e00心一意": {"pinyin": "yī xīn yī yì", "frequency": 12}, "玉不琢不成器": {"pinyin": "yù bù zhuó bù chéng qì", "frequency": 3000}}"#.to_owned(),
    ] {
        assert_eq!(read(&text).unwrap(), BOTH, "{text}");
    }
}

#[test]
fn every_shape_gives_the_same_meanings() {
    let expected = ["守株待兔|shǒu zhū dài tù|坐等，不努力。", "对牛弹琴|duì niú tán qín|找错了听众。"];
    let shapes = [
        ("", "M\tP\tW\n", ""),
        ("a,b,c,d\n", "7,W,M,P\n", ""),
        ("名目,念法,大意\n", "W,P,M\n", ""),
        ("成语,解释,拼音\n", "W,P,M\n", ""),
        ("#,成语,拼音,解释\n", "1,W,P,M\n", ""),
        ("解释，成语，拼音\n", "M，W，P\n", ""),
        ("| 成语 | 拼音 | 意思 |\n|---|:-:|---|\n", "| W | P | M |\n", ""),
        ("", "W，P，M\n", ""),
        ("", "W#P#M\n", ""),
        ("", "W::P::M\n", ""),
        ("", "W    P    M\n", ""),
        ("", "W\tP\t释义：M用法：作谓语\n", ""),
        ("成语 拼音 解释\n", "W P M\n", ""),
        ("", "1. W（P）：M\n", ""),
        ("", "【W】[P] M\n", ""),
        ("", "P W：M\n", ""),
        ("", "W  拼音：P释义：M出处：无\n", ""),
        ("", "W\n【拼音】P\n【用法】作谓语\n【解释】：M\n\n", ""),
        ("", "- word: W\n  pinyin: P\n  meaning: M\n", ""),
        (
            "#separator:semicolon\n#html:true\n#guid column:1\n",
            "a b;<b>W</b>;P[sound:x.mp3];<div>M</div>\n",
            "",
        ),
        ("", "W\nP\nM\n\n", ""),
        ("", "W P\nM\n", ""),
        ("", "W[W]\tP\tM\n", ""),
        ("", "W, \"P\", \"M\"\n", ""),
        ("", "#N/A,W,P,M\n", ""),
        ("#html:true\n#guid column:1\n#columns:guid\t正面\n", "\"#a1\"\tW\tP<br>M\n", ""),
        (
            "CREATE TABLE t(key, note, word, pinyin, meaning, KEY a (word));\n",
            "INSERT INTO t VALUES(1,'学过。','W','P','M\\r\\n');\n",
            "",
        ),
        ("", "<b>W</b>\tP\tM<br>\n", ""),
        ("---\nname: x\ncolumns:\n  - code\n  - text\n  - meaning\n...\n", "P\tW\tM\n", ""),
        (
            r#"{"code": 0, "msg": "成功", "data": {"total": 2, "list": ["#,
            r#"{"name": "W", "py": "P", "content": "M"},"#,
            "]}}",
        ),
        (
            r#"[{"type": "header"}, {"type": "table", "data": ["#,
            r#"{"id": 1, "cy": "W", "x": "P", "y": "M"},"#,
            "]}]",
        ),
        (r#"[["pinyin", "word", "meaning"],"#, r#"["P", "W", "M"],"#, "]"),
        (
            r#"{"columns": ["word", "pinyin", "meaning"], "index": [0, 1], "data": ["#,
            r#"["W", "P", "M"],"#,
            "]}",
        ),
        ("", "[\"W\", \"P\", \"M\"]\n", ""),
        ("", "{\"entry\": {\"word\": \"W\"}, \"pinyin\": \"P\", \"meaning\": {\"zh\": \"M\"}},\n", ""),
        ("/* idioms */\nexport default {", r#""W": ["P", "M"],"#, "};"),
        ("# 成语\n\n如下：\n```json\n{", r#""P": [{"词": "W", "音": "P", "义": "M"}],"#, "}\n```\n完。\n"),
        (
            "PRAGMA foreign_keys=OFF;\nCREATE TABLE t(a, b, c);\n",
            "INSERT INTO t VALUES('M','W',replace('P','\\n',char(10)));\n",
            "",
        ),
        (
            "SET x = 1;\nCREATE TABLE a.t (w text);\nCOPY a.t (id, w, p, m, n) FROM stdin;\n",
            "1\tW\tP\tM\t\\N\n",
            "\\.\n",
        ),
        (
            "USE [x]\nGO\n",
            "INSERT [dbo].[t] ([Id], [Name], [Spell], [Content]) VALUES (1, N'W', N'P', N'M')\n",
            "GO\n",
        ),
        (
            "INSERT INTO `user` VALUES (1,'张三','it\\'s; (ok)');\n",
            "insert into `t` values (-1.5,'W',_utf8'P',\"M\",now());",
            "",
        ),
    ];
    for (head, row, tail) in shapes {
        let filled = expected.map(|record| {
            let [word, pinyin, meaning] = record.split('|').collect::<Vec<_>>()[..] else { unreachable!() };
            let spelled = |letter| match letter {
                'W' => word.to_owned(),
                'P' => pinyin.to_owned(),
                'M' => meaning.to_owned(),
                other => other.to_string(),
            };
            row.chars().map(spelled).collect::<String>()
        });
        let text = format!("{head}{}{tail}", filled.concat()).replace(",]", "]").replace(",}", "}");
        assert_eq!(read_texts(&text), expected, "{text}");
    }
    let by_column = r#"{"word": {"0": "守株待兔", "1": "对牛弹琴"}, "pinyin": ["shǒu zhū dài tù", "duì niú tán qín"],
        "meaning": ["坐等，不努力。", "找错了听众。"]}"#;
    let by_column_and_word = r#"{"pinyin": {"守株待兔": "shǒu zhū dài tù", "对牛弹琴": "duì niú tán qín"},
        "大意": {"守株待兔": "坐等，不努力。", "对牛弹琴": "找错了听众。"}}"#;
    let by_row_and_word = r#"{"columns": ["pinyin", "meaning"], "index": ["守株待兔", "对牛弹琴"],
        "data": [["shǒu zhū dài tù", "坐等，不努力。"], ["duì niú tán qín", "找错了听众。"]]}"#;
    for text in [by_column, by_column_and_word, by_row_and_word] {
        assert_eq!(read_texts(text), expected, "{text}");
    }
    assert_eq!(read_texts(r#"{"word": {"0": "守株待兔"}, "大意": {"0": "坐等。"}}"#), ["守株待兔|坐等。"]);
}

#[test]
fn a_column_is_known_by_its_cells() {
    for (text, expected) in [
        ("word,pinyin\n守株待兔,szdt\n", "守株待兔"),
        ("守株待兔\tsau2 zyu1 doi6 tou3\n", "守株待兔"),
        ("守株待兔\t守\t兔\tszdt\thttp://example.org/a b\n", "守株待兔"),
        ("守株待兔 to wait for luck", "守株待兔|en to wait for luck"),
        ("守株待兔 shǒu zhū dài tù to wait for luck", "守株待兔|shǒu zhū dài tù|en to wait for luck"),
        ("word,meaning\n守株待兔,to wait\n", "守株待兔|en to wait"),
        ("word,pinyin,meaning,count\n守株待兔,NULL,\\N,N/A\n", "守株待兔"),
        ("守株待兔(shou|zhu|dai|tu) 5", "守株待兔|shou zhu dai tu"),
        ("守株待兔\t\"株\"是树桩。\n", "守株待兔|\"株\"是树桩。"),
        ("成语,备注\n守株待兔,已经学过。\n", "守株待兔"),
        ("守株待兔\t别再～了。\t《韩非子》\t坐等。\n", "守株待兔|坐等。|from 《韩非子》|as in 别再～了。"),
        ("守株待兔\tshou zhu dai tu\tㄕㄡˇ ㄓㄨ ㄉㄞˋ ˙ㄊㄨ\n", "守株待兔|shǒu zhū dài tu5"),
        ("成語,漢語拼音\n守株待兔,shǒu zhū dài tù（變）shóu zhū dài tù\n", "守株待兔|shǒu zhū dài tù"),
    ] {
        assert_eq!(read_texts(text), [expected], "{text}");
    }
}

#[test]
fn several_words_on_a_line_stay_apart() {
    for separator in ["、", " ", "\t", ",", "，", "——", " - ", "/", "|", "→"] {
        let text =
            ["雪中送炭", "落井下石"].join(separator) + "\n" + &["门庭若市", "门可罗雀"].join(separator);
        assert_eq!(read_texts(&text), ["雪中送炭", "落井下石", "门庭若市", "门可罗雀"], "{text}");
    }
    assert_eq!(read_texts("一心一意、三心二意、守株待兔。"), ["一心一意", "三心二意", "守株待兔"]);
    assert_eq!(read_texts("百尺竿头，更进一步\n玉不琢,不成器"), ["百尺竿头更进一步", "玉不琢不成器"]);
}

#[test]
fn a_run_of_words_needs_no_known_idiom_and_its_topic_is_no_word() {
    for separator in [" ", "，"] {
        let words = ["春风十里", "夏雨一场", "秋月半轮"];
        assert_eq!(read_texts(words.join(separator)), words);
    }
    assert_eq!(read_texts("守株待兔 坐等好运，不肯努力"), ["守株待兔|坐等好运，不肯努力"]);
    assert_eq!(read_texts("动物：守株待兔、对牛弹琴、杯弓蛇影"), ["守株待兔", "对牛弹琴", "杯弓蛇影"]);
}

#[test]
fn headings_and_totals_among_idioms_are_reported() {
    for heading in ["一、描写动物", "第二单元", "合计"] {
        let text = format!("守株待兔\n{heading}\n二、对牛弹琴\n");
        assert_eq!(read_texts(&text), ["守株待兔", "对牛弹琴"]);
        assert_eq!(titles(&text), [heading]);
    }
    assert_eq!(read_texts("合作\n合计\n"), ["合作", "合计"]);
}

#[test]
fn lists_side_by_side_keep_their_own_meanings() {
    let rows = "守株待兔,,对牛弹琴,找错听众。\n杯弓蛇影,多疑。,画蛇添足,多余。\n一心一意,专心。,,\n";
    let expected =
        ["守株待兔", "对牛弹琴|找错听众。", "杯弓蛇影|多疑。", "画蛇添足|多余。", "一心一意|专心。"];
    assert_eq!(read_texts(format!("成语,解释,成语,解释\n{rows}")), expected);
    assert!(read_texts(rows)[0].contains("column 3 could start a second list"));
    let columns = Some("word,meaning,word,meaning".parse().unwrap());
    let options = ImportOptions { columns, ..ImportOptions::default() };
    assert_eq!(read_with(rows.as_bytes(), &options, with_texts).unwrap(), expected);
}

#[test]
fn riddles_are_told_from_words_with_meanings() {
    let named = read_texts("riddle,answer\n外甥打灯笼,照旧\n泥菩萨过江,自身难保\n");
    assert!(named[0].starts_with("Riddle"));
    for text in [
        "外甥打灯笼,照旧\n泥菩萨过江,自身难保\n",
        "外甥打灯笼，照旧\n泥菩萨过江，自身难保\n",
        "1. 外甥打灯笼——照旧\n2. 泥菩萨过江 —— 自身难保\n",
        r#"[{"question": "外甥打灯笼", "answer": "照旧"}, {"question": "泥菩萨过江", "answer": "自身难保"}]"#,
    ] {
        assert_eq!(read_texts(text), named, "{text}");
    }
    let explained = "五十步笑百步——程度不同而已\n百闻不如一见——亲眼看到更可靠\n";
    assert_eq!(read_texts(explained), ["五十步笑百步|程度不同而已", "百闻不如一见|亲眼看到更可靠"]);
}

#[test]
fn a_vocabulary_headed_hanzi_is_of_words() {
    assert_eq!(read_texts("hanzi,pinyin\n爱,ài\n八,bā\n爸爸,bàba\n"), ["爱|ài", "八|bā", "爸爸|bàba"]);
}

#[test]
fn a_rime_row_may_have_a_weight_and_no_code() {
    let text = "---\nname: x\n...\n守株待兔\t100\n对牛弹琴\tdui niu tan qin\t50\n";
    assert_eq!(read(text).unwrap(), ["守株待兔||100", "对牛弹琴|dui niu tan qin|50"]);
}

#[test]
fn one_slip_after_the_sample_does_not_lose_its_column() {
    let text =
        format!("word,pinyin\n{}守株待兔,szdt\n对牛弹琴,duì niú tán qín\n", "一心一意,\n".repeat(1_000));
    assert_eq!(read_texts(text)[1_000..], ["守株待兔|szdt", "对牛弹琴|duì niú tán qín"]);
}

#[test]
fn what_is_in_doubt_is_refused_until_the_columns_are_given() {
    let with_columns = |text: &str, columns: &str| {
        let options = ImportOptions { columns: Some(columns.parse().unwrap()), ..ImportOptions::default() };
        read_with(text.as_bytes(), &options, with_texts)
    };
    let two_texts = "成语,甲,乙\n守株待兔,第一段话。,第二段话。\n";
    assert!(read_texts(two_texts)[0].contains("any of the columns 2, 3 could be the meaning"));
    for columns in ["word,-,meaning", "乙=meaning,2=-"] {
        assert_eq!(with_columns(two_texts, columns).unwrap(), ["守株待兔|第二段话。"]);
    }
    assert!(with_columns(two_texts, "丙=meaning").unwrap_err().to_string().contains("no column \"丙\""));
    let pairs = "高兴\t难过\n认真\t马虎\n";
    assert!(read_texts(pairs)[0].contains("could hold meanings, or more words"));
    assert_eq!(with_columns(pairs, "word,word").unwrap(), ["高兴", "难过", "认真", "马虎"]);
    assert!(
        read_texts("守株待兔——坐等好运\n对牛弹琴——找错听众\n")[0]
            .contains("could be a word of the list, or a meaning")
    );
    assert!(
        read_texts("守株待兔,3\n对牛弹琴,17\n画蛇添足,42\n")[0]
            .contains("could hold counts, ranks or other numbers")
    );
    let prose = "很久以前，有一个农夫。\n他每天都去田里干活。\n";
    assert_eq!(read_texts(prose), ["list has no words that miti can read"]);
}

#[test]
fn a_format_that_cannot_be_read_is_named() {
    for (bytes, name) in [
        (&b"%PDF-1.7\n\xe2\xe3"[..], "a .pdf file"),
        (b"\x40\x15\0\0DCS\x01", "a Sogou cell dictionary"),
        (b"<?xml version=\"1.0\"?>\n<list/>", "an XML document"),
        (b"\n<!DOCTYPE html>\n", "a web page"),
    ] {
        assert!(read_texts(bytes)[0].contains(name), "{name}");
    }
}

#[test]
fn big5_and_gb18030_are_told_apart_by_a_single_idiom() {
    let idioms = crate::dictionary::builtin::idioms().step_by(100).map(|idiom| idiom.parse().unwrap());
    let mut misread = Vec::new();
    for idiom in idioms {
        let traditional = crate::dictionary::identity::traditional_form(&idiom);
        for (word, encoding) in [(idiom, encoding_rs::GB18030), (traditional, encoding_rs::BIG5)] {
            let line = format!("{word}\n");
            let (bytes, _, has_gaps) = encoding.encode(&line);
            if !has_gaps && read_texts(&bytes) != [word.as_str()] {
                misread.push(word);
            }
        }
    }
    assert!(misread.len() <= 6, "{misread:?}");
}

#[test]
fn every_encoding_gives_the_same_records() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{CSV}");
    let gb18030 = encoding_rs::GB18030.encode(CSV).0.into_owned();
    for bytes in [gb18030, utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)] {
        assert_eq!(read(bytes).unwrap(), BOTH);
    }
    assert_eq!(read(utf16(CSV, u16::to_le_bytes)).unwrap_err().code(), "unknown-encoding");
}

#[test]
fn pythons_nan_is_no_value() {
    let records =
        [r#"{"word": "一心一意", "meaning": NaN}"#, r#"{"word": "守株待兔", "meaning": "坐等 NaN 好运。"}"#];
    for text in [records.join("\n"), format!("[{}]", records.join(","))] {
        assert_eq!(read_texts(text), ["一心一意", "守株待兔|坐等 NaN 好运。"]);
    }
}

#[test]
fn a_bad_record_is_reported_with_its_line() {
    let no_han = "4: \"oops\" has 'o', which is not a Chinese character";
    assert_eq!(read("word,count\n一心一意,1\n\noops,2").unwrap()[1], no_han);
    assert_eq!(read("[\n\"一心一意\",\n\n{\"word\":\n\"oops\"}]").unwrap()[1], "4: the record has no word");
    assert_eq!(
        read("word,count\n一心一意,1.500\n").unwrap(),
        ["一心一意||0", "2: \"1.500\" is no count, and is left out"]
    );
    assert_eq!(
        read("word,count\n玉不琢,不成器,1\n一心一意,1,2\n").unwrap(),
        ["玉不琢不成器||1", "3: it has 3 columns where the file has 2"]
    );
}

#[test]
fn what_is_not_a_word_does_not_become_one() {
    let is_reported =
        |text: &str, cause: &str| read(text).unwrap().iter().any(|record| record.contains(cause));
    assert!(is_reported("word,count\n一心一意——三心二意,1\n", "is more than one word"));
    assert_eq!(titles("一心一意\n描写动物的成语\n守株待兔"), ["描写动物的成语"]);
    assert_eq!(titles("我的积累\n一心一意,4944\n三心二意,808\n画蛇添足,741\n守株待兔,1420\n"), ["我的积累"]);
    assert!(is_reported("一心一意\n#REF!\n守株待兔\n", "2: \"#REF!\""));
    assert!(is_reported(
        "word,meaning\n一心一意,\"专心\n三心二意,\"分心\"\n守株待兔,坐等\n",
        "3: a quote is not closed on line 2"
    ));
    assert_eq!(
        read_texts("守株待兔\t坐等\n一心一意\t\"专心\n三心二意\t\"分心\n"),
        ["守株待兔|坐等", "一心一意|专心", "三心二意|分心"]
    );
    assert_eq!(read("一心一意\n成语\n").unwrap(), ["一心一意||0", "成语||0"]);
    for text in [
        "一心一意：形容专心",
        "一心 一意",
        "{\"一心一意\": \"形容专心\"}",
        "[成语表]\n成语名称,汉语拼音,成语解释\n一心一意,,专心\n",
    ] {
        assert_eq!(read(text).unwrap(), ["一心一意||0"], "{text}");
    }
    assert_eq!(read("玉不琢， 不成器，yù bù zhuó bù chéng qì 3000").unwrap(), BOTH[1..]);
}

#[test]
fn a_cut_file_is_refused() {
    for text in [
        "[\"一心一意\", \"三",
        "{\"word\": \"一心一意\"}\n{\"word\"",
        "word,pinyin\n一心一意,\"yī",
        "word,pinyin,count\n一心一意,yī x",
        "一心一意,yī xīn yī yì,1\n三心二意,sān x",
    ] {
        assert!(read(text).unwrap_err().to_string().contains("ends in the middle"), "{text}");
    }
    let inside_a_character = &"一心一意\n三心二意".as_bytes()[..20];
    assert_eq!(read(inside_a_character).unwrap_err().to_string(), "list line 2: this is not UTF-8 text");
}

#[test]
fn an_overlong_record_is_refused() {
    for (start, end) in [("[\"", "\"]"), ("", "\n"), ("word,pinyin\n一,\"", "\"\n")] {
        let error = read([start, &"一".repeat(MAX_RECORD_BYTES / 2), end].concat()).unwrap_err();
        assert!(error.to_string().contains("longer than 1 MiB"), "{error}");
    }
}

#[test]
fn only_a_long_list_of_short_words_and_text_is_of_ordinary_words() {
    assert!(read("宸纶,帝王的诏书。\n琛贡,贡品。\n".repeat(6_000)).unwrap()[0].starts_with("Term"));
    assert_eq!(read("宸纶,帝王的诏书。\n琛贡,贡品。\n").unwrap(), ["宸纶||0", "琛贡||0"]);
}

#[test]
fn a_comma_within_an_unquoted_text_stays_in_it() {
    let expected = [
        "守株待兔|比喻坐等好运,不肯努力",
        "对牛弹琴|比喻说话不看对象,白费口舌,没有用。",
        "一心一意|形容专心。",
    ];
    let body = expected.map(|record| record.replace('|', ",") + "\n");
    assert_eq!(read_texts(body.concat()), expected);
    assert_eq!(read_texts(&body[0]), expected[..1]);
    assert_eq!(read_texts(format!("成语,解释\n{}", body.concat())), expected);
    assert_eq!(
        read_texts("守株待兔,to wait, doing nothing\n对牛弹琴,to waste words\n")[0],
        "守株待兔|en to wait, doing nothing"
    );
    assert_eq!(read_texts("守株待兔,比喻坐等,寓言\n对牛弹琴,比喻白说,寓言\n")[0], "守株待兔|比喻坐等");
}

#[test]
fn numbers_are_counts_only_if_they_can_be() {
    let counts = |numbers: [u32; 4]| {
        let rows = ["守株待兔", "对牛弹琴", "画蛇添足", "一心一意"]
            .iter()
            .zip(numbers)
            .map(|(word, number)| format!("{word}\t{number}\n"));
        read(String::from_iter(rows)).unwrap().iter().any(|record| !record.ends_with("|0"))
    };
    assert!(counts([1420, 310, 741, 4944]) && counts([90, 52, 7, 7]));
    for others in [
        [2019, 2004, 2021, 1998],
        [10234, 10002, 10871, 10555],
        [1001, 1005, 1013, 1020],
        [3, 3, 4, 3],
        [100; 4],
    ] {
        assert!(!counts(others), "{others:?}");
    }
    let rime = "---\nname: x\n...\n守株待兔\tshou zhu dai tu\t100\n对牛弹琴\tdui niu tan qin\t100\n";
    assert_eq!(read(rime).unwrap()[0], "守株待兔|shou zhu dai tu|0");
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn line_ends_and_a_byte_order_mark_change_nothing_in_any_text(
        text in noise(&["一心", "yī", "word", "pinyin", "ci", ",", "\t", ";", ":", " ", "\n", "\"", "[", "]", "{", "}", "\"word\":", "\"一\"", "12", "#", "\\"]),
    ) {
        prop_assume!(!text.contains(['\r', '\u{feff}', '\0']));
        let outcome = |text: &str| read(text).map_err(|error| error.to_string());
        prop_assert_eq!(outcome(&text), outcome(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    }

    #[test]
    fn any_bytes_give_records_or_an_error_that_names_the_file(bytes in proptest::collection::vec(any::<u8>(), 0..40)) {
        if let Err(error) = read(bytes) {
            prop_assert!(error.to_string().starts_with("list"), "{}", error);
        }
    }
}
