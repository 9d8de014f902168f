//! What an import is asked, and what it answers.

use std::fmt;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::choice::Columns;
use super::decode::Encoding;
use super::field::Field;
use super::grid::Container;
use crate::dictionary::layers::ImportId;
use crate::dictionary::slips::Misspelling;
use crate::error::quoted;

/// How to import. The default guesses everything, and skips the odd bad record.
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct ImportOptions {
    /// What the columns are.
    pub columns: Option<Columns>,
    /// How a text file is encoded.
    pub encoding: Option<Encoding>,
    /// The one sheet or table to read, or the path to a list within JSON.
    #[setters(into)]
    pub table: Option<String>,
    /// Takes the file's readings as they are, without the audit.
    pub keep_readings: bool,
    /// A bad record fails the import instead of being skipped.
    pub strict: bool,
    /// Bad records are skipped however many there are.
    pub skip_bad: bool,
    /// Words that the dictionary lacks are passed over.
    pub update_only: bool,
    /// Reports what would be done, and stores nothing.
    pub dry_run: bool,
}

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ImportReport {
    /// Its number, by which it can be removed; `None` if nothing was stored.
    pub import: Option<ImportId>,
    /// Records taken, whether or not they were new.
    pub imported: u64,
    /// Records whose reading had to be repaired.
    pub repaired: u64,
    /// Bad records, which were left out.
    pub skipped: u64,
    /// Entries that the dictionary did not have.
    pub added: u64,
    /// Entries that it had, and that changed.
    pub updated: u64,
    /// Records that repeat an earlier one of the same file, to which they add their texts.
    pub duplicates: u64,
    /// Records of a damaged file whose text was put right.
    pub restored: u64,
    /// The files that an import of this dictionary already holds, and that therefore changed nothing.
    pub already_imported: Vec<String>,
    /// In a list of up to 5,000 words, those that are one slip from a known idiom.
    pub slips: Vec<Misspelling>,
    /// How each file, or each sheet or table of it, was read.
    pub tables: Vec<TableReading>,
    /// The columns of all of those that were not passed over.
    pub columns: Vec<ColumnReading>,
    /// In a dry run, the first records, and the first that would change an entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<SampleRecord>,
}

/// A record as it would be stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SampleRecord {
    /// Its word, character or riddle.
    pub word: String,
    /// The reading that an idiom would have.
    pub pinyin: Option<String>,
    /// How often an idiom is used.
    pub frequency: Option<u64>,
    /// The meaning that it brings.
    pub meaning: Option<String>,
    /// What it would do.
    pub effect: Effect,
}

/// What a record does to the dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effect {
    /// It adds an entry.
    New,
    /// It changes one.
    Updated,
    /// It says nothing new.
    Same,
}

impl ImportReport {
    pub(super) fn count(&mut self, effect: Effect) {
        self.imported += 1;
        self.added += u64::from(effect == Effect::New);
        self.updated += u64::from(effect == Effect::Updated);
    }

    /// Whether a record with this effect belongs among the samples.
    pub(super) fn wants_sample(&self, effect: Effect) -> bool {
        const OF_EACH_EFFECT: usize = 5;
        self.samples.iter().filter(|sample| sample.effect == effect).count() < OF_EACH_EFFECT
    }
}

/// How one file, or one sheet or table of it, was read. It displays as a few lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableReading {
    /// The file, as the caller named it.
    pub file: String,
    /// The sheet or table, or the path to a list within JSON.
    pub table: Option<String>,
    /// The file's format.
    pub format: Container,
    /// The file's encoding, if it is text.
    pub encoding: Option<String>,
    /// Whether it was left out, as hidden or as no word list.
    pub passed_over: bool,
    /// Its columns, in order.
    pub columns: Vec<ColumnReading>,
    /// The rows that were taken for titles, headings and totals.
    pub headings: Vec<String>,
}

/// How one column was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ColumnReading {
    /// From 1.
    pub number: usize,
    /// What the file calls it.
    pub name: Option<String>,
    /// What it was taken for; `None` if it was ignored.
    pub field: Option<Field>,
}

impl fmt::Display for TableReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, format, .. } = self;
        if self.passed_over {
            let table = self.table.as_deref().unwrap_or("the top level");
            return write!(f, "passed over {table} in {file}, which is hidden or no word list");
        }
        let table = self.table.as_ref().map(|table| format!("{table} in ")).unwrap_or_default();
        let encoding = self.encoding.as_ref().map(|encoding| format!(" in {encoding}")).unwrap_or_default();
        write!(f, "read {table}{file} as {format}{encoding}\ncolumns: {}", describe(&self.columns))?;
        if !self.headings.is_empty() {
            write!(
                f,
                "\ntaken for titles: {}",
                describe(self.headings.iter().map(|heading| quoted(heading)))
            )?;
        }
        Ok(())
    }
}

/// The first of a list of things.
pub(super) fn describe(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    const MOST_SHOWN: usize = 30;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST_SHOWN).map(|item| item.to_string()).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

impl fmt::Display for ColumnReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = self.field.map_or("ignored".to_owned(), |field| field.to_string());
        match self.name.as_ref().filter(|name| **name != field) {
            Some(name) => write!(f, "{} {field} ({})", self.number, name.replace(char::is_control, " ")),
            None => write!(f, "{} {field}", self.number),
        }
    }
}
