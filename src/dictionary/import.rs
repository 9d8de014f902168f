//! Loads files into a dictionary, all in one transaction.
//!
//! An import only adds: what a record leaves out is kept from before, and a record that says
//! nothing new writes nothing.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::audit::{Audited, FindingKind};
use super::catalogue::DictName;
use super::change::{Change, Editor};
use super::format::{self, IdiomRecord, Record};
use super::identity::simplified_form;
use super::idiom::{Idiom, IdiomId, Source};
use super::lexicon::LexiconEntry;
use super::overrides::{Action, Original, Override};
use super::precedence::{Claims, choose_reading, only_confirms, trusted_reading};
use super::read_ahead::{Item, NewRecord, each_item};
use super::restoration::Restoration;
use super::{builtin, lexicon};
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::reading::{Word, miscounted, split_by_characters};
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
    /// Records of a damaged file whose text was put right.
    #[serde(default)]
    pub restored: u64,
}

pub(crate) struct Importer<'a> {
    dictionary: Editor<'a>,
    options: Options,
    overrides: FxHashMap<Word, Override>,
    /// The overridden words, by their simplified forms.
    overridden: FxHashMap<Word, Word>,
    report: ImportReport,
    has_warned_of_links: bool,
    /// Hears of each record or file that is left out.
    watch: Watch,
}

impl<'a> Importer<'a> {
    pub fn new(change: &Change<'a>, name: &DictName, options: Options) -> Result<Self> {
        let dictionary = if options.update_only { change.open(name) } else { change.open_or_create(name) }?;
        let overrides = dictionary.overrides()?;
        Ok(Self {
            overridden: overrides
                .iter()
                .map(|users| (simplified_form(&users.word), users.word.clone()))
                .collect(),
            overrides: overrides.into_iter().map(|users| (users.word.clone(), users)).collect(),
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
        let Item::New(NewRecord { record, audited, restoration }) = item else {
            self.report.duplicates += 1;
            return Ok(());
        };
        match record {
            Record::Idiom(idiom) => self.take_idiom(idiom, audited, restoration.as_deref()),
            Record::Lexicon(entry) => self.take_entry(&entry, restoration.as_deref()),
        }
    }

    fn take_entry(&mut self, entry: &LexiconEntry, restoration: Option<&Restoration>) -> Result<()> {
        if let Some(restoration) = restoration {
            self.dictionary.keep_restored_entry(entry, restoration)?;
            self.report.restored += 1;
        }
        let stored = lexicon::put(&self.dictionary, entry)?;
        self.report.imported += 1;
        self.report.added += u64::from(stored.is_new);
        self.report.repaired += u64::from(stored.is_repaired);
        Ok(())
    }

    /// The dictionary's row for the record. The record takes the script in which the word is known.
    fn find_earlier(&self, record: &mut IdiomRecord) -> Result<Option<Idiom>> {
        if let Some(stored) = self.dictionary.stored_form(&record.word)? {
            record.word = stored;
            return self.dictionary.idiom(&record.word);
        }
        if let Some(removed) = self.overridden.get(&simplified_form(&record.word)) {
            record.word = removed.clone();
        }
        Ok(None)
    }

    /// `own_audit` is that of the record's own pinyin, or of the word alone if it has none.
    fn take_idiom(
        &mut self,
        mut record: IdiomRecord,
        own_audit: Option<Audited>,
        restoration: Option<&Restoration>,
    ) -> Result<()> {
        let old = self.find_earlier(&mut record)?;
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
        if !is_trusted
            && let Some(old) = &old
            && let Some(audited) = &own_audit
            && only_confirms(old, audited)
        {
            source.pinyin = None;
        }
        let brings_reading = source.pinyin.is_some();
        if let Some(old) = &old {
            source = source.over(&old.source);
        }
        let claims = Claims {
            users: users.as_ref().and_then(|users| users.pinyin.as_ref()),
            trusted: trusted_reading(&word, &source, is_trusted, old.as_ref())?,
            // It is no use if the pinyin that counts is an earlier import's.
            audited: own_audit.filter(|_| brings_reading || source.pinyin.is_none()),
        };
        let audited = choose_reading(&word, &source, claims)?;
        if self.options.strict && brings_reading {
            refuse_miscounted(&word, &audited)?;
        }

        self.report.imported += 1;
        self.report.repaired += u64::from(brings_reading && audited.is_repaired());
        let is_new = old.is_none();
        let (id, has_new_row) = self.write_if_changed(old, &word, source, audited)?;
        let has_new_meaning = self.dictionary.add_meaning(id, &meaning)?;
        if has_new_meaning && !is_new {
            self.dictionary.forget_restored(&word, &meaning)?;
        }
        if let Some(restoration) = restoration {
            self.dictionary.keep_restored_idiom(&word, restoration)?;
            self.report.restored += 1;
        }
        self.report.added += u64::from(is_new);
        self.report.updated += u64::from(!is_new && (has_new_meaning || has_new_row));
        Ok(())
    }

    /// Returns the idiom's number, and whether its row had to be written.
    fn write_if_changed(
        &self,
        old: Option<Idiom>,
        word: &Word,
        source: Source,
        audited: Audited,
    ) -> Result<(IdiomId, bool)> {
        if let Some(old) = &old
            && old.source == source
            && old.reading == audited.reading
            && old.origin == audited.origin
            && self.dictionary.findings_of(old.id)? == audited.findings
        {
            return Ok((old.id, false));
        }
        Ok((self.dictionary.put_idiom(old.map(|old| old.id), word.clone(), source, audited)?, true))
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
            if finding.kind == FindingKind::Miscounted
                && builtin::ruling(simplified_form(word).as_str()).is_none() =>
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
