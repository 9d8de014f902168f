//! What one column seems to be, from its name and from its cells beside their words.

use super::headword::{Headword, is_same_word};
use super::sample::Column;
use crate::dictionary::builtin;
use crate::dictionary::tier::Tier;
use crate::import::format::cell::{
    IDIOM_CHARACTERS, as_count, as_word, characters_read, is_idiom, is_latin, is_listed, mostly, words_in,
};
use crate::import::format::field::{Field, Label};
use crate::reading::{Word, is_han, is_zhuyin, spellings};

/// In order of strength: where two columns claim one field, the earlier kind has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judgement {
    /// Its name says so, and its cells agree.
    Named(Field),
    /// Its name hints at it, or its cells show it.
    Seems(Field),
    TonelessPinyin,
    /// Chinese prose of no plain kind.
    Text,
    /// More words for the list.
    MoreWords,
    /// Idioms, which may be more for the list, or similar or opposite ones.
    Idioms,
    Nothing,
}

pub(super) fn judge(column: &Column<'_>, headword: &Headword) -> Judgement {
    if column.label == Label::Unwanted {
        return Judgement::Nothing;
    }
    reading(column, headword)
        .or_else(|| by_name(column, headword))
        .unwrap_or_else(|| by_content(column, headword))
}

/// A column is a reading only if it reads as the characters of the words.
fn reading(column: &Column<'_>, headword: &Headword) -> Option<Judgement> {
    /// Other ways to spell Chinese, such as Wade-Giles, share up to half of their syllables with pinyin.
    const SHARE_IF_UNNAMED: f64 = 0.6;
    const SHARE_IF_NAMED: f64 = 0.5;
    if matches!(column.label, Label::Is(Field::First | Field::Last)) {
        return None;
    }
    let is_named = matches!(column.label.field(), Some(Field::Pinyin | Field::Zhuyin));
    let characters: usize = headword.beside(column).map(|(_, word)| word.len()).sum();
    let read: usize = headword.beside(column).map(|(text, word)| characters_read(text, word)).sum();
    let share = if is_named { SHARE_IF_NAMED } else { SHARE_IF_UNNAMED };
    if (read as f64) < share * characters as f64 || (characters == 0 && !is_named) {
        return None;
    }
    let has_tones = |text: &str| spellings(text).any(|spelling| spelling.tone.is_some());
    Some(match column.count(has_tones) {
        _ if column.mostly(is_zhuyin) => Judgement::Seems(Field::Zhuyin),
        toned if 2 * toned < column.cells.len() => Judgement::TonelessPinyin,
        _ if is_named => Judgement::Named(Field::Pinyin),
        _ => Judgement::Seems(Field::Pinyin),
    })
}

fn by_name(column: &Column<'_>, headword: &Headword) -> Option<Judgement> {
    /// Among fewer, a cell that is no number is more likely a slip than the rule.
    const TELLING_CELLS: usize = 3;
    let field = column.label.field().filter(|field| !field.is_headword())?;
    let is_plainly_named = matches!(column.label, Label::Is(_));
    let is_chinese = column.mostly(|text| text.contains(is_han));
    let (field, agrees) = match field {
        Field::Pinyin | Field::Zhuyin if is_chinese => return None,
        Field::Pinyin | Field::Zhuyin => (field, false),
        Field::Count | Field::Rank | Field::Strokes => (
            field,
            column.mostly(|text| as_count(text).is_some())
                || (is_plainly_named && column.cells.len() < TELLING_CELLS),
        ),
        Field::First | Field::Last | Field::Trusted => (field, is_plainly_named && !is_chinese),
        Field::Traditional if headword.field == Field::Word => (
            field,
            mostly(headword.beside(column), |(text, word)| {
                as_word(text).is_some_and(|form| form.len() == word.len())
            }),
        ),
        Field::Meaning | Field::English
            if column.mostly(is_latin) && column.count(|text| !is_latin(text)) == 0 =>
        {
            (Field::English, is_plainly_named || is_english(column))
        }
        Field::English if is_chinese && !column.mostly(is_latin) => {
            return Some(Judgement::Seems(Field::Meaning));
        }
        _ => (field, is_plainly_named || is_chinese),
    };
    Some(match (agrees, is_plainly_named) {
        (false, _) => Judgement::Nothing,
        (true, true) => Judgement::Named(field),
        (true, false) => Judgement::Seems(field),
    })
}

fn by_content(column: &Column<'_>, headword: &Headword) -> Judgement {
    if column.mostly(|text| as_count(text).is_some()) {
        return if column.is_named { Judgement::Nothing } else { numbers(column, headword) };
    }
    if column.mostly(is_latin) {
        return if is_english(column) { Judgement::Seems(Field::English) } else { Judgement::Nothing };
    }
    if !column.mostly(|text| text.contains(is_han)) {
        return Judgement::Nothing;
    }
    let beside = headword.beside(column);
    let are_words = column.mostly(|text| as_word(text).is_some());
    let is_short = column.mostly(|text| text.chars().count() <= IDIOM_CHARACTERS);
    let is_part_of_word =
        |(text, word): (&str, &Word)| text.chars().all(|part| !is_han(part) || word.as_str().contains(part));
    if mostly(beside.clone(), |(text, word)| is_same_word(text, word)) {
        let differs = beside.clone().any(|(text, word)| *word != text);
        return if differs { Judgement::Seems(Field::Traditional) } else { Judgement::Nothing };
    }
    if mostly(beside.clone(), is_part_of_word) || (is_short && column.is_category()) {
        Judgement::Nothing
    } else if are_words && column.label.is_surely_headword() {
        Judgement::MoreWords
    } else if column.mostly(is_idiom) {
        Judgement::Idioms
    } else if column.mostly(|text| !text.contains('。') && mostly(words_in(text), |word| is_listed(&word))) {
        Judgement::Nothing
    } else {
        Judgement::Text
    }
}

/// Tags, initials and input codes are single tokens, and other romanisations have digits or only syllables.
fn is_english(column: &Column<'_>) -> bool {
    let is_phrase = |text: &str| {
        let is_english_word =
            |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        let words = text.split(|mark: char| mark.is_whitespace() || ",;.()!?".contains(mark));
        let is_no_syllable = |word: &str| spellings(word).any(|spelling| spelling.syllable().is_none());
        text.contains(' ')
            && !text.contains("://")
            && words.filter(|word| is_english_word(word)).any(is_no_syllable)
    };
    3 * column.count(is_phrase) >= column.cells.len() && !column.is_category()
}

/// Numbers with no name are counts, unless they only number the rows or grade the words.
fn numbers(column: &Column<'_>, headword: &Headword) -> Judgement {
    /// As HSK's levels go.
    const HIGHEST_GRADE: u64 = 9;
    const ENOUGH_TO_TELL_GRADES: usize = 20;
    let values: Vec<u64> = column.texts().filter_map(as_count).collect();
    let is_rising = values.len() > 1 && values.is_sorted_by(|a, b| a < b);
    let is_length = |(text, word): (&str, &Word)| as_count(text) == Some(word.len() as u64);
    let are_grades =
        values.len() >= ENOUGH_TO_TELL_GRADES && values.iter().all(|value| *value <= HIGHEST_GRADE);
    if (values.len() > 1 && headword.beside(column).all(is_length)) || (are_grades && column.distinct() > 1) {
        return Judgement::Nothing;
    }
    if column.index < headword.column {
        let is_falling = values.is_sorted_by(|a, b| a >= b) && column.distinct() > 1;
        return if is_falling && !is_countdown(&values) {
            Judgement::Seems(Field::Count)
        } else {
            Judgement::Nothing
        };
    }
    let is_rank = (is_rising && is_even(&values))
        || is_shuffled_count_up(&values)
        || is_lower_for_the_common(column, headword);
    Judgement::Seems(if is_rank { Field::Rank } else { Field::Count })
}

/// Ranks rise by steps of about one size, even in a sample, and counts do not.
fn is_even(rising: &[u64]) -> bool {
    let steps: Vec<u64> = rising.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_steady = steps.iter().all(|step| *step == steps[0]);
    let starts_at_one = rising[0] <= 1 && mostly(&steps, |step| *step == steps[0]) && steps[0] <= 5;
    starts_at_one || (is_steady && steps.len() > 1 && steps[0] <= 5)
}

fn is_countdown(falling: &[u64]) -> bool {
    falling.windows(2).all(|pair| pair[0] - pair[1] == 1)
}

/// 1 to n in another order. In falling order they are as likely to be weights.
fn is_shuffled_count_up(values: &[u64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    values.len() > 2 && !values.is_sorted_by(|a, b| a > b) && sorted.into_iter().eq(1..=values.len() as u64)
}

/// Whether the idioms that everyone knows have lower numbers than the rare ones.
fn is_lower_for_the_common(column: &Column<'_>, headword: &Headword) -> bool {
    const ENOUGH: usize = 10;
    let of_tiers = |wanted: fn(Tier) -> bool| -> Vec<u64> {
        let is_wanted = |word: &Word| builtin::listing(word).is_some_and(|listing| wanted(listing.tier));
        headword
            .beside(column)
            .filter(|(_, word)| is_wanted(word))
            .filter_map(|(text, _)| as_count(text))
            .collect()
    };
    let common = of_tiers(|tier| tier <= Tier::Everyday);
    let rare = of_tiers(|tier| tier > Tier::Everyday);
    let lower: usize = common.iter().map(|value| rare.iter().filter(|other| value < other).count()).sum();
    common.len().min(rare.len()) >= ENOUGH && 4 * lower > 3 * common.len() * rare.len()
}

/// What a column of Chinese prose shows itself to be.
pub(super) fn kind_of_text(column: &Column<'_>, headword: &Headword) -> Option<Field> {
    const DEFINING_WORDS: [&str; 7] = ["比喻", "形容", "泛指", "原指", "意思是", "是指", "。指"];
    /// A book's title comes first, or after its dynasty and author.
    const BEFORE_TITLE: usize = 12;
    let defines =
        |text: &str| text.starts_with('指') || DEFINING_WORDS.iter().any(|word| text.contains(word));
    if 4 * column.count(defines) >= column.cells.len() {
        Some(Field::Meaning)
    } else if column.mostly(|text| text.contains(['～', '~'])) {
        Some(Field::Example)
    } else if column.mostly(|text| text.chars().take(BEFORE_TITLE).any(|mark| matches!(mark, '《' | '·'))) {
        Some(Field::Source)
    } else {
        mostly(headword.beside(column), |(text, word)| text.contains(word.as_str())).then_some(Field::Example)
    }
}
