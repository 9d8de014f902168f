//! Keeps other people's text harmless in terminals and spreadsheets, and evens out keyboards.

use std::borrow::Cow;

/// How far Unicode's full-width forms stand from their ASCII twins.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Whether a terminal would act on the character instead of showing it.
pub(crate) fn is_unprintable(character: char) -> bool {
    let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || sets_direction
}

/// Spells out control characters, line ends included.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spelled = |character: char| {
        if is_unprintable(character) { character.escape_default().to_string() } else { character.to_string() }
    };
    text.chars().map(spelled).collect()
}

/// Compact JSON in which no control character stands raw.
pub(crate) fn printable_json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    let escaped = |character: char| {
        if is_unprintable(character) {
            format!("\\u{:04x}", u32::from(character))
        } else {
            character.to_string()
        }
    };
    Ok(if json.contains(is_unprintable) { json.chars().map(escaped).collect() } else { json })
}

/// Turns the full-width letters, digits and spaces of a Chinese keyboard into ASCII.
pub(crate) fn half_width(text: &str) -> String {
    let narrowed = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        '\u{3000}' => ' ',
        _ => character,
    };
    text.chars().map(narrowed).collect()
}

/// Whether it is what people, databases and spreadsheets write for no value.
pub(crate) fn is_placeholder(text: &str) -> bool {
    let is_error = matches!(text, "#N/A" | "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!" | "#NULL!");
    is_error
        || matches!(text, "无" | "暂无" | "無" | "-" | "—" | "NULL" | "null" | "\\N" | "NaN" | "N/A" | "n/a")
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ', '\0']).starts_with(FORMULA_STARTS)
}

/// Puts a quote before text that a spreadsheet would run.
pub(crate) fn with_formula_guard(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`with_formula_guard`].
pub(crate) fn strip_formula_guard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_guard_comes_off_as_it_went_on() {
        assert_eq!(with_formula_guard("=1+1"), "'=1+1");
        for text in ["=1+1", "'=1", "'tis", "plain", "-"] {
            assert_eq!(strip_formula_guard(&with_formula_guard(text)), text);
        }
    }
}
