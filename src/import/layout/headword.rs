//! Finds the column that a grid is a list of.

use super::column::Column;
use crate::dictionary::identity::simplified_form;
use crate::import::cell::{
    COMMAS, IDIOM_CHARACTERS, as_word, characters_in, defines, is_idiom, is_listed, is_several_words, mean,
    share,
};
use crate::import::choice::Choice;
use crate::import::field::{Field, Hint};
use crate::reading::is_han;

/// What a row earns for a built-in idiom, and loses for a cell that is no word.
const IDIOM: f32 = 4.0;
pub(super) const NO_WORD: f32 = -2.0;
/// What one earns for the two halves of a 歇后语. Its second is often an idiom, and its first then looks like a meaning.
const RIDDLE: f32 = 5.2;

pub(super) struct Headword {
    pub column: usize,
    /// The kind of entry.
    pub kind: Field,
    /// The second half, if the grid shows itself to be of 歇后语.
    pub answer: Option<usize>,
    pub points: f32,
}

/// How much a cell looks like an entry of a word list.
fn points(cell: &str) -> f32 {
    let Some(word) = as_word(cell) else {
        let is_like_karaoke =
            cell.contains(is_han) && cell.chars().count() < 8 && cell.chars().all(char::is_alphanumeric);
        return if is_like_karaoke { 1.0 } else { NO_WORD };
    };
    let halves = cell.split_once(COMMAS).map(|(first, second)| (characters_in(first), characters_in(second)));
    match (word.len(), halves) {
        _ if is_listed(&word) => IDIOM,
        _ if is_several_words(cell) => NO_WORD,
        (_, Some((first, second))) if first == second => 3.5,
        (2..=IDIOM_CHARACTERS, None) => 2.0,
        (5..=8, None) => 1.5,
        _ => 1.0,
    }
}

pub(super) fn find(columns: &[Column<'_>]) -> Option<Headword> {
    let points_of = |column: &Column<'_>| column.fill * mean(column.texts().map(points));
    let merit = |column: &Column<'_>| {
        let is_simplified = |text| as_word(text).is_some_and(|word| simplified_form(&word) == word);
        let by_name = match (column.choice, column.hint) {
            (Some(choice), _) if choice.is_headword() => return 2000.0 - column.index as f32,
            (Some(Choice::Read(Field::Traditional)), _) => return 0.6,
            (Some(_), _) => return f32::NEG_INFINITY,
            (_, Hint::Is(Field::Traditional)) => -0.2,
            (_, hint) if hint.is_surely_headword() => {
                3.0 * column.fill * column.share(|text| text.contains(is_han))
            }
            (_, hint) if hint.names_headword() => 1.0,
            (_, Hint::Unknown) => 0.0,
            _ if column.mostly(is_idiom) => -2.0,
            _ => -3.0,
        };
        let as_group = if column.is_category() && !column.mostly(is_idiom) { -1.4 } else { 0.0 };
        // Of two columns of words the first is the list, unless the second is the same in simplified characters.
        let by_place = 0.1 * column.share(is_simplified) - 0.001 * column.index as f32;
        points_of(column) + by_name + as_group + by_place
    };
    let best = columns.iter().map(|column| (merit(column), column)).max_by(|a, b| a.0.total_cmp(&b.0));
    let named = || columns.iter().find(|column| column.choice.is_none() && column.hint.is_surely_headword());
    let column = best.filter(|(merit, _)| *merit > 0.5).map(|(_, column)| column).or_else(named)?;
    let of_words = Headword {
        column: column.index,
        kind: kind(columns, column),
        answer: None,
        points: points_of(column),
    };
    let of_riddles = riddles(columns).filter(|riddles| riddles.points > of_words.points + 1.0);
    Some(of_riddles.unwrap_or(of_words))
}

/// Two nameless columns, of which the first is a phrase too long for an idiom and the second no explanation.
fn riddles(columns: &[Column<'_>]) -> Option<Headword> {
    const LONGEST_HALF: usize = 16;
    let is_chinese = |column: &&Column<'_>| column.mostly(|text| text.contains(is_han));
    let [riddle, answer] = columns.iter().filter(is_chinese).collect::<Vec<_>>()[..] else { return None };
    let is_free = |column: &Column<'_>| column.choice.is_none() && column.hint == Hint::Unknown;
    let is_long =
        mean(riddle.texts().map(|text| characters_in(text) as f32)) >= IDIOM_CHARACTERS as f32 + 0.5;
    let fit = share(&riddle.rows, |row| {
        let halves = [row.cell(riddle.index), row.cell(answer.index)];
        let [first, second] = halves.map(characters_in);
        let is_half = |half: &&str| (1..=LONGEST_HALF).contains(&characters_in(half)) && !defines(half);
        first >= IDIOM_CHARACTERS
            && first != second
            && !halves[0].contains('。')
            && !is_several_words(halves[0])
            && halves.iter().all(is_half)
    });
    let are_riddles = is_free(riddle) && is_free(answer) && is_long && !riddle.mostly(is_idiom) && fit > 0.6;
    are_riddles.then_some(Headword {
        column: riddle.index,
        kind: Field::Riddle,
        answer: Some(answer.index),
        points: RIDDLE,
    })
}

fn kind(columns: &[Column<'_>], column: &Column<'_>) -> Field {
    let has = |fields: &[Field]| {
        let is_one = |other: &Column<'_>| fields.iter().any(|field| other.hint == Hint::Is(*field));
        columns.iter().any(|other| other.index != column.index && is_one(other))
    };
    let singles = column.share(|text| text.chars().count() == 1);
    match (column.choice, column.hint) {
        (Some(Choice::Read(field)), _) if field.is_headword() => field,
        (_, Hint::Is(Field::Term)) => Field::Term,
        // A beginner's vocabulary is headed `hanzi` too, and half of its words have one character.
        (_, Hint::Is(Field::Character)) if singles >= 0.75 => Field::Character,
        (_, Hint::Is(Field::Riddle)) => Field::Riddle,
        (_, Hint::Unknown) if has(&[Field::Answer]) && !column.mostly(is_idiom) => Field::Riddle,
        _ if singles > 0.5 && has(&[Field::Strokes, Field::Radical]) => Field::Character,
        _ => Field::Word,
    }
}
