//! Gives each column of a table its part, weighing them against one another.

use super::blocks;
use super::choice::Choice;
use super::headword::Headword;
use super::judge::{Judgement, judge, kind_of_text};
use super::sample::{Column, Sample};
use crate::error::{Error, Problem, Result};
use crate::import::format::cell::{IDIOM_CHARACTERS, as_word, is_idiom, mostly, trimmed};
use crate::import::format::field::{Field, Label};
use crate::import::format::record::{Fields, Record};
use crate::import::format::table::Cells;
use crate::reading::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Read(Field),
    /// Each cell is a bare word of its own.
    MoreWords,
    Ignored,
    /// Its name is known, and the one value that it has had belies it. The next may not.
    Doubted,
    /// No row has had a value for it yet.
    Undecided,
}

pub(super) struct Layout {
    roles: Vec<Role>,
    /// Of each list, if several stand side by side. The others have the roles of the first.
    block_width: Option<usize>,
    pub headword_column: usize,
    pub headword: Field,
    /// The columns that are read, the strongest claim first.
    order: Vec<(usize, Field)>,
}

impl Layout {
    /// `file` is its name, which tells a list of ordinary words.
    pub fn new(file: &str, sample: &Sample<'_>, headword: &Headword) -> Result<Self> {
        let roles = vec![Role::Undecided; sample.columns.len()];
        let block_width = blocks::width(sample);
        let headword_column = block_width.map_or(headword.column, |width| headword.column % width);
        let headword =
            &Headword::at(sample, &sample.columns[headword_column], headword.field, headword.is_sure);
        let mut layout =
            Self { roles, block_width, headword_column, headword: headword.field, order: Vec::new() };
        layout.read(headword.column, headword.field);
        layout.decide(sample, headword)?;
        if layout.lists_ordinary_words(file, sample) {
            layout.become_terms();
        }
        Ok(layout)
    }

    /// Decides the columns that have their first values in the sample.
    pub fn decide(&mut self, sample: &Sample<'_>, headword: &Headword) -> Result<()> {
        self.roles.resize(sample.columns.len(), Role::Undecided);
        let mut judgements = Vec::new();
        for column in &sample.columns {
            match column.choice {
                _ if !self.is_open(column.index) => {}
                Some(choice) if choice.is_headword() => self.roles[column.index] = Role::MoreWords,
                Some(Choice::Read(field)) => self.read(column.index, field),
                Some(Choice::Ignore) => self.roles[column.index] = Role::Ignored,
                None if column.cells.is_empty() => {}
                None if column.stands_in_for(&sample.columns[headword.column]) => {
                    self.read(column.index, self.headword)
                }
                None => {
                    let judgement = judge(column, headword);
                    let may_be_slip = judgement == Judgement::Nothing
                        && column.cells.len() == 1
                        && matches!(column.label, Label::Is(_));
                    self.roles[column.index] = if may_be_slip { Role::Doubted } else { Role::Ignored };
                    judgements.push((column, judgement));
                }
            }
        }
        let judged = |wanted: Judgement| {
            judgements.iter().filter(move |(_, judgement)| *judgement == wanted).map(|(column, _)| *column)
        };
        if headword.field == Field::Word {
            refuse_doubtful_words(sample, &judgements, headword)?;
        }
        self.settle_claims(&judgements);
        self.settle_toneless(judged(Judgement::TonelessPinyin).next());
        self.settle_texts(judged(Judgement::Text).collect(), headword)?;
        let is_only_words = self.order.iter().all(|(_, field)| *field == Field::Word);
        let bare_idioms = judged(Judgement::Idioms).filter(|column| is_only_words && !column.is_named);
        for column in
            judged(Judgement::MoreWords).chain(bare_idioms).filter(|_| headword.field == Field::Word)
        {
            self.roles[column.index] = Role::MoreWords;
        }
        Ok(())
    }

    /// Whether a value in this column would still have to be judged.
    pub fn is_open(&self, column: usize) -> bool {
        self.block_width.is_none_or(|width| column < width)
            && self.roles.get(column).is_none_or(|role| matches!(role, Role::Undecided | Role::Doubted))
    }

    fn has(&self, field: Field) -> bool {
        self.roles.contains(&Role::Read(field))
    }

    fn read(&mut self, column: usize, field: Field) {
        let suits = field.suits(self.headword);
        self.roles[column] = if suits { Role::Read(field) } else { Role::Ignored };
        self.order.extend(suits.then_some((column, field)));
    }

    fn ignore(&mut self, is_ignored: impl Fn(Field) -> bool) {
        for (column, _) in self.order.extract_if(.., |(_, field)| is_ignored(*field)) {
            self.roles[column] = Role::Ignored;
        }
    }

    /// A second column of one name, or a quotation beside an example, fills the gaps of the first.
    fn settle_claims(&mut self, judgements: &[(&Column<'_>, Judgement)]) {
        for (column, judgement) in judgements {
            if let Judgement::Named(field) = judgement {
                self.read(column.index, *field);
            }
        }
        for (column, judgement) in judgements {
            if let Judgement::Seems(field) = *judgement
                && (!self.has(field) || field == Field::Example)
            {
                self.read(column.index, field);
            }
        }
    }

    fn settle_toneless(&mut self, toneless: Option<&Column<'_>>) {
        let Some(column) = toneless else { return };
        // As in idiom-database, `first` and `last` then only repeat that pinyin, which nobody has audited.
        self.ignore(|field| matches!(field, Field::First | Field::Last));
        if !self.has(Field::Pinyin) && !self.has(Field::Zhuyin) {
            self.read(column.index, Field::Pinyin);
        }
    }

    /// Texts that show their kind take it. Without names, the rest go in the usual order.
    fn settle_texts(&mut self, texts: Vec<&Column<'_>>, headword: &Headword) -> Result<()> {
        let mut plain = Vec::new();
        for column in texts {
            match kind_of_text(column, headword) {
                Some(field) if !self.has(field) => self.read(column.index, field),
                _ => plain.push(column),
            }
        }
        if !self.has(Field::Meaning) && headword.field == Field::Word {
            refuse_doubtful_meaning(&plain, headword)?;
        }
        for column in plain {
            let usual: &[Field] = if column.is_named {
                &[Field::Meaning]
            } else {
                &[Field::Meaning, Field::Source, Field::Example]
            };
            if let Some(field) = usual.iter().find(|field| !self.has(**field)) {
                self.read(column.index, *field);
            }
        }
        Ok(())
    }

    /// chinese-xinhua's `ci.csv` and its successor's `word.json` have the columns of a list of idioms, but shorter words.
    fn lists_ordinary_words(&self, file: &str, sample: &Sample<'_>) -> bool {
        let words = &sample.columns[self.headword_column];
        let is_short = words.mostly(|word| word.chars().count() < IDIOM_CHARACTERS);
        let is_like_ci =
            !words.is_named && self.roles == [Role::Read(Field::Word), Role::Read(Field::Meaning)];
        let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_defined = self.has(Field::Word) && self.has(Field::Meaning) && words.choice.is_none();
        is_defined && ((is_like_ci && (is_short || file == "ci.csv")) || (is_short && file == "word.json"))
    }

    fn become_terms(&mut self) {
        self.headword = Field::Term;
        self.ignore(|field| !field.suits(Field::Term));
        self.read(self.headword_column, Field::Term);
    }

    /// What a column is reported as. One that stayed empty goes by its name.
    pub fn field_of(&self, column: usize, name: Option<&str>) -> Option<Field> {
        let column = self.block_width.map_or(column, |width| column % width);
        match self.roles.get(column).copied().unwrap_or(Role::Undecided) {
            Role::Read(field) => Some(field),
            Role::MoreWords => Some(Field::Word),
            Role::Ignored | Role::Doubted => None,
            Role::Undecided => {
                Label::of(name?).field().filter(|field| !field.is_headword() && field.suits(self.headword))
            }
        }
    }

    pub fn records(&self, mut cells: Cells) -> Vec<Result<Record>> {
        let Some(width) = self.block_width else { return self.records_of_block(&mut cells) };
        // The last list may be shorter than the others, and still have its rows numbered.
        let has_word = |block: &&mut [String]| {
            block.get(self.headword_column).is_some_and(|word| !trimmed(word).is_empty())
        };
        cells.chunks_mut(width).filter(has_word).flat_map(|block| self.records_of_block(block)).collect()
    }

    fn records_of_block(&self, cells: &mut [String]) -> Vec<Result<Record>> {
        let mut take = |column: usize| cells.get_mut(column).map(std::mem::take).unwrap_or_default();
        let mut rows = Vec::with_capacity(1);
        let mut own = Fields::default();
        for (column, field) in &self.order {
            own.offer(*field, take(*column));
        }
        for (column, _) in self.roles.iter().enumerate().filter(|(_, role)| **role == Role::MoreWords) {
            let word = take(column);
            if !trimmed(&word).is_empty() {
                let mut fields = Fields::default();
                fields.offer(self.headword, word);
                rows.push(fields);
            }
        }
        if rows.is_empty() || !own.is_empty() {
            rows.insert(0, own);
        }
        let each = |fields: Fields| match fields.into_records(self.headword) {
            Ok(records) => records.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        };
        rows.into_iter().flat_map(each).collect()
    }
}

/// Beside a column of words, another may be more words or may say something of the first.
fn refuse_doubtful_words(
    sample: &Sample<'_>,
    judgements: &[(&Column<'_>, Judgement)],
    headword: &Headword,
) -> Result<()> {
    let lists_idioms = sample.columns[headword.column].mostly(is_idiom);
    let could_be_meaning = |(column, judgement): &(&Column<'_>, Judgement)| {
        *judgement == Judgement::Text
            && !column.is_named
            && matches!(kind_of_text(column, headword), None | Some(Field::Meaning))
    };
    for (place, (column, judgement)) in
        judgements.iter().enumerate().filter(|(_, (column, _))| column.cells.len() > 1)
    {
        let (before, after) = judgements.split_at(place);
        match judgement {
            Judgement::MoreWords if lists_idioms && column.idioms() == 0 => {
                return Err(meanings_or_words(column));
            }
            Judgement::Idioms
                if before.iter().any(could_be_meaning) && after.iter().any(could_be_meaning) =>
            {
                return Err(unsure(format!("column {} could start a second list", column.index + 1)));
            }
            _ => {}
        }
    }
    Ok(())
}

fn refuse_doubtful_meaning(plain: &[&Column<'_>], headword: &Headword) -> Result<()> {
    let named: Vec<String> =
        plain.iter().filter(|column| column.is_named).map(|column| (column.index + 1).to_string()).collect();
    if named.len() > 1 {
        return Err(unsure(format!("any of the columns {} could be the meaning", named.join(", "))));
    }
    let is_like_the_word = |column: &&&Column<'_>| {
        let is_alike =
            |(text, word): (&str, &Word)| as_word(text).is_some_and(|other| other.len() == word.len());
        column.cells.len() > 1 && mostly(headword.beside(column), is_alike)
    };
    let Some(column) = plain.first().filter(is_like_the_word) else { return Ok(()) };
    let is_in_a_grid = !column.is_named && (column.idioms() > 0 || column.index < headword.column);
    if is_in_a_grid || !headword.is_sure { Err(meanings_or_words(column)) } else { Ok(()) }
}

fn meanings_or_words(column: &Column<'_>) -> Error {
    unsure(format!("column {} could hold meanings, or more words", column.index + 1))
}

fn unsure(reason: String) -> Error {
    Problem::UnsureColumns { reason }.into()
}
