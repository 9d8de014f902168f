//! Finding idioms, and showing one.

use derive_setters::Setters;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::operation::Cost;
use super::seed::seed_or_new;
pub use crate::dictionary::audit::{Finding, FindingKind, Origin};
pub use crate::dictionary::entry::{Entry, Pinyin};
use crate::dictionary::find::{Conditions, PartAt};
use crate::dictionary::identity::simplified_form;
pub use crate::dictionary::lookup::{CharacterReading, Definition, WordFinding};
use crate::dictionary::{Dictionary, Tier};
pub use crate::dictionary::{DictionarySummary, List};
use crate::error::{Error, Problem, Result};
use crate::reading::Word;
use crate::text::half_width;

/// The conditions for [`Database::find`], which must all hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct FindRequest {
    /// Characters (`?` is any one, `*` any run), pinyin or zhuyin with or without tones, or first letters.
    #[setters(into)]
    pub pattern: Option<String>,
    /// Initials at positions, each like `1=zh`. A position counts from 1, or is `last`.
    pub initial: Vec<String>,
    /// Finals at positions, each like `last=ang`.
    #[setters(rename = "finals")]
    pub r#final: Vec<String>,
    /// Tones at positions, each like `2=4`; 0 is neutral.
    pub tone: Vec<String>,
    /// Words that the explanation contains, with spaces or punctuation between them.
    #[setters(into)]
    pub meaning: Option<String>,
    /// The number of characters.
    pub length: Option<u8>,
    /// Keeps to idioms of this tier or commoner.
    pub tier: Option<Tier>,
    /// The most idioms to return; 0 returns all.
    pub limit: usize,
    /// Draws this many of the matches at random, and returns them in the order drawn.
    pub random: Option<usize>,
    /// Makes the draw repeat.
    pub seed: Option<u64>,
}

impl FindRequest {
    pub(super) fn cost(&self, _: &Database) -> Cost {
        const A_FEW_SCREENS: usize = 1_000;
        let most = at_most(self.limit).min(self.random.unwrap_or(usize::MAX));
        if most > A_FEW_SCREENS { Cost::Bulk } else { Cost::Quick }
    }
}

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Imported idioms that mean much the same.
    pub similar: Vec<Word>,
    /// Imported idioms that mean the opposite.
    pub opposite: Vec<Word>,
    /// What the audit found in its reading and its texts.
    pub findings: Vec<WordFinding>,
    /// If it is one character, the ways to read it.
    pub readings: Vec<CharacterReading>,
    /// Its imported definitions as a character or an ordinary word.
    pub definitions: Vec<Definition>,
    /// If nothing is known of it, the idioms that may have been meant.
    pub suggestions: Vec<Word>,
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
    /// Its meaning, from any dictionary that has one.
    pub explanation: Option<String>,
}

impl Database {
    /// The idioms that meet every condition, the commonest first unless they are drawn at random.
    pub fn find(&self, request: &FindRequest) -> Result<Vec<Entry>> {
        self.with_matches(request, |_, entries| entries.collect())
    }

    /// The same, loaded one by one as `consume` takes them. It is also told how many there are.
    pub(crate) fn with_matches<T>(
        &self,
        request: &FindRequest,
        mut consume: impl FnMut(usize, &mut dyn Iterator<Item = Result<Entry>>) -> Result<T>,
    ) -> Result<T> {
        if request.random == Some(0) {
            return Err(Error::invalid_request("random", "a random draw takes at least one idiom"));
        }
        let initials = request.initial.iter().map(|text| PartAt::initial(text));
        let finals = request.r#final.iter().map(|text| PartAt::r#final(text));
        let tones = request.tone.iter().map(|text| PartAt::tone(text));
        let conditions = Conditions {
            pattern: request.pattern.as_deref(),
            parts: initials.chain(finals).chain(tones).collect::<Result<_>>()?,
            meaning: request.meaning.as_deref().map(words_of).unwrap_or_default(),
            length: request.length,
            tier: request.tier,
        };
        self.read_dictionary(|dictionary, _| {
            if !conditions.meaning.is_empty() && !dictionary.has_meanings()? {
                return Err(Problem::NoMeanings { dictionary: dictionary.name.to_string() }.into());
            }
            let mut matches = dictionary.matches(&conditions)?;
            if request.pattern.as_deref().is_some_and(is_only_punctuation) {
                matches.clear();
            }
            if let Some(wanted) = request.random {
                matches.shuffle(&mut Pcg64Mcg::seed_from_u64(seed_or_new(request.seed)));
                matches.truncate(wanted);
            }
            matches.truncate(at_most(request.limit));
            consume(
                matches.len(),
                &mut matches.iter().filter_map(|id| dictionary.entry_numbered(*id).transpose()),
            )
        })
    }

    /// An idiom's entry, a character's readings, or near matches for a word that is not known.
    pub fn show(&self, request: &ShowRequest) -> Result<Page> {
        let word: Word = request.word.parse()?;
        self.read_dictionary(|dictionary, snapshot| {
            let entry = dictionary.entry_or_phrase(&word)?;
            let mut page = Page {
                from_phrases: entry.is_some() && dictionary.stored_form(&word)?.is_none(),
                has_meanings: dictionary.has_meanings()?,
                entry,
                similar: Vec::new(),
                opposite: Vec::new(),
                findings: Vec::new(),
                readings: readings_if_character(dictionary, &word)?,
                definitions: dictionary.definitions(&word)?,
                suggestions: Vec::new(),
            };
            if let Some(entry) = &page.entry {
                page.findings = dictionary.findings(Some(&entry.word), None)?;
                let related = dictionary.related(&entry.word)?;
                page.similar = related.similar;
                page.opposite = related.opposite;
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
            Ok(Gloss { explanation: dictionary.explanation(&word)?, pinyin: Pinyin(reading), word })
        })
    }

    /// The same for each of several words.
    pub fn glosses(&self, words: &[impl AsRef<str>]) -> Result<Vec<Gloss>> {
        words.iter().map(|word| self.gloss(word.as_ref())).collect()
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

/// Text without any word is looked for as it stands.
fn words_of(text: &str) -> Vec<&str> {
    let words: Vec<&str> =
        text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { text.split_whitespace().collect() } else { words }
}

/// Punctuation in a pattern is passed over, but alone it would match every idiom.
fn is_only_punctuation(pattern: &str) -> bool {
    let asks_something = |character: char| character.is_alphanumeric() || "?_.*%".contains(character);
    !pattern.trim().is_empty() && !half_width(pattern).contains(asks_something)
}

/// A limit of 0 is none.
pub(super) fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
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
