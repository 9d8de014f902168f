//! Any text in pinyin, or in simplified characters.
//!
//! Each run of Chinese characters is taken for a word, and all else is left as it is.

use super::audit::derive_reading;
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
