//! CC-CEDICT and its kin: `傳統 传统 [chuan2 tong3] /tradition/traditional/`.

use super::lines::{Decoded, each_line, first_lines, is_comment};
use crate::error::{Error, Result};
use crate::import::format::cell::mostly;
use crate::import::format::limits::cut_short;
use crate::import::format::table::{Cells, Container, Table, Tables};

pub(super) fn recognises(preview: &str) -> bool {
    mostly(first_lines(preview), |line| cells(line).is_some())
}

pub(super) fn read(text: &mut Decoded<'_>, tables: &mut dyn Tables) -> Result<()> {
    let name = text.name;
    let table = tables.open(Table::only(Container::Cedict))?;
    tables.name_columns(table, &["traditional", "simplified", "pinyin", "meaning"].map(str::to_owned));
    each_line(text, 1, |line| match cells(line.text) {
        _ if is_comment(line.text) => Ok(()),
        None if !line.is_ended => Err(cut_short(name, line.number)),
        cells => {
            let cells = cells.ok_or_else(|| Error::bad_record("the line is not a CC-CEDICT entry"));
            tables.row(table, line.number, cells)
        }
    })
}

fn cells(line: &str) -> Option<Cells> {
    let (words, rest) = line.split_once('[')?;
    let (pinyin, rest) = rest.trim_start_matches('[').split_once(']')?;
    let (senses, _comment) = rest.split_once('/')?.1.rsplit_once('/')?;
    let [traditional, simplified] = words.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    if line.contains('\t') || traditional.chars().count() != simplified.chars().count() {
        return None;
    }
    Some(vec![traditional.to_owned(), simplified.to_owned(), pinyin.to_owned(), senses.replace('/', "; ")])
}
