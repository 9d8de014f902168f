//! What a column can hold, and the names that columns go by.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::reading::{is_han, simplified};
use crate::text::half_width;

/// What a column of a word list holds.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumCount,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Field {
    /// An idiom, or another word that the games may use.
    Word,
    /// The word in traditional characters.
    Traditional,
    /// Its reading in pinyin.
    Pinyin,
    /// Its reading in zhuyin.
    Zhuyin,
    /// Its explanation.
    Meaning,
    /// Its meaning in English.
    English,
    /// Where it comes from.
    Source,
    /// A sentence that uses it.
    Example,
    /// How often it is used.
    Count,
    /// Its place in order of use, from 1 for the commonest.
    Rank,
    /// Idioms that mean much the same.
    Similar,
    /// Idioms that mean the opposite.
    Opposite,
    /// The sound that the solitaire contest takes it to start with.
    First,
    /// The sound that the solitaire contest takes it to end with.
    Last,
    /// Marks an exported reading that a user chose, which no audit should touch.
    Trusted,
    /// An ordinary word, which can be looked up but not played.
    Term,
    /// A single character.
    Character,
    /// The number of a character's strokes.
    Strokes,
    /// A character's radical.
    Radical,
    /// More on a character.
    More,
    /// The first half of a 歇后语.
    Riddle,
    /// Its second half.
    Answer,
    /// Whether it praises or blames.
    Sentiment,
    /// What it is about.
    Theme,
    /// Any other short text by which the list groups its words, such as their unit.
    Label,
    /// In an export, says that a text such as 无 is meant, and does not stand for none.
    Verbatim,
}

impl Field {
    pub(super) fn is_headword(self) -> bool {
        matches!(self, Self::Word | Self::Term | Self::Character | Self::Riddle)
    }

    /// Whether an entry with that kind of headword has a place for it.
    pub(super) fn suits(self, headword: Self) -> bool {
        use Field::*;
        let is_of_character = matches!(self, Strokes | Radical | More);
        match headword {
            _ if self.is_headword() => self == headword,
            Riddle => self == Answer,
            Term => matches!(self, Pinyin | Zhuyin | Meaning | English),
            Character => is_of_character || matches!(self, Traditional | Pinyin | Zhuyin | Meaning | English),
            _ => !is_of_character && self != Answer,
        }
    }
}

/// What a column's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    Is(Field),
    /// The name is vague, so it yields to a column that is named plainly.
    Perhaps(Field),
    /// It is known, and miti has no place for it.
    Unwanted,
    Unknown,
}

#[rustfmt::skip]
const NAMES: [(Hint, &str); 32] = [
    (Hint::Is(Field::Word), "word words idiom idioms chengyu cy phrase headword simplified simp \
        成语 词语 词条 词目 词汇 成语名称 成语名 字词名 简体 简体字 简体中文"),
    (Hint::Perhaps(Field::Word), "name title text key term entry front chinese zh cn expression \
        名称 标题 条目 词 单词 中文 正面"),
    (Hint::Is(Field::Traditional), "traditional trad oldword fanti 繁体 繁体字 繁体中文 正体"),
    (Hint::Is(Field::Pinyin), "pinyin py reading pronunciation spell 拼音 读音 发音 读法"),
    (Hint::Is(Field::Zhuyin), "zhuyin bopomofo 注音 注音一式 注音符号"),
    (Hint::Is(Field::Meaning), "meaning meanings explanation explanations explain definition definitions def \
        paraphrase mean jieshi shiyi yisi 解释 释义 意思 含义 词义 注释 意义"),
    (Hint::Perhaps(Field::Meaning), "content description desc back diangu 内容 说明 典故 背面"),
    (Hint::Is(Field::English), "english en eng gloss translation 英文 英语 英译 翻译 英文翻译 英文释义 英文解释"),
    (Hint::Is(Field::Source), "source derivation provenance chuchu 出处 来源 语出 典源 典源文献名称 出自"),
    (Hint::Is(Field::Example), "example examples sample samples sentence lizi liju zaoju 例句 示例 例子 举例 造句"),
    (Hint::Perhaps(Field::Example), "quote 书证 引证"),
    (Hint::Is(Field::Count), "count frequency freq weight 词频 频率 频次 频数 次数 权重 出现次数 使用频率"),
    (Hint::Is(Field::Rank), "rank ranking frequencyrank freqrank 排名 名次 排行"),
    (Hint::Is(Field::Similar), "similar synonym synonyms jinyi jinyici 近义 近义词 近义成语 同义词 相似词"),
    (Hint::Is(Field::Opposite), "opposite antonym antonyms fanyi fanyici 反义 反义词 反义成语 相反词"),
    (Hint::Is(Field::First), "first"),
    (Hint::Is(Field::Last), "last"),
    (Hint::Is(Field::Trusted), "trusted"),
    (Hint::Is(Field::Term), "ci"),
    (Hint::Is(Field::Character), "char character hanzi 字 汉字 单字"),
    (Hint::Is(Field::Strokes), "strokes 笔画 笔画数"),
    (Hint::Is(Field::Radical), "radical radicals 部首"),
    (Hint::Is(Field::More), "more"),
    (Hint::Is(Field::Riddle), "riddle 谜面 歇后语"),
    (Hint::Is(Field::Answer), "answer 谜底 答案"),
    (Hint::Is(Field::Sentiment), "sentiment polarity connotation 感情色彩 情感色彩 色彩 褒贬 褒贬义 情感"),
    (Hint::Is(Field::Theme), "theme themes topic category 主题 分类 类别"),
    (Hint::Is(Field::Label), "unit lesson week chapter book grade level class group section type tag tags deck hsk \
        year 单元 年级 课 课文 课次 课题 周 周次 册 册次 学期 班级 组 分组 章 节 部分 天 类 类型 标签 等级 级别 难度 年份"),
    (Hint::Is(Field::Verbatim), "verbatim"),
    (Hint::Unwanted, "id index no number guid note notes notice comment remark story usage pos tier notetype \
        length structure abbr abbreviation url link author dict list origin reason correct heteronyms \
        pronunciations likeness detail audio sound image picture date time created updated"),
    (Hint::Unwanted, "plainmeaning plainexample sourcepinyin sourceword misspellingof"),
    (Hint::Unwanted, "序号 编号 备注 故事 用法 语法 辨析 词性 字数 结构 缩写 简拼 首字母 首字 尾字 作者 年代 \
        常用程度 常用度 日期 页码 日语 俄语 德语 法语 灯谜 谜语 正音 辨形"),
];

static HINTS: LazyLock<FxHashMap<&str, Hint>> = LazyLock::new(|| {
    let each = |(hint, names): (Hint, &'static str)| names.split_whitespace().map(move |name| (name, hint));
    NAMES.into_iter().flat_map(each).collect()
});

static CAMEL_HUMP: LazyLock<Regex> = LazyLock::new(|| Regex::new("([a-z])([A-Z])").expect("it is tested"));

impl Hint {
    /// A name with dots is the path of a nested value, such as `definitions.text`.
    pub fn of(name: &str) -> Self {
        const LONGEST_NAME: usize = 256;
        if name.len() > LONGEST_NAME {
            return Self::Unknown;
        }
        let mut path = name.rsplit('.').filter(|part| !part.is_empty());
        let own_name = path.next().unwrap_or_default();
        let own = Self::of_phrase(own_name);
        let Some(parent) = path.next().map(Self::of_phrase) else { return own };
        let is_wrapping = own.names_headword() || matches!(own_name, "content" | "value");
        match parent {
            Self::Is(field) if is_wrapping && !field.is_headword() => parent,
            _ if own.names_headword() => Self::Perhaps(Field::Word),
            _ if own == Self::Unknown => Self::Unwanted,
            _ => own,
        }
    }

    /// Only a name that is known as it stands, as a label within a line of text must be.
    pub fn exactly(name: &str) -> Self {
        let simplify = |character: char| *simplified(character).first().unwrap_or(&character);
        let letters = half_width(name).to_lowercase();
        let plain: String = letters.chars().filter(|letter| letter.is_alphabetic()).map(simplify).collect();
        let look_up = |name: &str| HINTS.get(name).copied();
        let without_prefix =
            || ["汉语", "成语"].iter().find_map(|prefix| look_up(plain.strip_prefix(prefix)?));
        look_up(&plain).or_else(without_prefix).unwrap_or(Self::Unknown)
    }

    /// Also understands `idiom_pinyin` and `释义 (meaning)`, as no more than a hint.
    fn of_phrase(name: &str) -> Self {
        let whole = Self::exactly(name);
        let is_sentence =
            name.contains(['。', '，']) || name.starts_with('第') || name.split_whitespace().count() > 3;
        if whole != Self::Unknown || is_sentence {
            return whole;
        }
        let spaced = CAMEL_HUMP.replace_all(name, "$1 $2");
        let parts = spaced.split(|mark: char| !mark.is_alphanumeric()).filter(|part| !part.is_empty());
        let hints: Vec<Self> = parts.map(Self::exactly).collect();
        let telling: Vec<Field> =
            hints.iter().filter(|hint| !hint.names_headword()).filter_map(|hint| hint.field()).collect();
        let is_understood = !hints.contains(&Self::Unknown) || name.contains(is_han);
        match telling[..] {
            _ if hints.contains(&Self::Unwanted) => Self::Unwanted,
            // The reading or the translation of an example is neither the word's nor an example.
            [first, second, ..] if (first == Field::Example) != (second == Field::Example) => Self::Unwanted,
            _ if telling.contains(&Field::English) => Self::Is(Field::English),
            [.., last] if is_understood || last == Field::Rank => Self::Is(last),
            [.., last] => Self::Perhaps(last),
            [] => match hints.iter().find_map(|hint| hint.field()) {
                Some(field) if name.contains(is_han) => Self::Is(field),
                field => field.map_or(Self::Unknown, Self::Perhaps),
            },
        }
    }

    pub fn field(self) -> Option<Field> {
        match self {
            Self::Is(field) | Self::Perhaps(field) => Some(field),
            Self::Unwanted | Self::Unknown => None,
        }
    }

    pub fn names_headword(self) -> bool {
        self.field().is_some_and(Field::is_headword)
    }

    pub fn names_word(self) -> bool {
        self.field() == Some(Field::Word)
    }

    pub fn is_surely_headword(self) -> bool {
        matches!(self, Self::Is(field) if field.is_headword())
    }
}
