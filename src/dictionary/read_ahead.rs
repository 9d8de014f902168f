//! Parses and audits a file on a second thread, while the caller's thread writes.

use std::io::Read;
use std::sync::mpsc;

use rustc_hash::FxHashSet;

use super::audit::{Audited, audit};
use super::format::{Record, read_records};
use crate::error::{Problem, Result};
use crate::threads::join;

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
        // Sending fails only when the import has stopped, with an error of its own.
        let send = |batch| sender.send(batch).map_err(|_| Problem::Cancelled.into());
        let mut seen = FxHashSet::default();
        let mut batch = Vec::new();
        read_records(name, input, &mut |line, record| {
            let to_item =
                |record: Record| if seen.insert(record.identity()) { audited(record) } else { Item::Repeat };
            batch.push((line, record.map(to_item)));
            if batch.len() < BATCH { Ok(()) } else { send(std::mem::take(&mut batch)) }
        })?;
        send(batch)
    };
    std::thread::scope(|scope| {
        let reader = scope.spawn(read);
        for (line, item) in batches.into_iter().flatten() {
            visit(line, item)?;
        }
        join(reader)
    })
}

fn audited(record: Record) -> Item {
    let audited = match &record {
        Record::Idiom(idiom) => audit(&idiom.word, idiom.source.pinyin.as_deref()).ok(),
        Record::Lexicon(_) => None,
    };
    Item::New(record, audited)
}
