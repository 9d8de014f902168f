//! Parses, restores and audits a file on a second thread, while the caller's thread writes.

use std::io::{Read, Seek};
use std::sync::mpsc::{self, SyncSender};

use rustc_hash::FxHashSet;

use super::damage::Detector;
use super::format::{Input, ReadOptions, Record, Spot, TableReading, read_records};
use super::restoration::{self, Restoration};
use crate::dictionary::audit::{Audited, audit};
use crate::dictionary::derived::Scripts;
use crate::error::{Problem, Result};
use crate::threads::join;

const BATCH: usize = 64;
const BATCHES_AHEAD: usize = 4;

/// So many records are held back until it is known whether the file is damaged.
const RECORDS_EXAMINED: usize = 2_000;

#[allow(clippy::large_enum_variant, reason = "nearly every item is the large one")]
pub(super) enum Item {
    New(NewRecord),
    /// The same entry as an earlier record of the file.
    Repeat,
}

pub(super) struct NewRecord {
    pub record: Record,
    /// For an idiom, the audit of its own pinyin or else of the word alone, if that could be made.
    pub audited: Option<Audited>,
    /// For an idiom that is sure to be new.
    pub scripts: Option<Scripts>,
    pub restoration: Option<Box<Restoration>>,
}

type Batch = Vec<(Spot, Result<Item>)>;

/// Calls `visit` with each record and its place, in order, and says how the file was read.
pub(super) fn each_item(
    input: Input<'_, impl Read + Seek + Send>,
    options: &ReadOptions,
    are_all_new: bool,
    mut visit: impl FnMut(Spot, Result<Item>) -> Result<()>,
) -> Result<Vec<TableReading>> {
    let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
    let read = move || {
        let mut reader = Reader::new(sender, are_all_new);
        let read = read_records(input, options, &mut |spot, record| reader.take(spot, record));
        reader.send_held().and(read)
    };
    std::thread::scope(|scope| {
        let reader = scope.spawn(read);
        for (spot, item) in batches.into_iter().flatten() {
            visit(spot, item)?;
        }
        join(reader)
    })
}

struct Reader {
    sender: SyncSender<Batch>,
    /// Records that have been parsed and not yet sent.
    held: Vec<(Spot, Result<Record>)>,
    detector: Detector,
    /// `None` until the first records are sent.
    is_damaged: Option<bool>,
    seen: FxHashSet<i64>,
    are_all_new: bool,
}

impl Reader {
    fn new(sender: SyncSender<Batch>, are_all_new: bool) -> Self {
        let seen = FxHashSet::default();
        Self { sender, held: Vec::new(), detector: Detector::default(), is_damaged: None, seen, are_all_new }
    }

    fn take(&mut self, spot: Spot, mut record: Result<Record>) -> Result<()> {
        let is_examining = self.is_damaged.is_none() && !self.detector.is_cleared();
        if is_examining && let Ok(record) = &mut record {
            restoration::examine(&mut self.detector, record);
        }
        self.held.push((spot, record));
        let enough = if is_examining { RECORDS_EXAMINED } else { BATCH };
        if self.held.len() < enough { Ok(()) } else { self.send_held() }
    }

    fn send_held(&mut self) -> Result<()> {
        let is_damaged = *self.is_damaged.get_or_insert_with(|| self.detector.is_damaged());
        let mut held = std::mem::take(&mut self.held).into_iter().peekable();
        while held.peek().is_some() {
            let prepare = |(spot, record): (Spot, Result<Record>)| {
                (spot, record.map(|record| self.item(record, is_damaged)))
            };
            let batch = held.by_ref().take(BATCH).map(prepare).collect();
            // Sending fails only when the import has stopped, with an error of its own.
            self.sender.send(batch).map_err(|_| Problem::Cancelled)?;
        }
        Ok(())
    }

    fn item(&mut self, mut record: Record, is_damaged: bool) -> Item {
        let restoration = is_damaged.then(|| restoration::restore(&mut record)).flatten().map(Box::new);
        if !self.seen.insert(record.identity()) {
            return Item::Repeat;
        }
        let audited = match &record {
            Record::Idiom(idiom) => audit(&idiom.word, idiom.source.pinyin.as_deref()).ok(),
            Record::Lexicon(_) => None,
        };
        let scripts = match &record {
            Record::Idiom(idiom) if self.are_all_new => {
                Some(Scripts::of(&idiom.word, idiom.source.word.as_deref()))
            }
            _ => None,
        };
        Item::New(NewRecord { record, audited, scripts, restoration })
    }
}
