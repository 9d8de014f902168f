//! How well one column fits each field, by its name and by its cells beside their words.

use super::column::Column;
use super::numbers::{self, Agreement, Numbers};
use crate::dictionary::Sentiment;
use crate::dictionary::identity::simplified_form;
use crate::import::cell::{
    as_count, as_word, characters_in, cites, defines, is_idiom, is_latin, is_listed, is_pinyin, mean, mostly,
    share, share_read, words_in,
};
use crate::import::field::{Field, Hint};
use crate::reading::{Word, is_han, is_zhuyin, spellings};

/// Cells alone give a fit of up to 1. These are for a name that they bear out.
pub(super) const NAMED: f32 = 3.0;
const HINTED: f32 = 1.2;
/// Any other reading of the word is better.
pub(super) const TONELESS: f32 = 0.6;
/// Prose that shows no kind.
pub(super) const PLAIN_PROSE: f32 = 0.6;

pub(super) type Fit = (Field, f32);

/// The fields that the column could be.
pub(super) fn fits(column: &Column<'_>, headword: usize) -> Vec<Fit> {
    let strength = if matches!(column.hint, Hint::Is(_)) { NAMED } else { HINTED };
    let named = column.hint.field().filter(|field| !field.is_headword());
    let is_chinese = column.mostly(|text| text.contains(is_han));
    let believed =
        |field: Field, is_borne_out: bool| Vec::from_iter(is_borne_out.then_some((field, strength)));
    let beside = column.beside(headword);
    let field = match named {
        _ if column.hint == Hint::Unwanted => return Vec::new(),
        Some(field) if column.rows.is_empty() => return believed(field, true),
        Some(field @ (Field::First | Field::Last | Field::Trusted | Field::Verbatim)) => {
            return believed(field, strength == NAMED && !is_chinese);
        }
        _ if let Some(reading) = as_reading(column, &beside) => return vec![reading],
        Some(field) => field,
        None => return by_content(column, headword, &beside),
    };
    let is_short = column.mostly(|text| text.chars().count() <= 30 && !text.contains('。'));
    match field {
        Field::Pinyin | Field::Zhuyin | Field::Count | Field::Rank if is_chinese && !is_numeric(column) => {
            by_content(column, headword, &beside)
        }
        Field::Pinyin | Field::Zhuyin => Vec::new(),
        Field::Count => as_named_count(column, headword, strength),
        Field::Rank | Field::Strokes => believed(field, is_numeric(column)),
        Field::Traditional => believed(
            field,
            mostly(&beside, |(text, word)| as_word(text).is_some_and(|form| form.len() == word.len())),
        ),
        Field::Meaning if column.texts().all(is_latin) => {
            believed(Field::English, strength == NAMED || is_english(column))
        }
        Field::English
            if column.share(|text| text.contains(|letter: char| letter.is_ascii_alphabetic())) < 0.3 =>
        {
            vec![(Field::Meaning, HINTED)]
        }
        Field::Sentiment if column.share(|text| Sentiment::named(text).is_some()) == 0.0 => {
            believed(Field::Label, is_short)
        }
        Field::Theme if is_numeric(column) => believed(Field::Label, true),
        Field::Sentiment | Field::Theme | Field::Label => {
            believed(field, is_short && (strength == NAMED || column.is_category()))
        }
        _ => believed(field, strength == NAMED || (is_chinese && !column.is_category())),
    }
}

/// Among a few cells, one that is no number is more likely a slip than the rule.
fn is_numeric(column: &Column<'_>) -> bool {
    column.share(|text| as_count(text).is_some()) > 0.3
}

/// A vague name, such as `next_count`, is believed only if the numbers follow the known counts.
fn as_named_count(column: &Column<'_>, headword: usize, strength: f32) -> Vec<Fit> {
    let agreement = Agreement::of(column, headword);
    let is_one_weight = column.name == Some("weight") && column.rows.len() > 1 && column.distinct() == 1;
    let field =
        if agreement.shows_ranks() && agreement.is_well_founded() { Field::Rank } else { Field::Count };
    let is_believed = if strength == NAMED {
        is_numeric(column) || column.rows.len() < 3
    } else {
        agreement.shows_counts()
    };
    Vec::from_iter((is_believed && !is_one_weight).then_some((field, strength)))
}

/// Whatever its name, a column is a reading if and only if it reads as the characters of the words.
fn as_reading(column: &Column<'_>, beside: &[(&str, Word)]) -> Option<Fit> {
    let is_named = matches!(column.hint.field(), Some(Field::Pinyin | Field::Zhuyin));
    let read =
        mean(beside.iter().map(|(text, word)| {
            if text.contains(is_han) && !is_named { 0.0 } else { share_read(text, word) }
        }));
    // Other ways to spell Chinese, such as Wade-Giles, share up to half of their syllables with pinyin.
    if read < if is_named { 0.5 } else { 0.6 } {
        return None;
    }
    let has_tones = |text: &str| spellings(text).any(|spelling| spelling.tone.is_some());
    Some(match () {
        () if column.mostly(is_zhuyin) => (Field::Zhuyin, read),
        () if column.share(has_tones) < 0.5 => (Field::Pinyin, TONELESS),
        () => (Field::Pinyin, if is_named { NAMED } else { read.max(TONELESS + 0.01) }),
    })
}

fn by_content(column: &Column<'_>, headword: usize, beside: &[(&str, Word)]) -> Vec<Fit> {
    let only = |field: Field, fits: bool| Vec::from_iter(fits.then_some((field, 1.0)));
    let is_named_group = column.name.is_some() && column.is_category();
    if column.mostly(|text| as_count(text).is_some()) {
        return match numbers::judge(column, headword) {
            _ if column.name.is_some() => only(Field::Label, is_named_group),
            Numbers::Counts => only(Field::Count, true),
            Numbers::Ranks => only(Field::Rank, true),
            Numbers::Other | Numbers::Doubtful => Vec::new(),
        };
    }
    if column.mostly(is_latin) || !column.mostly(|text| text.contains(is_han)) {
        return only(Field::English, is_english(column));
    }
    let is_same = |(text, word): &(&str, Word)| {
        as_word(text).is_some_and(|other| simplified_form(&other) == simplified_form(word))
    };
    let is_part =
        |(text, word): &(&str, Word)| text.chars().all(|part| !is_han(part) || word.as_str().contains(part));
    let is_like = |(text, word): &(&str, Word)| {
        !text.contains('。') && as_word(text).is_some_and(|other| other.len() == word.len())
    };
    let idioms = column.share(|text| !text.contains('。') && is_idiom(text));
    let lists_idioms = |text: &str| !text.contains('。') && mostly(words_in(text), |word| is_listed(&word));
    // Where the headword's own cell is empty, another key may hold the word.
    let stands_in = beside.is_empty() && column.rows.iter().all(|row| row.cell(headword).is_empty());
    match () {
        () if mostly(beside, is_same) => {
            only(Field::Traditional, beside.iter().any(|(text, word)| word != text))
        }
        () if mostly(beside, is_part) => Vec::new(),
        () if column.hint.is_surely_headword() || (stands_in && column.name.is_none()) => only(
            Field::Word,
            column.hint.names_word() == column.name.is_some()
                && column.mostly(|text| as_word(text).is_some()),
        ),
        () if column.mostly(|text| Sentiment::named(text).is_some()) => only(Field::Sentiment, true),
        () if idioms > 0.5 || (idioms > 0.3 && mostly(beside, is_like)) => {
            only(Field::Word, column.name.is_none())
        }
        () if column.is_category() => only(Field::Label, true),
        () if column.mostly(lists_idioms) => Vec::new(),
        () if column.name.is_some()
            && column.texts().all(|text| characters_in(text) < 4 && !text.contains('。')) =>
        {
            only(Field::Label, true)
        }
        () => as_prose(column, beside),
    }
}

fn as_prose(column: &Column<'_>, beside: &[(&str, Word)]) -> Vec<Fit> {
    let defining = (4.0 * column.share(defines)).min(1.0);
    let source = 0.95 * column.share(cites);
    let quoting = 0.9 * share(beside, |(text, word)| text.contains(word.as_str()));
    let example = quoting.max(0.98 * column.share(|text| text.contains(['～', '~'])));
    let plain = if source.max(example) > 0.5 { 0.0 } else { PLAIN_PROSE };
    let fits = [
        (Field::Meaning, plain + (1.0 - plain) * defining),
        (Field::Source, source),
        (Field::Example, example),
    ];
    fits.into_iter().filter(|(_, fit)| *fit > 0.5).collect()
}

/// Tags, initials and input codes are single tokens, and other romanisations have digits or only syllables.
fn is_english(column: &Column<'_>) -> bool {
    let is_phrase = |text: &str| {
        let is_english_word = |word: &str| {
            word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_pinyin(word)
        };
        let mut words = text.split(|mark: char| mark.is_whitespace() || ",;.()!?".contains(mark));
        is_latin(text) && text.contains(' ') && !text.contains("://") && words.any(is_english_word)
    };
    column.share(is_phrase) >= 0.33 && 3 * column.distinct() > column.rows.len()
}
