//! 歇后语 as they are printed, one a line: `外甥打灯笼——照旧`.

use super::lines::{Decoded, each_line, first_lines, is_comment};
use crate::error::{Error, Result};
use crate::import::format::cell::{IDIOM_CHARACTERS, characters_in, is_idiom, mostly};
use crate::import::format::table::{Container, Table, Tables};

/// A dash also parts a word from its opposite or its meaning. Those words are short or known, and those meanings are mostly sentences.
pub(super) fn recognises(preview: &str) -> bool {
    let is_riddle = |(riddle, answer): (&str, &str)| {
        let is_pair = characters_in(riddle) == characters_in(answer) && is_idiom(riddle);
        let is_sentence = [riddle, answer].iter().any(|half| half.contains('。') || half.contains("比喻"));
        characters_in(riddle) > IDIOM_CHARACTERS && !is_pair && !is_sentence
    };
    let lines = first_lines(preview);
    mostly(lines.clone(), |line| halves(line).is_some_and(is_riddle))
        && !mostly(lines.clone().filter_map(halves), |(riddle, _)| is_idiom(riddle))
        && !lines.filter_map(halves).all(|(_, answer)| is_idiom(answer))
}

pub(super) fn read(text: &mut Decoded<'_>, tables: &mut dyn Tables) -> Result<()> {
    let table = tables.open(Table::only(Container::Lines))?;
    tables.name_columns(table, &["riddle", "answer"].map(str::to_owned));
    each_line(text, 1, |line| {
        if is_comment(line.text) {
            return Ok(());
        }
        let cells = halves(line.text).map(|(riddle, answer)| vec![riddle.to_owned(), answer.to_owned()]);
        tables.row(table, line.number, cells.ok_or_else(|| Error::bad_record("the line has no dash")))
    })
}

fn halves(line: &str) -> Option<(&str, &str)> {
    let after_number = line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let line = after_number.strip_prefix(['.', '．', '、', ' ']).unwrap_or(line);
    let (riddle, answer) = line.split_once('—').or_else(|| line.split_once("--"))?;
    Some((riddle.trim(), answer.trim_start_matches(['—', '-']).trim()))
}
