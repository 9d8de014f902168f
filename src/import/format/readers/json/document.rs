//! Finds where JSON starts and ends in a file, and whether it is one value a line.

use serde::de::IgnoredAny;

use super::syntax::{COMMENTS, not_json};
use super::walk::Walker;
use crate::error::Result;
use crate::import::format::limits::cut_short;
use crate::import::format::readers::lines::{Decoded, each_line, first_lines, is_comment};
use crate::import::format::readers::scanner::Scanner;
use crate::import::format::table::{Container, Tables};

const FENCE: &str = "```";

/// Where the JSON starts: after any comments, a Markdown fence, or a script's `const idioms =`.
pub(in crate::import::format::readers) fn start(preview: &str) -> Option<usize> {
    let after_fence = preview.split_once("\n```json").and_then(|(_, rest)| rest.split_once('\n'));
    let mut starts =
        [Some(preview), after_fence.map(|(_, rest)| rest)].into_iter().flatten().map(after_preamble);
    starts.find(|rest| opens_json(rest)).map(|rest| preview.len() - rest.len())
}

fn after_preamble(mut text: &str) -> &str {
    const SCRIPTS: [&str; 5] = ["const ", "let ", "var ", "export ", "module.exports"];
    loop {
        text = text.trim_start();
        let rest = if is_comment(text) {
            text.split_once('\n').map(|(_, rest)| rest)
        } else if text.starts_with("/*") {
            text.split_once("*/").map(|(_, rest)| rest)
        } else if SCRIPTS.iter().any(|start| text.starts_with(start)) {
            text.find(['[', '{']).map(|place| &text[place..])
        } else {
            None
        };
        let Some(rest) = rest else { return text };
        text = rest;
    }
}

/// A title or a line's number may stand in brackets too.
fn opens_json(text: &str) -> bool {
    let inside = text.get(1..).unwrap_or_default().trim_start();
    let goes_on = inside.is_empty() || inside.starts_with(['"', '\'', '{', '[', ']', '}', '/']);
    let after_number = inside.trim_start_matches(|digit: char| digit.is_ascii_digit());
    (text.starts_with('[') && (goes_on || after_number.starts_with(',')))
        || (text.starts_with('{')
            && (goes_on || inside.starts_with(|first: char| first.is_ascii_alphabetic())))
}

pub(in crate::import::format::readers) fn read(
    text: &mut Decoded<'_>,
    start: usize,
    tables: &mut dyn Tables,
) -> Result<()> {
    let first_line = text.skip(start);
    if is_a_value_a_line(text.preview()) {
        return read_lines(text, first_line, Walker::new(Container::JsonLines, tables));
    }
    let mut walker = Walker::new(Container::Json, tables);
    let mut scanner = Scanner::new(text.name, first_line, text);
    loop {
        scanner.skip_blanks(&COMMENTS)?;
        match scanner.peek()? {
            None => return Ok(()),
            Some(b'[' | b'{') => walker.document(&mut scanner)?,
            Some(b',' | b';') => drop(scanner.take(1)),
            // What lies between one fenced block and the next is prose.
            Some(_) if scanner.is_at(FENCE)? => skip_to_next_block(&mut scanner)?,
            Some(_) => return Err(scanner.fault("there is text outside the JSON list")),
        }
    }
}

fn skip_to_next_block(scanner: &mut Scanner<'_>) -> Result<()> {
    while scanner.peek()?.is_some() {
        let opens_block = scanner.take_until(|byte| byte == b'\n')?.starts_with(b"```json");
        scanner.take_until(|byte| !byte.is_ascii_whitespace())?;
        if opens_block {
            break;
        }
    }
    Ok(())
}

fn is_a_value_a_line(preview: &str) -> bool {
    let mut lines = first_lines(preview).map(str::trim);
    let first = lines.next().unwrap_or_default().trim_end_matches(',');
    let is_closed = [('{', '}'), ('[', ']')].iter().any(|&(opener, closer)| {
        first.starts_with(opener)
            && first.ends_with(closer)
            && first.matches(opener).count() <= first.matches(closer).count()
    });
    (is_closed || serde_json::from_str::<IgnoredAny>(first).is_ok()) && lines.next().is_some()
}

/// A line that is no JSON spoils only itself.
fn read_lines(text: &mut Decoded<'_>, first_line: u64, mut walker: Walker<'_>) -> Result<()> {
    let name = text.name;
    each_line(text, first_line, |line| {
        let value = line.text.trim().trim_end_matches(',');
        match serde_json::from_str::<IgnoredAny>(value) {
            _ if is_comment(value) => Ok(()),
            Ok(_) => walker.line(&mut Scanner::new(name, line.number, &mut value.as_bytes())),
            Err(error) if error.is_eof() && !line.is_ended => Err(cut_short(name, line.number)),
            Err(error) => walker.bad_line(line.number, not_json(&error)),
        }
    })
}
