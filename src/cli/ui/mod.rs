//! The terminal. All text leaves through here, where control characters are spelled out.

pub mod numbers;
pub mod progress;
pub mod prompt;
pub mod rows;
pub mod signals;

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use comfy_table::{ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle};
use serde::Serialize;

use crate::dictionary::read_text;
use crate::error::{Error, Result};
use crate::text::{printable, printable_json};

/// Prints lines of a result. Empty text prints nothing.
pub fn say(text: impl AsRef<str>) -> Result<()> {
    let mut output = io::stdout().lock();
    text.as_ref().lines().try_for_each(|line| writeln!(output, "{}", printable(line)))?;
    Ok(())
}

pub fn say_json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable_json(value)?)?)
}

/// Prints a remark that is not part of the result. Nobody can be told if that fails.
pub fn note(text: impl AsRef<str>) {
    for line in text.as_ref().lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

pub fn complain(error: &Error) {
    note(format!("error: {}", printable(&error.to_string())));
    error.hint().inspect(|hint| note(format!("hint: {}", printable(hint))));
}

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
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 1)));
    if let Some((_, width)) = console::Term::stdout().size_checked() {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    table.trim_fmt()
}

/// A line for each label and its text.
pub fn labelled<'a>(lines: impl IntoIterator<Item = (&'a str, String)>) -> String {
    joined(lines.into_iter().map(|(label, text)| format!("{label:<10} {text}")), "\n")
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The start of a long text, for a column.
pub fn shortened(text: &str) -> String {
    console::truncate_str(&printable(text), 56, "…").into_owned()
}

/// Reads a text file in any usual encoding; `-` is standard input.
pub fn read_file(path: &Path, max_bytes: u64) -> Result<String> {
    let (name, input) = open_file(path)?;
    read_text(&name, input, max_bytes)
}

pub fn open_file(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == "-" {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let file = std::fs::File::open(path).map_err(|error| Error::from(error).at(path.display()))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// The lines of a list that are neither blank nor comments, each with its number.
pub fn listed_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

#[derive(clap::Args)]
pub struct Limit {
    /// Show at most this many; 0 shows all [default: 50 on a terminal, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Limit {
    /// The items to show. Says so if some are left out.
    pub fn apply<'a, T>(&self, items: &'a [T], is_json: bool) -> &'a [T] {
        const SCREENFUL: usize = 50;
        let for_reading = !is_json && io::stdout().is_terminal();
        match self.limit.or(for_reading.then_some(SCREENFUL)) {
            Some(limit) if (1..items.len()).contains(&limit) => {
                note(format!("the first {limit} of {}; --limit 0 shows all", numbers::count(items.len())));
                &items[..limit]
            }
            _ => items,
        }
    }
}
