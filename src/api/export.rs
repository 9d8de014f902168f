//! Lists of idioms, and whole dictionaries, as files.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::database::Database;
use super::lookup::FindRequest;
use super::operation::{APKG, Cost, Document, TEXT};
use super::paper::Column;
pub(crate) use crate::dictionary::export::DictFormat;
use crate::dictionary::identity::simplified_form;
use crate::error::Result;
use crate::language::phrase;
use crate::reading::Word;
use crate::sheet::{ENTRY_COLUMNS, GLOSS_COLUMNS, Note, SheetFormat, write_package};

/// A list for [`Database::export`]: the words, if there are any, or else what `find` gives.
#[derive(Clone, Debug, Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ExportRequest {
    /// The kind of file.
    pub format: ExportFormat,
    /// Such as a chain.
    #[serde(default)]
    pub words: Vec<String>,
    /// The conditions.
    #[serde(default)]
    pub find: FindRequest,
    /// The name of an Anki package's deck.
    #[setters(strip_option, into)]
    pub title: Option<String>,
}

/// The kinds of file that a list can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExportFormat {
    /// A workbook.
    #[cfg(feature = "xlsx")]
    Xlsx,
    /// Anki's notes in plain text.
    Anki,
    /// An Anki package. Importing a later one updates the cards, and keeps their history.
    Apkg,
    /// CSV as Excel wants it.
    Csv,
}

impl ExportRequest {
    /// Asks for every idiom.
    pub fn new(format: ExportFormat) -> Self {
        Self { format, words: Vec::new(), find: FindRequest::default(), title: None }
    }

    pub(super) fn cost(&self, database: &Database) -> Cost {
        if self.words.is_empty() { self.find.cost(database) } else { Cost::Quick }
    }
}

/// How to write a whole dictionary.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct DictExportRequest {
    /// The kind of file.
    pub format: DictFormat,
}

impl Database {
    /// A list of idioms as a file.
    pub fn export(&self, request: &ExportRequest) -> Result<Document> {
        let (format, media_type) = match request.format {
            #[cfg(feature = "xlsx")]
            ExportFormat::Xlsx => (SheetFormat::Xlsx, super::operation::XLSX),
            ExportFormat::Anki => (SheetFormat::Anki, TEXT),
            ExportFormat::Apkg => return self.package(request),
            ExportFormat::Csv => (SheetFormat::Excel, TEXT),
        };
        let glosses = self.glosses(&request.words)?;
        let (database, find) = (self.clone(), request.find.clone());
        Ok(Document::new(media_type, move |output| {
            if glosses.is_empty() {
                database.with_matches(&find, |_, entries| {
                    database.language.write_records(format, ENTRY_COLUMNS, entries, &mut *output)
                })
            } else {
                database.language.write_records(format, GLOSS_COLUMNS, glosses.iter().map(Ok), output)
            }
        }))
    }

    fn package(&self, request: &ExportRequest) -> Result<Document> {
        let words = self.words_or_found(&request.words, &request.find)?;
        let deck = request.title.clone().unwrap_or_else(|| self.language.say(phrase!("paper.title.list")));
        let database = self.clone();
        Ok(Document::new(APKG, move |output| {
            let note = |word: &Word| {
                let columns = [
                    Column::Word,
                    Column::Pinyin,
                    Column::Meaning,
                    Column::Example,
                    Column::English,
                    Column::Source,
                ];
                let facts = database.facts_of(word)?;
                Ok(Note {
                    identity: simplified_form(word).into(),
                    fields: columns.map(|column| facts.text(column)),
                })
            };
            let mut seen = FxHashSet::default();
            write_package(
                &deck,
                words.iter().filter(|word| seen.insert(simplified_form(word))).map(note),
                output,
            )
        }))
    }

    pub(crate) fn dict_export(&self, request: &DictExportRequest) -> Result<Document> {
        self.require_dictionary()?;
        let (database, format) = (self.clone(), request.format);
        Ok(Document::new(TEXT, move |output| {
            database.read_dictionary(|dictionary, _| dictionary.export(format, &mut *output))
        }))
    }
}
