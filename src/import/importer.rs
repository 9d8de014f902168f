//! Stores a word list's records in a dictionary.
//!
//! An import only adds: what a record leaves out is kept from before, and a record that says
//! nothing new writes nothing.

use std::io::{Read, Seek};

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::{self, IdiomRecord, Input, Record};
use super::read_ahead::{Item, NewRecord, each_item};
use super::report::{Effect, ImportOptions, ImportReport, SampleRecord};
use super::restoration::Restoration;
use crate::dictionary::audit::{Audited, Finding, FindingKind};
use crate::dictionary::change::{Change, Editor};
use crate::dictionary::derived::Scripts;
use crate::dictionary::identity::simplified_form;
use crate::dictionary::idiom::{Idiom, IdiomId, Source};
use crate::dictionary::lexicon::LexiconEntry;
use crate::dictionary::named::DictName;
use crate::dictionary::overrides::{Action, Original, Override};
use crate::dictionary::precedence::{Claims, Quality, choose_reading, replaces, trusted_reading};
use crate::dictionary::{builtin, lexicon};
use crate::error::{Error, ErrorKind, Problem, Result, quoted};
use crate::reading::{Reading, Word, miscounted, split_by_characters};
use crate::watch::{Event, Watch};

/// A rank stands for this count divided by it, as word counts tend to fall.
const COUNT_OF_FIRST_RANK: u64 = 10_000_000;

pub(crate) struct Importer<'a> {
    dictionary: Editor<'a>,
    pub(super) options: ImportOptions,
    /// Ranks give counts only to a dictionary that has no real ones, with which they could not be compared.
    takes_ranks: bool,
    /// It has no idioms but those of the file that is being read, which repeats none.
    is_empty: bool,
    /// The idioms that may have findings. Knowing them, like the next, spares a query for each record.
    with_findings: FxHashSet<IdiomId>,
    had_restorations: bool,
    overrides: FxHashMap<Word, Override>,
    /// The overridden words, by their simplified forms.
    overridden: FxHashMap<Word, Word>,
    report: ImportReport,
    has_warned_of_links: bool,
    /// Hears of each record or file that is left out.
    watch: Watch,
}

impl<'a> Importer<'a> {
    pub fn new(change: &Change<'a>, name: &DictName, options: ImportOptions) -> Result<Self> {
        let dictionary = if options.update_only { change.open(name) } else { change.open_or_create(name) }?;
        let overrides = dictionary.overrides()?;
        let counted = "SELECT 1 FROM idiom WHERE dictionary_id = ? AND frequency > 0";
        Ok(Self {
            takes_ranks: !change.store.has_row(counted, [dictionary.id])?,
            overridden: overrides
                .iter()
                .map(|users| (simplified_form(&users.word), users.word.clone()))
                .collect(),
            overrides: overrides.into_iter().map(|users| (users.word.clone(), users)).collect(),
            is_empty: false,
            with_findings: FxHashSet::default(),
            had_restorations: false,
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

    /// Loads one file that is no archive.
    pub fn list(&mut self, input: Input<'_, impl Read + Seek + Send>) -> Result<()> {
        let name = input.name;
        self.take_stock()?;
        let mut good = 0;
        let mut bad = 0;
        let tables = each_item(input, &self.options.for_reading(), self.is_empty, |spot, item| {
            self.watch.cancel.check()?;
            match item.and_then(|item| self.take(item)) {
                Ok(()) => good += 1,
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                Err(error) if self.options.strict => return Err(spot.blame(error, name)),
                Err(error) => {
                    bad += 1;
                    self.warn(&spot.blame(error, name));
                }
            }
            Ok(())
        })?;
        let columns: Vec<_> = tables
            .iter()
            .filter(|table| !table.passed_over)
            .flat_map(|table| table.columns.clone())
            .collect();
        if good == 0 {
            return Err(Problem::NotAWordList { name: name.to_owned() }.into());
        }
        if is_much(bad, good + bad) && !self.options.skip_bad {
            let columns = format::describe(&columns);
            return Err(
                Problem::MostlyBad { name: name.to_owned(), bad, records: good + bad, columns }.into()
            );
        }
        self.report.skipped += bad;
        self.report.columns.extend(columns);
        self.report.tables.extend(tables);
        Ok(())
    }

    fn take_stock(&mut self) -> Result<()> {
        let store = self.dictionary.store;
        self.is_empty =
            !store.has_row("SELECT 1 FROM idiom WHERE dictionary_id = ?", [self.dictionary.id])?;
        self.had_restorations =
            store.has_row("SELECT 1 FROM restoration WHERE dictionary_id = ?", [self.dictionary.id])?;
        self.with_findings = FxHashSet::from_iter(
            store.rows("SELECT idiom_id FROM finding", [], |row| row.get::<_, IdiomId>(0))?,
        );
        Ok(())
    }

    fn findings_of(&self, old: &Idiom) -> Result<Vec<Finding>> {
        if self.with_findings.contains(&old.id) {
            self.dictionary.findings_of(old.id)
        } else {
            Ok(Vec::new())
        }
    }

    pub(super) fn warn(&self, warning: &Error) {
        self.watch.tell(Event::Warning(warning));
    }

    fn count(&mut self, effect: Effect, sample: impl FnOnce() -> SampleRecord) {
        self.report.count(effect);
        if self.options.dry_run && self.report.wants_sample(effect) {
            self.report.samples.push(sample());
        }
    }

    fn take(&mut self, item: Item) -> Result<()> {
        let Item::New(NewRecord { record, audited, scripts, restoration }) = item else {
            self.report.duplicates += 1;
            return Ok(());
        };
        match record {
            Record::Idiom(idiom) => self.take_idiom(idiom, audited, scripts, restoration.as_deref()),
            Record::Lexicon(entry) => self.take_entry(&entry, restoration.as_deref()),
        }
    }

    fn take_entry(&mut self, entry: &LexiconEntry, restoration: Option<&Restoration>) -> Result<()> {
        if let Some(restoration) = restoration {
            self.dictionary.keep_restored_entry(entry, restoration)?;
            self.report.restored += 1;
        }
        let stored = lexicon::put(&self.dictionary, entry)?;
        let effect = if stored.is_new { Effect::New } else { Effect::Same };
        self.count(effect, || SampleRecord {
            word: entry.headword().to_owned(),
            pinyin: None,
            frequency: None,
            meaning: entry.explanation().map(str::to_owned),
            effect,
        });
        self.report.repaired += u64::from(stored.is_repaired);
        Ok(())
    }

    /// The dictionary's row for the record. The record takes the script in which the word is known.
    fn find_earlier(&self, record: &mut IdiomRecord) -> Result<Option<Idiom>> {
        if self.is_empty && self.overridden.is_empty() {
            return Ok(None);
        }
        if let Some(idiom) = self.dictionary.idiom(&record.word)? {
            return Ok(Some(idiom));
        }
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
        scripts: Option<Scripts>,
        restoration: Option<&Restoration>,
    ) -> Result<()> {
        let old = self.find_earlier(&mut record)?;
        let had_reading = record.source.pinyin.is_some();
        let brings_reading = self.weigh_reading(&mut record, own_audit.as_ref(), old.as_ref())?;
        let from_rank =
            record.rank.filter(|_| self.takes_ranks).map(|rank| COUNT_OF_FIRST_RANK / rank.saturating_add(1));
        record.source.frequency = record.source.frequency.or(from_rank);
        let users = self.overrides.get(&record.word).cloned();
        if let Some(users) = &users {
            self.update_original(&record, users)?;
        }
        let is_removed = users.as_ref().is_some_and(|users| users.action == Action::Remove);
        if is_removed || (old.is_none() && self.options.update_only) {
            return Ok(());
        }
        self.warn_once_of_links(&record);

        let IdiomRecord { word, mut source, mut meaning, related, is_trusted, .. } = record;
        if users.as_ref().is_some_and(|users| users.explanation.is_some()) {
            meaning.explanation = None;
        }
        if let Some(old) = &old {
            source = source.over(&old.source);
        }
        let claims = Claims {
            users: users.as_ref().and_then(|users| users.pinyin.as_ref()),
            trusted: trusted_reading(&word, &source, is_trusted, old.as_ref())?,
            // It is no use if the pinyin that counts is not the one that it judged.
            audited: own_audit.filter(|_| brings_reading || (!had_reading && source.pinyin.is_none())),
        };
        let audited = choose_reading(&word, &source, claims)?;
        self.report.repaired += u64::from(brings_reading && audited.is_repaired());

        let is_new = old.is_none();
        let reading = audited.reading.clone();
        let frequency = source.frequency;
        let (id, has_new_row) =
            self.write_if_changed(old, &word, source, audited, scripts.filter(|_| users.is_none()))?;
        let has_new_meaning = self.dictionary.add_meaning(id, &meaning)?;
        let has_new_related = self.dictionary.add_related(&word, &related)?;
        if has_new_meaning && self.had_restorations {
            self.dictionary.forget_restored(&word, &meaning)?;
        }
        if let Some(restoration) = restoration {
            self.dictionary.keep_restored_idiom(&word, restoration)?;
            self.report.restored += 1;
        }
        let effect = match has_new_row || has_new_meaning || has_new_related {
            _ if is_new => Effect::New,
            true => Effect::Updated,
            false => Effect::Same,
        };
        self.count(effect, || SampleRecord {
            word: word.into(),
            pinyin: Some(reading.to_string()),
            frequency,
            meaning: meaning.explanation.or(meaning.english),
            effect,
        });
        Ok(())
    }

    /// Takes the record's pinyin away if what is stored is as good, and tells whether it still has any.
    fn weigh_reading(
        &self,
        record: &mut IdiomRecord,
        audited: Option<&Audited>,
        old: Option<&Idiom>,
    ) -> Result<bool> {
        let Some(pinyin) = &record.source.pinyin else { return Ok(false) };
        let quality = audited.map_or(Quality::Unparsed, |audited| Quality::of(pinyin, &audited.findings));
        let can_be_kept =
            || Quality::of(pinyin, &[]) == Quality::Whole && Reading::of(&record.word, pinyin).is_ok();
        record.is_trusted = record.is_trusted || (self.options.keep_readings && can_be_kept());
        let Some(audited) = audited.filter(|_| !record.is_trusted) else { return Ok(true) };
        if self.options.strict {
            refuse_miscounted(&record.word, audited)?;
        }
        let Some(old) = old.filter(|old| old.source.pinyin.as_ref() != Some(pinyin)) else { return Ok(true) };
        let findings = self.findings_of(old)?;
        let earlier = old.source.pinyin.as_ref().map(|earlier| Quality::of(earlier, &findings));
        if replaces(old, earlier, audited, quality) {
            return Ok(true);
        }
        if quality == Quality::Unparsed {
            self.warn(&Error::bad_record(format!(
                "{} is no reading of {}, which stays {}",
                quoted(pinyin),
                old.word,
                old.reading
            )));
        }
        record.source.pinyin = None;
        Ok(false)
    }

    /// Returns the idiom's number, and whether its row had to be written.
    fn write_if_changed(
        &self,
        old: Option<Idiom>,
        word: &Word,
        source: Source,
        audited: Audited,
        scripts: Option<Scripts>,
    ) -> Result<(IdiomId, bool)> {
        if let Some(old) = &old
            && old.source == source
            && old.reading == audited.reading
            && old.origin == audited.origin
            && self.findings_of(old)? == audited.findings
        {
            return Ok((old.id, false));
        }
        let scripts = scripts.unwrap_or_else(|| Scripts::of(word, source.word.as_deref()));
        Ok((self.dictionary.put_idiom(old.map(|old| old.id), word.clone(), scripts, source, audited)?, true))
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

/// Whether so many bad records suggest that the file is misread, rather than sloppy.
fn is_much(bad: u64, records: u64) -> bool {
    const FEW: u64 = 2;
    bad > FEW && 4 * bad > records
}
