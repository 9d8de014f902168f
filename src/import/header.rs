//! Tells a header, a title and a heading from the rows of a list.

use std::sync::LazyLock;

use regex::Regex;

use super::cell::{
    IDIOM_CHARACTERS, as_count, as_word, characters_in, is_idiom, mostly, share_read, trimmed,
};
use super::field::Hint;

/// A header may have this many rows of title above it.
const TITLE_ROWS: usize = 20;
/// A list without a header, or with one that names only one column, may have this many.
pub(super) const MOST_TITLES: usize = 3;

type Cells<'a> = Vec<&'a str>;

/// Which row is the header.
pub(super) fn find<'a>(rows: impl Iterator<Item = &'a [String]>) -> Option<usize> {
    let filled = |row: &'a [String]| row.iter().map(|cell| trimmed(cell)).filter(|cell| !cell.is_empty());
    let rows: Vec<Cells<'_>> = rows.take(2 * TITLE_ROWS).map(|row| filled(row).collect()).collect();
    let before_idioms = rows.iter().take(TITLE_ROWS + 1).take_while(|row| !has_idiom(row)).count();
    let titles = rows[..before_idioms].iter().take_while(|row| row.len() == 1).count();
    let hints =
        |index: usize| rows[index].iter().map(|cell| Hint::of(cell)).filter(|hint| *hint != Hint::Unknown);
    let names_several = |index: &usize| {
        hints(*index).count() > 1 && (hints(*index).any(Hint::names_headword) || *index <= titles)
    };
    // 成语 alone is also a word, so further down it takes a second name to make a header.
    let names_one = |index: &usize| {
        *index <= titles.min(MOST_TITLES)
            && rows[*index].iter().any(|cell| Hint::exactly(cell).names_headword())
    };
    let has_unknown_names = |index: &usize| *index == titles && stands_out(&rows[*index], &rows[index + 1..]);
    let candidates = || (0..before_idioms).filter(|index| could_be_names(&rows[*index]));
    let named = candidates().find(names_several).or_else(|| candidates().rfind(names_one));
    named.or_else(|| candidates().find(has_unknown_names))
}

fn has_idiom(row: &Cells<'_>) -> bool {
    row.iter().any(|cell| is_idiom(cell))
}

fn is_known(cell: &str) -> bool {
    Hint::exactly(cell) != Hint::Unknown
}

fn could_be_names(row: &Cells<'_>) -> bool {
    let words = || row.iter().filter_map(|cell| as_word(cell)).filter(|word| word.len() > 1);
    let is_value = |cell: &&str| {
        cell.contains('。') || (!is_known(cell) && words().any(|word| share_read(cell, &word) >= 1.0))
    };
    // 第一单元 and 寓言 label a row, and name no column.
    let has_heading = row.len() > 1 && row.iter().any(|cell| part_of_list(cell).is_some());
    row.iter().filter(|cell| is_known(cell)).count() > 1 || !(has_heading || row.iter().any(is_value))
}

/// Whether a row of unknown names differs so from the rows below that it must be their header.
fn stands_out(row: &Cells<'_>, below: &[Cells<'_>]) -> bool {
    if row.len() < 2 || row.iter().any(|cell| as_count(cell).is_some_and(|number| number > row.len() as u64))
    {
        return false;
    }
    if row.iter().all(|cell| characters_in(cell) == 0) {
        return mostly(below, |row| row.iter().any(|cell| characters_in(cell) > 0));
    }
    let is_short = row.iter().all(|cell| cell.chars().count() < IDIOM_CHARACTERS && as_count(cell).is_none());
    (is_short || row.iter().any(|cell| is_known(cell))) && mostly(below, has_idiom)
}

/// The kind of part that a text such as 第二单元 or 三年级上册 names.
pub(super) fn part_of_list(text: &str) -> Option<&str> {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        let number = r"\s*[0-9０-９一二三四五六七八九十]+\s*";
        let numbered = format!("第{number}(单元|單元|部分|[课課章节節组組周週册冊])|{number}(年级|年級)");
        Regex::new(&format!("^(?:{numbered}|(单元|單元){number}|第{number}([天类])$)")).expect("it is tested")
    });
    PART.captures(text)?.iter().skip(1).flatten().next().map(|kind| kind.as_str())
}

/// What follows a number such as `三、`. A run such as `一、二、三` is no numbered line.
pub(super) fn after_chinese_number(line: &str) -> Option<&str> {
    let (number, rest) = line.split_once('、')?;
    let is_number = !number.is_empty() && number.chars().all(|digit| "一二三四五六七八九十".contains(digit));
    (is_number && characters_in(rest.split('、').next()?) > 1).then_some(rest)
}

/// Whether a line that holds no idiom heads a list or a part of one: 第二单元, 一、动物, 描写春天的成语.
pub(super) fn is_heading(line: &str) -> bool {
    const LONGEST: usize = 40;
    let speaks_of_words = ["成语", "成語", "词语", "詞語", "词汇", "词表"]
        .iter()
        .any(|name| line.contains(name) && characters_in(line) > IDIOM_CHARACTERS - 1);
    let is_topic = |rest: &str| {
        ["描写", "形容", "关于", "含有", "带有", "表示"].iter().any(|verb| rest.starts_with(verb))
    };
    let is_numbered = after_chinese_number(line)
        .is_some_and(|rest| characters_in(rest) != IDIOM_CHARACTERS || is_topic(rest));
    let has_idiom = || line.split(|mark: char| !mark.is_alphanumeric()).any(is_idiom) || is_idiom(line);
    (speaks_of_words || is_numbered || part_of_list(line).is_some())
        && line.chars().count() <= LONGEST
        && !line.contains('。')
        && !has_idiom()
}
