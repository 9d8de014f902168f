//! Loads files into a dictionary, all in one transaction.
//!
//! An import only adds: what a record leaves out is kept from before, and a record that says
//! nothing new writes nothing.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::audit::{Audited, FindingKind, Origin};
use super::catalogue::DictName;
use super::change::{Change, Editor};
use super::format::{self, IdiomRecord, Record};
use super::overrides::{Action, Original, Override};
use super::precedence::{Claims, choose_reading, only_confirms};
use super::read_ahead::{Item, each_item};
use super::{builtin, lexicon};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::reading::{Reading, Word, miscounted, split_by_characters};
use crate::watch::{Event, Watch};

const LIST_EXTENSIONS: [&str; 6] = ["csv", "json", "jsonl", "ndjson", "tsv", "txt"];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// A bad record fails the import instead of being skipped.
    pub strict: bool,
    /// Words that the dictionary lacks are passed over.
    pub update_only: bool,
}

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

pub(crate) struct Importer<'a> {
    dictionary: Editor<'a>,
    options: Options,
    overrides: FxHashMap<Word, Override>,
    report: ImportReport,
    has_warned_of_links: bool,
    /// Hears of each record or file that is left out.
    watch: Watch,
}

/// Saves a stream to a temporary file, so that a slow pipe does not keep the database locked.
pub(crate) fn spool(name: &str, input: impl Read) -> Result<File> {
    let mut file = tempfile::tempfile()?;
    let length = io::copy(&mut input.take(format::MAX_FILE_BYTES + 1), &mut file)
        .map_err(|error| Error::from(error).in_file(name))?;
    format::require_within(name, length, format::MAX_FILE_BYTES)?;
    file.rewind()?;
    Ok(file)
}

impl<'a> Importer<'a> {
    pub fn new(change: &Change<'a>, name: &DictName, options: Options) -> Result<Self> {
        let dictionary = if options.update_only { change.open(name) } else { change.open_or_create(name) }?;
        Ok(Self {
            overrides: dictionary.overrides()?.into_iter().map(|users| (users.word.clone(), users)).collect(),
            dictionary,
            options,
            report: ImportReport::default(),
            has_warned_of_links: false,
            watch: change.store.watch(),
        })
    }

    pub fn finish(self) -> ImportReport {
        self.report
    }

    /// Loads a file, or the word lists in a folder and in its `data` folder.
    pub fn path(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        if !path.is_dir() {
            let file = File::open(path).map_err(|error| Error::from(error).in_file(&name))?;
            format::require_within(&name, file.metadata()?.len(), format::MAX_FILE_BYTES)?;
            return self.stream(&name, file);
        }
        let mut has_list = false;
        for file in lists_in(path).map_err(|error| error.in_file(&name))? {
            if format::is_word_list(&file) {
                has_list = true;
                self.path(&file)?;
            } else {
                self.warn(&Error::bad_file(format!("{} is not a word list; passed over", file.display())));
            }
        }
        if has_list { Ok(()) } else { Err(Error::bad_file(format!("{name} has no word lists"))) }
    }

    pub fn stream(&mut self, name: &str, input: impl Read + Send) -> Result<()> {
        let mut has_usable_record = false;
        each_item(name, input, |line, item| {
            self.watch.cancel.check()?;
            match item.and_then(|item| self.take(item)) {
                Ok(()) => has_usable_record = true,
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                Err(error) if self.options.strict => return Err(error.at_line(name, line)),
                Err(error) => {
                    self.report.skipped += 1;
                    self.warn(&error.at_line(name, line));
                }
            }
            Ok(())
        })?;
        if has_usable_record { Ok(()) } else { Err(Problem::NotAWordList { name: name.to_owned() }.into()) }
    }

    fn warn(&self, warning: &Error) {
        self.watch.tell(Event::Warning(warning));
    }

    fn take(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Repeat => self.report.duplicates += 1,
            Item::New(Record::Idiom(idiom), audited) => self.take_idiom(idiom, audited)?,
            Item::New(Record::Lexicon(entry), _) => {
                let stored = lexicon::put(&self.dictionary, &entry)?;
                self.report.imported += 1;
                self.report.added += u64::from(stored.is_new);
                self.report.repaired += u64::from(stored.is_repaired);
            }
        }
        Ok(())
    }

    /// `own_audit` is that of the record's own pinyin, or of the word alone if it has none.
    fn take_idiom(&mut self, record: IdiomRecord, own_audit: Option<Audited>) -> Result<()> {
        let old = self.dictionary.idiom(&record.word)?;
        let users = self.overrides.get(&record.word).cloned();
        if let Some(users) = &users {
            self.update_original(&record, users)?;
        }
        let is_removed = users.as_ref().is_some_and(|users| users.action == Action::Remove);
        if is_removed || (old.is_none() && self.options.update_only) {
            return Ok(());
        }
        self.warn_once_of_links(&record);

        let IdiomRecord { word, mut source, mut meaning, is_trusted } = record;
        if users.as_ref().is_some_and(|users| users.explanation.is_some()) {
            meaning.explanation = None;
        }
        if let (false, Some(old), Some(audited)) = (is_trusted, &old, &own_audit)
            && only_confirms(old, audited)
        {
            source.pinyin = None;
        }
        let brings_reading = source.pinyin.is_some();
        if let Some(old) = &old {
            source = source.over(&old.source);
        }
        let trusted = match (&source.pinyin, &old) {
            (Some(pinyin), _) if is_trusted => Some(Reading::of(&word, pinyin)?),
            (pinyin, Some(old)) if old.origin == Origin::User && old.source.pinyin == *pinyin => {
                Some(old.reading.clone())
            }
            _ => None,
        };
        let claims = Claims {
            users: users.as_ref().and_then(|users| users.pinyin.as_ref()),
            trusted,
            // It is no use if the pinyin that counts is an earlier import's.
            audited: own_audit.filter(|_| brings_reading || source.pinyin.is_none()),
        };
        let audited = choose_reading(&word, &source, claims)?;
        if self.options.strict && brings_reading {
            refuse_miscounted(&word, &audited)?;
        }

        self.report.imported += 1;
        self.report.repaired += u64::from(brings_reading && audited.is_repaired());
        let old_id = old.as_ref().map(|old| old.id);
        let unchanged = old.filter(|old| {
            old.source == source && old.reading == audited.reading && old.origin == audited.origin
        });
        let id = match &unchanged {
            Some(old) => old.id,
            None => self.dictionary.put_idiom(old_id, word, source, audited)?,
        };
        let has_new_meaning = self.dictionary.add_meaning(id, &meaning)?;
        self.report.added += u64::from(old_id.is_none());
        self.report.updated += u64::from(old_id.is_some() && (has_new_meaning || unchanged.is_none()));
        Ok(())
    }

    /// What an override hides is still imported, for the day that the override is reset.
    fn update_original(&self, record: &IdiomRecord, users: &Override) -> Result<()> {
        let earlier = match self.dictionary.original(&record.word, Some(users))? {
            None if self.options.update_only => return Ok(()),
            earlier => earlier.unwrap_or_default(),
        };
        let original = Original {
            is_trusted: if record.source.pinyin.is_some() { record.is_trusted } else { earlier.is_trusted },
            source: record.source.clone().over(&earlier.source),
            meaning: record.meaning.clone().over(earlier.meaning),
        };
        self.dictionary.save_original(&record.word, &original)
    }

    fn warn_once_of_links(&mut self, record: &IdiomRecord) {
        let name = &self.dictionary.name;
        if record.source.links.is_some() && !self.has_warned_of_links && *name == DictName::xinhua() {
            self.warn(&Problem::LinksReplaced { dictionary: name.to_string() }.into());
            self.has_warned_of_links = true;
        }
    }
}

/// A reading of the wrong length is replaced, not repaired, so a strict import does not let it pass.
fn refuse_miscounted(word: &Word, audited: &Audited) -> Result<()> {
    match audited.findings.first() {
        Some(finding)
            if finding.kind == FindingKind::Miscounted && builtin::ruling(word.as_str()).is_none() =>
        {
            Err(miscounted(word, split_by_characters(&finding.written, word).len()))
        }
        _ => Ok(()),
    }
}

/// Checkouts of chinese-xinhua and handle keep their lists in `data` and `src/data`.
fn lists_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in [folder.to_owned(), folder.join("data"), folder.join("src/data")]
        .iter()
        .filter(|folder| folder.is_dir())
    {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let extension = path.extension().unwrap_or_default();
            if path.is_file() && LIST_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
