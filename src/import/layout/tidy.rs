//! Brings a grid to one entry a row and one field a column, however it was laid out for the eye.

use rustc_hash::FxHashMap;

use super::column::Column;
use crate::error::Result;
use crate::import::cell::{as_word, is_idiom, is_pinyin, mostly, share, share_read};
use crate::import::choice::Columns;
use crate::import::field::{Field, Hint};
use crate::import::grid::{Grid, Row};
use crate::import::header::{MOST_TITLES, after_chinese_number, is_heading, part_of_list};
use crate::import::labelled;
use crate::reading::is_han;

pub(super) fn tidy(grid: &mut Grid, chosen: Option<&Columns>) -> Result<()> {
    stack_lists(grid, chosen)?;
    if chosen.and_then(Columns::width).is_none() && !grid.is_own_export() {
        join_characters(grid);
        (0..grid.names.len()).for_each(|column| part_reading_from_text(grid, column));
        (0..grid.names.len()).for_each(|column| spread_labelled_parts(grid, column));
    }
    (0..grid.names.len()).for_each(|column| fill_down(grid, column));
    take_headings(grid);
    Ok(())
}

/// Lists may stand side by side to fill a page, as under `成语,解释,成语,解释`.
fn stack_lists(grid: &mut Grid, chosen: Option<&Columns>) -> Result<()> {
    let columns = Column::all_of(grid, chosen);
    let is_headword = |column: &&Column<'_>| {
        column.choice.map_or(column.hint.is_surely_headword(), |choice| choice.is_headword())
    };
    let [first, second, ..] =
        columns.iter().filter(is_headword).map(|column| column.index).collect::<Vec<_>>()[..]
    else {
        return Ok(());
    };
    let width = second - first;
    let repeats = |column: &Column<'_>| {
        let original = &columns[column.index % width];
        column.choice == original.choice && (column.choice.is_some() || column.hint == original.hint)
    };
    if width == 1 || first >= width || !columns.iter().all(repeats) {
        return Ok(());
    }
    grid.names.truncate(width);
    for Row { line, cells } in std::mem::take(&mut grid.rows) {
        // The last list may be shorter than the others, and still have its rows numbered.
        let rows = cells.chunks(width).map(|cells| Row { line, cells: cells.to_vec() });
        rows.filter(|row| !row.cell(first).is_empty() || row.filled().any(|cell| cell.contains(is_han)))
            .try_for_each(|row| grid.push(row))?;
    }
    Ok(())
}

/// Some tables have a column for each character of a word, and one for each syllable.
fn join_characters(grid: &mut Grid) {
    let columns = Column::all_of(grid, None);
    if columns.iter().any(|column| column.mostly(is_idiom)) {
        return;
    }
    let is_character = |text: &str| text.chars().count() == 1 && text.contains(is_han);
    let is_syllable = |text: &str| !text.contains(' ') && is_pinyin(text);
    // Columns belong together if their names differ only by a number.
    let stem = |column: &Column<'_>| {
        column
            .name
            .unwrap_or_default()
            .replace(|digit: char| digit.is_numeric() || "一二三四".contains(digit), "")
    };
    let mut groups: FxHashMap<(bool, String), Vec<usize>> = FxHashMap::default();
    for column in
        columns.iter().filter(|column| column.share(is_character).max(column.share(is_syllable)) > 0.9)
    {
        groups.entry((column.mostly(is_character), stem(column))).or_default().push(column.index);
    }
    let mut groups: Vec<_> = groups.into_iter().filter(|(_, parts)| parts.len() > 2).collect();
    groups.sort_by_key(|(_, parts)| parts[0]);
    if !groups.iter().any(|((are_characters, _), _)| *are_characters) {
        return;
    }
    for ((are_characters, _), parts) in groups {
        for row in &mut grid.rows {
            let pieces: Vec<String> =
                parts.iter().filter_map(|part| row.cells.get_mut(*part).map(std::mem::take)).collect();
            row.add(parts[0], pieces.join(if are_characters { "" } else { " " }));
        }
        parts.iter().for_each(|part| grid.names[*part] = None);
    }
}

/// The back of a card often has the reading, and then the meaning. The reading gets a column of its own.
fn part_reading_from_text(grid: &mut Grid, column: usize) {
    let end_of_reading = |row: &Row| {
        let cell = row.cell(column);
        let end = cell.find(|character| character == '\n' || is_han(character)).filter(|end| *end > 0)?;
        let is_read = row.filled().filter_map(as_word).any(|word| share_read(&cell[..end], &word) > 0.7);
        let is_more_of_it = is_pinyin(&cell[end..])
            || row.filled().filter_map(as_word).any(|word| share_read(&cell[end..], &word) > 0.5);
        (is_read && !is_more_of_it).then_some(end)
    };
    let is_reading =
        matches!(grid.names[column].as_deref().map(Hint::of), Some(Hint::Is(Field::Pinyin | Field::Zhuyin)));
    if is_reading || share(grid.sample(), |row| end_of_reading(row).is_some()) < 0.3 {
        return;
    }
    let reading = grid.names.len();
    grid.names.push(None);
    for row in &mut grid.rows {
        let is_bare_reading =
            || row.filled().filter_map(as_word).any(|word| share_read(row.cell(column), &word) >= 1.0);
        if let Some(end) = end_of_reading(row).or_else(|| is_bare_reading().then(|| row.cell(column).len())) {
            let mut cell = row.cell(column).to_owned();
            row.cells[column] = cell.split_off(end);
            row.add(reading, cell.trim_end_matches([' ', ':', '：', '-', '—']).to_owned());
        }
    }
}

/// As in `比喻坐等。出处:《韩非子》近义词:刻舟求剑`.
fn spread_labelled_parts(grid: &mut Grid, column: usize) {
    let cells = grid.sample().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let could_have = |cell: &str| cell.contains([':', '：', '】', ']']);
    if share(cells, |cell| could_have(cell) && !labelled::split(cell).1.is_empty()) < 0.3 {
        return;
    }
    let mut rows = std::mem::take(&mut grid.rows);
    for row in rows.iter_mut().filter(|row| column < row.cells.len()) {
        let cell = std::mem::take(&mut row.cells[column]);
        let (start, parts) = labelled::split(&cell);
        row.add(column, start.to_owned());
        parts.into_iter().for_each(|(name, text)| row.add(grid.column(&name), text.to_owned()));
    }
    grid.rows = rows;
}

/// A unit that is written only on its first row, as merged cells are saved, holds for those below it.
fn fill_down(grid: &mut Grid, column: usize) {
    let is_label = grid.names[column].as_deref().map(Hint::of) == Some(Hint::Is(Field::Label));
    let filled = || grid.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let is_part =
        filled().next().is_some_and(|first| part_of_list(first).is_some() || (is_label && column == 0));
    if !is_part || filled().zip(filled().skip(1)).any(|(above, below)| above == below) {
        return;
    }
    let mut latest = String::new();
    for row in grid.rows.iter_mut().filter(|row| row.filled().count() > 1 || row.cell(column).is_empty()) {
        match row.cell(column) {
            "" => row.add(column, latest.clone()),
            cell => latest = cell.to_owned(),
        }
    }
}

/// Titles and totals are set aside, and a heading such as 第二单元 becomes a label of the rows below it.
fn take_headings(grid: &mut Grid) {
    let has_idiom = |row: &Row| row.filled().any(is_idiom);
    let lists_idioms = mostly(grid.sample(), has_idiom);
    let is_wide = mostly(grid.sample(), |row| row.filled().count() > 1);
    let mut rows = std::mem::take(&mut grid.rows);
    let mut section: Option<(usize, String)> = None;
    let mut is_above_list = true;
    rows.retain_mut(|row| {
        let first = row.filled().next().unwrap_or_default().trim_start_matches(['#', ' ']);
        let is_alone = row.filled().nth(1).is_none();
        // Above the list, a title is known by being unlike it. In a list of ordinary words, 合计 is one of them.
        let is_unlike = || is_wide || (lists_idioms && as_word(first).is_none_or(|word| word.len() > 7));
        let is_title =
            is_above_list && grid.headings.len() < MOST_TITLES && is_alone && !has_idiom(row) && is_unlike();
        let is_total = lists_idioms && matches!(first, "合计" | "总计" | "小计" | "Total" | "total");
        if !(is_title || is_total || (is_alone && is_heading(first))) {
            is_above_list = false;
            section.iter().for_each(|(column, heading)| row.add(*column, heading.clone()));
            return true;
        }
        let name = part_of_list(first).or(after_chinese_number(first).map(|_| "section"));
        if let Some(name) = name.or((!is_above_list && !is_total).then_some("section")) {
            section = Some((grid.column(name), first.to_owned()));
        }
        grid.headings.push(first.to_owned());
        false
    });
    grid.rows = rows;
}
