//! Puts together again the cells that were cut at a comma of their own, in a file that quotes nothing.

use rustc_hash::FxHashSet;

use crate::import::cell::{IDIOM_CHARACTERS, characters_in, cites, defines, is_idiom, is_pinyin, trimmed};
use crate::import::grid::Row;
use crate::import::header::part_of_list;
use crate::reading::is_han;

const SENTENCE_ENDS: [char; 5] = ['。', '！', '？', '”', '》'];
/// No text has more commas than this, and it bounds the work on junk.
const MOST_CELLS: usize = 64;

/// What says that two cells were one. Each allows more than the last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    /// A sentence breaks off in the first.
    BrokenSentence,
    WiderThanMost,
    WiderThanHeader,
}

/// `width` is how many columns the file is known to have.
pub(super) fn rejoin(rows: &mut [Row], mark: &str, width: Option<usize>, is_quoted: bool) {
    let labels = if width.is_none() { repeated_labels(rows) } else { FxHashSet::default() };
    let narrow = |rows: &mut [Row], width: usize, sign: Sign| {
        for row in rows.iter_mut().filter(|row| row.cells.len() <= MOST_CELLS) {
            while row.cells.iter().skip(width).any(|cell| !trimmed(cell).is_empty())
                && let Some(left) = joint(&row.cells, sign, &labels)
            {
                let right = row.cells.remove(left + 1);
                row.cells[left].extend([mark, &right]);
            }
        }
    };
    if let Some(width) = width {
        narrow(rows, width, Sign::WiderThanMost);
        narrow(rows, width, Sign::WiderThanHeader);
    } else if !is_quoted {
        narrow(rows, 1, Sign::BrokenSentence);
        let mut widths: Vec<usize> =
            rows.iter().map(|row| row.cells.len()).filter(|width| *width > 1).collect();
        widths.sort_unstable();
        let median = widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(1);
        narrow(rows, median, Sign::WiderThanMost);
    }
}

/// The short cells that several rows have, such as 寓言.
fn repeated_labels(rows: &[Row]) -> FxHashSet<String> {
    let is_short = |cell: &&str| characters_in(cell) <= IDIOM_CHARACTERS && !cell.ends_with(SENTENCE_ENDS);
    let mut seen = FxHashSet::default();
    let cells: Vec<&str> =
        rows.iter().flat_map(Row::filled).filter(is_short).filter(|cell| !seen.insert(*cell)).collect();
    // In a long list some clauses repeat by chance, but a label stands on row after row.
    let is_column = 3 * cells.len() >= rows.len();
    cells.into_iter().filter(|_| is_column).map(str::to_owned).collect()
}

/// The first cell that belongs with the next.
fn joint(cells: &[String], sign: Sign, labels: &FxHashSet<String>) -> Option<usize> {
    let is_like_the_first =
        |cell: &String| characters_in(cell) == characters_in(&cells[0]) && !cell.ends_with(SENTENCE_ENDS);
    // A run of words, not a sentence.
    if sign == Sign::BrokenSentence && cells.len() > 2 && cells.iter().all(is_like_the_first) {
        return None;
    }
    let is_bare_idiom = |cell: &str| !cell.ends_with(SENTENCE_ENDS) && is_idiom(cell);
    let is_label = |cell: &str| labels.contains(cell) || part_of_list(cell).is_some() || cell.ends_with('义');
    let word = cells.iter().position(|cell| is_bare_idiom(cell));
    let word =
        word.or_else(|| cells.iter().position(|cell| cell.contains(is_han) && !is_label(trimmed(cell))));
    (0..cells.len().saturating_sub(1)).find(|&index| {
        let (left, right) = (trimmed(&cells[index]), trimmed(&cells[index + 1]));
        let are_chinese = left.contains(is_han) && right.contains(is_han);
        if are_chinese && characters_in(left) > 1 && is_idiom(&[left, right].concat()) {
            return true;
        }
        if word == Some(index) || word == Some(index + 1) {
            return false;
        }
        if !are_chinese {
            let is_latin = |cell: &str| cell.contains(char::is_alphabetic) && !cell.contains(is_han);
            // English has a space after its commas, and a file that has them everywhere has one before `left`.
            let goes_on =
                cells[index + 1].starts_with(' ') && !cells[index].starts_with(' ') && !is_pinyin(left);
            let are_alike = sign != Sign::BrokenSentence && is_pinyin(left) == is_pinyin(right);
            return is_latin(left) && is_latin(right) && (goes_on || are_alike);
        }
        let is_example =
            right.contains('～') || word.is_some_and(|word| right.contains(trimmed(&cells[word])));
        let breaks_off = !(left.ends_with(SENTENCE_ENDS) || cites(right) || (is_example && defines(left)));
        let stands_alone = |cell: &str| is_label(cell) || is_bare_idiom(cell) || characters_in(cell) == 1;
        match sign {
            Sign::BrokenSentence => breaks_off && !stands_alone(left) && !stands_alone(right),
            Sign::WiderThanMost => breaks_off && !is_label(left),
            Sign::WiderThanHeader => true,
        }
    })
}
