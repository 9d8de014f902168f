//! Any text in pinyin, or in either script.
//!
//! Each run of Chinese characters is taken for a word, and all else is left as it is.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::audit::derive_reading;
use super::builtin;
use super::identity::simplified_form;
use crate::reading::{Word, default_reading, is_han};

enum Piece {
    Word(Word),
    Other(String),
}

/// Syllables have tone marks, and a space parts them from each other and from letters and digits.
pub(crate) fn in_pinyin(text: &str) -> String {
    let mut pinyin = String::new();
    for piece in pieces(text, |character| is_han(character) && default_reading(character).is_some()) {
        let written = match piece {
            Piece::Word(word) => derive_reading(&word).map_or(word.into(), |reading| reading.to_string()),
            Piece::Other(other) => other,
        };
        if pinyin.ends_with(char::is_alphanumeric) && written.starts_with(char::is_alphanumeric) {
            pinyin.push(' ');
        }
        pinyin += &written;
    }
    pinyin
}

pub(crate) fn in_simplified(text: &str) -> String {
    let simplify = |piece| match piece {
        Piece::Word(word) => simplified_form(&word).into(),
        Piece::Other(other) => other,
    };
    pieces(text, is_han).into_iter().map(simplify).collect()
}

/// As it is written in Taiwan. The table's forms of the idioms in it give way to the audited ones.
pub(crate) fn in_traditional(text: &str) -> String {
    static CORRECTIONS: LazyLock<(AhoCorasick, Vec<&str>)> = LazyLock::new(|| {
        let (words, forms): (Vec<_>, Vec<_>) = builtin::traditional_forms().unzip();
        (
            AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(words).expect("they are few"),
            forms,
        )
    });
    if !text.contains(is_han) {
        return text.to_owned();
    }
    let (searcher, forms) = &*CORRECTIONS;
    let by_table = |text: &str| with_current_variants(&hanconv::s2tw(text));
    let mut converted = String::new();
    let mut done = 0;
    for found in searcher.find_iter(text) {
        converted.extend([by_table(&text[done..found.start()]).as_str(), forms[found.pattern()]]);
        done = found.end();
    }
    converted + &by_table(&text[done..])
}

/// The table has some forms that few readers know.
fn with_current_variants(text: &str) -> String {
    const CURRENT: [(char, char); 5] = [('譭', '毀'), ('賬', '帳'), ('樑', '梁'), ('佈', '布'), ('奼', '姹')];
    let current =
        |character| CURRENT.iter().find(|(old, _)| *old == character).map_or(character, |(_, new)| *new);
    text.chars().map(current).collect()
}

/// A run that is too long for a word becomes several.
fn pieces(text: &str, is_in_word: fn(char) -> bool) -> Vec<Piece> {
    let characters: Vec<char> = text.chars().collect();
    let word = |part: &[char]| {
        let part = String::from_iter(part);
        part.parse().map_or(Piece::Other(part), Piece::Word)
    };
    let mut pieces = Vec::new();
    for run in characters.chunk_by(|left, right| is_in_word(*left) == is_in_word(*right)) {
        if is_in_word(run[0]) {
            pieces.extend(run.chunks(Word::MAX_LENGTH).map(word));
        } else {
            pieces.push(Piece::Other(String::from_iter(run)));
        }
    }
    pieces
}
