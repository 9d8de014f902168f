//! The line formats of two dictionaries: Rime's and CC-CEDICT.

use super::lines::{first_lines, is_unfinished, lines};
use crate::error::Result;
use crate::import::cell::{as_count, mostly};
use crate::import::grid::{Container, Grid, Row};

/// A YAML header up to `...`, and then tab-separated rows.
pub(super) fn read_rime(file: &str, text: &str) -> Option<Result<Vec<Grid>>> {
    let (yaml, _) = text.split_once("\n...")?;
    yaml.lines().find(|line| line.starts_with("name:"))?;
    let mut names = rime_columns(yaml);
    if names.is_empty() {
        names = vec!["text", "code", "weight"];
    }
    let weight = names.iter().position(|name| *name == "weight");
    let mut grid = Grid::new(file, Container::Rime).with_names(names);
    let last_of_header = yaml.matches('\n').count() as u64 + 2;
    let read = lines(text).filter(|(line, _)| *line > last_of_header).try_for_each(|(line, row)| {
        // A weight in per cent shares a word's count between its readings, and is no count itself.
        let is_share = |column, cell: &str| Some(column) == weight && cell.ends_with('%');
        let cell = |(column, cell)| if is_share(column, cell) { "" } else { cell }.to_owned();
        let mut cells: Vec<String> = row.split('\t').enumerate().map(cell).collect();
        // A row that leaves out its code may have its weight in the code's place.
        if weight == Some(cells.len()) && cells.last().is_some_and(|last| as_count(last).is_some()) {
            cells.insert(cells.len() - 1, String::new());
        }
        grid.push(Row { line, cells })
    });
    Some(read.map(|()| vec![grid]))
}

/// The value of `columns`, written in brackets or an item a line.
fn rime_columns(yaml: &str) -> Vec<&str> {
    let mut lines = yaml.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let Some(inline) = lines.find_map(|line| line.strip_prefix("columns:")) else { return Vec::new() };
    let items = lines.filter(|line| !line.is_empty()).take_while(|line| line.starts_with('-'));
    let names =
        [inline].into_iter().chain(items).flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
    names.filter(|name| !name.is_empty()).collect()
}

/// `傳統 传统 [chuan2 tong3] /tradition/traditional/`
pub(super) fn read_cedict(file: &str, text: &str) -> Option<Result<Vec<Grid>>> {
    if !mostly(first_lines(text), |line| cedict_cells(line).is_some()) {
        return None;
    }
    let names = ["traditional", "simplified", "pinyin", "english"];
    let mut grid = Grid::new(file, Container::Cedict).with_names(names);
    let read = lines(text).try_for_each(|(line, entry)| {
        match cedict_cells(entry) {
            Some(cells) => return grid.push(Row { line, cells }),
            None if is_unfinished(text, entry) => grid.cut_short_at = Some(line),
            None => grid.faults.push((line, "the line is not a CC-CEDICT entry".to_owned())),
        }
        Ok(())
    });
    Some(read.map(|()| vec![grid]))
}

fn cedict_cells(line: &str) -> Option<Vec<String>> {
    let (words, rest) = line.split_once('[')?;
    let (pinyin, rest) = rest.trim_start_matches('[').split_once(']')?;
    let (senses, _comment) = rest.split_once('/')?.1.rsplit_once('/')?;
    let [traditional, simplified] = words.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let is_entry = !line.trim().contains('\t') && traditional.chars().count() == simplified.chars().count();
    is_entry.then(|| vec![traditional.into(), simplified.into(), pinyin.into(), senses.replace('/', "; ")])
}
