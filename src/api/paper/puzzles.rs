//! A quiz or crosswords, laid out for paper.

use rustc_hash::FxHashMap;

use super::columns::Column;
use crate::api::crossword::{Crossword, CrosswordRequest};
use crate::api::database::Database;
use crate::api::quiz::{Question, QuestionKind, QuizRequest};
use crate::api::seed::seed_or_new;
use crate::error::Result;
use crate::language::phrase;
use crate::paper::{Block, Run, Text};

/// The blocks of the sheet, and those of its key.
pub(super) type Pages = (Vec<Block>, Vec<Block>);

impl Database {
    pub(super) fn quiz_pages(&self, request: &QuizRequest, has_pinyin: bool) -> Result<Pages> {
        let (mut sheet, mut key) = (Vec::new(), Vec::new());
        for (number, question) in (1..).zip(self.quiz(request)?.questions) {
            sheet.push(self.question_block(number, &question, has_pinyin)?);
            let facts = self.facts_of(&question.word)?;
            let answer = format!("{}. {}", question.answer_letter(), question.answer);
            let cells = [number.to_string(), answer]
                .into_iter()
                .chain([Column::Word, Column::Pinyin, Column::Meaning].map(|column| facts.text(column)));
            key.push(cells.map(Text::plain).collect());
        }
        let columns = [("number", 4), ("answer", 11), ("word", 9), ("pinyin", 13), ("meaning", 26)];
        Ok((
            sheet,
            vec![Block::Table {
                columns: columns.map(|(name, share)| (self.language.column(name), share)).into(),
                rows: key,
            }],
        ))
    }

    /// Pinyin stands only where it gives nothing away.
    fn question_block(&self, number: usize, question: &Question, has_pinyin: bool) -> Result<Block> {
        use QuestionKind::{Blank, Cloze, Meaning, Opposite};
        let Question { kind, instruction, prompt, choices, word, .. } = question;
        let prompt = match kind {
            Blank | Opposite if has_pinyin => self.facts_of(word)?.under_pinyin(prompt),
            _ => Text::plain(prompt),
        };
        let choice = |(letter, choice): (&char, &String)| {
            let text = match kind {
                Meaning | Cloze | Opposite if has_pinyin => {
                    self.facts_of(&choice.parse()?)?.under_pinyin(choice)
                }
                _ => Text::plain(choice),
            };
            Ok(Text::plain(format!("{letter}. ")).then(text))
        };
        let choices = Question::LETTERS.iter().zip(choices).map(choice).collect::<Result<_>>()?;
        Ok(Block::Question { instruction: format!("{number}. {instruction}（　　）"), prompt, choices })
    }

    pub(super) fn crossword_pages(
        &self,
        request: &CrosswordRequest,
        count: usize,
        has_pinyin: bool,
    ) -> Result<Pages> {
        let (mut sheet, mut key) =
            (vec![Block::Line(Text::plain(self.language.say(phrase!("paper.fill"))))], Vec::new());
        for (index, crossword) in self.crosswords(request, count)?.iter().enumerate() {
            let caption = self.language.say(phrase!("paper.crossword", number = index + 1));
            let syllables = if has_pinyin { self.syllables_of(crossword)? } else { FxHashMap::default() };
            let block = |rows: &[String], below: String| {
                let cell = |place: [usize; 2], mark: char| match mark {
                    '.' => None,
                    '?' => Some(Text::default()),
                    _ => Some(Text(vec![Run {
                        text: mark.to_string(),
                        pinyin: syllables.get(&place).cloned(),
                    }])),
                };
                let row = |(row, marks): (usize, &String)| {
                    marks.chars().enumerate().map(|(column, mark)| cell([row, column], mark)).collect()
                };
                Block::Crossword {
                    caption: caption.clone(),
                    cells: rows.iter().enumerate().map(row).collect(),
                    below: Text::plain(below),
                }
            };
            sheet.push(block(
                &crossword.grid,
                Vec::from_iter(crossword.bank.iter().map(char::to_string)).join("　"),
            ));
            key.push(block(&crossword.solution, self.language.list(&crossword.words)));
        }
        Ok((sheet, key))
    }

    /// Each has the seed after that of the one before.
    fn crosswords(&self, request: &CrosswordRequest, count: usize) -> Result<Vec<Crossword>> {
        let first = seed_or_new(request.seed);
        let make = |index| {
            self.watch
                .cancel
                .check()
                .and_then(|()| self.crossword_make(&request.clone().seed(first.wrapping_add(index))))
        };
        (0..count as u64).map(make).collect()
    }

    /// A character that its two idioms read differently has both readings.
    fn syllables_of(&self, crossword: &Crossword) -> Result<FxHashMap<[usize; 2], String>> {
        let mut syllables: FxHashMap<[usize; 2], String> = FxHashMap::default();
        for (word, cells) in crossword.words.iter().zip(&crossword.cells) {
            for (place, syllable) in cells.iter().zip(self.facts_of(word)?.reading.iter()) {
                let known = syllables.entry(*place).or_insert_with(|| syllable.marked().to_owned());
                if known != syllable.marked() {
                    *known += &format!("/{}", syllable.marked());
                }
            }
        }
        Ok(syllables)
    }
}
