//! What a column can hold, and the names that columns go by.

use std::sync::LazyLock;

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
pub(super) enum Label {
    Is(Field),
    /// The name is vague, so it yields to a column that is named plainly.
    Perhaps(Field),
    /// It is known, and miti has no place for it.
    Unwanted,
    Unknown,
}

#[rustfmt::skip]
const NAMES: [(Label, &str); 27] = [
    (Label::Is(Field::Word), "word words idiom idioms chengyu cy phrase headword simplified simp \
        成语 词语 词条 词目 词汇 成语名称 成语名 字词名 简体 简体字 简体中文"),
    (Label::Perhaps(Field::Word), "name title text key term entry front chinese zh cn expression \
        名称 标题 条目 词 单词 中文 正面"),
    (Label::Is(Field::Traditional), "traditional trad oldword fanti 繁体 繁体字 繁体中文 正体"),
    (Label::Is(Field::Pinyin), "pinyin py reading pronunciation spell 拼音 读音 发音 读法"),
    (Label::Is(Field::Zhuyin), "zhuyin bopomofo 注音 注音一式 注音符号"),
    (Label::Is(Field::Meaning), "meaning meanings explanation explanations explain definition definitions def \
        paraphrase jieshi shiyi yisi 解释 释义 意思 含义 词义 注释 意义"),
    (Label::Perhaps(Field::Meaning), "content description desc back diangu 内容 说明 典故 背面"),
    (Label::Is(Field::English), "english en eng gloss translation 英文 英语 英译 翻译 英文翻译 英文释义 英文解释"),
    (Label::Is(Field::Source), "source derivation provenance chuchu 出处 来源 语出 典源 典源文献名称 出自"),
    (Label::Is(Field::Example), "example examples sample samples sentence lizi liju zaoju 例句 示例 例子 举例 造句"),
    (Label::Perhaps(Field::Example), "quote 书证 引证"),
    (Label::Is(Field::Count), "count frequency freq weight 词频 频率 频次 频数 次数 权重"),
    (Label::Is(Field::Rank), "rank ranking frequencyrank freqrank 排名 名次 排行"),
    (Label::Is(Field::Similar), "similar synonym synonyms jinyi jinyici 近义 近义词 近义成语 同义词 相似词"),
    (Label::Is(Field::Opposite), "opposite antonym antonyms fanyi fanyici 反义 反义词 反义成语 相反词"),
    (Label::Is(Field::First), "first"),
    (Label::Is(Field::Last), "last"),
    (Label::Is(Field::Trusted), "trusted"),
    (Label::Is(Field::Term), "ci"),
    (Label::Is(Field::Character), "char character hanzi 字 汉字 单字"),
    (Label::Is(Field::Strokes), "strokes 笔画 笔画数"),
    (Label::Is(Field::Radical), "radical radicals 部首"),
    (Label::Is(Field::More), "more"),
    (Label::Is(Field::Riddle), "riddle 谜面 歇后语"),
    (Label::Is(Field::Answer), "answer 谜底 答案"),
    (Label::Unwanted, "id index no number guid tag tags note notes notice comment remark story usage type pos \
        category class level tier grade deck notetype length structure abbr abbreviation url link author \
        dict list origin reason correct heteronyms pronunciations likeness detail"),
    (Label::Unwanted, "序号 编号 备注 标签 故事 用法 语法 辨析 类型 类别 分类 词性 等级 年级 字数 结构 缩写 简拼 \
        首字母 首字 尾字 作者 年代 感情色彩 常用程度"),
];

static LABELS: LazyLock<FxHashMap<&str, Label>> = LazyLock::new(|| {
    let each =
        |(label, names): (Label, &'static str)| names.split_whitespace().map(move |name| (name, label));
    NAMES.into_iter().flat_map(each).collect()
});

impl Label {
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
        let plain: String = letters.chars().filter(|letter| letter.is_alphanumeric()).map(simplify).collect();
        let look_up = |name: &str| LABELS.get(name).copied();
        let without_prefix =
            || ["汉语", "成语"].iter().find_map(|prefix| look_up(plain.strip_prefix(prefix)?));
        look_up(&plain).or_else(without_prefix).unwrap_or(Self::Unknown)
    }

    /// Also understands `idiom_pinyin` and `释义 (meaning)`, as no more than a hint.
    fn of_phrase(name: &str) -> Self {
        let whole = Self::exactly(name);
        let is_sentence = name.contains(['。', '，']) || name.split_whitespace().count() > 3;
        if whole != Self::Unknown || is_sentence {
            return whole;
        }
        let parts = name.split(|character: char| !character.is_alphanumeric());
        let labels: Vec<Self> = parts.map(Self::exactly).filter(|label| *label != Self::Unknown).collect();
        let telling = labels.iter().rfind(|label| !label.names_headword()).or(labels.first());
        match telling {
            _ if labels.contains(&Self::Unwanted) => Self::Unwanted,
            Some(Self::Is(field @ Field::Rank)) => Self::Is(*field),
            Some(Self::Is(field)) if name.contains(is_han) => Self::Is(*field),
            Some(label) => label.field().map_or(Self::Unknown, Self::Perhaps),
            None => Self::Unknown,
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

    pub fn is_surely_headword(self) -> bool {
        matches!(self, Self::Is(field) if field.is_headword())
    }
}
