//! Finds the column that a table is a list of.

use std::cmp::Reverse;

use super::choice::Choice;
use super::sample::{Column, Sample};
use crate::dictionary::identity::simplified_form;
use crate::import::format::cell::{as_word, is_idiom, mostly};
use crate::import::format::field::{Field, Label};
use crate::reading::{Word, is_han};

pub(super) struct Headword {
    pub column: usize,
    /// The kind of entry.
    pub field: Field,
    /// Whether its name or its idioms show that it is a word list, rather than, say, a table of people.
    pub is_sure: bool,
    /// The word of each row of the sample.
    pub words: Vec<Option<Word>>,
}

impl Headword {
    pub fn find(sample: &Sample<'_>) -> Option<Self> {
        let chosen = |wanted: fn(Choice) -> bool| {
            sample.columns.iter().find(|column| column.choice.is_some_and(wanted))
        };
        let column = chosen(Choice::is_headword)
            .or_else(|| guess(sample))
            .or_else(|| chosen(|choice| choice == Choice::Read(Field::Traditional)))?;
        let is_named = column.label.is_surely_headword() && column.mostly(|text| text.contains(is_han));
        Some(Self::at(sample, column, kind(sample, column), is_named || 2 * column.idioms() > sample.rows))
    }

    pub fn at(sample: &Sample<'_>, column: &Column<'_>, field: Field, is_sure: bool) -> Self {
        let mut words = vec![None; sample.rows];
        let stand_ins = sample.columns.iter().filter(|other| other.stands_in_for(column));
        for (row, text) in stand_ins.chain([column]).flat_map(|column| &column.cells) {
            words[*row] = text.parse().ok();
        }
        Self { column: column.index, field, is_sure, words }
    }

    /// Whether the table looks like a log of games, with its guesses and answers, rather than a list.
    pub fn is_one_of_several(&self, sample: &Sample<'_>) -> bool {
        let is_alike = |column: &&Column<'_>| {
            column.is_named
                && matches!(column.label, Label::Unknown | Label::Is(Field::Answer))
                && column.choice.is_none()
                && column.mostly(is_idiom)
        };
        is_alike(&&sample.columns[self.column]) && sample.columns.iter().filter(is_alike).count() > 1
    }

    /// A column's cells, each with the word of its row.
    pub fn beside<'a>(&'a self, column: &'a Column<'_>) -> impl Iterator<Item = (&'a str, &'a Word)> + Clone {
        column.cells.iter().filter_map(|(row, text)| Some((*text, self.words[*row].as_ref()?)))
    }
}

fn guess<'a, 'b>(sample: &'a Sample<'b>) -> Option<&'a Column<'b>> {
    let free = sample.columns.iter().filter(|column| column.choice.is_none());
    let named = free.clone().filter(|column| column.label.is_surely_headword());
    let is_riddle = |column: &&Column<'_>| column.label == Label::Is(Field::Riddle);
    let may_be_word = |column: &&Column<'_>| {
        let is_named_otherwise = matches!(column.label, Label::Is(field) if field != Field::Traditional);
        let is_hidden =
            (is_named_otherwise || column.label == Label::Unwanted) && 2 * column.idioms() <= sample.rows;
        !is_hidden && column.words() > 0 && 2 * column.words() >= sample.rows
    };
    let merit = |column: &&Column<'_>| {
        let has_long_words = column.mostly(|text| text.chars().count() > 1);
        let are_idioms = 2 * column.idioms() > sample.rows;
        let is_related = matches!(column.label, Label::Is(Field::Similar | Field::Opposite));
        (
            !is_related,
            are_idioms,
            column.label.names_headword(),
            !column.is_category(),
            has_long_words,
            Reverse(column.index),
        )
    };
    let with_words =
        named.clone().filter(|column| column.words() > 0 || column.label == Label::Is(Field::Term));
    let by_name = named.clone().find(is_riddle).or_else(|| with_words.max_by_key(merit));
    let by_content =
        || free.clone().filter(may_be_word).max_by_key(merit).map(|column| in_simplified(sample, column));
    by_name.or_else(by_content).or_else(|| named.clone().next())
}

/// Of two columns with the same words, the one in simplified characters.
fn in_simplified<'a, 'b>(sample: &'a Sample<'b>, column: &'a Column<'b>) -> &'a Column<'b> {
    let unchanged = |column: &Column<'_>| {
        column.count(|text| as_word(text).is_some_and(|word| simplified_form(&word) == word))
    };
    let words = Headword::at(sample, column, Field::Word, false);
    let free = sample.columns.iter().filter(|other| other.choice.is_none());
    let twins = free.filter(|other| mostly(words.beside(other), |(text, word)| is_same_word(text, word)));
    twins.min_by_key(|twin| Reverse(unchanged(twin))).unwrap_or(column)
}

pub(super) fn is_same_word(text: &str, word: &Word) -> bool {
    as_word(text).is_some_and(|other| simplified_form(&other) == simplified_form(word))
}

fn kind(sample: &Sample<'_>, column: &Column<'_>) -> Field {
    let describes_character =
        |other: &Column<'_>| matches!(other.label, Label::Is(Field::Strokes | Field::Radical));
    let is_answer =
        |other: &Column<'_>| other.label == Label::Is(Field::Answer) && other.index != column.index;
    let singles = column.count(|text| text.chars().count() == 1);
    let is_single = 2 * singles > column.cells.len();
    // A beginner's vocabulary is headed `hanzi` too, and half of its words have one character.
    let is_nearly_all_single = is_single && 4 * singles >= 3 * column.cells.len();
    match (column.choice, column.label) {
        (Some(Choice::Read(field)), _) if field.is_headword() => field,
        (_, Label::Is(field @ (Field::Riddle | Field::Term))) => field,
        (_, Label::Is(Field::Character)) if is_nearly_all_single => Field::Character,
        (_, Label::Unknown) if sample.columns.iter().any(is_answer) && !column.mostly(is_idiom) => {
            Field::Riddle
        }
        _ if is_single && sample.columns.iter().any(describes_character) => Field::Character,
        _ => Field::Word,
    }
}
