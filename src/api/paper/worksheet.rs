//! The request for a worksheet, and a list as one.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::columns::Column;
use super::puzzles::Pages;
use crate::api::crossword::CrosswordRequest;
use crate::api::database::Database;
use crate::api::find::FindRequest;
use crate::api::operation::{DOCX, Document, HTML};
use crate::api::quiz::QuizRequest;
use crate::error::{Error, Problem, Result};
use crate::language::phrase;
use crate::paper::{Block, Paper, Text};
use crate::reading::Word;

const MOST_ROWS: usize = 6_000;
const MOST_COLUMNS: usize = 7;
const MOST_CROSSWORDS: usize = 50;

/// The kinds of file that a worksheet can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PaperFormat {
    /// A Word file.
    #[default]
    Docx,
    /// A page to print from a browser.
    Html,
}

/// A worksheet for [`Database::paper`]: one of `quiz`, `crossword`, `chain` and `words`, or else what `find` gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct PaperRequest {
    /// The kind of file.
    pub format: PaperFormat,
    /// What stands at its head.
    #[setters(into)]
    pub title: Option<String>,
    /// Sets pinyin above the characters of idioms, where that gives no answer away.
    pub pinyin: bool,
    /// The request for a quiz.
    pub quiz: Option<QuizRequest>,
    /// The request for a crossword.
    pub crossword: Option<CrosswordRequest>,
    /// How many such crosswords: up to 50, and by default 1.
    pub count: Option<usize>,
    /// The idioms of a chain.
    pub chain: Vec<String>,
    /// Those of any list.
    pub words: Vec<String>,
    /// The conditions for a list of up to 6,000.
    pub find: FindRequest,
    /// Up to seven for a chain or a list. By default the word, its pinyin and its meaning.
    pub columns: Vec<Column>,
    /// Those of them that pupils fill in. They are blank, and a key has them.
    pub hide: Vec<Column>,
}

impl Database {
    /// A worksheet, with any answers on a page of their own.
    pub fn paper(&self, request: &PaperRequest) -> Result<Document> {
        let PaperRequest { quiz, crossword, chain, words, find, pinyin, .. } = request;
        let given = [
            quiz.is_some(),
            crossword.is_some(),
            !chain.is_empty(),
            !words.is_empty(),
            *find != FindRequest::default(),
        ];
        if given.into_iter().filter(|is_given| *is_given).count() > 1 {
            return Err(Error::invalid_request(
                "request",
                "a worksheet has just one of quiz, crossword, chain, words and find",
            ));
        }
        let count = request.count.unwrap_or(1);
        if !(1..=MOST_CROSSWORDS).contains(&count) {
            return Err(Error::invalid_request(
                "count",
                format!("a worksheet has 1 to {MOST_CROSSWORDS} crosswords"),
            ));
        }
        let (usual_title, items, (mut blocks, mut key)) = match (quiz, crossword) {
            (Some(quiz), _) => (phrase!("paper.title.quiz"), quiz.count, self.quiz_pages(quiz, *pinyin)?),
            (_, Some(crossword)) => {
                (phrase!("paper.title.crossword"), count, self.crossword_pages(crossword, count, *pinyin)?)
            }
            _ => {
                let words = self.words_or_found(&[&chain[..], words].concat(), find)?;
                let title =
                    if chain.is_empty() { phrase!("paper.title.list") } else { phrase!("paper.title.chain") };
                (title, words.len(), self.list_pages(&words, request)?)
            }
        };
        if !key.is_empty() {
            blocks.insert(0, Block::Line(Text::plain(self.language.say(phrase!("paper.name-line")))));
            key.insert(0, Block::Heading(self.language.say(phrase!("paper.key"))));
        }
        let title = request.title.clone().unwrap_or_else(|| self.language.say(usual_title));
        let paper = Paper { title, language: self.language, blocks, key };
        Ok(match request.format {
            PaperFormat::Docx => Document::new(DOCX, move |output| paper.write_docx(output).map(|()| items)),
            PaperFormat::Html => Document::new(HTML, move |output| paper.write_html(output).map(|()| items)),
        })
    }

    fn list_pages(&self, words: &[Word], request: &PaperRequest) -> Result<Pages> {
        if words.is_empty() {
            return Err(Problem::TooFew { wanted: 1, most: 0 }.into());
        }
        let mut columns = request.columns.clone();
        if columns.is_empty() {
            columns = vec![Column::Word, Column::Pinyin, Column::Meaning];
            columns.retain(|column| *column != Column::Pinyin || !request.pinyin || !request.hide.is_empty());
        }
        if words.len() > MOST_ROWS || columns.len() > MOST_COLUMNS {
            return Err(Error::too_large(format!(
                "a worksheet lists at most {MOST_ROWS} idioms, in {MOST_COLUMNS} columns"
            )));
        }
        if let Some(absent) = request.hide.iter().find(|hidden| !columns.contains(hidden)) {
            return Err(Error::invalid_request("hide", format!("{absent} is not among the columns")));
        }
        let all_facts: Vec<_> = words.iter().map(|word| self.facts_of(word)).collect::<Result<_>>()?;
        let table = |hidden: &[Column]| {
            let has_pinyin = request.pinyin && !hidden.contains(&Column::Pinyin);
            let rows = (1_usize..).zip(&all_facts).map(|(number, facts)| {
                let cell = |&column: &Column| match column {
                    _ if hidden.contains(&column) => Text::default(),
                    Column::Word if has_pinyin => facts.under_pinyin(&facts.text(column)),
                    // An example, say, must not spell out the idiom that is to be filled in.
                    _ if hidden.contains(&Column::Word) => {
                        Text::plain(facts.text(column).replace(&facts.text(Column::Word), "＿＿＿＿"))
                    }
                    _ => Text::plain(facts.text(column)),
                };
                [Text::plain(number.to_string())].into_iter().chain(columns.iter().map(cell)).collect()
            });
            let headings = columns
                .iter()
                .map(|column| (self.language.column(&column.to_string()), column.share(request.pinyin)));
            Block::Table {
                columns: [(self.language.column("number"), 4)].into_iter().chain(headings).collect(),
                rows: rows.collect(),
            }
        };
        Ok((vec![table(&request.hide)], Vec::from_iter((!request.hide.is_empty()).then(|| table(&[])))))
    }
}
