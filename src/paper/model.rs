//! What stands on a worksheet, in its order.

use crate::language::Language;
use crate::text::is_unprintable;

/// In millimetres: the margin of A4, the width within it, and the most that a crossword's cell and its grid take.
pub(super) const MARGIN: u32 = 18;
pub(super) const WIDTH: u32 = 210 - 2 * MARGIN;
const CELL: u32 = 11;

pub(crate) struct Paper {
    pub title: String,
    pub language: Language,
    pub blocks: Vec<Block>,
    /// It starts a page of its own. It may be empty.
    pub key: Vec<Block>,
}

pub(crate) enum Block {
    Heading(String),
    Line(Text),
    /// It is never split between pages, and nor is a crossword.
    Question {
        instruction: String,
        prompt: Text,
        choices: Vec<Text>,
    },
    /// Each column has its heading and its share of the width.
    Table {
        columns: Vec<(String, u32)>,
        rows: Vec<Vec<Text>>,
    },
    /// `None` is where there is no cell.
    Crossword {
        caption: String,
        cells: Vec<Vec<Option<Text>>>,
        below: Text,
    },
}

pub(crate) struct Run {
    pub text: String,
    pub pinyin: Option<String>,
}

#[derive(Default)]
pub(crate) struct Text(pub Vec<Run>);

impl Text {
    pub fn plain(text: impl Into<String>) -> Self {
        Self(vec![Run { text: text.into(), pinyin: None }])
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl Paper {
    /// By which the right shapes of the characters are chosen.
    pub(super) fn language_tag(&self) -> &'static str {
        if self.language == Language::TraditionalChinese { "zh-TW" } else { "zh-CN" }
    }
}

/// The side of a cell, in millimetres.
pub(super) fn cell_side(cells: &[Vec<Option<Text>>]) -> u32 {
    CELL.min(WIDTH / cells.iter().map(Vec::len).max().unwrap_or(1).max(1) as u32)
}

/// In millimetres.
pub(super) fn widths(columns: &[(String, u32)]) -> Vec<u32> {
    let whole: u32 = columns.iter().map(|(_, share)| share).sum();
    columns.iter().map(|(_, share)| WIDTH * share / whole).collect()
}

/// As the content of an element, on one line. XML cannot hold a control character at all.
pub(super) fn escaped(text: &str) -> String {
    html_escape::encode_text(
        &text.replace(|mark| is_unprintable(mark) || matches!(mark, '\u{fffe}' | '\u{ffff}'), " "),
    )
    .into_owned()
}
