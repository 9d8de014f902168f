//! Text whose parts carry labels: `拼音：… 释义：…` or `【出处】…`.

use std::sync::LazyLock;

use regex::Regex;

use super::field::Hint;

/// These are labels even where they touch the text before them. Others, such as 意思, end ordinary clauses.
const UNMISTAKABLE: &str = "拼音|释义|釋義|出处|出處|示例|例句|例子|举例|近义词|近義詞|同义词|反义词|反義詞|用法|语法|\
                            英语|英文|日语|俄语|德语|法语|歇后语|灯谜|谜语|故事|辨析|感情色彩";

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let bracketed = r"[【\[]\s*([\p{Han}A-Za-z\s]{1,12}?)\s*[】\]][:：]?";
    let opening = r"(?m:^)[\s-]*([A-Za-z]{1,12})[:：]";
    let apart = r"(?:(?m:^)|\b)(\p{Han}{1,6})\s*[:：]";
    Regex::new(&format!("{bracketed}|{opening}|{apart}|({UNMISTAKABLE})[:：]")).expect("it is tested")
});

/// What comes before the first label, and each label with its text.
pub(super) fn split(text: &str) -> (&str, Vec<(String, &str)>) {
    let mut marks = Vec::new();
    let mut from = 0;
    while let Some(found) = MARK.captures_at(text, from) {
        let whole = found.get_match();
        let name = found.iter().skip(1).flatten().next().map_or("", |name| name.as_str());
        if Hint::exactly(name) == Hint::Unknown {
            from = text.ceil_char_boundary(whole.start() + 1);
        } else {
            marks.push((String::from_iter(name.split_whitespace()), whole.range()));
            from = whole.end();
        }
    }
    let ends: Vec<usize> = marks.iter().map(|(_, mark)| mark.start).chain([text.len()]).collect();
    let parts =
        marks.into_iter().zip(&ends[1..]).map(|((name, mark), end)| (name, text[mark.end..*end].trim()));
    (&text[..ends[0]], parts.collect())
}
