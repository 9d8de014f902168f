//! Small questions about Chinese text that the other files share.

pub(super) const OPENING_QUOTE: &str = "“";
pub(super) const CLOSING_QUOTE: &str = "”";
pub(super) const COLON: &str = "：";

/// Whether this is a Chinese character of the main block, which has nearly all of GBK's.
pub(super) fn is_hanzi(character: char) -> bool {
    matches!(character, '\u{4E00}'..='\u{9FFF}')
}

/// The first `count` characters, or all if there are fewer.
pub(super) fn head(text: &str, count: usize) -> &str {
    let end = text.char_indices().nth(count).map_or(text.len(), |(at, _)| at);
    &text[..end]
}

/// What follows the first of `words` that the text starts with.
pub(super) fn strip_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| text.strip_prefix(word))
}

pub(super) fn starts_with_any(text: &str, words: &[&str]) -> bool {
    strip_any(text, words).is_some()
}

/// Whether the text leaves an `opening` mark unclosed.
pub(super) fn is_inside(text: &str, opening: char, closing: char) -> bool {
    text.chars().rev().find(|&mark| mark == opening || mark == closing) == Some(opening)
}
