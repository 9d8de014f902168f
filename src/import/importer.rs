//! Stores the lists of one import as a new layer. Nothing that another layer holds is changed.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cell::IDIOM_CHARACTERS;
use super::files::CheckedList;
use super::record::{IdiomRecord, Record};
use super::report::{Effect, ImportOptions, ImportReport, SampleRecord};
use super::restoration::{Restoration, restore_all};
use crate::dictionary::audit::{Origin, audit};
use crate::dictionary::change::{Change, Editor};
use crate::dictionary::claim::{Claim, Details, Meaning, Presence};
use crate::dictionary::identity::simplified_form;
use crate::dictionary::idiom::Idiom;
use crate::dictionary::layers::{ImportId, ImportKind};
use crate::dictionary::lexicon::LexiconEntry;
use crate::dictionary::precedence::Quality;
use crate::dictionary::slips::slips_among;
use crate::dictionary::{DictName, builtin};
use crate::error::{Error, Problem, Result, quoted};
use crate::reading::{Reading, Word};
use crate::threads::side_by_side;
use crate::watch::Event;

/// A rank stands for this count divided by it, as word counts tend to fall.
const COUNT_OF_FIRST_RANK: u64 = 10_000_000;
/// A longer list is a dictionary, whose variants are meant.
const MOST_PROOFREAD: usize = 5_000;

type Restored<T> = (T, Option<Restoration>);

struct Importer<'a> {
    dictionary: Editor<'a>,
    options: &'a ImportOptions,
    report: ImportReport,
}

pub(crate) fn import(
    change: &Change<'_>,
    name: &DictName,
    lists: Vec<CheckedList>,
    options: &ImportOptions,
) -> Result<ImportReport> {
    let dictionary = if options.update_only { change.open(name) } else { change.open_or_create(name) }?;
    let mut importer = Importer { dictionary, options, report: ImportReport::default() };
    lists.into_iter().try_for_each(|list| importer.list(list))?;
    importer.report.import.take_if(|_| options.dry_run);
    Ok(importer.report)
}

impl Importer<'_> {
    fn list(&mut self, CheckedList { name, records, tables, skipped }: CheckedList) -> Result<()> {
        self.report.skipped += skipped;
        self.report
            .columns
            .extend(tables.iter().filter(|table| !table.passed_over).flat_map(|table| table.columns.clone()));
        self.report.tables.extend(tables);
        let (all, has_idioms) =
            (records.len(), records.iter().any(|record| matches!(record, Record::Idiom(_))));
        let (rows, (mut idioms, entries)) = side_by_side(
            || if has_idioms { self.dictionary.idioms() } else { Ok(FxHashMap::default()) },
            || without_repeats(records),
        );
        let rows = rows?;
        self.report.duplicates += (all - idioms.len() - entries.len()) as u64;
        let spellings = self.dictionary.spellings()?;
        let stored_form = |word: &Word| match simplified_form(word) {
            _ if rows.contains_key(word) => word.clone(),
            simplified if rows.contains_key(&simplified) => simplified,
            simplified => spellings.other_than_simplified(&simplified).unwrap_or(word).clone(),
        };
        if self.options.update_only {
            idioms.retain(|(idiom, _)| rows.contains_key(&stored_form(&idiom.word)));
        }
        if idioms.len() <= MOST_PROOFREAD {
            self.report.slips.extend(slips_among(idioms.iter().map(|(idiom, _)| &idiom.word)));
        }
        let contents = (
            Vec::from_iter(idioms.iter().map(|(idiom, _)| idiom)),
            Vec::from_iter(entries.iter().map(|(entry, _)| entry)),
        );
        let digest = FxBuildHasher.hash_one((contents, self.options.update_only)).cast_signed();
        if self.dictionary.holds_file(digest)? {
            entries.iter().for_each(|(entry, _)| self.count_entry(entry, Effect::Same));
            for (record, _) in &idioms {
                let word = stored_form(&record.word);
                self.count_idiom(record, &word, rows.get(&word), Effect::Same);
            }
            self.report.already_imported.push(name);
            return Ok(());
        }
        let layer =
            self.report.import.map_or_else(|| self.dictionary.add_layer(ImportKind::Files, ""), Ok)?;
        self.report.import = Some(layer);
        self.dictionary.note_file(
            layer,
            name.rsplit(['/', '\\']).next().unwrap_or(&name),
            digest,
            idioms.len() + entries.len(),
        )?;
        self.report.restored +=
            (idioms.iter().map(|(_, how)| how).chain(entries.iter().map(|(_, how)| how)).flatten().count())
                as u64;
        entries.iter().try_for_each(|(entry, restoration)| self.entry(layer, entry, restoration.as_ref()))?;
        let words = idioms.iter().map(|(idiom, _)| stored_form(&idiom.word)).collect();
        self.idioms(layer, &mut idioms, words, &rows)?;
        // Freeing so many texts takes long, and need not hold up the commit.
        let _unless_refused = std::thread::Builder::new().spawn(move || drop((idioms, rows)));
        Ok(())
    }

    fn entry(
        &mut self,
        layer: ImportId,
        entry: &LexiconEntry,
        restoration: Option<&Restoration>,
    ) -> Result<()> {
        let damaged = restoration.and_then(|restoration| restoration.damaged_entry.as_deref());
        let stored = self.dictionary.add_entry(
            layer,
            entry,
            damaged,
            restoration.map(|restoration| &*restoration.json),
        )?;
        self.report.repaired += u64::from(stored.is_repaired);
        self.count_entry(entry, if stored.is_new { Effect::New } else { Effect::Same });
        Ok(())
    }

    /// `words` has each as the dictionary spells it, and `rows` is the dictionary before.
    fn idioms(
        &mut self,
        layer: ImportId,
        idioms: &mut [Restored<IdiomRecord>],
        words: Vec<Word>,
        rows: &FxHashMap<Word, Idiom>,
    ) -> Result<()> {
        self.adapt_to_dictionary(idioms, rows);
        let has_texts = self
            .dictionary
            .store
            .has_row("SELECT 1 FROM layer_claim WHERE dictionary_id = ?", [self.dictionary.id])?;
        let presence = if self.options.update_only { Presence::Updates } else { Presence::Lists };
        let mut unsettled = Vec::new();
        let mut bring_texts = Vec::with_capacity(idioms.len());
        for ((idiom, restoration), word) in idioms.iter().zip(&words) {
            let IdiomRecord { source, meaning, tags, .. } = idiom;
            let shown = if has_texts && *meaning != Meaning::default() {
                self.dictionary.meaning(word)?
            } else {
                Meaning::default()
            };
            bring_texts.push(
                !tags.is_empty()
                    || meaning
                        .texts()
                        .into_iter()
                        .zip(shown.texts())
                        .any(|(new, old)| new.is_some() && new != old),
            );
            let kept = source
                .pinyin
                .as_ref()
                .filter(|_| idiom.is_trusted)
                .map(|pinyin| Reading::of(word, pinyin))
                .transpose()?;
            let claim = Claim {
                source: source.clone(),
                kept: kept.map(|reading| (reading, Origin::User)),
                ..Claim::new(layer, presence)
            };
            let restored = restoration.as_ref().map(|restoration| &*restoration.json);
            let details = Details {
                spelt: Some(&idiom.word).filter(|spelt| *spelt != word),
                meaning: Some(meaning),
                tags,
                restored,
            };
            self.dictionary.add_claim(word, &claim, &details)?;
            if !rows.get(word).is_some_and(|row| claim.kept.is_none() && source.adds_nothing_to(&row.source))
            {
                unsettled.push(word.clone());
            }
            if let Some(broken) = restoration
                .as_ref()
                .and_then(|restoration| restoration.broken_word.as_ref())
                .filter(|broken| rows.contains_key(broken))
            {
                self.dictionary.add_claim(
                    broken,
                    &Claim::new(layer, Presence::Hides),
                    &Details::default(),
                )?;
                unsettled.push(broken.clone());
            }
        }
        let resolutions = self.dictionary.resolve(unsettled)?;
        let resolved: FxHashMap<&Word, _> =
            resolutions.iter().map(|resolution| (&resolution.idiom.word, resolution)).collect();
        for (((record, _), word), brings_texts) in idioms.iter().zip(&words).zip(bring_texts) {
            let resolution = resolved.get(word);
            let Some(row) = resolution.map(|resolution| &resolution.idiom).or(rows.get(word)) else {
                continue;
            };
            let effect = match resolution.is_some_and(|resolution| resolution.has_changed) || brings_texts {
                _ if !rows.contains_key(word) => Effect::New,
                true => Effect::Updated,
                false => Effect::Same,
            };
            self.tell_of_reading(record, row);
            self.count_idiom(record, word, Some(row), effect);
        }
        let is_no_idiom = |word: &&Word| {
            !rows.contains_key(word) && word.len() < IDIOM_CHARACTERS && !builtin::is_listed(word.as_str())
        };
        let mut strays = words.iter().filter(|_| self.dictionary.name.is_xinhua()).filter(is_no_idiom);
        if let Some(word) = strays.next() {
            self.warn(Problem::NotIdioms { word: word.to_string(), others: strays.count() }.into());
        }
        Ok(())
    }

    /// Ranks give counts only where there are no real ones, and the default dictionary links by its readings.
    fn adapt_to_dictionary(&self, idioms: &mut [Restored<IdiomRecord>], rows: &FxHashMap<Word, Idiom>) {
        let has_counts = rows.values().any(|row| row.source.frequency > Some(0));
        let mut had_links = false;
        for (IdiomRecord { source, rank, .. }, _) in idioms {
            source.frequency = source
                .frequency
                .or(rank.filter(|_| !has_counts).map(|rank| COUNT_OF_FIRST_RANK / rank.saturating_add(1)));
            had_links |= source.links.take_if(|_| self.dictionary.name.is_xinhua()).is_some();
        }
        if had_links {
            self.warn(Problem::LinksIgnored { dictionary: self.dictionary.name.to_string() }.into());
        }
    }

    fn tell_of_reading(&mut self, record: &IdiomRecord, row: &Idiom) {
        let Some(pinyin) = &record.source.pinyin else { return };
        if row.source.pinyin.as_ref() == Some(pinyin) {
            self.report.repaired += u64::from(matches!(row.origin, Origin::Repaired | Origin::Ruling));
        } else if audit(&row.word, Some(pinyin))
            .is_ok_and(|audited| Quality::of(pinyin, &audited.findings) == Quality::Unparsed)
        {
            self.warn(Error::bad_record(format!(
                "{} is no reading of {}, which stays {}",
                quoted(pinyin),
                row.word,
                row.reading
            )));
        }
    }

    fn warn(&self, warning: Error) {
        self.dictionary.store.watch().tell(Event::Warning(&warning));
    }

    fn count_entry(&mut self, entry: &LexiconEntry, effect: Effect) {
        self.count(effect, || SampleRecord {
            word: entry.headword().to_owned(),
            pinyin: None,
            frequency: None,
            meaning: entry.explanation().map(str::to_owned),
            effect,
        });
    }

    fn count_idiom(&mut self, record: &IdiomRecord, word: &Word, row: Option<&Idiom>, effect: Effect) {
        self.count(effect, || SampleRecord {
            word: word.to_string(),
            pinyin: row.map(|row| row.reading.to_string()),
            frequency: row.and_then(|row| row.source.frequency),
            meaning: record.meaning.explanation.clone().or(record.meaning.english.clone()),
            effect,
        });
    }

    fn count(&mut self, effect: Effect, sample: impl FnOnce() -> SampleRecord) {
        self.report.count(effect);
        if self.options.dry_run && self.report.wants_sample(effect) {
            self.report.samples.push(sample());
        }
    }
}

/// A repeated idiom adds its texts and labels to the first, and fills its gaps.
fn without_repeats(mut records: Vec<Record>) -> (Vec<Restored<IdiomRecord>>, Vec<Restored<LexiconEntry>>) {
    let restorations = restore_all(&mut records);
    let all = records.len();
    let (mut idioms, mut entries): (Vec<Restored<IdiomRecord>>, Vec<_>) =
        (Vec::with_capacity(all), Vec::new());
    let mut idiom_places: FxHashMap<Word, usize> = FxHashMap::default();
    let mut entry_digests = rustc_hash::FxHashSet::default();
    for (record, restoration) in records.into_iter().zip(restorations) {
        match record {
            Record::Lexicon(entry) if entry_digests.insert(entry.digest()) => {
                entries.push((entry, restoration))
            }
            Record::Lexicon(_) => {}
            Record::Idiom(idiom) => match idiom_places.entry(simplified_form(&idiom.word)) {
                Entry::Occupied(place) => idioms[*place.get()].0.absorb(idiom),
                Entry::Vacant(place) => {
                    place.insert(idioms.len());
                    idioms.push((idiom, restoration));
                }
            },
        }
    }
    (idioms, entries)
}
