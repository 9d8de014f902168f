//! Parses and audits a file on a second thread, while the caller's thread writes.

use std::io::Read;
use std::sync::mpsc;

use rustc_hash::FxHashSet;

use super::audit::{Audited, audit};
use super::format::{Record, read_records};
use crate::error::{Error, Result};

const BATCH: usize = 64;
const BATCHES_AHEAD: usize = 4;

#[allow(clippy::large_enum_variant, reason = "nearly every item is the large one")]
pub(super) enum Item {
    /// An idiom comes with the audit of its own reading, if that could be made.
    New(Record, Option<Audited>),
    /// The same entry as an earlier record of the file.
    Repeat,
}

/// Calls `visit` with each record's line, in order.
pub(super) fn each_item(
    name: &str,
    input: impl Read + Send,
    mut visit: impl FnMut(u64, Result<Item>) -> Result<()>,
) -> Result<()> {
    let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
    let read = move || {
        let send = |batch| sender.send(batch).map_err(|_| Error::input("the import has stopped"));
        let (mut seen, mut batch) = (FxHashSet::default(), Vec::new());
        read_records(name, input, &mut |line, record| {
            batch.push((
                line,
                record.map(
                    |record| if seen.insert(record.identity()) { audited(record) } else { Item::Repeat },
                ),
            ));
            if batch.len() < BATCH { Ok(()) } else { send(std::mem::take(&mut batch)) }
        })?;
        send(batch)
    };
    std::thread::scope(|scope| {
        let reader = scope.spawn(read);
        batches.into_iter().flatten().try_for_each(|(line, item)| visit(line, item))?;
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn audited(record: Record) -> Item {
    let audited = match &record {
        Record::Idiom(idiom) => audit(&idiom.word, idiom.source.pinyin.as_deref()).ok(),
        Record::Lexicon(_) => None,
    };
    Item::New(record, audited)
}
