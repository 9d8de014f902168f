//! Lists as people type them: a word a line, with its reading, count or meaning around it.
//!
//! Nothing but the kind of character parts the cells, so each kind has a column of its own.

use super::labelled::{self, Labelled};
use super::lines::{Decoded, each_line, first_lines, is_comment};
use crate::error::Result;
use crate::import::format::cell::{
    IDIOM_CHARACTERS, after_chinese_number, as_word, characters_in, is_idiom, mostly, trimmed,
};
use crate::import::format::field::Label;
use crate::import::format::limits::{MAX_RECORD_BYTES, overlong};
use crate::import::format::table::{ColumnKey, Container, KeyedTable, Table, Tables};
use crate::reading::{Word, is_han, spellings};

const DASHES: &str = "—–-－→↔~";
const OPENERS: &str = "([（【［「";
const CLOSERS: &str = ")]）】］」";

/// A stretch of a line.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Part {
    NumberBefore,
    /// Letters before the word.
    Before,
    Word,
    /// The first or the second of a pair of words.
    OfPair(usize),
    /// Letters or zhuyin after the word.
    Letters,
    Number,
    /// Letters after a whole reading or a number.
    MoreLetters,
    Chinese,
    Labelled(String),
}

impl ColumnKey for Part {
    fn name(&self) -> Option<&str> {
        match self {
            Self::OfPair(_) => Some("word"),
            Self::Labelled(label) => Some(label),
            _ => None,
        }
    }
}

type Row = Vec<(Part, String)>;

pub(super) fn read(text: &mut Decoded<'_>, tables: &mut dyn Tables) -> Result<()> {
    let has_labels = labelled::are_in_use(first_lines(text.preview()));
    let has_details_below = !has_labels && has_details_below(text.preview());
    let has_meanings = has_meanings(text.preview());
    let name = text.name;
    let mut table = KeyedTable::new(tables.open(Table::only(Container::Lines))?);
    // The lines below a word may belong to it, so each row waits for the next.
    let mut waiting: Option<(u64, Row)> = None;
    let mut bytes_waiting = 0;
    let mut is_first = true;
    each_line(text, 1, |line| {
        if is_comment(line.text) || (std::mem::take(&mut is_first) && is_header(line.text)) {
            return Ok(());
        }
        let (start, pieces) = if has_labels { labelled::split(line.text) } else { (line.text, Vec::new()) };
        let detail = has_details_below.then(|| detail_in(start)).flatten();
        let mut rows = if detail.is_some() { Vec::new() } else { rows_of(start) };
        let mut details = Row::from_iter(detail);
        for Labelled { label, text } in pieces {
            if rows.is_empty() && Label::exactly(label).names_headword() {
                rows.push(vec![(Part::Word, text.to_owned())]);
            } else {
                details.push((Part::Labelled(label.to_owned()), text.to_owned()));
            }
        }
        bytes_waiting = line.text.len() + if rows.is_empty() { bytes_waiting } else { 0 };
        if bytes_waiting > MAX_RECORD_BYTES {
            return Err(overlong(name, line.number));
        }
        for mut row in rows {
            if has_meanings {
                take_pair_for_word_and_meaning(&mut row);
            }
            if let Some((number, earlier)) = waiting.replace((line.number, row)) {
                table.row(tables, number, Ok(earlier))?;
            }
        }
        if !details.is_empty() {
            waiting.get_or_insert((line.number, Row::new())).1.extend(details);
        }
        Ok(())
    })?;
    waiting.map_or(Ok(()), |(number, row)| table.row(tables, number, Ok(row)))
}

fn has_meanings(preview: &str) -> bool {
    let is_explained = |line: &str| rows_of(line).iter().flatten().any(|(part, _)| *part == Part::Chinese);
    let lines = first_lines(preview);
    2 * lines.clone().filter(|line| is_explained(line)).count() >= lines.count()
}

/// A meaning that is just as long as its word looks like a second word.
fn take_pair_for_word_and_meaning(row: &mut Row) {
    if let [(first @ Part::OfPair(_), _), (second, text), ..] = row.as_mut_slice()
        && !is_idiom(text)
    {
        *first = Part::Word;
        *second = Part::Chinese;
    }
}

/// Whether each word has a line to itself, with its reading or its meaning on the next.
fn has_details_below(preview: &str) -> bool {
    const MOST_LINES_TO_A_WORD: usize = 5;
    let lines: Vec<&str> = first_lines(preview).collect();
    let entries: Vec<&[&str]> = lines.windows(2).filter(|pair| detail_in(pair[0]).is_none()).collect();
    entries.len() > 1
        && MOST_LINES_TO_A_WORD * entries.len() >= lines.len()
        && mostly(entries, |pair| !pair[0].contains('。') && detail_in(pair[1]).is_some())
}

/// A line that has no word of its own: a reading, a gloss or a sentence.
fn detail_in(line: &str) -> Option<(Part, String)> {
    let line = trimmed(line);
    let (_, rest) = split_off_prefix(line);
    let (start, after) = rest.split_at(end_of_word(rest));
    let opens_with_word =
        is_idiom(start) || (characters_in(start) <= IDIOM_CHARACTERS && !after.starts_with('、'));
    let part = match characters_in(line) {
        0 if !line.contains(char::is_alphabetic) => return None,
        0 if is_pinyin(line) => Part::Letters,
        0 => Part::MoreLetters,
        _ if line.contains('。') && !opens_with_word => Part::Chinese,
        _ => return None,
    };
    Some((part, line.to_owned()))
}

fn is_header(line: &str) -> bool {
    let mut names = line.split(is_gap).filter(|name| !name.is_empty());
    names.all(|name| Label::exactly(name) != Label::Unknown)
}

/// A line with several words gives a row for each, unless they are a pair.
fn rows_of(line: &str) -> Vec<Row> {
    let line = trimmed(line.split('#').next().unwrap_or_default());
    let line = line.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(line);
    if !line.contains(char::is_alphanumeric) {
        return Vec::new();
    }
    let line = match after_chinese_number(line) {
        // A heading is passed on whole, for the mapper to report.
        Some(rest) if !is_idiom(&rest[..end_of_word(rest)]) && as_word(rest).is_some() => {
            return vec![vec![(Part::Word, line.to_owned())]];
        }
        rest => rest.unwrap_or(line),
    };
    let (before, rest) = split_off_prefix(line);
    match several_words(rest).or_else(|| words_under_topic(rest)).as_deref() {
        Some([first, second]) => {
            vec![vec![(Part::OfPair(0), first.to_string()), (Part::OfPair(1), second.to_string())]]
        }
        Some(words) => words.iter().map(|word| vec![(Part::Word, word.to_string())]).collect(),
        None => {
            let (word, details) = rest.split_at(end_of_word(rest));
            let mut row = Row::new();
            let before = before.trim_matches(|mark| is_gap(mark) || mark == '.');
            if before.contains(char::is_alphanumeric) {
                let part =
                    if before.contains(char::is_alphabetic) { Part::Before } else { Part::NumberBefore };
                row.push((part, before.to_owned()));
            }
            row.push((Part::Word, word.to_owned()));
            row.extend(details_of(word, details).into_iter().filter(|(_, text)| !text.is_empty()));
            vec![row]
        }
    }
}

/// A number, a bullet or a reading may come first. Letters that touch the word are part of it.
fn split_off_prefix(line: &str) -> (&str, &str) {
    let first_character = line.find(is_han).unwrap_or(0);
    let before =
        line[..first_character].trim_end_matches(|character: char| character.is_ascii_alphanumeric());
    line.split_at(before.len())
}

fn several_words(line: &str) -> Option<Vec<&str>> {
    let words: Vec<&str> =
        line.split(|mark| is_gap(mark) || mark == '。').filter(|word| !word.is_empty()).collect();
    let could_be = words.len() > 1
        && !line.contains([':', '：', '(', '（', '【'])
        && words.iter().all(|word| word.chars().all(is_han) && as_word(word).is_some())
        && !is_idiom(line);
    let is_parted_plainly = line.contains(|mark| DASHES.contains(mark) || mark == '、');
    let are_alike = || words.iter().all(|word| word.len() == words[0].len());
    let is_even_run = || {
        let mut gaps = line.matches(|mark| is_gap(mark) || mark == '。');
        let first_gap = gaps.next();
        words.len() > 2
            && characters_in(words[0]) == IDIOM_CHARACTERS
            && gaps.all(|gap| Some(gap) == first_gap)
    };
    let are_words =
        || mostly(&words, |word| is_idiom(word)) || (are_alike() && (is_parted_plainly || is_even_run()));
    (could_be && are_words()).then_some(words)
}

/// As in `描写动物：守株待兔、对牛弹琴、杯弓蛇影`. One or two could as well explain a word.
fn words_under_topic(line: &str) -> Option<Vec<&str>> {
    let (topic, list) = line.split_once([':', '：'])?;
    several_words(list).filter(|words| {
        words.len() > 2 && mostly(words, |word| is_idiom(word)) && !is_idiom(&topic[..end_of_word(topic)])
    })
}

fn is_gap(character: char) -> bool {
    character.is_whitespace()
        || [":：=,，;；|、/", DASHES, OPENERS, CLOSERS].iter().any(|marks| marks.contains(character))
}

/// A comma between characters is part of a long idiom, and a space in a short one is a slip.
fn end_of_word(line: &str) -> usize {
    let ends_word = |&(place, gap): &(usize, &str)| {
        let characters = characters_in(&line[..place]);
        let after = line[place..].trim_start_matches(is_gap);
        let next_piece = after.split(is_gap).next().unwrap_or_default();
        let is_comma = line[..place + gap.len()].trim_end().ends_with([',', '，', ';', '；']);
        let is_slip = gap.trim().is_empty() && characters + next_piece.chars().count() <= IDIOM_CHARACTERS;
        let joined = || &line[..line.len() - after.len() + next_piece.len()];
        let is_whole_already = is_idiom(&line[..place]) && !is_idiom(joined()) && as_word(line).is_none();
        let goes_on = after.starts_with(is_han) && (is_comma || is_slip) && !is_whole_already;
        characters > 0 && !goes_on
    };
    line.match_indices(is_gap).take(Word::MAX_LENGTH).find(ends_word).map_or(line.len(), |(place, _)| place)
}

fn details_of(word: &str, details: &str) -> Row {
    let starts_chinese = |character: char| is_han(character) || "《“①".contains(character);
    let (letters, chinese) = details.split_at(details.find(starts_chinese).unwrap_or(details.len()));
    let letters = letters.trim_matches(is_gap);
    let (letters, number, after_number) = split_at_number(letters);
    let (reading, gloss) = split_after_reading(word, letters);
    // The bracket that opened the text has been trimmed.
    let is_unopened = !chinese.contains(|mark| OPENERS.contains(mark));
    let chinese = chinese.trim_end_matches(|mark| is_unopened && CLOSERS.contains(mark));
    let more_letters = [gloss, after_number].join(" ");
    let parts = [(Part::Letters, reading), (Part::Number, number), (Part::MoreLetters, &more_letters)];
    let mut row: Row = parts.map(|(part, text)| (part, text.trim_matches(is_gap).to_owned())).into();
    row.push((Part::Chinese, chinese.to_owned()));
    row
}

/// A count comes first or last, or before a tag. Anywhere else, a number is part of a gloss.
fn split_at_number(letters: &str) -> (&str, &str, &str) {
    let pieces: Vec<&str> =
        letters.split_inclusive(|gap: char| gap.is_whitespace() || "，:：".contains(gap)).collect();
    let Some(place) = pieces.iter().position(|piece| piece.starts_with(char::is_numeric)) else {
        return (letters, "", "");
    };
    if place > 0 && place + 2 < pieces.len() {
        return (letters, "", "");
    }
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
    let characters = characters_in(word);
    let (reading, rest) = letters.split_at(letters.split_inclusive(' ').take(characters).map(str::len).sum());
    if is_pinyin(reading) && !is_pinyin(rest) { (reading, rest) } else { (letters, "") }
}

fn is_pinyin(text: &str) -> bool {
    spellings(text).all(|spelling| spelling.syllable().is_some())
}
