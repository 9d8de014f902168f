//! Finds the header among a table's first rows, and the titles above it.

use crate::import::format::cell::{
    IDIOM_CHARACTERS, after_chinese_number, as_count, characters_in, characters_read, is_idiom, is_numeral,
    mostly, trimmed,
};
use crate::import::format::field::Label;
use crate::import::format::table::Cells;
use crate::reading::Word;

/// A header may have this many rows of title above it.
const TITLE_ROWS: usize = 20;
/// A header that names only one column may have this many.
const TITLE_ROWS_ABOVE_ONE_NAME: usize = 3;

/// Which row is the header.
pub(super) fn find(rows: &[&Cells]) -> Option<usize> {
    let before_idioms = rows.iter().take(TITLE_ROWS + 1).take_while(|row| !filled(row).any(is_idiom)).count();
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    let labels = |index: usize| filled(rows[index]).map(Label::of).filter(|label| *label != Label::Unknown);
    let names_several = |index: &usize| {
        labels(*index).count() > 1 && (labels(*index).any(Label::names_headword) || *index <= titles)
    };
    // 成语 alone is also a word, so further down it takes a second name to make a header.
    let names_one = |index: &usize| {
        *index <= titles.min(TITLE_ROWS_ABOVE_ONE_NAME)
            && filled(rows[*index]).any(|cell| Label::exactly(cell).names_headword())
    };
    let candidates = (0..before_idioms).filter(|index| could_be_names(rows[*index]));
    let has_unknown_names = |index: &usize| *index == titles && stands_out(rows[*index], &rows[index + 1..]);
    candidates
        .clone()
        .find(names_several)
        .or_else(|| candidates.clone().rfind(names_one))
        .or_else(|| candidates.clone().find(has_unknown_names))
}

fn filled(row: &Cells) -> impl Iterator<Item = &str> + Clone {
    row.iter().map(|cell| trimmed(cell)).filter(|cell| !cell.is_empty())
}

/// Whether a row stands above the list: a lone text that is no known idiom.
pub(super) fn is_title(row: &Cells) -> bool {
    filled(row).count() == 1 && !filled(row).any(is_idiom)
}

/// Whether it heads or sums up a part of a list, as 第二单元, 一、动物 and 合计 do.
pub(super) fn is_heading(cell: &str) -> bool {
    const PARTS: [&str; 9] = ["单元", "部分", "课", "章", "节", "组", "周", "天", "类"];
    let part = cell.strip_prefix('第').map(|rest| rest.trim_start_matches(is_numeral));
    part.is_some_and(|part| PARTS.contains(&part))
        || after_chinese_number(cell).is_some()
        || matches!(cell, "合计" | "总计" | "小计")
}

fn could_be_names(row: &Cells) -> bool {
    let reads = |cell: &str| {
        filled(row)
            .filter_map(|word| word.parse().ok())
            .any(|word: Word| word.len() > 1 && characters_read(cell, &word) == word.len())
    };
    let is_known = |cell: &str| Label::exactly(cell) != Label::Unknown;
    let all_known = filled(row).filter(|cell| is_known(cell)).count() > 1;
    all_known || !filled(row).any(|cell| cell.contains('。') || (!is_known(cell) && reads(cell)))
}

/// Whether a row of unknown names differs so from the rows below that it must be their header.
fn stands_out(row: &Cells, below: &[&Cells]) -> bool {
    if filled(row).count() < 2 || filled(row).any(|cell| as_count(cell).is_some()) {
        return false;
    }
    if filled(row).all(|cell| characters_in(cell) == 0) {
        return mostly(below, |row| filled(row).any(|cell| characters_in(cell) > 0));
    }
    let has_known_name = filled(row).any(|cell| Label::exactly(cell) != Label::Unknown);
    let is_short = filled(row).all(|cell| cell.chars().count() < IDIOM_CHARACTERS);
    (has_known_name || is_short) && mostly(below, |row| filled(row).any(is_idiom))
}
