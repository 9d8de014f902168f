//! Finds the JSON in a file, and whether it is one value a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::value::RawValue;

use super::shape::Position;
use super::walk::Walker;
use crate::error::{Error, Result};
use crate::import::container::lines::{first_lines, is_unfinished, lines};
use crate::import::grid::{Container, Grid};
use crate::import::limits::cut_short;

pub(in crate::import::container) fn read(file: &str, text: &str) -> Option<Result<Vec<Grid>>> {
    // Comments or a script's `const idioms =` may come first. A title or a number may stand in brackets too.
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let before =
            r"(?:\s|(?:#|//).*|(?s:/\*.*?\*/))*(?:(?:const|let|var|export|module\.exports)\b[^\[{]*)?";
        let opening = r#"(?:\[\s*)+(?:["'{\]]|//|[0-9]+\s*,|\z)|\{\s*(?:["'}/A-Za-z]|\z)"#;
        Regex::new(&format!(r"\A{before}({opening})")).expect("it is tested")
    });
    let text = within_fences(text);
    let start = START.captures(&text)?.get(1)?.start();
    let text = if start == 0 { text } else { (line_ends_of(&text[..start]) + &text[start..]).into() };
    let is_closed = |line: &str| {
        let line = line.trim().trim_end_matches(',');
        let (opened, closed) = (line.matches(['{', '[']).count(), line.matches(['}', ']']).count());
        (line.ends_with(['}', ']']) && opened <= closed) || serde_json::from_str::<&RawValue>(line).is_ok()
    };
    let mut first_lines = first_lines(&text);
    let is_a_value_a_line =
        first_lines.next().zip(first_lines.next()).is_some_and(|(first, _)| is_closed(first));
    Some(if is_a_value_a_line {
        read_lines(file, &text)
    } else {
        read_values(file, &text).or_else(|_| read_values(file, &as_strict_json(&text)))
    })
}

fn line_ends_of(text: &str) -> String {
    text.matches('\n').collect()
}

/// Blanks all of a Markdown page but its blocks of JSON.
fn within_fences(text: &str) -> Cow<'_, str> {
    static PROSE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?ms)(\A|^```[ \t]*$).*?(^```json[^\n]*|\z)").expect("it is tested"));
    if !text.starts_with("```json") && !text.contains("\n```json") {
        return text
            .trim_end()
            .strip_prefix("```")
            .and_then(|rest| rest.strip_suffix("```"))
            .unwrap_or(text)
            .into();
    }
    PROSE.replace_all(text, |prose: &Captures<'_>| line_ends_of(&prose[0]))
}

/// Without the comments and last commas of a file that was edited by hand, Python's `NaN`, or the end of a script's statement.
fn as_strict_json(text: &str) -> Cow<'_, str> {
    static LOOSE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"("(?:\\.|[^"\\])*")|//.*|(?s:/\*.*?\*/)|[,;]((?:\s|//.*)*(?:[\]}]|\z))|(NaN|-?Infinity)"#,
        )
        .expect("it is tested")
    });
    LOOSE.replace_all(text, |found: &Captures<'_>| match (found.get(1), found.get(2)) {
        (Some(string), _) => string.as_str().to_owned(),
        (_, Some(end)) => {
            line_ends_of(end.as_str()) + end.as_str().matches([']', '}']).next_back().unwrap_or_default()
        }
        _ if found.get(3).is_some() => "null".to_owned(),
        _ => line_ends_of(&found[0]),
    })
}

fn read_values(file: &str, text: &str) -> Result<Vec<Grid>> {
    let mut walker = Walker::new(file, text, Container::Json);
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let fault = |error: serde_json::Error| match error.line() as u64 {
            line if error.is_eof() => cut_short(file, line),
            line => Error::bad_file(not_json(&error)).at_line(file, line),
        };
        walker.value(value.map_err(fault)?, Position::Top)?;
    }
    Ok(walker.finish())
}

/// A line that is no JSON spoils only itself.
fn read_lines(file: &str, text: &str) -> Result<Vec<Grid>> {
    let text =
        &*if text.contains("NaN") || text.contains("Infinity") { as_strict_json(text) } else { text.into() };
    let mut walker = Walker::new(file, text, Container::JsonLines);
    let mut faults = Vec::new();
    for (line, value) in lines(text) {
        match serde_json::from_str(value.trim().trim_end_matches(',')) {
            Ok(value) => walker.value(value, Position::Item)?,
            Err(error) if error.is_eof() && is_unfinished(text, value) => return Err(cut_short(file, line)),
            Err(error) => faults.push((line, not_json(&error))),
        }
    }
    let mut grids = walker.finish();
    if let Some(largest) = grids.iter_mut().max_by_key(|grid| grid.rows.len()) {
        largest.faults.extend(faults);
    }
    Ok(grids)
}

/// `serde_json`'s own position is cut off.
fn not_json(error: &serde_json::Error) -> String {
    format!("this is not valid JSON ({})", error.to_string().split(" at line ").next().unwrap_or_default())
}
