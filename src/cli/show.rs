//! `miti show`

use serde::Serialize;

use super::{Context, Exit, ui};
use crate::dictionary::Dictionary;
use crate::dictionary::audit::Origin;
use crate::dictionary::lookup::{CharacterReading, Definition, Entry, WordFinding};
use crate::error::Result;
use crate::reading::Word;

/// Print an idiom's entry, or all readings of a character
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti show 画蛇添足
  miti show 行")]
pub struct Args {
    /// An idiom, a word or a character, simplified or traditional
    word: Word,
}

#[derive(Serialize)]
struct Page {
    #[serde(flatten)]
    entry: Option<Entry>,
    findings: Vec<WordFinding>,
    readings: Vec<CharacterReading>,
    definitions: Vec<Definition>,
    suggestions: Vec<Word>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let mut page = Page::of(&dictionary, &self.word)?;
        let is_found = page.entry.is_some() || !page.readings.is_empty() || !page.definitions.is_empty();
        if !is_found {
            ui::note(format!("{} is not in the dictionary {}", self.word, dictionary.name));
            page.suggestions = dictionary.near_matches(&self.word)?;
        }
        context.print(&page, || page.text())?;
        Ok(Exit::found(is_found))
    }
}

impl Page {
    fn of(dictionary: &Dictionary<'_>, word: &Word) -> Result<Self> {
        let entry = dictionary.entry_or_phrase(word)?;
        let findings = entry
            .as_ref()
            .map(|entry| dictionary.findings(Some(&entry.word), None))
            .transpose()?
            .unwrap_or_default();
        let simplified = dictionary.read(word).map_or_else(|_| word.clone(), |read| read.0);
        let character = simplified.chars().next().filter(|_| word.len() == 1);
        let readings = character
            .map(|character| dictionary.character_readings(character))
            .transpose()?
            .unwrap_or_default();
        Ok(Self {
            entry,
            findings,
            readings,
            definitions: dictionary.definitions(word)?,
            suggestions: Vec::new(),
        })
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        if let Some(entry) = &self.entry {
            let derived = if entry.origin == Origin::Derived { "  (derived)" } else { "" };
            lines.push(format!("{}  {}{derived}", entry.word, entry.pinyin));
            let meaning = entry.meaning.clone();
            let labelled = [
                ("meaning", meaning.explanation),
                ("source", meaning.derivation),
                ("example", meaning.example),
                ("frequency", Some(entry.frequency.to_string())),
            ];
            let described = labelled.into_iter().filter_map(|(label, text)| Some((label, text?)));
            let audited = self.findings.iter().map(|WordFinding { finding, .. }| {
                (
                    "audit",
                    format!(
                        "{} → {} ({}; {})",
                        finding.written, finding.chosen, finding.kind, finding.reason
                    ),
                )
            });
            lines.push(ui::labelled(described.chain(audited)));
        }
        if !self.readings.is_empty() {
            let rows = self.readings.iter().map(|reading| {
                [reading.pinyin.to_owned(), reading.idioms.to_string(), ui::joined(&reading.examples, " ")]
            });
            lines.push(ui::table(&["reading", "idioms", "such as"], rows));
        }
        for Definition { pinyin, explanation } in &self.definitions {
            lines.push(ui::joined([pinyin, explanation].into_iter().flatten(), "  "));
        }
        if !self.suggestions.is_empty() {
            lines.push(format!("did you mean {}?", ui::joined(&self.suggestions, ", ")));
        }
        lines.join("\n")
    }
}
