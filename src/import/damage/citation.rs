//! Finds where a quoted passage began after its source, as in 唐·某人《某集》卷三：“……”.
//!
//! A citation is an author, a title, and labels such as 第三回 or 诗. With the colon gone, the last
//! label runs into the passage, and 卷十一日 may be 卷十：一日 or 卷十一：日. Doubt gives `None`.

use super::script::{head, is_hanzi, starts_with_any, strip_any};

/// In characters: an author with a dynasty and its dot, and a bare name or a lead-in such as 语出.
const LONGEST_AUTHOR: usize = 16;
const LONGEST_NAME: usize = 7;

/// Characters that show the words before a title to be a sentence about the book.
const NARRATIVE: [char; 9] = ['了', '的', '在', '是', '读', '看', '把', '和', '他'];

/// What follows 第 and a number. After the first three, no bare section number comes.
const LAST_UNITS: [&str; 3] = ["回", "折", "出"];
const OTHER_UNITS: [&str; 13] =
    ["卷", "章", "本", "幕", "部", "场", "篇", "节", "编", "首", "则", "集", "册"];

const COMMENTATORS: [&str; 29] = [
    "毛",
    "孔颖达",
    "孔",
    "郑玄",
    "朱熹",
    "颜师古",
    "李善",
    "李贤",
    "杜预",
    "高诱",
    "王逸",
    "赵岐",
    "韦昭",
    "裴松之",
    "何晏",
    "司马贞",
    "张守节",
    "裴骃",
    "刘孝标",
    "郭象",
    "成玄英",
    "杨倞",
    "王弼",
    "郭璞",
    "胡三省",
    "邢昺",
    "陆德明",
    "李周翰",
    "刘良",
];
const COMMENTARIES: [&str; 10] = ["集传", "集注", "集解", "索隐", "正义", "释文", "注", "笺", "疏", "传"];

/// Words that may begin the passage, but may as well go on with the citation.
const DOUBTFUL_STARTS: [&str; 22] = [
    "载", "记载", "引", "云", "曰", "中", "里", "的", "序", "卷", "第", "上", "下", "曲", "诗", "词", "篇",
    "有云", "作", "附", "题", "等",
];

/// After a chapter's number or a genre, talk about the book is unlikely, so fewer are in doubt.
const DOUBTFUL_AFTER_LABEL: [&str; 9] = ["载", "记载", "引", "云", "曰", "序", "第", "首", "附"];

/// Marks of a label that this file cannot parse, as in 某某注 or 甲部第三章, and how far in to look.
const LABEL_MARKS: [char; 4] = ['注', '笺', '批', '第'];
const LABEL_REACH: usize = 4;

/// A number written digit by digit is no longer than this.
const MOST_DIGITS: usize = 3;

/// Common words that begin with a numeral, which would otherwise pass for a section's number.
const NUMERAL_WORDS: [&str; 22] = [
    "一日", "一旦", "一朝", "一人", "一时", "一切", "一个", "一面", "一生", "一夫", "一言", "一片", "二人",
    "三人", "三年", "三军", "四方", "四海", "五色", "九州", "十年", "百姓",
];

/// What the citation's last part says about the words after it.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// A genre such as 诗 may follow, or a bare section number.
    Title,
    /// A bare section number may follow.
    Division,
    /// A number that follows belongs to the passage.
    Final,
}

/// The passage that follows the citation with which `text` starts, if its start is sure.
pub(super) fn cited_passage<'a>(text: &'a str, headword: &str) -> Option<&'a str> {
    let (mut rest, mut last) = first_part(text)?;
    while let Some((after, part)) = next_part(rest, last) {
        if is_number_in_doubt(&rest[..rest.len() - after.len()], after, headword) {
            return None;
        }
        rest = after;
        last = part;
    }
    starts_a_passage(rest, last, headword).then_some(rest)
}

/// Whether the text starts with a dynasty, an author and a title, as only a citation does.
pub(super) fn starts_with_author(text: &str) -> bool {
    head(text, LONGEST_AUTHOR)
        .split_once('《')
        .is_some_and(|(author, _)| author.contains('·') && is_author(author))
}

fn first_part(text: &str) -> Option<(&str, Part)> {
    if let Some(rest) = after_commentary(text) {
        return Some((rest, Part::Final));
    }
    if let Some(same_book) = text.strip_prefix('又').and_then(after_ordinal) {
        return Some(same_book);
    }
    Some((after_source(text)?, Part::Title))
}

fn next_part(text: &str, last: Part) -> Option<(&str, Part)> {
    if let Some(ordinal) = after_ordinal(text) {
        return Some(ordinal);
    }
    if let Some(volume) = text.strip_prefix('卷') {
        let rest = after_number(volume).or_else(|| strip_any(volume, &["上", "中", "下"]))?;
        return Some((rest, Part::Final));
    }
    if let Some(quoted) = strip_any(text, &["引", "注引"]) {
        return Some((after_source(quoted)?, Part::Title));
    }
    if last != Part::Title && text.starts_with('《') {
        return Some((after_title(text)?, Part::Title));
    }
    let rest = strip_any(text, &["楔子", "套曲", "戏文"])
        .or_else(|| after_commentary(text))
        .or_else(|| strip_any(text, &["之", "其"]).and_then(after_number))
        .or_else(|| after_genre(text).filter(|_| last == Part::Title))?;
    Some((rest, Part::Final))
}

/// Skips an author, who may be missing, and a title.
fn after_source(text: &str) -> Option<&str> {
    let title = head(text, LONGEST_AUTHOR + 1).find('《')?;
    is_author(&text[..title]).then(|| after_title(&text[title..]))?
}

fn is_author(words: &str) -> bool {
    let is_name = words.chars().all(|character| is_hanzi(character) || "·、[]［］（）".contains(character));
    is_name && (words.contains('·') || words.chars().count() <= LONGEST_NAME && !words.contains(NARRATIVE))
}

/// Skips a title, which may hold other titles.
fn after_title(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, mark) in text.char_indices() {
        match mark {
            '《' => depth += 1,
            '》' if depth == 1 => return Some(&text[at + mark.len_utf8()..]),
            '》' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn after_commentary(text: &str) -> Option<&str> {
    strip_any(strip_any(text, &COMMENTATORS)?, &COMMENTARIES)
}

/// Skips 第三回 and its like.
fn after_ordinal(text: &str) -> Option<(&str, Part)> {
    let unit = after_number(text.strip_prefix('第')?)?;
    match strip_any(unit, &LAST_UNITS) {
        Some(rest) => Some((rest, Part::Final)),
        None => Some((strip_any(unit, &OTHER_UNITS)?, Part::Division)),
    }
}

/// Skips 诗 or 词, unless the first line needs that character to be as long as the second.
fn after_genre(text: &str) -> Option<&str> {
    let verse = strip_any(text, &["诗", "词"])?;
    let mut lengths = verse.split(|character| !is_hanzi(character)).map(|line| line.chars().count());
    let first = lengths.next()?;
    let is_one_short = text.starts_with('诗') && lengths.next() == Some(first + 1);
    (!is_one_short).then_some(verse)
}

fn is_numeral(character: char) -> bool {
    character.is_ascii_digit() || "一二三四五六七八九十百零〇○０".contains(character)
}

fn after_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(is_numeral);
    (rest.len() < text.len()).then_some(rest)
}

/// Whether a label's last numeral may be the passage's first word.
fn is_number_in_doubt(label: &str, after: &str, headword: &str) -> bool {
    let number = &label[label.trim_end_matches(is_numeral).len()..];
    let joined = [number, head(after, 1)].concat();
    // The first numeral is always the label's.
    let mut later_numerals = number.char_indices().skip(1);
    later_numerals.any(|(at, _)| starts_a_known_word(&joined[at..], headword)) || !is_well_formed(number)
}

/// A number is written either with 十 and 百, or digit by digit.
fn is_well_formed(number: &str) -> bool {
    if number.contains(['十', '百']) {
        let mut digit_runs = number.split(['十', '百', '零']);
        digit_runs.all(|digits| digits.chars().count() <= 1) && number.matches('十').count() <= 1
    } else {
        number.chars().count() <= MOST_DIGITS
    }
}

fn starts_a_known_word(text: &str, headword: &str) -> bool {
    let word = head(text, 2);
    word.chars().count() == 2 && (headword.contains(word) || NUMERAL_WORDS.contains(&word))
}

fn starts_a_passage(text: &str, last: Part, headword: &str) -> bool {
    let is_doubtful = match last {
        Part::Final => starts_with_any(text, &DOUBTFUL_AFTER_LABEL),
        Part::Title | Part::Division => {
            starts_with_any(text, &DOUBTFUL_STARTS) || text.starts_with(is_numeral)
        }
    };
    let has_unknown_label = head(text, LABEL_REACH).contains(LABEL_MARKS);
    let is_prose = text.starts_with(|first| is_hanzi(first) || "‘[［（(…～".contains(first));
    is_prose && !has_unknown_label && (!is_doubtful || starts_a_known_word(text, headword))
}
