//! What one layer says of one idiom.

use rusqlite::{Row, params};

use super::audit::Origin;
use super::change::Editor;
use super::idiom::{GivenLinks, Source};
use super::layers::ImportId;
use super::sentiment::Sentiment;
use super::tags::Tag;
use super::tier::Tier;
use crate::error::Result;
use crate::reading::{Reading, Word};
use crate::store::stored_as_text;

/// What a claim does to whether its word is in the dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Presence {
    Lists,
    /// It counts only while another layer lists the word.
    Updates,
    /// The layers beneath it are wrong to list the word, as where a damaged file had broken it.
    Hides,
}

stored_as_text!(Presence);

/// The part of it that bears on the idiom's own row. The view `idioms` chooses among the texts.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub layer: ImportId,
    pub presence: Presence,
    pub source: Source,
    /// A reading that no audit is to touch.
    pub kept: Option<(Reading, Origin)>,
    pub tier: Option<Tier>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Meaning {
    pub explanation: Option<String>,
    pub english: Option<String>,
    pub derivation: Option<String>,
    pub example: Option<String>,
    pub sentiment: Option<Sentiment>,
}

/// The rest of it.
#[derive(Default)]
pub(crate) struct Details<'a> {
    /// The word as its file has it, if the dictionary has it in the other script.
    pub spelt: Option<&'a Word>,
    pub meaning: Option<&'a Meaning>,
    pub tags: &'a [Tag],
    /// What was put right in a damaged file's record.
    pub restored: Option<&'a str>,
}

impl Claim {
    pub const COLUMNS: &str = "word, layer_id, presence, source_word, source_pinyin, frequency, given_head, given_tail, kept_pinyin, kept_origin, tier";

    pub fn new(layer: ImportId, presence: Presence) -> Self {
        Self { layer, presence, source: Source::default(), kept: None, tier: None }
    }

    pub fn from_row(row: &Row<'_>) -> rusqlite::Result<(Word, Self)> {
        let (word, layer, presence, source_word, pinyin, frequency, head, tail, kept, origin, tier) =
            row.try_into()?;
        let links = Option::zip(head, tail).map(|(head, tail)| GivenLinks { head, tail });
        let kept = Option::and_then(kept, |pinyin: String| Reading::of(&word, &pinyin).ok()).zip(origin);
        Ok((
            word,
            Self {
                layer,
                presence,
                source: Source { word: source_word, pinyin, frequency, links },
                kept,
                tier,
            },
        ))
    }
}

impl Meaning {
    pub const COLUMNS: &str = "explanation, english, derivation, example, sentiment";

    /// Reads the columns of these names, wherever they stand.
    pub fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            explanation: row.get("explanation")?,
            english: row.get("english")?,
            derivation: row.get("derivation")?,
            example: row.get("example")?,
            sentiment: row.get("sentiment")?,
        })
    }

    pub fn texts(&self) -> [&Option<String>; 4] {
        [&self.explanation, &self.english, &self.derivation, &self.example]
    }

    /// A second text for a field goes on a line below the first.
    pub fn append(&mut self, more: Self) {
        let own = [&mut self.explanation, &mut self.english, &mut self.derivation, &mut self.example];
        for (own, more) in
            own.into_iter().zip([more.explanation, more.english, more.derivation, more.example])
        {
            match (own, more) {
                (Some(own), Some(more)) if *own != more && own.lines().all(|line| line != more) => {
                    own.extend(["\n", &more])
                }
                (own @ None, more) => *own = more,
                _ => {}
            }
        }
        self.sentiment = self.sentiment.or(more.sentiment);
    }
}

impl Editor<'_> {
    /// The idiom's own row follows once the word is resolved.
    pub(crate) fn add_claim(&self, word: &Word, claim: &Claim, details: &Details<'_>) -> Result<()> {
        let Claim { layer, presence, source, kept, tier } = claim;
        let none = Meaning::default();
        let Meaning { explanation, english, derivation, example, sentiment } =
            details.meaning.unwrap_or(&none);
        let (reading, origin) = kept.as_ref().map(|(reading, origin)| (reading, origin)).unzip();
        let links = source.links.as_ref();
        self.store.run(
            "INSERT OR FAIL INTO layer_claim (layer_id, dictionary_id, word, spelt, presence, source_word, source_pinyin,
                 frequency, given_head, given_tail, kept_pinyin, kept_origin, tier, sentiment, explanation, english,
                 derivation, example, restored)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                layer, self.id, word, details.spelt, presence, source.word, source.pinyin, source.frequency,
                links.map(|links| &links.head), links.map(|links| &links.tail), reading, origin, tier, sentiment,
                explanation, english, derivation, example, details.restored
            ],
        )?;
        let id = self.store.last_insert_rowid();
        let insert = "INSERT OR IGNORE INTO layer_tag (claim_id, kind, name, value) VALUES (?, ?, ?, ?)";
        details
            .tags
            .iter()
            .try_for_each(|tag| self.store.run(insert, params![id, tag.kind, tag.name, tag.value]).map(drop))
    }
}
