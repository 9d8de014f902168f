//! Finds where a quoted word or phrase began, as in 亦作“某某”.
//!
//! Each rule looks only at the last clause before the closing quote, and answers with the term.

use super::script::{is_hanzi, starts_with_any, strip_any};

/// A longer run of characters is more likely a clause that ends in a term.
const LONGEST_TERM: usize = 8;

/// The longest proverb, with its comma, that a cross-reference may name.
const LONGEST_PROVERB: usize = 20;

/// As in 甲古通乙: the character, a qualifier, and 通.
const LONGEST_VARIANT_LEAD: usize = 3;

/// A shorter headword may well be the end of a longer term.
const SHORTEST_IDIOM: usize = 4;

/// Characters that end the words before a quoted idiom, as in 真是 and 所谓.
const INTRODUCERS: [char; 12] = ['是', '谓', '为', '的', '有', '叫', '称', '说', '个', '这', '以', '了'];

/// Words that introduce a term wherever they stand.
const NAMING_WORDS: [&str; 26] = [
    "称之为",
    "称为",
    "称作",
    "称做",
    "叫做",
    "叫作",
    "简称",
    "俗称",
    "亦称",
    "又称",
    "也称",
    "别称",
    "自称",
    "旧称",
    "亦作",
    "也作",
    "又作",
    "本作",
    "》作",
    "参见",
    "也叫",
    "又名",
    "意为",
    "译为",
    "喻为",
    "誉为",
];

/// Words that introduce another entry when they open a sentence.
const REFERRING_WORDS: [&str; 9] = ["亦作", "也作", "参见", "犹言", "常与", "多与", "同", "见", "犹"];

/// Words that come between two quoted terms.
const JOINING_WORDS: [&str; 4] = ["、", "或", "和", "与"];

/// Words that follow a term which was brought in by 以, 用 or 与.
const EXPLAINING_WORDS: [&str; 9] = ["比喻", "形容", "指", "喻", "表示", "连用", "同义", "相对", "谓"];

/// The text around a closing quote, back to the previous one.
#[derive(Clone, Copy)]
pub(super) struct Closing<'a> {
    pub(super) before: &'a str,
    pub(super) after: &'a str,
    /// Whether `before` comes right after a term that got its opening quote.
    pub(super) follows_term: bool,
}

/// The end of `closing.before` that was quoted, if that is sure.
pub(super) fn quoted_term<'a>(closing: Closing<'a>, headword: &str) -> Option<&'a str> {
    let clause = &closing.before[closing.before.trim_end_matches(is_in_word).len()..];
    let term = next_in_list(closing)
        .or_else(|| cross_reference(closing))
        .or_else(|| named(closing.before, clause))
        .or_else(|| single_character(closing.before, clause))
        .or_else(|| explained(clause, closing.after))
        .or_else(|| headword_itself(closing.before, clause, headword))?;
    (!term.is_empty()).then_some(term)
}

fn is_in_word(character: char) -> bool {
    is_hanzi(character) || character == '～'
}

fn is_term(text: &str) -> bool {
    text.chars().all(is_in_word) && text.chars().count() <= LONGEST_TERM
}

/// One term, or two halves of equal length, which tells a proverb from a term and a remark.
fn is_term_or_proverb(text: &str) -> bool {
    let Some((first, second)) = text.split_once('，') else {
        return is_term(text);
    };
    let is_even = first.len() == second.len() && text.chars().count() <= LONGEST_PROVERB;
    is_even && first.chars().chain(second.chars()).all(is_in_word)
}

/// “甲”、乙”
fn next_in_list<'a>(closing: Closing<'a>) -> Option<&'a str> {
    let term = strip_any(closing.before, &JOINING_WORDS)?;
    let is_renamed = NAMING_WORDS.iter().any(|word| term.contains(word)) || term.starts_with(['称', '作']);
    (closing.follows_term && !is_renamed && is_term_or_proverb(term)).then_some(term)
}

/// 。同某某某某”。
fn cross_reference<'a>(closing: Closing<'a>) -> Option<&'a str> {
    let sentence = closing.before.rsplit(['。', '；', '.', '①', '②', '③']).next()?;
    let term = strip_any(sentence, &REFERRING_WORDS)?;
    let ends_there = closing.after.is_empty() || starts_with_any(closing.after, &["。", "、", "连用"]);
    (ends_there && is_term_or_proverb(term)).then_some(term)
}

/// ……称为某某”
fn named<'a>(before: &'a str, clause: &str) -> Option<&'a str> {
    // One character more than the clause, for the 》 of 》作.
    let reach = before.floor_char_boundary((before.len() - clause.len()).saturating_sub(1));
    let tail = &before[reach..];
    let start = NAMING_WORDS.iter().filter_map(|word| Some(tail.rfind(word)? + word.len())).max()?;
    let term = &tail[start..];
    // A 的 suggests a description, with the term somewhere after it.
    (is_term(term) && !term.contains('的')).then_some(term)
}

/// 甲，通乙” or 。甲”指
fn single_character<'a>(before: &str, clause: &'a str) -> Option<&'a str> {
    let lead = clause.strip_suffix(is_hanzi)?;
    let earlier = &before[..before.len() - clause.len()];
    let is_variant = lead.ends_with(['通', '同']) && lead.chars().count() <= LONGEST_VARIANT_LEAD;
    let is_alone = lead.is_empty() && (earlier.is_empty() || earlier.ends_with(['。', '，', '；']));
    (is_variant || is_alone).then_some(&clause[lead.len()..])
}

/// 后以某某”比喻
fn explained<'a>(clause: &'a str, after: &str) -> Option<&'a str> {
    let term = strip_any(clause, &["后因以", "后遂以", "后以", "后用", "因以", "与"])?;
    (is_term(term) && starts_with_any(after, &EXPLAINING_WORDS)).then_some(term)
}

/// The headword, or the ～ that stands for it. After a comma it may be only the last part of a
/// quoted saying, so it must follow a word.
fn headword_itself<'a>(before: &'a str, clause: &'a str, headword: &str) -> Option<&'a str> {
    let is_whole_idiom = headword.chars().count() >= SHORTEST_IDIOM;
    let lead =
        clause.strip_suffix('～').or_else(|| clause.strip_suffix(headword)).filter(|_| is_whole_idiom)?;
    let is_first = clause.len() == before.len() && lead.is_empty();
    let is_introduced = lead.ends_with(INTRODUCERS);
    (is_first || is_introduced).then_some(&clause[lead.len()..])
}
