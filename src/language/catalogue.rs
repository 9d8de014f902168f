//! The catalogue, and the filling in of its templates.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

const PARTS: [&str; 6] = [
    include_str!("dictionary.json"),
    include_str!("errors.json"),
    include_str!("page.json"),
    include_str!("puzzles.json"),
    include_str!("solitaire.json"),
    include_str!("wordle.json"),
];

#[derive(Deserialize)]
struct Templates {
    /// An error has none: its English is its message.
    en: Option<String>,
    zh: String,
    #[serde(skip)]
    traditional: OnceLock<String>,
}

/// In traditional characters, and with the words that Taiwan has for the things of computers.
fn in_taiwan(template: &str) -> String {
    #[rustfmt::skip]
    const WORDS: [(&str, &str); 16] = [
        ("服務器", "伺服器"), ("網絡", "網路"), ("搜索", "搜尋"), ("設置", "設定"), ("默認", "預設"), ("文件", "檔案"),
        ("導入", "匯入"), ("導出", "匯出"), ("運行", "執行"), ("加載", "載入"), ("粘貼", "貼上"), ("保存", "儲存"),
        ("數據庫", "資料庫"), ("刷新", "重新整理"), ("“", "「"), ("”", "」"),
    ];
    WORDS.iter().fold(hanconv::s2tw(template), |text, (mainland, own)| text.replace(mainland, own))
}

static CATALOGUE: LazyLock<BTreeMap<String, Templates>> = LazyLock::new(|| {
    let parse = |part| serde_json::from_str::<BTreeMap<_, _>>(part).expect("the catalogue is tested");
    PARTS.into_iter().flat_map(parse).collect()
});

/// A language that miti speaks to players.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[non_exhaustive]
pub enum Language {
    /// English
    #[default]
    #[serde(rename = "en")]
    #[strum(serialize = "en")]
    English,
    /// 简体中文
    #[serde(rename = "zh", alias = "zh-CN")]
    #[strum(to_string = "zh", serialize = "zh-CN", serialize = "zh_CN")]
    Chinese,
    /// 繁體中文
    #[serde(rename = "zh-TW", alias = "zh-HK")]
    #[strum(
        to_string = "zh-TW",
        serialize = "zh_TW",
        serialize = "zh-tw",
        serialize = "zh-HK",
        serialize = "zh_HK"
    )]
    TraditionalChinese,
}

impl Language {
    /// The one for a locale such as `zh_TW.UTF-8` or `en-GB`.
    pub fn of_locale(locale: &str) -> Self {
        let locale = locale.to_lowercase();
        let parts: Vec<&str> = locale.split(|mark: char| !mark.is_ascii_alphabetic()).take(3).collect();
        match parts[..] {
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => Self::TraditionalChinese,
            ["zh", ..] => Self::Chinese,
            _ => Self::English,
        }
    }

    /// Every template by its key, for a page or a bot that fills them in by itself.
    pub fn catalogue(self) -> BTreeMap<&'static str, &'static str> {
        CATALOGUE.keys().filter_map(|key| Some((key.as_str(), self.template(key)?))).collect()
    }

    /// The template of this key with the values put in; `None` if there is none in this language.
    pub fn text(self, key: &str, values: &[(impl AsRef<str>, impl Display)]) -> Option<String> {
        let mut pieces = self.template(key)?.split('{');
        let mut text = pieces.next()?.to_owned();
        for piece in pieces {
            let (name, after) = piece.split_once('}')?;
            let value = values.iter().find(|(given, _)| given.as_ref() == name);
            text += &value.map_or_else(|| format!("{{{name}}}"), |(_, value)| value.to_string());
            text += after;
        }
        Some(text)
    }

    fn template(self, key: &str) -> Option<&'static str> {
        let templates = CATALOGUE.get(key)?;
        match self {
            Self::English => templates.en.as_deref(),
            Self::Chinese => Some(&templates.zh),
            Self::TraditionalChinese => Some(templates.traditional.get_or_init(|| in_taiwan(&templates.zh))),
        }
    }

    pub(crate) fn say(self, phrase: Phrase) -> String {
        self.text(&phrase.key, &phrase.values).unwrap_or(phrase.key)
    }

    /// The heading of a column or a field. One that has no translation stays as it is.
    pub(crate) fn column(self, name: &str) -> String {
        self.template(&format!("column.{name}")).unwrap_or(name).to_owned()
    }

    /// Items of a list within a sentence.
    pub(crate) fn list(self, items: impl IntoIterator<Item = impl Display>) -> String {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        items.join(if self == Self::English { ", " } else { "、" })
    }
}

/// Something to say, in a language yet to be chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub key: String,
    pub values: Vec<(&'static str, String)>,
}

/// `phrase!("wordle.solved", word = answer)`. A test checks that each literal key is in the catalogue.
macro_rules! phrase {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::Phrase {
            key: $key.to_string(),
            values: vec![$((stringify!($name), $value.to_string())),*],
        }
    };
}

pub(crate) use phrase;

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::path::Path;

    use super::*;

    fn names(template: &str) -> BTreeSet<&str> {
        template.split('{').skip(1).map(|piece| piece.split_once('}').unwrap().0).collect()
    }

    fn source_of(folder: &Path) -> String {
        let text = |path: std::path::PathBuf| {
            if path.is_dir() { source_of(&path) } else { fs::read_to_string(path).unwrap_or_default() }
        };
        fs::read_dir(folder).unwrap().map(|entry| text(entry.unwrap().path())).collect()
    }

    #[test]
    fn both_languages_use_the_same_values() {
        for (key, Templates { en, zh, .. }) in &*CATALOGUE {
            match en {
                Some(en) => assert_eq!(names(en), names(zh), "{key}"),
                None => assert!(key.starts_with("error."), "{key}"),
            }
        }
    }

    #[test]
    fn every_phrase_in_the_source_has_its_template_and_its_values() {
        let source = source_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let calls = source
            .split(concat!("phrase!", "("))
            .skip(1)
            .filter_map(|call| call.trim_start().strip_prefix('"'));
        let mut count = 0;
        for (key, rest) in calls.map(|call| call.split_once('"').unwrap()) {
            let templates = CATALOGUE.get(key).unwrap_or_else(|| panic!("no {key}"));
            let statement = rest.split(";\n").next().unwrap();
            assert!(
                names(&templates.zh).iter().all(|name| statement.contains(&format!("{name} ="))),
                "{key}"
            );
            count += 1;
        }
        assert!(count > 20);
    }

    #[test]
    fn a_value_is_never_taken_for_a_template() {
        let values = [("word", "{dictionary}"), ("dictionary", "x")];
        assert_eq!(
            Language::Chinese.text("error.unknown-word", &values).unwrap(),
            "词典 x 里没有“{dictionary}”"
        );
    }
}
