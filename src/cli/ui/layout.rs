//! Tables and lists.

use std::fmt::Display;

use comfy_table::{ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle};
use console::{Alignment, measure_text_width, pad_str};
use serde::Serialize;
use serde_json::Value;

use crate::text::printable;

/// Aligns columns, counting a Chinese character as two. On a terminal, long cells wrap.
pub fn table<Row: IntoIterator<Item = String>>(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    const STYLE: TableStyle = TableStyle::new()
        .header_lines(ContentLineStyle::none().junction(' '))
        .header_separator(LineStyle::none().fill('-').junction(' '))
        .content_lines(ContentLineStyle::none().junction(' '));
    let mut table = Table::new();
    table.load_style(STYLE).set_header(header.iter().map(|name| printable(name.as_ref())));
    for row in rows {
        table.add_row(row.into_iter().map(|cell| printable(&cell).into_owned()));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 1));
    }
    if let Some((_, width)) = console::Term::stdout().size_checked() {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    table.trim_fmt()
}

/// A table of answers, with a column for each of these keys of their JSON.
pub fn records(keys: &[&str], answers: &[impl Serialize]) -> String {
    let row = |answer| {
        let object = serde_json::to_value(answer).unwrap_or_default();
        keys.iter().map(move |key| match &object[key] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        })
    };
    table(keys, answers.iter().map(row))
}

/// A line for each label and its text.
pub fn labelled(lines: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> String {
    const LEAST_WIDTH: usize = 10;
    let lines = Vec::from_iter(lines);
    let width =
        lines.iter().map(|(label, _)| measure_text_width(label.as_ref())).fold(LEAST_WIDTH, usize::max);
    let indented = |text: String| text.replace('\n', &format!("\n{:width$} ", ""));
    joined(
        lines.into_iter().map(|(label, text)| {
            format!("{} {}", pad_str(label.as_ref(), width, Alignment::Left, None), indented(text))
        }),
        "\n",
    )
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The start of a long text, for a column.
pub fn shortened(text: &str) -> String {
    const COLUMNS: usize = 56;
    console::truncate_str(&printable(text), COLUMNS, "…").into_owned()
}
