//! Joins the shards of a search into one job.

use std::ops::Range;

use super::progress::HandProgress;
use super::ranges::Shard;
use super::search::{Coverage, Report, Search};
use crate::error::{Problem, Result};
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
pub(crate) struct Piece {
    job: Job,
    search: Search,
    progress: HandProgress,
}

impl Piece {
    /// Every hand job of a database.
    pub fn all_in(store: &Store) -> Result<Vec<Self>> {
        let load = |listed: Job| {
            let (job, search, progress) = Job::load::<Search>(store, listed.id)?;
            Ok(Self { job, search, progress })
        };
        store.snapshot(|| Job::all(store, JobKind::Hand)?.into_iter().map(load).collect())
    }

    fn whole_search(&self) -> Search {
        Search { shard: Shard::WHOLE, ..self.search.clone() }
    }
}

/// Merges these pieces and the shard jobs of `store` itself: one job for each search among them.
pub(crate) fn merge(store: &Store, others: Vec<Piece>) -> Result<Vec<Merged>> {
    let mut pieces = Piece::all_in(store)?;
    pieces.retain(|piece| piece.search.shard != Shard::WHOLE);
    pieces.extend(others);
    if pieces.is_empty() {
        return Err(Problem::NoShards.into());
    }
    let mut merged = Vec::new();
    while let Some(whole) = pieces.first().map(Piece::whole_search) {
        let shards = pieces.extract_if(.., |piece| piece.whole_search() == whole).collect();
        merged.push(join(store, &whole, shards)?);
    }
    Ok(merged)
}

fn join(store: &Store, whole: &Search, pieces: Vec<Piece>) -> Result<Merged> {
    let passes = whole.passes(store)?;
    let mut coverage = Coverage::claim(store, whole.create_job(store, &passes)?)?;
    let split = pieces.iter().map(|piece| piece.search.shard).find(|shard| *shard != Shard::WHOLE);
    for Piece { job, progress, .. } in pieces {
        let before = coverage.progress.tested.count();
        coverage.record(progress.tested.iter(), progress.matches);
        // Only the time of work that is new counts, so merging twice changes nothing.
        let new_hands = (coverage.progress.tested.count() - before) as f64;
        coverage.run.add_seconds(job.progress.rate().map_or(0.0, |rate| new_hands / rate));
    }
    let tested = &coverage.progress.tested;
    let lacks_hands = |shard: &Shard| !tested.gaps(shard.range(passes.total())).is_empty();
    let unfinished = split.into_iter().flat_map(Shard::siblings).filter(lacks_hands).collect();
    let gaps = tested.gaps(0..passes.total());
    Ok(Merged { gaps, unfinished, report: coverage.close()? })
}
