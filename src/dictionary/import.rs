//! Loads files into a dictionary, all in one transaction.
//!
//! An import only adds: what a record leaves out is kept from before, and a record that says
//! nothing new writes nothing.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::audit::{Audited, FindingKind, Origin};
use super::edit::{Action, Override};
use super::format::{self, IdiomRecord, Record};
use super::idiom::Idiom;
use super::read_ahead::{Item, each_item};
use super::{DictName, Dictionary, builtin, derived, lexicon};
use crate::error::{Error, ErrorKind, Result};
use crate::reading::{Reading, Word, miscounted, split_by_characters};
use crate::store::Store;

const LIST_EXTENSIONS: [&str; 6] = ["csv", "json", "jsonl", "ndjson", "tsv", "txt"];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// A bad record fails the import instead of being skipped.
    pub strict: bool,
    /// Words that the dictionary lacks are passed over.
    pub update_only: bool,
}

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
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
    dictionary: Dictionary<'a>,
    options: Options,
    overrides: FxHashMap<Word, Override>,
    report: ImportReport,
    warned_of_links: bool,
    warn: &'a mut dyn FnMut(Error),
}

/// Runs `load` as one import. `warn` hears of each record or file that is left out.
pub(crate) fn run<'a>(
    store: &'a Store,
    name: &DictName,
    options: Options,
    warn: &'a mut dyn FnMut(Error),
    load: impl FnOnce(&mut Importer<'a>) -> Result<()>,
) -> Result<ImportReport> {
    store.write_in_bulk(|| {
        let dictionary = if options.update_only {
            Dictionary::open(store, name)
        } else {
            Dictionary::open_or_create(store, name)
        }?;
        let overrides = dictionary.overrides()?;
        let mut importer = Importer {
            dictionary,
            options,
            overrides,
            report: ImportReport::default(),
            warned_of_links: false,
            warn,
        };
        load(&mut importer)?;
        importer.dictionary.mark_fresh()?;
        Ok(importer.report)
    })
}

/// Loads the built-in idioms into `name`, and the built-in phrases into their own dictionary.
pub(crate) fn builtin_lists(store: &Store, name: &DictName) -> Result<ImportReport> {
    let load = |name: &DictName, list: &str| {
        run(store, name, Options::default(), &mut drop, |importer| {
            importer.stream("the built-in list", list.as_bytes())
        })
    };
    store.write_in_bulk(|| {
        if *name == DictName::phrases() {
            return load(name, builtin::PHRASES);
        }
        let idioms = load(name, builtin::XINHUA)?;
        if *name == DictName::xinhua() {
            let forget_links = "UPDATE idiom SET given_head = NULL, given_tail = NULL WHERE \
         dictionary_id = ? AND given_head NOT NULL";
            store.run(forget_links, [Dictionary::open(store, name)?.id])?;
            derived::refresh(store)?;
        }
        load(&DictName::phrases(), builtin::PHRASES)?;
        Ok(idioms)
    })
}

/// Saves a stream to a temporary file, so that a slow pipe does not keep the database locked.
pub(crate) fn spool(name: &str, input: impl Read) -> Result<File> {
    let mut file = tempfile::tempfile()?;
    let length = io::copy(&mut input.take(format::MAX_FILE_BYTES + 1), &mut file)
        .map_err(|error| Error::from(error).at(name))?;
    format::require_within(name, length, format::MAX_FILE_BYTES)?;
    file.rewind()?;
    Ok(file)
}

impl Importer<'_> {
    /// Loads a file, or the word lists in a folder and in its `data` folder.
    pub fn path(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        if !path.is_dir() {
            let file = File::open(path).map_err(|error| Error::from(error).at(&name))?;
            format::require_within(&name, file.metadata()?.len(), format::MAX_FILE_BYTES)?;
            return self.stream(&name, file);
        }
        let mut found = false;
        for file in lists_in(path).map_err(|error| error.at(&name))? {
            if format::is_word_list(&file) {
                found = true;
                self.path(&file)?;
            } else {
                (self.warn)(Error::input(format!("{} is not a word list; passed over", file.display())));
            }
        }
        found.then_some(()).ok_or_else(|| Error::input(format!("{name} has no word lists")))
    }

    pub fn stream(&mut self, name: &str, input: impl Read + Send) -> Result<()> {
        let mut usable = 0;
        each_item(name, input, |line, item| {
            let taken = item.and_then(|item| self.take(item));
            usable += u64::from(taken.is_ok());
            taken.or_else(|error| self.reject(error, &format!("{name} line {line}")))
        })?;
        if usable == 0 {
            return Err(Error::input(format!("{name} has no words that miti can read"))
                .with_hint("`miti import --help` lists the formats"));
        }
        Ok(())
    }

    fn reject(&mut self, error: Error, place: &str) -> Result<()> {
        match error.kind() {
            ErrorKind::Input if !self.options.strict => {
                self.report.skipped += 1;
                (self.warn)(error.at(place));
                Ok(())
            }
            ErrorKind::Input if error.hint().is_none() => {
                Err(error.at(place).with_hint("fix the line, or drop --strict to skip it"))
            }
            ErrorKind::Input => Err(error.at(place)),
            _ => Err(error),
        }
    }

    fn take(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Repeat => self.report.duplicates += 1,
            Item::New(Record::Idiom(idiom), audited) => self.take_idiom(idiom, audited)?,
            Item::New(Record::Lexicon(entry), _) => {
                let outcome = lexicon::put(&self.dictionary, &entry)?;
                self.report.imported += 1;
                self.report.added += u64::from(outcome.is_new);
                self.report.repaired += u64::from(outcome.is_repaired);
            }
        }
        Ok(())
    }

    fn take_idiom(&mut self, record: IdiomRecord, own_audit: Option<Audited>) -> Result<()> {
        let IdiomRecord { word, mut source, mut meaning, is_trusted } = record;
        let old = self.dictionary.idiom(&word)?;
        let users = self.overrides.get(&word);
        if users.is_some_and(|users| users.action == Action::Remove)
            || (old.is_none() && self.options.update_only)
        {
            return Ok(());
        }
        meaning.explanation.take_if(|_| users.is_some_and(|users| users.explanation.is_some()));
        if source.links.is_some()
            && self.dictionary.name == DictName::xinhua()
            && !std::mem::replace(&mut self.warned_of_links, true)
        {
            (self.warn)(Error::input(
                "the contest's links now replace those of xinhua; `miti import` with no \
                     file undoes that, and --dict contest keeps them apart",
            ));
        }
        // A reading that only agrees with the chosen one leaves the earlier source and its findings be.
        let agrees = |(old, own): (&Idiom, &Audited)| {
            old.source.pinyin.is_some() && old.reading == own.reading && !own.is_repaired()
        };
        source.pinyin.take_if(|_| !is_trusted && old.as_ref().zip(own_audit.as_ref()).is_some_and(agrees));
        let brings_reading = source.pinyin.is_some();
        let source = match &old {
            Some(old) => source.over(&old.source),
            None => source,
        };
        let users_reading = users.and_then(|users| users.reading.as_ref());
        let trusted_before =
            old.as_ref().filter(|old| old.origin == Origin::User && old.source.pinyin == source.pinyin);
        let audited = match (users_reading, &source.pinyin, trusted_before, own_audit) {
            (None, Some(pinyin), ..) if is_trusted => {
                Audited::trusted(Reading::of(&word, pinyin)?, Origin::User)
            }
            (None, _, Some(old), _) => Audited::trusted(old.reading.clone(), Origin::User),
            (None, pinyin, _, Some(audited)) if brings_reading || pinyin.is_none() => audited,
            _ => source.choose_reading(&word, users_reading)?,
        };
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
        let meaning_changed = self.dictionary.put_meaning(id, &meaning)?;
        self.report.added += u64::from(old_id.is_none());
        self.report.updated += u64::from(old_id.is_some() && (meaning_changed || unchanged.is_none()));
        Ok(())
    }
}

/// A reading of the wrong length is replaced, not repaired, so `--strict` does not let it pass.
fn refuse_miscounted(word: &Word, audited: &Audited) -> Result<()> {
    match audited.findings.first() {
        Some(finding)
            if finding.kind == FindingKind::Miscounted && builtin::ruling(word.as_str()).is_none() =>
        {
            Err(miscounted(word, split_by_characters(&finding.written, word).len())
                .with_hint("fix the line, or drop --strict to derive the reading"))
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
