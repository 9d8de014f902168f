//! Finds the word lists in a path, which may be a file, an archive or a folder, and checks what each gives.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::container::Input;
use super::container::archive::{has_list_extension, unpack};
use super::decode::read_bytes;
use super::limits::{MAX_FILE_BYTES, require_within};
use super::list::{self, List};
use super::record::{Outcome, Record};
use super::report::{ImportOptions, TableReading, describe};
use crate::error::{Error, Problem, Result};
use crate::watch::{Event, Watch};

/// Where the checkouts of chinese-xinhua, chinese-dictionary and handle keep their lists.
#[rustfmt::skip]
const SUBFOLDERS: [&str; 9] = [
    "", "data", "src/data", "character", "idiom", "word", "data/character", "data/idiom", "data/word",
];

/// Whether a file must be a word list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expectation {
    Named,
    /// It lies among others, and is passed over if it is something else.
    Found,
}

/// A file that has been read, and is fit to store.
pub(crate) struct CheckedList {
    pub(super) name: String,
    pub(super) records: Vec<Record>,
    pub(super) tables: Vec<TableReading>,
    pub(super) skipped: u64,
}

impl CheckedList {
    pub fn idioms(&self) -> impl Iterator<Item = String> {
        self.records.iter().filter_map(|record| {
            if let Record::Idiom(idiom) = record { Some(idiom.word.to_string()) } else { None }
        })
    }
}

/// Gathers lists before the database is locked.
pub(crate) struct Gatherer<'a> {
    pub options: &'a ImportOptions,
    /// Hears of each record or file that is left out.
    pub watch: &'a Watch,
    pub lists: Vec<CheckedList>,
}

impl Gatherer<'_> {
    pub fn path(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.open(path, Expectation::Named);
        }
        let name = path.display().to_string();
        let files = lists_in(path).map_err(|error| error.in_file(&name))?;
        self.some_of(&name, |gatherer| {
            files.iter().try_for_each(|file| gatherer.open(file, Expectation::Found))
        })
    }

    /// Takes a file that has no path. It goes to disk first, so that an endless one is refused without filling memory.
    pub fn stream(&mut self, name: &str, stream: impl Read) -> Result<()> {
        let mut spool = tempfile::tempfile()?;
        let length = io::copy(&mut stream.take(MAX_FILE_BYTES + 1), &mut spool);
        require_within(name, length.map_err(|error| Error::from(error).in_file(name))?, MAX_FILE_BYTES)?;
        spool.rewind()?;
        let bytes = read_bytes(name, spool, MAX_FILE_BYTES)?;
        self.file(Input { name: name.to_owned(), path: None, bytes }, Expectation::Named)
    }

    fn open(&mut self, path: &Path, expectation: Expectation) -> Result<()> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::from(error).in_file(&name))?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return self.stream(&name, file);
        }
        require_within(&name, metadata.len(), MAX_FILE_BYTES)?;
        let bytes = read_bytes(&name, file, MAX_FILE_BYTES)?;
        self.file(Input { name, path: Some(path), bytes }, expectation)
    }

    fn file(&mut self, input: Input<'_>, expectation: Expectation) -> Result<()> {
        let Some(files) = unpack(&input.name, &input.bytes)? else { return self.list(input, expectation) };
        let expectation = if files.len() == 1 { expectation } else { Expectation::Found };
        let mut inputs = files.into_iter().map(|(name, bytes)| Input { name, path: None, bytes });
        self.some_of(&input.name, |gatherer| inputs.try_for_each(|input| gatherer.list(input, expectation)))
    }

    fn some_of(&mut self, name: &str, gather: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.lists.len();
        gather(self)?;
        if self.lists.len() > before {
            Ok(())
        } else {
            Err(Error::bad_file(format!("{name} has no word lists")))
        }
    }

    /// A damaged list fails the import even among other files, instead of being passed over.
    fn list(&mut self, input: Input<'_>, expectation: Expectation) -> Result<()> {
        self.watch.cancel.check()?;
        let name = input.name.clone();
        let list = list::read(input, self.options);
        let is_no_list = match &list {
            Ok(list) => list.is_log || 2 * records_in(list) <= list.outcomes.len(),
            Err(error) => {
                matches!(error.problem(), Problem::NotAWordList { .. } | Problem::UnreadableFormat { .. })
            }
        };
        if is_no_list && expectation == Expectation::Found {
            self.watch
                .tell(Event::Warning(&Error::bad_file(format!("{name} is not a word list; passed over"))));
            return Ok(());
        }
        let checked = self.check(name, list?)?;
        self.lists.push(checked);
        Ok(())
    }

    fn check(&self, name: String, List { outcomes, tables, .. }: List) -> Result<CheckedList> {
        let mut records = Vec::with_capacity(outcomes.len());
        let mut skipped = 0;
        for outcome in outcomes {
            skipped += u64::from(matches!(outcome, Outcome::Bad(_)));
            match outcome {
                Outcome::Record(record) => records.push(record),
                Outcome::Bad(error) | Outcome::Flawed(error) if self.options.strict => return Err(error),
                Outcome::Bad(error) | Outcome::Flawed(error) => self.watch.tell(Event::Warning(&error)),
            }
        }
        let all = records.len() as u64 + skipped;
        if records.is_empty() {
            return Err(Problem::NotAWordList { name }.into());
        }
        if is_more_than_a_few(skipped, all) && !self.options.skip_bad {
            let columns =
                tables.iter().find(|table| !table.passed_over).map(|table| describe(&table.columns));
            return Err(Problem::MostlyBad {
                name,
                bad: skipped,
                records: all,
                columns: columns.unwrap_or_default(),
            }
            .into());
        }
        Ok(CheckedList { name, records, tables, skipped })
    }
}

fn records_in(list: &List) -> usize {
    list.outcomes.iter().filter(|outcome| !matches!(outcome, Outcome::Bad(_))).count()
}

/// Large dictionaries have a few hundred words such as 卡拉OK.
fn is_more_than_a_few(bad: u64, records: u64) -> bool {
    bad > u64::max(2, records / 200)
}

fn lists_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in SUBFOLDERS.map(|subfolder| folder.join(subfolder)).iter().filter(|folder| folder.is_dir()) {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_file() && has_list_extension(&path) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
