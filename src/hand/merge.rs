//! Joins the shards of a search into one job.

use std::ops::Range;

use super::search::{Coverage, HandSpec, Report};
use crate::error::Result;
use crate::job::{Piece, Shard, Sharded};
use crate::store::Store;

pub(crate) struct Merged {
    pub report: Report,
    /// The hands that no shard has tested.
    pub gaps: Vec<Range<u64>>,
    /// The shards that those hands belong to.
    pub unfinished: Vec<Shard>,
}

impl Sharded for HandSpec {
    fn shard(&self) -> Shard {
        self.shard
    }

    fn whole(&self) -> Self {
        Self { shard: Shard::WHOLE, ..self.clone() }
    }
}

pub(crate) fn merge(store: &Store, whole: &HandSpec, pieces: Vec<Piece<HandSpec>>) -> Result<Merged> {
    let passes = whole.passes(store)?;
    let mut coverage = Coverage::claim(store, whole.create_job(store, &passes)?)?;
    let split = pieces.iter().map(|piece| piece.spec.shard).find(|shard| *shard != Shard::WHOLE);
    for Piece { job, work, .. } in pieces {
        let before = coverage.progress.tested.count();
        coverage.record(work.tested.iter(), work.matches);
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
