//! Lists as people type them: a word a line, with its reading, count or meaning around it or below it.
//!
//! Nothing but the kind of character parts the cells, so each kind has a column of its own.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::{first_lines, lines};
use crate::error::Result;
use crate::import::cell::{IDIOM_CHARACTERS, as_word, characters_in, is_idiom, is_pinyin, mostly, trimmed};
use crate::import::field::Hint;
use crate::import::grid::{Container, Grid, Row};
use crate::import::header::{after_chinese_number, is_heading};
use crate::import::labelled;
use crate::reading::{Word, is_han};

const OPENERS: &str = "([（【［「";
const CLOSERS: &str = ")]）】］」";

/// A stretch of a line, and its column.
#[derive(Clone, Copy, strum::EnumCount)]
enum Part {
    /// A number or a reading.
    Before,
    Word,
    /// Letters or zhuyin after the word.
    Letters,
    Number,
    /// Letters after a whole reading or a number.
    MoreLetters,
    Chinese,
}

pub(super) fn read(file: &str, text: &str) -> Result<Grid> {
    // One label alone may be a word with its meaning, such as `意思：…`.
    let has_labels = first_lines(text).flat_map(|line| labelled::split(line).1).nth(1).is_some();
    let has_details_below = has_labels || has_details_below(text);
    let mut grid = Grid::new(file, Container::Lines);
    grid.names = vec![None; <Part as strum::EnumCount>::COUNT];
    // The lines below a word may belong to it, so each row waits for the next.
    let mut row = Row { line: 1, cells: Vec::new() };
    for (place, (line, text)) in lines(text).enumerate() {
        if place == 0 && is_header(text) {
            continue;
        }
        let (start, mut named) = if has_labels { labelled::split(text) } else { (text, Vec::new()) };
        let detail = detail_in(start).filter(|_| has_details_below && !row.cells.is_empty());
        let mut parts =
            detail.map_or_else(|| parts_of(start), |part| vec![(part, trimmed(start).to_owned())]);
        if parts.is_empty() && named.first().is_some_and(|(name, _)| Hint::exactly(name).names_word()) {
            parts.push((Part::Word, named.remove(0).1.to_owned()));
        }
        if detail.is_none() && !parts.is_empty() {
            grid.push(std::mem::replace(&mut row, Row { line, cells: Vec::new() }))?;
        }
        parts.into_iter().for_each(|(part, text)| row.add(part as usize, text));
        named.into_iter().for_each(|(name, text)| row.add(grid.column(&name), text.to_owned()));
    }
    grid.push(row)?;
    for column in (0..grid.names.len()).rev() {
        if grid.rows.iter().all(|row| row.cell(column).is_empty()) {
            grid.names.remove(column);
            grid.rows
                .iter_mut()
                .filter(|row| column < row.cells.len())
                .for_each(|row| drop(row.cells.remove(column)));
        }
    }
    Ok(grid)
}

/// Whether each word has a line to itself, with its reading or its meaning on the next.
fn has_details_below(text: &str) -> bool {
    const MOST_LINES_TO_A_WORD: usize = 5;
    let lines: Vec<&str> = first_lines(text).collect();
    let entries: Vec<&[&str]> = lines.windows(2).filter(|pair| detail_in(pair[0]).is_none()).collect();
    entries.len() > 1
        && MOST_LINES_TO_A_WORD * entries.len() >= lines.len()
        && mostly(entries, |pair| !pair[0].contains('。') && detail_in(pair[1]).is_some())
}

/// A line that has no word of its own: a reading, a gloss or a sentence.
fn detail_in(line: &str) -> Option<Part> {
    let rest = without_prefix(line);
    let (start, after) = rest.split_at(end_of_word(rest));
    let opens_with_word =
        is_idiom(start) || (characters_in(start) <= IDIOM_CHARACTERS && !after.starts_with('、'));
    match characters_in(line) {
        0 if !line.contains(char::is_alphabetic) => None,
        0 if is_pinyin(line) => Some(Part::Letters),
        0 => Some(Part::MoreLetters),
        _ => (line.contains('。') && !opens_with_word).then_some(Part::Chinese),
    }
}

pub(super) fn is_header(line: &str) -> bool {
    line.split(is_gap).filter(|name| !name.is_empty()).all(|name| Hint::exactly(name) != Hint::Unknown)
}

fn parts_of(line: &str) -> Vec<(Part, String)> {
    static VARIANT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\p{Han}+)[(（]\p{Han}{1,2}[)）](\p{Han})").expect("it is tested"));
    let line = trimmed(line);
    if is_heading(line.trim_start_matches(['#', ' '])) || line.starts_with('#') {
        return vec![(Part::Word, line.to_owned())];
    }
    let line = trimmed(line.split('#').next().unwrap_or_default());
    let line = line.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(line);
    if !line.contains(char::is_alphanumeric) {
        return Vec::new();
    }
    let line = after_chinese_number(line).unwrap_or(line);
    let rest = without_prefix(line);
    let before =
        line[..line.len() - rest.len()].trim_matches(|mark| is_gap(mark) || ".*+•·．".contains(mark));
    let rest = VARIANT.replace(rest, "$1$2");
    let (word, details) = rest.split_at(end_of_word(&rest));
    let mut parts = vec![(Part::Before, before.to_owned()), (Part::Word, word.to_owned())];
    parts.extend(details_of(word, details));
    parts
}

/// A number, a bullet or a reading may come first. Letters that touch the word are part of it.
pub(super) fn without_prefix(line: &str) -> &str {
    let line = after_chinese_number(trimmed(line)).unwrap_or(trimmed(line));
    let before = &line[..line.find(is_han).unwrap_or(0)];
    let is_number = before.bytes().all(|byte| byte.is_ascii_digit()) && is_idiom(&line[before.len()..]);
    &line[before.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() && !is_number).len()..]
}

pub(super) fn is_gap(character: char) -> bool {
    character.is_whitespace()
        || [":：=,，;；|、/@—–-－→↔~", OPENERS, CLOSERS].iter().any(|marks| marks.contains(character))
}

/// A comma between characters is part of a long idiom, and a space in a short one is a slip.
fn end_of_word(line: &str) -> usize {
    let ends_word = |&(place, gap): &(usize, &str)| {
        let characters = characters_in(&line[..place]);
        let after = line[place..].trim_start_matches(is_gap);
        let next_piece = after.split(is_gap).next().unwrap_or_default();
        let is_comma = line[..place + gap.len()].trim_end().ends_with([',', '，', ';', '；']);
        let joined = &line[..line.len() - after.len() + next_piece.len()];
        let is_slip = gap.trim().is_empty() && !is_idiom(&line[..place]) && is_idiom(joined);
        let are_halves = characters == characters_in(next_piece) && as_word(joined).is_some();
        let is_whole_already = is_idiom(&line[..place]) && !is_idiom(joined) && !are_halves;
        let goes_on = after.starts_with(is_han) && (is_comma || is_slip) && !is_whole_already;
        characters > 0 && !goes_on
    };
    line.match_indices(is_gap).take(Word::MAX_LENGTH).find(ends_word).map_or(line.len(), |(place, _)| place)
}

fn details_of(word: &str, details: &str) -> [(Part, String); 4] {
    let starts_chinese = |character: char| is_han(character) || "《“①".contains(character);
    let (letters, chinese) = details.split_at(details.find(starts_chinese).unwrap_or(details.len()));
    let (letters, number, after_number) = split_at_number(letters.trim_matches(is_gap));
    let (reading, gloss) = split_after_reading(word, letters);
    // The bracket that opened the text has been trimmed.
    let is_unopened = !chinese.contains(|mark| OPENERS.contains(mark));
    let chinese = chinese.trim_end_matches(|mark| is_unopened && CLOSERS.contains(mark));
    let bare = |text: &str| text.trim_matches(is_gap).to_owned();
    [
        (Part::Letters, bare(reading)),
        (Part::Number, bare(number)),
        (Part::MoreLetters, bare(&[gloss, after_number].join(" "))),
        (Part::Chinese, chinese.to_owned()),
    ]
}

/// A count comes first or last, or before a tag. Anywhere else, a number is part of a gloss.
fn split_at_number(letters: &str) -> (&str, &str, &str) {
    let pieces: Vec<&str> =
        letters.split_inclusive(|gap: char| gap.is_whitespace() || "，:：".contains(gap)).collect();
    let place = pieces.iter().position(|piece| piece.starts_with(char::is_numeric));
    let Some(place) = place.filter(|place| *place == 0 || place + 2 >= pieces.len()) else {
        return (letters, "", "");
    };
    let (before, rest) = letters.split_at(pieces[..place].iter().map(|piece| piece.len()).sum());
    let (number, after) = rest.split_at(pieces[place].len());
    (before, number, after)
}

/// A reading ends at its bracket, or once it has a syllable for each character and other words follow.
fn split_after_reading<'a>(word: &str, letters: &'a str) -> (&'a str, &'a str) {
    let first_bracket = letters.find(|mark| OPENERS.contains(mark) || CLOSERS.contains(mark));
    if let Some(end) = first_bracket.filter(|end| letters[*end..].starts_with(|mark| CLOSERS.contains(mark)))
    {
        return letters.split_at(end);
    }
    let syllables = letters.split_inclusive(' ').take(characters_in(word));
    let (reading, rest) = letters.split_at(syllables.map(str::len).sum());
    if is_pinyin(reading) && !is_pinyin(rest) { (reading, rest) } else { (letters, "") }
}
