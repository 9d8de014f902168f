//! Cuts a query in a person's own words into the ideas to look for.

use std::sync::LazyLock;

use super::builtin::rows;
use super::entries::THEMES;
use crate::reading::{is_han, simplified};
use crate::text::half_width;

/// Words that say nothing of what is wanted, the longer before those that they start with.
const CHINESE_FILLERS: &str = "的成语 成语 形容词 形容 比喻 描写 描述 表示 表达 关于 有关 用来 意思 词语 什么 哪些 怎么说 我想 \
                               一个人 两个人 一个 一种 某人 别人 非常 特别 十分 极其 格外 事情 东西 样子 很 太 挺 的 地 得 了 着 是 和 与 又 也 都 就 把";
const ENGLISH_FILLERS: &str = "a an the to of in on at for with and or is are be being been it its one ones s who that this as by \
                               very really so too do does doing someone something somebody person people your you my his her their \
                               idiom idioms about describe describing meaning means when what how make get have has";
/// More would only slow the search.
const MOST_IDEAS: usize = 16;

pub(super) struct Idea {
    /// The query's own first, then its synonyms. English is cut to its stem.
    pub terms: Vec<String>,
    pub theme: Option<&'static str>,
    /// The query has 不 or `not` before it.
    pub is_negated: bool,
    /// One character among others is seldom a word.
    pub weight: f32,
}

struct Group {
    words: Vec<&'static str>,
    theme: &'static str,
}

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let group = |[words, theme]: [&'static str; 2]| Group { words: words.split(' ').collect(), theme };
    let themes =
        THEMES.iter().map(|theme| Group { words: vec![theme.name, theme.english], theme: theme.name });
    rows(include_str!("../../import/labels/synonyms.tsv")).map(group).chain(themes).collect()
});

/// The built-in theme that a word such as 努力 or `friends` stands for.
pub(super) fn theme_meant_by(word: &str) -> Option<&'static str> {
    let word = plain(word);
    let named = THEMES.iter().find(|theme| theme.name == word || theme.english == word);
    named.map(|theme| theme.name).or_else(|| idea(&word, false).theme)
}

/// In simplified characters and small letters.
pub(super) fn plain(text: &str) -> String {
    let simplify = |character: char| *simplified(character).first().unwrap_or(&character);
    half_width(text).to_lowercase().chars().map(simplify).collect()
}

pub(super) fn ideas_of(query: &str) -> Vec<Idea> {
    let query = plain(query);
    let mut ideas = cut(&query, true);
    if ideas.is_empty() {
        ideas = cut(&query, false);
    }
    if let [only] = &mut ideas[..] {
        only.weight = 1.0;
    }
    ideas
}

fn cut(query: &str, drops_fillers: bool) -> Vec<Idea> {
    let mut ideas = Vec::new();
    let mut rest = query;
    let mut is_negated = false;
    while let Some(first) = rest.chars().next().filter(|_| ideas.len() < MOST_IDEAS) {
        let english = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let starts = |word: &&str| (!word.is_ascii() || word.contains('-')) && rest.starts_with(*word);
        let known = GROUPS
            .iter()
            .flat_map(|group| group.words.iter().copied())
            .filter(starts)
            .max_by_key(|word| word.len());
        let filler = CHINESE_FILLERS
            .split(' ')
            .find(starts)
            .filter(|filler| drops_fillers && known.is_none_or(|known| known.len() <= filler.len()));
        let word =
            filler.or(known).unwrap_or(if english.is_empty() { &rest[..first.len_utf8()] } else { english });
        rest = &rest[word.len()..];
        let is_filler = filler.is_some()
            || (drops_fillers && ENGLISH_FILLERS.split_whitespace().any(|filler| filler == word));
        if ["不", "没", "not"].contains(&word) && !rest.trim().is_empty() {
            is_negated = true;
            rest = rest.strip_prefix('有').unwrap_or(rest);
        } else if !is_filler && (is_han(first) || !english.is_empty()) {
            ideas.push(idea(word, std::mem::take(&mut is_negated)));
        }
    }
    ideas
}

fn idea(word: &str, is_negated: bool) -> Idea {
    let own = stem(word);
    let groups = || GROUPS.iter().filter(|group| group.words.iter().any(|other| stem(other) == own));
    let mut terms = vec![own.to_owned()];
    // A lone character stands in too many other words to be a synonym.
    for other in groups()
        .flat_map(|group| &group.words)
        .map(|other| stem(other))
        .filter(|other| other.chars().count() > 1)
    {
        if terms.iter().all(|term| term != other) {
            terms.push(other.to_owned());
        }
    }
    let weight = if word.chars().count() > 1 || terms.len() > 1 { 1.0 } else { 0.5 };
    Idea {
        terms,
        theme: groups().map(|group| group.theme).find(|theme| !theme.is_empty()),
        is_negated,
        weight,
    }
}

/// `wasted` and `wasting` both start with it.
fn stem(word: &str) -> &str {
    let endings = ["iness", "ness", "ation", "ing", "ied", "ies", "ed", "ly", "es", "e", "s", "y"];
    endings.iter().find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 3)).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dictionary::entries::is_theme;

    #[test]
    fn each_group_of_synonyms_names_a_known_theme_or_none() {
        assert_eq!(
            GROUPS.iter().map(|group| group.theme).find(|theme| !theme.is_empty() && !is_theme(theme)),
            None
        );
    }

    #[test]
    fn a_query_loses_its_fillers_and_keeps_its_negations() {
        let cut = |query| {
            Vec::from_iter(ideas_of(query).into_iter().map(|idea| (idea.terms[0].clone(), idea.is_negated)))
        };
        assert_eq!(cut("形容很不高興的成语"), [("高兴".to_owned(), true)]);
        assert_eq!(cut("To waste effort!"), [("wast".to_owned(), false), ("effort".to_owned(), false)]);
        assert_eq!(cut("太"), [("太".to_owned(), false)]);
    }
}
