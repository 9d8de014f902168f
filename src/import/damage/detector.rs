//! Tells whether a file bears the damage.
//!
//! One `：` or `“` anywhere proves that it does not. Their absence proves nothing, since a plain
//! word list has neither, so the file must also show closing quotes alone, or ◇ in place of 。后.

use super::script::{CLOSING_QUOTE, COLON, OPENING_QUOTE, is_hanzi, starts_with_any};

/// What ends a field in JSON, in TSV and in a list of lines.
const FIELD_ENDS: [char; 3] = ['"', '\t', '\n'];

/// Fewer signs than these may be slips of the keyboard.
const FEWEST_LONE_QUOTES: usize = 5;
const FEWEST_DIAMONDS: usize = 3;

/// After this many signs of a kind, the rest of the file is searched only for `：` and `“`.
const SAMPLE: usize = 500;

const DIAMOND: &str = "◇";

/// Words that follow 。后 in a meaning.
const AFTER_DIAMOND: [&str; 8] = ["比喻", "用", "指", "多", "泛", "也", "形容", "常"];

/// Reads a file's text in chunks of any size.
#[derive(Debug, Default)]
pub(crate) struct Detector {
    is_cleared: bool,
    /// Closing quotes in the field that is being read.
    quotes_in_field: usize,
    /// Finished fields by their number of closing quotes. Some people type ” at both ends of a
    /// quotation, and then the number is even.
    odd_fields: usize,
    even_fields: usize,
    diamonds: usize,
    /// Those that stand between two sentences, unlike a bullet or a column's separator.
    telling_diamonds: usize,
}

impl Detector {
    pub(crate) fn feed(&mut self, chunk: &str) {
        // Searching for a string is vectorised, and several times faster here than for a `char`.
        self.is_cleared = self.is_cleared || chunk.contains(COLON) || chunk.contains(OPENING_QUOTE);
        if !self.is_cleared {
            self.count_quotes(chunk);
            self.count_diamonds(chunk);
        }
    }

    /// Whether the file is known to be undamaged, so that the rest need not be read.
    pub(crate) fn is_cleared(&self) -> bool {
        self.is_cleared
    }

    /// The verdict, once the whole file has been fed.
    pub(crate) fn is_damaged(&self) -> bool {
        let odd_fields = self.odd_fields + self.quotes_in_field % 2;
        let has_lone_quotes = odd_fields >= FEWEST_LONE_QUOTES && odd_fields > self.even_fields;
        let has_diamonds =
            self.telling_diamonds >= FEWEST_DIAMONDS && self.telling_diamonds * 2 > self.diamonds;
        !self.is_cleared && (has_lone_quotes || has_diamonds)
    }

    fn count_quotes(&mut self, chunk: &str) {
        if self.quotes_in_field == 0 && !chunk.contains(CLOSING_QUOTE) {
            return;
        }
        for (index, between_quotes) in chunk.split('”').enumerate() {
            if self.odd_fields + self.even_fields >= SAMPLE {
                return;
            }
            self.quotes_in_field += usize::from(index > 0);
            if between_quotes.contains(FIELD_ENDS) {
                self.end_field();
            }
        }
    }

    fn end_field(&mut self) {
        match std::mem::take(&mut self.quotes_in_field) {
            0 => {}
            quotes if quotes % 2 == 1 => self.odd_fields += 1,
            _ => self.even_fields += 1,
        }
    }

    fn count_diamonds(&mut self, chunk: &str) {
        if self.diamonds >= SAMPLE || !chunk.contains(DIAMOND) {
            return;
        }
        for (at, diamond) in chunk.match_indices('◇').take(SAMPLE - self.diamonds) {
            let field = chunk[..at].rsplit(FIELD_ENDS).next().unwrap_or_default();
            let follows_a_meaning = field.ends_with(is_hanzi) && field.contains(['指', '的', '。']);
            let starts_a_meaning = starts_with_any(&chunk[at + diamond.len()..], &AFTER_DIAMOND);
            self.diamonds += 1;
            self.telling_diamonds += usize::from(follows_a_meaning && starts_a_meaning);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_damaged(chunks: &[&str]) -> bool {
        let mut detector = Detector::default();
        chunks.iter().for_each(|chunk| detector.feed(chunk));
        detector.is_damaged()
    }

    #[test]
    fn lone_quotes_or_diamonds_show_damage() {
        assert!(is_damaged(&["《茶记》水开了。”\n"; 5]));
        assert!(is_damaged(&["原指茶点◇泛指零食。\n"; 3]));
    }

    #[test]
    fn a_late_colon_or_opening_quote_clears_a_file() {
        let damaged = "《茶记》水开了。”\n".repeat(1000);
        assert!(!is_damaged(&[&damaged, "注：茶"]));
        assert!(!is_damaged(&[&damaged, "“茶"]));
    }

    #[test]
    fn ordinary_lists_are_not_damaged() {
        for line in ["", "四平八稳\n", "◇用茶\n", "四平八稳◇形容稳当。\n", "他说”水开了。”\n"]
        {
            assert!(!is_damaged(&[line; 100]), "{line}");
        }
        assert!(!is_damaged(&["一个笔误”\n"]));
    }

    #[test]
    fn a_field_may_span_chunks() {
        assert!(!is_damaged(&["他说”水", "开了。”", "\n"].repeat(10)));
    }
}
