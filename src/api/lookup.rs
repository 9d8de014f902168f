//! Finding idioms, and showing one.

use derive_setters::Setters;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::seed::seed_or_new;
pub use crate::dictionary::audit::{Finding, FindingKind, Origin};
pub use crate::dictionary::entry::{Entry, Pinyin};
use crate::dictionary::find::{PartAt, Search};
use crate::dictionary::identity::simplified_form;
pub use crate::dictionary::lookup::{CharacterReading, Definition, WordFinding};
use crate::dictionary::{Dictionary, Tier};
pub use crate::dictionary::{DictionarySummary, List};
use crate::error::{Error, Problem, Result};
use crate::reading::Word;

/// The conditions for [`Database::find`], which must all hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "web", derive(schemars::JsonSchema))]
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
    /// Words that the explanation contains, with spaces between them.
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

/// The word for [`Database::show`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "web", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Page {
    /// Its entry, if it is an idiom or one of the built-in phrases.
    #[serde(flatten)]
    pub entry: Option<Entry>,
    /// Whether the entry is from the built-in phrases, which solitaire and `find` do not know.
    #[serde(default)]
    pub from_phrases: bool,
    /// Whether the dictionary has any meanings at all.
    #[serde(default)]
    pub has_meanings: bool,
    /// Imported idioms that mean much the same.
    #[serde(default)]
    pub similar: Vec<Word>,
    /// Imported idioms that mean the opposite.
    #[serde(default)]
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
#[cfg_attr(feature = "web", derive(schemars::JsonSchema))]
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
        if request.random == Some(0) {
            return Err(Error::invalid_request("random", "a random draw takes at least one idiom"));
        }
        let initials = request.initial.iter().map(|text| PartAt::initial(text));
        let finals = request.r#final.iter().map(|text| PartAt::r#final(text));
        let tones = request.tone.iter().map(|text| PartAt::tone(text));
        let search = Search {
            pattern: request.pattern.as_deref(),
            parts: initials.chain(finals).chain(tones).collect::<Result<_>>()?,
            meaning: request.meaning.iter().flat_map(|text| text.split_whitespace()).collect(),
            length: request.length,
            tier: request.tier,
        };
        let mut entries = self.read_dictionary(|dictionary, _| {
            if !search.meaning.is_empty() && !dictionary.has_meanings()? {
                return Err(Problem::NoMeanings { dictionary: dictionary.name.to_string() }.into());
            }
            dictionary.search(&search)
        })?;
        if let Some(wanted) = request.random {
            entries.shuffle(&mut Pcg64Mcg::seed_from_u64(seed_or_new(request.seed)));
            entries.truncate(wanted);
        }
        entries.truncate(at_most(request.limit));
        Ok(entries)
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

    /// The dictionaries of the database, with how much each holds.
    pub fn dictionaries(&self) -> Result<Vec<DictionarySummary>> {
        self.read(Dictionary::summaries)
    }

    /// The audit's findings, those of the commonest idioms first.
    pub(crate) fn audit(&self, word: Option<&str>, kind: Option<FindingKind>) -> Result<Vec<WordFinding>> {
        let word: Option<Word> = word.map(str::parse).transpose()?;
        self.read_dictionary(|dictionary, _| dictionary.findings(word.as_ref(), kind))
    }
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
