//! Finds lists that stand side by side to fill a page, as under `成语,解释,成语,解释`.

use super::sample::{Column, Sample};

/// How many columns each list has, if their names or `--columns` repeat.
pub(super) fn width(sample: &Sample<'_>) -> Option<usize> {
    let is_headword = |column: &&Column<'_>| {
        column.choice.map_or(column.label.is_surely_headword(), |choice| choice.is_headword())
    };
    let mut headwords = sample.columns.iter().filter(is_headword);
    let first = headwords.next()?.index;
    let width = headwords.next()?.index - first;
    let repeats = |column: &Column<'_>| {
        let original = &sample.columns[column.index % width];
        column.choice == original.choice && (column.choice.is_some() || column.label == original.label)
    };
    (width > 1 && first < width && sample.columns.iter().all(repeats)).then_some(width)
}
