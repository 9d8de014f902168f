//! What one cell looks like.

use crate::dictionary::builtin;
use crate::dictionary::identity::simplified_form;
use crate::reading::{
    Spelling, Word, is_han, is_zhuyin, known_readings, split_by_characters, zhuyin_reading_as_pinyin,
};
use crate::text::half_width;

/// The length of most idioms.
pub(super) const IDIOM_CHARACTERS: usize = 4;
/// The longest built-in idioms have sixteen.
const MOST_WORD_CHARACTERS: usize = 20;
pub(super) const MAX_PINYIN_BYTES: usize = 16 * Word::MAX_LENGTH;
const SENTENCE_MARKS: [char; 9] = ['。', '！', '？', '：', ':', '《', '“', '～', '\n'];

pub(super) fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|character: char| {
        character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
    })
}

/// Whether a trimmed cell is empty, or has what people, databases and spreadsheets write for no value.
pub(super) fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "无" | "暂无" | "-" | "—" | "NULL" | "\\N" | "NaN" | "N/A" | "#N/A")
}

/// How many Chinese characters it has.
pub(super) fn characters_in(cell: &str) -> usize {
    cell.chars().filter(|character| is_han(*character)).count()
}

/// What follows a number such as `三、`. A run such as `一、二、三` is no numbered line.
pub(super) fn after_chinese_number(line: &str) -> Option<&str> {
    let (number, rest) = line.split_once('、')?;
    let is_number = !number.is_empty() && number.chars().all(is_numeral);
    (is_number && characters_in(rest.split('、').next()?) > 1).then_some(rest)
}

pub(super) fn is_numeral(character: char) -> bool {
    "一二三四五六七八九十".contains(character)
}

/// Whether it is a built-in idiom, in either script.
pub(super) fn is_idiom(cell: &str) -> bool {
    cell.contains(is_han) && cell.parse().is_ok_and(|word: Word| is_listed(&word))
}

pub(super) fn is_listed(word: &Word) -> bool {
    builtin::is_listed(word.as_str()) || builtin::is_listed(simplified_form(word).as_str())
}

/// The cell's word, unless it holds a sentence or no Chinese.
pub(super) fn as_word(cell: &str) -> Option<Word> {
    let word: Word = cell.contains(is_han).then(|| cell.parse().ok())??;
    let is_sentence = word.len() > MOST_WORD_CHARACTERS || trimmed(cell).contains(SENTENCE_MARKS);
    (!is_sentence || is_listed(&word)).then_some(word)
}

/// The words of a list such as `刻舟求剑、缘木求鱼`. A comma parts words unless it stands within an idiom.
pub(super) fn words_in(cell: &str) -> Vec<Word> {
    let is_comma = |character: char| matches!(character, ',' | '，');
    let pieces = cell.split(|character: char| !character.is_alphanumeric() && !is_comma(character));
    let split_at_commas = |piece| if is_idiom(piece) { vec![piece] } else { piece.split(is_comma).collect() };
    pieces.flat_map(split_at_commas).filter_map(|piece: &str| piece.parse().ok()).collect()
}

/// Whether it is mostly in the Latin alphabet. A gloss may quote a few characters.
pub(super) fn is_latin(cell: &str) -> bool {
    const LETTERS_FOR_A_CHARACTER: usize = 4;
    let letters = cell.bytes().filter(u8::is_ascii_alphabetic).count();
    letters > 0 && letters > LETTERS_FOR_A_CHARACTER * characters_in(cell)
}

/// The pinyin that a cell gives for a word, without brackets, notes and further readings.
pub(super) fn pinyin_in(cell: String, word: &Word) -> String {
    const PARTS_READINGS: [char; 15] =
        ['(', ')', '（', '）', '[', ']', '【', '】', '{', '}', '/', '|', ';', '；', '\n'];
    let converted =
        |text: &str| if is_zhuyin(text) { zhuyin_reading_as_pinyin(text) } else { text.to_owned() };
    if !cell.contains(PARTS_READINGS) {
        return if is_zhuyin(&cell) { converted(&cell) } else { cell };
    }
    let mut readings = cell.split(PARTS_READINGS).map(|reading| converted(reading.trim()));
    let is_whole = |reading: &String| {
        !reading.contains(is_han) && split_by_characters(reading, word).len() == word.len()
    };
    readings.find(is_whole).unwrap_or_else(|| converted(&cell).replace(['\n', '|'], " "))
}

/// How many of the word's characters the cell gives a sound that they have.
pub(super) fn characters_read(cell: &str, word: &Word) -> usize {
    if cell.len() > MAX_PINYIN_BYTES {
        return 0;
    }
    let written = split_by_characters(&pinyin_in(cell.to_owned(), word), word);
    let can_be_read_so = |(character, written): &(char, &Spelling)| {
        let mut known = known_readings(*character).peekable();
        // A character with no known reading may be read as any syllable.
        known.peek().is_none() && written.syllable().is_some()
            || known.any(|known| known.sound.as_str() == written.letters)
    };
    word.chars().zip(&written).filter(can_be_read_so).count()
}

/// A whole number as a spreadsheet may write it: `54113`, `54,113`, `54 113`, `54113.0` or `5.4113E+04`.
pub(super) fn as_count(text: &str) -> Option<u64> {
    let text = half_width(text);
    if text.contains(['e', 'E']) {
        /// Spreadsheets keep fifteen digits.
        const EXACT_BELOW: f64 = 1e15;
        let number: f64 = text.parse().ok()?;
        return (number.fract() == 0.0 && (0.0..EXACT_BELOW).contains(&number)).then_some(number as u64);
    }
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => &text,
    };
    let groups: Vec<&str> = whole.split([',', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_grouped_by_three = groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse::<i64>().ok().filter(|_| is_grouped_by_three)?.try_into().ok()
}

/// Whether more than half of the items pass the test.
pub(super) fn mostly<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}
