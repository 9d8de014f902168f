//! Words for tests, made from few characters so that they have much in common.

use proptest::prelude::*;

use super::rules::{Marking, ReadWord, Rules};
use super::symbols::Symbols;

/// From `WORD PINYIN`.
pub fn tiles(line: &str) -> ReadWord {
    let (word, pinyin) = line.split_once(' ').unwrap();
    ReadWord::new(&word.parse().unwrap(), &pinyin.parse().unwrap()).unwrap()
}

/// Lines of `WORD PINYIN`, with polyphones, homophones, ü and missing initials.
pub fn lines(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<String>> {
    const TILES: [(char, &str); 18] = [
        ('恶', "e4"),
        ('恶', "wu4"),
        ('好', "hao3"),
        ('好', "hao4"),
        ('行', "xing2"),
        ('行', "hang2"),
        ('形', "xing2"),
        ('居', "ju1"),
        ('绿', "lv4"),
        ('路', "lu4"),
        ('安', "an1"),
        ('一', "yi1"),
        ('不', "bu4"),
        ('子', "zi"),
        ('书', "shu1"),
        ('军', "jun1"),
        ('乡', "xiang1"),
        ('欧', "ou1"),
    ];
    let line = |tiles: [(char, &str); 4]| {
        let word = String::from_iter(tiles.map(|(character, _)| character));
        let pinyin = tiles.map(|(_, syllable)| syllable).join(" ");
        format!("{word} {pinyin}")
    };
    let any_line = proptest::array::uniform4(proptest::sample::select(&TILES[..])).prop_map(line);
    proptest::collection::vec(any_line, count).prop_map(|mut lines| {
        // A list has one reading of each word.
        lines.sort();
        lines.dedup_by(|a, b| a.split(' ').next() == b.split(' ').next());
        lines
    })
}

pub fn any_marking() -> impl Strategy<Value = Marking> {
    let in_pinyin = [Rules::Handle, Rules::Bot, Rules::Plain].map(Marking::from);
    let with = |symbols| Marking { rules: Rules::Handle, symbols };
    proptest::sample::select(
        [in_pinyin, [Symbols::Zhuyin, Symbols::Sougou, Symbols::Xiaohe].map(with)].concat(),
    )
}
