//! Text whose parts carry labels: `拼音：… 释义：…` or `【出处】…`, on the word's line or below it.

use crate::import::format::field::Label;
use crate::reading::is_han;

pub(super) struct Labelled<'a> {
    pub label: &'a str,
    pub text: &'a str,
}

/// A label in a line, with its colon or brackets.
struct Mark<'a> {
    label: &'a str,
    start: usize,
    end: usize,
}

/// One label alone may be a word with its meaning, such as `意思：…`.
pub(super) fn are_in_use<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines.flat_map(marks).nth(1).is_some()
}

/// What comes before the first label, and each label with its text.
pub(super) fn split(line: &str) -> (&str, Vec<Labelled<'_>>) {
    let marks = marks(line);
    let ends = marks.iter().skip(1).map(|next| next.start).chain([line.len()]);
    let pieces = marks.iter().zip(ends).map(|(mark, end)| Labelled {
        label: mark.label,
        text: line[mark.end..end].trim_start_matches([':', '：']).trim(),
    });
    (&line[..marks.first().map_or(line.len(), |first| first.start)], pieces.collect())
}

fn marks(line: &str) -> Vec<Mark<'_>> {
    let mut marks: Vec<Mark<'_>> = Vec::new();
    for (place, closer) in line.match_indices([':', '：', '】', ']']) {
        let earliest = marks.last().map_or(0, |last| last.end);
        let Some((start, label)) = label_ending(&line[earliest..place]) else { continue };
        let before = &line[..earliest + start];
        let start = before.strip_suffix(['【', '[']).unwrap_or(before).len();
        marks.push(Mark { label, start, end: place + closer.len() });
    }
    marks
}

/// The known name that the text ends in, and where it starts. It must stand apart, or follow a reading.
fn label_ending(text: &str) -> Option<(usize, &str)> {
    const LONGEST_LABEL: usize = 12;
    let is_latin = text.ends_with(|last: char| last.is_ascii_alphabetic());
    let belongs =
        |character: char| if is_latin { character.is_ascii_alphabetic() } else { is_han(character) };
    let run =
        text.char_indices().rev().take(LONGEST_LABEL + 1).take_while(|(_, character)| belongs(*character));
    let (start, _) = run.last()?;
    let label = &text[start..];
    let opens_line = text[..start].trim_end_matches([' ', '\t', '-']).is_empty();
    (Label::exactly(label) != Label::Unknown && (opens_line || !is_latin)).then_some((start, label))
}
