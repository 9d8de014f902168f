//! The search as a job: threads sweep units of hands while the caller's thread records them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::digest::{Digest, Targets};
use super::enumeration::{self, Enumeration};
use super::md5::Hasher;
use super::ranges::{Ranges, Shard};
use super::space::Space;
use super::spelling::Spelling;
pub use super::sweep::Match;
use super::sweep::Sweeper;
use super::tables;
use crate::error::{Error, Result};
use crate::store::Store;
use crate::store::job::{Control, Job, JobId, JobKind, JobStatus, Run, Spec};

pub(crate) const MAX_DIGESTS: usize = 100_000;

/// Milliseconds of work with AVX-512, and still well under a second on a slow processor.
const UNIT_HANDS: u64 = 1 << 22;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Search {
    pub digests: BTreeSet<Digest>,
    pub space: Space,
    pub spelling: Spelling,
    pub shard: Shard,
}

impl Spec for Search {
    const KIND: JobKind = JobKind::Hand;
    const VERSION: u32 = enumeration::VERSION;

    fn summary(&self) -> String {
        let wanted = match self.digests.first() {
            Some(only) if self.digests.len() == 1 => only.to_string(),
            _ => format!("{} digests", self.digests.len()),
        };
        let spelling = if self.spelling == Spelling::default() { "" } else { ", respelled" };
        let shard =
            if self.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", self.shard) };
        format!("{wanted} in {}{spelling}{shard}", self.space)
    }
}

/// Where a job stands.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub job: Job,
    pub search: Search,
    pub matches: Vec<Match>,
}

impl Report {
    pub(super) fn of(store: &Store, job: Job) -> Result<Self> {
        Ok(Self { search: job.spec(store)?, matches: tables::matches(store, job.id)?, job })
    }
}

impl Search {
    /// Starts this search, or continues the job that it already has.
    pub fn run(&self, store: &Store, hasher: Hasher, control: Control<'_>) -> Result<Report> {
        if !(1..=MAX_DIGESTS).contains(&self.digests.len()) {
            return Err(Error::input(format!(
                "a search takes 1 to {MAX_DIGESTS} digests, not {}",
                self.digests.len()
            )));
        }
        if let Some(job) = Job::find(store, self)? {
            return resume(store, job.id, hasher, control);
        }
        let enumeration = self.enumerate(store)?;
        let job = self.create_job(store, &enumeration)?;
        work(Coverage::open(store, job.id)?, &enumeration, hasher, control)
    }

    pub(super) fn enumerate(&self, store: &Store) -> Result<Enumeration> {
        tables::enumerate(store, &self.space, &self.spelling)
    }

    pub(super) fn create_job(&self, store: &Store, enumeration: &Enumeration) -> Result<Job> {
        let share = self.shard.range(enumeration.total());
        Job::for_spec(store, self, Some(share.end - share.start))
    }
}

pub(crate) fn resume(store: &Store, id: JobId, hasher: Hasher, control: Control<'_>) -> Result<Report> {
    let job = Job::get(store, JobKind::Hand, id)?;
    if job.status.is_finished() {
        return Report::of(store, job);
    }
    let enumeration = job.spec::<Search>(store)?.enumerate(store)?;
    work(Coverage::open(store, id)?, &enumeration, hasher, control)
}

fn work(
    mut coverage: Coverage<'_>,
    enumeration: &Enumeration,
    hasher: Hasher,
    control: Control<'_>,
) -> Result<Report> {
    let targets = &Targets::new(coverage.missing.iter().copied().collect());
    let gaps = coverage.tested.gaps(coverage.search.shard.range(enumeration.total()));
    let is_over = AtomicBool::new(coverage.missing.is_empty());
    // Even the shortest run does one unit, so that repeating it gets somewhere.
    let is_wanted = |(index, _): &(usize, _)| {
        !is_over.load(Ordering::Relaxed) && (*index == 0 || !control.should_pause())
    };
    let units = gaps.into_iter().flat_map(units_of).enumerate().take_while(is_wanted);
    let (sender, finished_units) = mpsc::channel();

    coverage.checkpoint(JobStatus::Running)?;
    std::thread::scope(|scope| {
        let new_worker = move || (Sweeper::new(enumeration, targets, hasher), sender.clone());
        scope.spawn(move || {
            units.par_bridge().try_for_each_init(new_worker, |(sweeper, sender), (_, unit)| {
                sender.send((unit.clone(), sweeper.sweep(unit)))
            })
        });
        let mut saved_at = Instant::now();
        // Leaving early drops the receiver, which stops the workers.
        for (unit, matches) in finished_units {
            coverage.record([unit], matches);
            is_over.store(coverage.missing.is_empty(), Ordering::Relaxed);
            (control.report)(coverage.run.progress(coverage.tested.count()));
            if saved_at.elapsed() >= CHECKPOINT_INTERVAL {
                saved_at = Instant::now();
                coverage.checkpoint(JobStatus::Running)?;
            }
        }
        coverage.close()
    })
}

fn units_of(gap: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    gap.clone().step_by(UNIT_HANDS as usize).map(move |start| start..gap.end.min(start + UNIT_HANDS))
}

/// A job's finished work, of which the database holds all up to the last checkpoint.
pub(super) struct Coverage<'a> {
    store: &'a Store,
    pub run: Run<'a>,
    search: Search,
    pub tested: Ranges,
    missing: BTreeSet<Digest>,
    unsaved_matches: Vec<Match>,
}

impl<'a> Coverage<'a> {
    pub fn open(store: &'a Store, id: JobId) -> Result<Self> {
        let run = Run::claim(store, JobKind::Hand, id)?;
        let Report { search, matches, .. } = Report::of(store, run.job.clone())?;
        let missing = &search.digests - &matches.iter().map(|found| found.md5).collect();
        Ok(Self {
            store,
            run,
            search,
            tested: tables::tested(store, id)?,
            missing,
            unsaved_matches: Vec::new(),
        })
    }

    pub fn record(&mut self, tested: impl IntoIterator<Item = Range<u64>>, matches: Vec<Match>) {
        self.tested.extend(tested);
        self.unsaved_matches.extend(matches.into_iter().filter(|found| self.missing.remove(&found.md5)));
    }

    fn checkpoint(&mut self, status: JobStatus) -> Result<()> {
        let id = self.run.job.id;
        self.run.checkpoint(status, self.tested.count(), || {
            tables::save(self.store, id, &self.tested, &self.unsaved_matches)
        })?;
        self.unsaved_matches.clear();
        Ok(())
    }

    pub fn close(mut self) -> Result<Report> {
        self.checkpoint(match () {
            () if self.missing.is_empty() => JobStatus::Found,
            () if self.run.job.progress.total == Some(self.tested.count()) => JobStatus::Exhausted,
            () => JobStatus::Paused,
        })?;
        Report::of(self.store, self.run.job)
    }
}
