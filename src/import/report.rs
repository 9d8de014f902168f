//! What an import is asked, and what it answers.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::format::{ColumnReading, Columns, Encoding, ReadOptions, TableReading};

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

impl ImportOptions {
    pub(super) fn for_reading(&self) -> ReadOptions {
        ReadOptions {
            columns: self.columns.clone(),
            encoding: self.encoding,
            table: self.table.clone(),
            only_plain_lists: false,
        }
    }
}

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ImportReport {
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
    /// Records that repeat an earlier one of the same file, which stands.
    pub duplicates: u64,
    /// Records of a damaged file whose text was put right.
    pub restored: u64,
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
