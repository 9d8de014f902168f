//! Joins the shards of a search into one job.

use std::ops::Range;
use std::path::PathBuf;

use super::ranges::Shard;
use super::search::{Coverage, Report, Search};
use super::tables;
use crate::error::{Error, Result};
use crate::store::Store;
use crate::store::job::{Job, JobKind};

pub(crate) struct Merged {
    pub report: Report,
    /// The hands that no shard has tested.
    pub gaps: Vec<Range<u64>>,
    /// The shards that those hands belong to.
    pub unfinished: Vec<Shard>,
}

/// One job's saved work.
struct Piece {
    report: Report,
    tested: Vec<Range<u64>>,
}

/// Merges the shard jobs of these files and of `store` itself: one job for each search among them.
pub(crate) fn merge(store: &Store, files: &[PathBuf]) -> Result<Vec<Merged>> {
    store.require_saved()?;
    let mut pieces = pieces_in(store)?;
    pieces.retain(|piece| piece.report.search.shard != Shard::WHOLE);
    for file in files {
        let read = Store::open_other(file).and_then(|other| pieces_in(&other));
        match read.map_err(|error| Error::input(error).at(file.display()))? {
            found if found.is_empty() => {
                return Err(Error::input(format!("{} has no hand search", file.display())));
            }
            found => pieces.extend(found),
        }
    }
    if pieces.is_empty() {
        return Err(Error::input("there are no shards to merge")
            .with_hint("name the databases that ran with --shard"));
    }
    let whole_of = |piece: &Piece| Search { shard: Shard::WHOLE, ..piece.report.search.clone() };
    let mut merged = Vec::new();
    while let Some(whole) = pieces.first().map(whole_of) {
        let shards = pieces.extract_if(.., |piece| whole_of(piece) == whole).collect();
        merged.push(join(store, &whole, shards)?);
    }
    Ok(merged)
}

fn pieces_in(store: &Store) -> Result<Vec<Piece>> {
    let piece = |job: Job| {
        Ok(Piece { tested: tables::tested(store, job.id)?.iter().collect(), report: Report::of(store, job)? })
    };
    store.snapshot(|| Job::all(store, JobKind::Hand)?.into_iter().map(piece).collect())
}

fn join(store: &Store, whole: &Search, pieces: Vec<Piece>) -> Result<Merged> {
    let enumeration = whole.enumerate(store)?;
    let mut coverage = Coverage::open(store, whole.create_job(store, &enumeration)?.id)?;
    let split = pieces.iter().map(|piece| piece.report.search.shard).find(|shard| *shard != Shard::WHOLE);
    for Piece { report, tested } in pieces {
        let before = coverage.tested.count();
        coverage.record(tested, report.matches);
        // Only the time of work that is new counts, so merging twice changes nothing.
        let new_hands = (coverage.tested.count() - before) as f64;
        coverage.run.add_seconds(report.job.progress.rate().map_or(0.0, |rate| new_hands / rate));
    }
    let lacks_hands = |shard: &Shard| !coverage.tested.gaps(shard.range(enumeration.total())).is_empty();
    let unfinished = split.into_iter().flat_map(Shard::siblings).filter(lacks_hands).collect();
    Ok(Merged { gaps: coverage.tested.gaps(0..enumeration.total()), unfinished, report: coverage.close()? })
}
