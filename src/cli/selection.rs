//! The options that choose idioms, for `find` and for the puzzles.

use std::io;
use std::path::{Path, PathBuf};

use super::context::TierLimit;
use crate::api::import::ImportSource;
use crate::api::lookup::{FindRequest, Sentiment};
use crate::api::{Database, IdiomSelection};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Conditions {
    /// The initial at a position (from 1, or `last`); leave it empty for none
    #[arg(long, value_name = "POSITION=INITIAL")]
    initial: Vec<String>,
    /// The final at a position
    #[arg(long = "final", value_name = "POSITION=FINAL")]
    finals: Vec<String>,
    /// The tone at a position; 0 is neutral
    #[arg(long, value_name = "POSITION=TONE")]
    tone: Vec<String>,
    /// Words that the explanation contains
    #[arg(short, long, value_name = "TEXT")]
    meaning: Vec<String>,
    /// What you want to say, in Chinese or English; the idioms that say it best come first
    #[arg(short, long, value_name = "TEXT")]
    about: Option<String>,
    /// A theme that it must have; `miti themes` lists them
    #[arg(long, value_name = "THEME")]
    theme: Vec<String>,
    /// Whether it praises or blames
    #[arg(long)]
    sentiment: Option<Sentiment>,
    /// Which of its characters are the same, such as AABB, ABAC or ABCC
    #[arg(long)]
    shape: Option<String>,
    /// A label that an imported list gives it, such as 第一单元 or 年级=三; the list's order is kept
    #[arg(long, value_name = "[NAME=]VALUE")]
    label: Vec<String>,
    /// The number of characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    #[command(flatten)]
    rarest: TierLimit,
}

impl Conditions {
    pub fn request(self, pattern: &[String]) -> FindRequest {
        FindRequest {
            pattern: (!pattern.is_empty()).then(|| pattern.join(" ")),
            initial: self.initial,
            r#final: self.finals,
            tone: self.tone,
            meaning: (!self.meaning.is_empty()).then(|| self.meaning.join(" ")),
            about: self.about,
            theme: self.theme,
            sentiment: self.sentiment,
            shape: self.shape,
            label: self.label,
            length: self.length,
            tier: self.rarest.tier,
            ..FindRequest::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which idioms")]
pub struct Selection {
    /// A pattern, as `find` takes it
    pattern: Vec<String>,
    /// Your own list: any file that `import` reads; - is standard input
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Selection {
    pub fn read(self, database: &Database) -> Result<IdiomSelection> {
        Ok(IdiomSelection {
            list: words_in(self.list.as_deref(), database)?,
            find: self.conditions.request(&self.pattern),
        })
    }
}

pub fn words_in(file: Option<&Path>, database: &Database) -> Result<Vec<String>> {
    match file {
        Some(path) if path == "-" => {
            database.words_in(ImportSource::Stream("standard input".to_owned(), Box::new(io::stdin())))
        }
        Some(path) => database.words_in(ImportSource::Path(path.to_owned())),
        None => Ok(Vec::new()),
    }
}
