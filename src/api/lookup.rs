//! Showing one word, and glossing any.

use serde::{Deserialize, Serialize};

use super::database::Database;
pub use super::find::{FindRequest, Hiding, NearMisses};
pub use super::themes::{LabelCount, Theme};
pub use crate::dictionary::audit::{Finding, FindingKind, Origin};
pub use crate::dictionary::entry::{Entry, Pinyin};
use crate::dictionary::identity::simplified_form;
pub use crate::dictionary::lookup::{CharacterReading, Definition, WordFinding};
pub use crate::dictionary::provenance::{CoveredMeaning, FieldSource};
pub use crate::dictionary::slips::Misspelling;
use crate::dictionary::slips::nonstandard_among;
use crate::dictionary::tags::TagKind;
use crate::dictionary::{DictName, Dictionary};
pub use crate::dictionary::{DictionarySummary, List, Sentiment};
use crate::error::Result;
use crate::reading::Word;

/// One word.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct WordRequest {
    /// Simplified or traditional.
    pub word: String,
}

/// Words to gloss.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct GlossRequest {
    /// Listed or not.
    words: Vec<String>,
}

impl GlossRequest {
    pub fn glosses(database: &Database, request: &Self) -> Result<Vec<Gloss>> {
        database.glosses(&request.words)
    }
}

/// Which findings of the audit to list.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct AuditRequest {
    /// Only those of this idiom.
    pub word: Option<String>,
    /// Only those of this kind.
    pub kind: Option<FindingKind>,
}

/// The word for [`Database::show`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ShowRequest {
    /// An idiom, a word or a character, simplified or traditional.
    pub word: String,
}

impl ShowRequest {
    /// Asks for this word.
    pub fn new(word: impl Into<String>) -> Self {
        Self { word: word.into() }
    }
}

/// All that is known of a word.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Page {
    /// Its entry, if it is an idiom or one of the built-in phrases.
    #[serde(flatten)]
    pub entry: Option<Entry>,
    /// Whether the entry is from the built-in phrases, which solitaire and `find` do not know.
    pub from_phrases: bool,
    /// Whether the dictionary has any meanings at all.
    pub has_meanings: bool,
    /// Idioms that mean much the same.
    pub similar: Vec<Word>,
    /// Idioms that mean the opposite.
    pub opposite: Vec<Word>,
    /// What it is about.
    pub themes: Vec<String>,
    /// How the imported lists label it.
    pub labels: Vec<Label>,
    /// Where each field of the entry comes from.
    pub sources: Vec<FieldSource>,
    /// The imported meanings beneath the one that is shown.
    pub covered_meanings: Vec<CoveredMeaning>,
    /// What the audit found in its reading and its texts.
    pub findings: Vec<WordFinding>,
    /// If it is one character, the ways to read it.
    pub readings: Vec<CharacterReading>,
    /// Its imported definitions as a character or an ordinary word.
    pub definitions: Vec<Definition>,
    /// If nothing is known of it, the idioms that may have been meant.
    pub suggestions: Vec<Word>,
}

/// One of a list's own labels of a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Label {
    /// The name of its column, such as 单元.
    pub label: String,
    /// Such as 第一单元.
    pub value: String,
}

impl Page {
    /// Whether anything is known of the word.
    pub fn is_found(&self) -> bool {
        self.entry.is_some() || !self.readings.is_empty() || !self.definitions.is_empty()
    }
}

/// A word with just enough to show it in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Gloss {
    /// As the dictionary writes it, or else simplified.
    pub word: Word,
    /// Its listed reading, or else a derived one.
    pub pinyin: Pinyin,
    /// Its meaning, as `show` gives it.
    pub explanation: Option<String>,
    /// The same in English.
    pub english: Option<String>,
}

impl Database {
    /// An idiom's entry, a character's readings, or near matches for a word that is not known.
    pub fn show(&self, request: &ShowRequest) -> Result<Page> {
        let word: Word = request.word.parse()?;
        self.read_dictionary(|dictionary, snapshot| {
            let entry = dictionary.entry_or_phrase(&word)?;
            let mut page = Page {
                from_phrases: entry.is_some() && dictionary.stored_form(&word)?.is_none(),
                has_meanings: dictionary.has_meanings()?,
                readings: readings_if_character(dictionary, &word)?,
                definitions: dictionary.definitions(&word)?,
                ..Page::default()
            };
            if let Some(entry) = entry {
                let phrases = page
                    .from_phrases
                    .then(|| Dictionary::open(dictionary.store, &DictName::phrases()))
                    .transpose()?;
                let dictionary = phrases.as_ref().unwrap_or(dictionary);
                page.findings = dictionary.findings(Some(&entry.word), None)?;
                (page.sources, page.covered_meanings) = dictionary.provenance(&entry)?;
                let tags = dictionary.tags(&entry.word)?;
                (page.similar, page.opposite) = (tags.words(TagKind::Similar), tags.words(TagKind::Opposite));
                page.themes = tags.values(TagKind::Theme).iter().map(|theme| self.in_script(theme)).collect();
                let labels = tags.0.into_iter().filter(|tag| tag.kind == TagKind::Label);
                page.labels = labels.map(|tag| Label { label: tag.name, value: tag.value }).collect();
                page.entry = Some(self.entry_in_script(entry));
            }
            if !page.is_found() {
                page.suggestions = snapshot.near_matches(dictionary, &word)?;
            }
            Ok(page)
        })
    }

    /// The reading and meaning of any word, listed or not.
    pub fn gloss(&self, word: &str) -> Result<Gloss> {
        let word: Word = word.parse()?;
        self.read_dictionary(|dictionary, _| {
            let (word, reading) = dictionary.read(&word)?;
            let texts = dictionary.entry_or_phrase(&word)?.map(|entry| (entry.explanation, entry.english));
            let (explanation, english) = texts.unwrap_or_default();
            Ok(Gloss {
                explanation: self.text_in_script(explanation),
                english,
                pinyin: Pinyin(reading),
                word,
            })
        })
    }

    /// The same for each of several words.
    pub fn glosses(&self, words: &[impl AsRef<str>]) -> Result<Vec<Gloss>> {
        words.iter().map(|word| self.gloss(word.as_ref())).collect()
    }

    /// The nonstandard forms among what a player typed. Another dictionary than the default has its own standard.
    pub(super) fn misspelt_among(
        &self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Vec<Misspelling> {
        if self.dictionary == DictName::xinhua() { nonstandard_among(texts) } else { Vec::new() }
    }

    /// The dictionaries of the database, with how much each holds.
    pub fn dictionaries(&self) -> Result<Vec<DictionarySummary>> {
        self.read(Dictionary::summaries)
    }

    /// The audit's findings, those of the commonest idioms first.
    pub(crate) fn audit(&self, request: &AuditRequest) -> Result<Vec<WordFinding>> {
        let word: Option<Word> = request.word.as_deref().map(str::parse).transpose()?;
        self.read_dictionary(|dictionary, _| dictionary.findings(word.as_ref(), request.kind))
    }
}

fn readings_if_character(dictionary: &Dictionary<'_>, word: &Word) -> Result<Vec<CharacterReading>> {
    if word.len() != 1 {
        return Ok(Vec::new());
    }
    simplified_form(word)
        .chars()
        .next()
        .map_or(Ok(Vec::new()), |character| dictionary.character_readings(character))
}
