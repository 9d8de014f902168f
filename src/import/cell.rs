//! What one cell looks like.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::dictionary::builtin;
use crate::dictionary::identity::simplified_form;
use crate::reading::{
    Spelling, Word, is_han, is_zhuyin, known_readings, spellings, split_by_characters,
    zhuyin_reading_as_pinyin,
};
use crate::text::{half_width, is_placeholder};

/// The length of most idioms.
pub(super) const IDIOM_CHARACTERS: usize = 4;
/// The longest built-in idioms have sixteen.
const MOST_WORD_CHARACTERS: usize = 20;
pub(super) const MAX_PINYIN_BYTES: usize = 16 * Word::MAX_LENGTH;
const SENTENCE_MARKS: [char; 9] = ['。', '！', '？', '：', ':', '《', '“', '～', '\n'];
pub(super) const COMMAS: [char; 2] = [',', '，'];

pub(super) fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|character: char| {
        character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
    })
}

/// Whether a trimmed cell has no value.
pub(super) fn is_missing(cell: &str) -> bool {
    cell.is_empty() || is_placeholder(cell)
}

/// How many Chinese characters it has.
pub(super) fn characters_in(cell: &str) -> usize {
    cell.chars().filter(|character| is_han(*character)).count()
}

/// Without the variant in `水洩(泄)不通`, the other script in `对牛弹琴[對牛彈琴]`, or a reading in brackets.
pub(super) fn without_brackets(cell: &str) -> Cow<'_, str> {
    static ASIDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[(（\[][^()（）\[\]]*[)）\]]").expect("it is tested"));
    let bare = cell.contains(['(', '（', '[']).then(|| ASIDE.replace_all(cell, ""));
    bare.filter(|bare| bare.contains(is_han)).unwrap_or(cell.into())
}

/// Whether it is a built-in idiom, in either script.
pub(super) fn is_idiom(cell: &str) -> bool {
    as_word(cell).is_some_and(|word| is_listed(&word))
}

pub(super) fn is_listed(word: &Word) -> bool {
    builtin::is_listed(word.as_str()) || builtin::is_listed(simplified_form(word).as_str())
}

/// The cell's word, unless it holds a sentence or no Chinese.
pub(super) fn as_word(cell: &str) -> Option<Word> {
    let could_be = cell.len() <= MAX_PINYIN_BYTES && cell.contains(is_han);
    let word: Word = could_be.then(|| without_brackets(cell).parse().ok())??;
    let is_sentence = word.len() > MOST_WORD_CHARACTERS || trimmed(cell).contains(SENTENCE_MARKS);
    (!is_sentence || is_listed(&word)).then_some(word)
}

/// A word's punctuation is dropped, which would fuse a pair of words, or a word and its meaning.
pub(super) fn is_several_words(cell: &str) -> bool {
    const PARTS_WORDS: &str = "—–-=＝/／|｜@#→、。：:\t\n";
    let cell = without_brackets(cell);
    let pieces = cell.split(|mark| PARTS_WORDS.contains(mark)).filter(|piece| piece.contains(is_han));
    let mut spaced = cell.split_whitespace().filter(|piece| piece.contains(is_han));
    let is_parted = pieces.count() > 1 || (spaced.clone().count() > 1 && spaced.any(is_idiom));
    cell.contains('\0') || (is_parted && !is_idiom(&cell))
}

/// The words of a list such as `刻舟求剑、缘木求鱼`. A comma parts words unless it stands within an idiom.
pub(super) fn words_in(cell: &str) -> Vec<Word> {
    let pieces = cell.split(|mark: char| !mark.is_alphanumeric() && !COMMAS.contains(&mark));
    let split_at_commas = |piece| if is_idiom(piece) { vec![piece] } else { piece.split(COMMAS).collect() };
    pieces.flat_map(split_at_commas).filter_map(|piece: &str| piece.parse().ok()).collect()
}

/// Whether it is mostly in the Latin alphabet. A gloss may quote a few characters.
pub(super) fn is_latin(cell: &str) -> bool {
    const LETTERS_FOR_A_CHARACTER: usize = 4;
    let letters = cell.bytes().filter(u8::is_ascii_alphabetic).count();
    letters > 1 && letters > LETTERS_FOR_A_CHARACTER * characters_in(cell)
}

pub(super) fn is_pinyin(text: &str) -> bool {
    spellings(text).all(|spelling| spelling.syllable().is_some())
}

/// Whether it has the words with which Chinese dictionaries explain.
pub(super) fn defines(text: &str) -> bool {
    const DEFINING_WORDS: [&str; 8] = ["比喻", "形容", "泛指", "原指", "意思是", "是指", "。指", "，指"];
    text.starts_with('指') || DEFINING_WORDS.iter().any(|word| text.contains(word))
}

/// Whether it opens with a book's title, or with the dynasty and author of one.
pub(super) fn cites(text: &str) -> bool {
    const BEFORE_TITLE: usize = 12;
    text.chars().take(BEFORE_TITLE).any(|mark| matches!(mark, '《' | '·'))
        || ["出自", "语出", "语本", "語本"].iter().any(|opening| text.starts_with(opening))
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

/// The share of the cell's syllables that are sounds of the word's characters.
pub(super) fn share_read(cell: &str, word: &Word) -> f32 {
    if cell.len() > MAX_PINYIN_BYTES
        || !cell.contains(|letter: char| letter.is_alphabetic() && !is_han(letter))
    {
        return 0.0;
    }
    let written = split_by_characters(&pinyin_in(cell.to_owned(), word), word);
    let can_be_read_so = |(character, written): &(char, &Spelling)| {
        let mut known = known_readings(*character).peekable();
        // A character with no known reading may be read as any syllable.
        known.peek().is_none() && written.syllable().is_some()
            || known.any(|known| known.sound.as_str() == written.letters)
    };
    word.chars().zip(&written).filter(can_be_read_so).count() as f32 / word.len().max(written.len()) as f32
}

/// A count as people and spreadsheets write it: `54,113`, `54 113`, `5.4113E+04`, `35.5` or `1.2万`.
/// `1.234` could be two numbers, and so is none.
pub(super) fn as_count(text: &str) -> Option<u64> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let whole = r"[0-9]{1,3}(?:[,'\s][0-9]{3})+|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}|[0-9]+";
        Regex::new(&format!(r"^\+?({whole})(?:[.,]([0-9]+))?([eE]\+?[0-9]+)?\s*([万萬亿億])?$"))
            .expect("it is tested")
    });
    if let Ok(plain) = text.parse::<i64>() {
        return plain.try_into().ok();
    }
    let text = half_width(text);
    let parts = NUMBER.captures(&text)?;
    let [whole, fraction, exponent, unit] =
        [1, 2, 3, 4].map(|index| parts.get(index).map_or("", |part| part.as_str()));
    let scale = match unit {
        "" if fraction.len() == 3 && whole.len() <= 3 && exponent.is_empty() => return None,
        "" => 1.0,
        "万" | "萬" => 1e4,
        _ => 1e8,
    };
    let whole = whole.replace(|mark: char| !mark.is_ascii_digit(), "");
    let number = format!("{whole}.{fraction}0{exponent}").parse::<f64>().ok()? * scale;
    // Spreadsheets keep fifteen digits, and a share of 1 would round to no count at all.
    (number == 0.0 || (1.0..1e15).contains(&number)).then_some(number.round() as u64)
}

/// The share of the items that pass the test; 0 of none.
pub(super) fn share<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> f32 {
    mean(items.into_iter().map(|item| f32::from(test(item))))
}

pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// Whether more than half of the items pass the test.
pub(super) fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl FnMut(T) -> bool) -> bool {
    share(items, test) > 0.5
}
