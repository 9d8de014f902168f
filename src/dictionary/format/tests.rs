use proptest::prelude::*;

use super::limits::MAX_RECORD_BYTES;
use super::read::read_records;
use super::record::{IdiomRecord, Record};
use crate::error::Result;
use crate::testing::{cases, noise};

/// Each record as `word|pinyin|frequency`, or as its line and what is wrong with it.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>> {
    let mut records = Vec::new();
    read_records("list", bytes.as_ref(), &mut |line, record| {
        records.push(match record {
            Ok(Record::Idiom(IdiomRecord { word, source, .. })) => {
                format!(
                    "{word}|{}|{}",
                    source.pinyin.unwrap_or_default(),
                    source.frequency.unwrap_or_default()
                )
            }
            Ok(Record::Lexicon(entry)) => format!("{entry:?}"),
            Err(error) => format!("{line}: {error}"),
        });
        Ok(())
    })?;
    Ok(records)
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
fn every_encoding_gives_the_same_records() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{CSV}");
    let gb18030 = encoding_rs::GB18030.encode(CSV).0.into_owned();
    for bytes in [
        gb18030,
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CSV, u16::to_le_bytes),
    ] {
        assert_eq!(read(bytes).unwrap(), BOTH);
    }
}

#[test]
fn a_bad_record_is_reported_with_its_line() {
    let no_han = "4: \"oops\" has 'o', which is not a Chinese character";
    assert_eq!(read("word,count\n一心一意,1\n\noops,2").unwrap()[1], no_han);
    assert_eq!(read("[\n\"一心一意\",\n\n{\"word\":\n\"oops\"}]").unwrap()[1], no_han);
    assert_eq!(
        read("word,count\n一心一意,1.5\n").unwrap(),
        ["2: the frequency \"1.5\" is not a whole number"]
    );
    assert_eq!(read("word,count\n玉不琢,不成器,1\n").unwrap(), ["2: it has 3 columns where the file has 2"]);
}

#[test]
fn what_is_not_a_word_does_not_become_one() {
    let is_reported =
        |text: &str, cause: &str| read(text).unwrap().iter().any(|record| record.contains(cause));
    assert!(is_reported("一心一意 三心二意", "followed by more Chinese"));
    assert!(is_reported("常用成语表\n一心一意,1\n三心二意,2\n", "1: \"常用成语表\" is taken for a title"));
    assert!(is_reported("word,meaning\n一心一意,\"专心\n三心二意,\"分心\"\n", "2: a quote is not closed"));
    assert_eq!(read("一心一意\n成语\n").unwrap(), ["一心一意||0", "成语||0"]);
    for text in [
        "一心一意：形容专心",
        "一心 一意",
        "{\"一心一意\": \"形容专心\"}",
        "[成语表]\n成语名称,汉语拼音,成语解释\n一心一意,,专心\n",
    ] {
        assert_eq!(read(text).unwrap(), ["一心一意||0"], "{text}");
    }
    assert_eq!(read("玉不琢， 不成器，yù bù zhuó").unwrap(), ["玉不琢不成器|yù bù zhuó|0"]);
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
    for start in ["[\"", "{\"word\": \"一\"}\n{", "word,pinyin\n一,\""] {
        let error = read(start.to_owned() + &"x".repeat(2 * MAX_RECORD_BYTES)).unwrap_err();
        assert!(error.to_string().contains("longer than 1 MiB"), "{error}");
    }
}

#[test]
fn two_columns_of_short_words_and_text_are_ci() {
    assert!(read("宸纶,帝王的诏书。\n琛贡,贡品。\n").unwrap()[0].starts_with("Term"));
    assert_eq!(read("一心一意,形容专心。\n").unwrap(), ["一心一意||0"]);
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
            prop_assert!(error.to_string().starts_with("list "), "{}", error);
        }
    }
}
