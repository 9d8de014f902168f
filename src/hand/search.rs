//! The search as a job: threads sweep units of hands while the caller's thread records them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::digest::Digest;
use super::enumeration::{self, Enumeration};
use super::hashing::Hasher;
use super::passes::Passes;
use super::progress::HandProgress;
use super::space::Space;
use super::spelling::common::common_spellings;
use super::spelling::{Glyphs, Spelling};
pub use super::sweep::Match;
use super::sweep::Sweeper;
use super::tables;
use super::targets::{Targets, unit_hands};
use crate::error::{Error, Result};
use crate::job::{Job, JobId, JobKind, JobStatus, Run, Shard, Spec};
use crate::store::{Store, digest};
use crate::threads::{HAS_THREADS, lock, search_threads};

const MAX_DIGESTS: usize = 100_000;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HandSpec {
    pub digests: BTreeSet<Digest>,
    pub space: Space,
    pub spelling: Spelling,
    pub shard: Shard,
    /// Whether to try the common variants of the spelling too.
    #[serde(default)]
    pub any_spelling: bool,
}

impl Spec for HandSpec {
    const KIND: JobKind = JobKind::Hand;
    const VERSION: u32 = enumeration::VERSION;

    type Work = HandProgress;

    /// Every field is named, so that a new one does not compile until it has its place here.
    fn key(&self) -> String {
        let Self { digests, space, spelling, shard, any_spelling } = self;
        let Space { kind, size, reds, live, forms, contains } = space;
        let Spelling { notation, order, red, prefix, suffix, letters, separator, winning_last, glyphs } =
            spelling;
        let forms: Vec<&str> = forms.iter().map(|form| form.into()).collect();
        let mut parts = vec![
            format!("digests={}:{:016x}", digests.len(), digest(digests.iter().map(Digest::to_string))),
            format!("space={kind}{size} reds={reds} live={live} forms={}", forms.join(",")),
            format!("contains={contains}"),
            format!("notation={} order={order} red={}", <&str>::from(notation), <&str>::from(red)),
            format!("prefix={} suffix={}", hexadecimal(prefix), hexadecimal(suffix)),
            format!("shard={shard}"),
        ];
        if *letters != Spelling::default().letters {
            parts.push(format!("letters={}", hexadecimal(&letters.to_string())));
        }
        parts.extend((!separator.is_empty()).then(|| format!("separator={}", hexadecimal(separator))));
        parts.extend(winning_last.then(|| "winning=last".to_owned()));
        parts.extend((*glyphs != Glyphs::Digits).then(|| format!("glyphs={}", <&str>::from(glyphs))));
        parts.extend(any_spelling.then(|| "spelling=any".to_owned()));
        parts.join(" ")
    }

    fn summary(&self) -> String {
        let wanted = match self.digests.first() {
            Some(only) if self.digests.len() == 1 => only.to_string(),
            _ => format!("{} digests", self.digests.len()),
        };
        let spelling = match self.spellings().len() {
            1 => format!(", spelled {}", self.spelling),
            count => format!(", spelled {} or in {} other common ways", self.spelling, count - 1),
        };
        let shard =
            if self.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", self.shard) };
        format!("{wanted} in {}{spelling}{shard}", self.space)
    }
}

fn hexadecimal(text: &str) -> String {
    data_encoding::HEXLOWER.encode(text.as_bytes())
}

/// Where a job stands.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub job: Job,
    pub search: HandSpec,
    /// Sorted by digest.
    pub matches: Vec<Match>,
}

impl Report {
    fn new(mut job: Job, search: HandSpec, mut matches: Vec<Match>) -> Self {
        job.summary = search.summary();
        matches.sort_by_key(|found| found.md5);
        if search.any_spelling {
            // A match's text and digest tell its spelling, so that is not stored.
            let spellings = search.spellings();
            for found in &mut matches {
                let matched = spellings.iter().find(|spelling| spelling.explains(&found.hand, found.md5));
                found.spelling = matched.map(Into::into);
            }
        }
        Self { job, search, matches }
    }
}

/// How this run of a job is to go.
#[derive(Clone, Copy)]
pub(crate) struct RunOptions {
    pub hasher: Hasher,
    /// When to pause.
    pub deadline: Option<Instant>,
}

impl HandSpec {
    /// Starts this search, or continues the job that it already has.
    pub fn run(&self, store: &Store, options: RunOptions) -> Result<Report> {
        if !(1..=MAX_DIGESTS).contains(&self.digests.len()) {
            let reason = format!("a search takes 1 to {MAX_DIGESTS} digests, not {}", self.digests.len());
            return Err(Error::invalid_request("digests", reason));
        }
        if let Some(id) = Job::find(store, self)? {
            return resume(store, id, options);
        }
        let passes = self.passes(store)?;
        let total = Some(self.hands_in(&passes));
        let Some(id) = Job::start(store, self, total, options.deadline)? else {
            return Ok(Report::new(Job::not_started(self, total), self.clone(), Vec::new()));
        };
        sweep_gaps(store, Coverage::claim(store, id)?, &passes, options)
    }

    fn spellings(&self) -> Vec<Spelling> {
        if self.any_spelling {
            common_spellings(&self.spelling, &self.space)
        } else {
            vec![self.spelling.clone()]
        }
    }

    /// A spelling that does not fit is refused, not skipped: the search could rule nothing out.
    pub(super) fn passes(&self, store: &Store) -> Result<Passes> {
        let spellings = self.spellings();
        for spelling in &spellings {
            spelling.require_fit(&self.space)?;
        }
        Ok(Passes::new(tables::patterns_for(store, &self.space)?, &self.space, spellings))
    }

    pub(super) fn create_job(&self, store: &Store, passes: &Passes) -> Result<JobId> {
        Job::find_or_create(store, self, Some(self.hands_in(passes)))
    }

    /// How many of these hands fall to its shard.
    fn hands_in(&self, passes: &Passes) -> u64 {
        let share = self.shard.range(passes.total());
        share.end - share.start
    }
}

/// Gives jobs the summaries of this release, since an older one did not name the spelling. A job that
/// cannot be read keeps the one that it has.
pub(crate) fn name_spellings(store: &Store, jobs: &mut [Job]) {
    for job in jobs {
        if let Ok(search) = Job::spec_of::<HandSpec>(store, job.id) {
            job.summary = search.summary();
        }
    }
}

pub(crate) fn resume(store: &Store, id: JobId, options: RunOptions) -> Result<Report> {
    let (job, search, progress) = Job::load::<HandSpec>(store, id)?;
    if job.status.is_finished() {
        return Ok(Report::new(job, search, progress.matches));
    }
    let passes = search.passes(store)?;
    sweep_gaps(store, Coverage::claim(store, id)?, &passes, options)
}

fn sweep_gaps(
    store: &Store,
    mut coverage: Coverage<'_>,
    passes: &Passes,
    options: RunOptions,
) -> Result<Report> {
    let share = coverage.run.spec.shard.range(passes.total());
    let cancel = store.watch().cancel;
    let has_begun = AtomicBool::new(false);
    let should_pause = || cancel.is_cancelled() || options.deadline.is_some_and(|end| Instant::now() >= end);
    // Even the shortest run does one unit, so that repeating it gets somewhere.
    let may_go_on = || !has_begun.swap(true, Ordering::Relaxed) || !should_pause();
    for pass in passes.iter() {
        if coverage.missing.is_empty() || has_begun.load(Ordering::Relaxed) && should_pause() {
            break;
        }
        let Range { start, end } = pass.numbers;
        let gaps = coverage.progress.tested.gaps(start.max(share.start)..end.min(share.end));
        if !gaps.is_empty() {
            let work = PassWork { enumeration: &passes.enumerate(pass), first_number: start, gaps };
            sweep_pass(&mut coverage, work, options.hasher, &may_go_on)?;
        }
    }
    coverage.close()
}

/// What is left to do of one pass.
struct PassWork<'a> {
    enumeration: &'a Enumeration,
    /// The job's number for the enumeration's first hand.
    first_number: u64,
    gaps: Vec<Range<u64>>,
}

/// The sweepers are threads of its own. The caller waits for them, so if it is a worker of a pool,
/// work sent to that pool might never run.
fn sweep_pass(
    coverage: &mut Coverage<'_>,
    PassWork { enumeration, first_number, gaps }: PassWork<'_>,
    hasher: Hasher,
    may_go_on: &(impl Fn() -> bool + Sync),
) -> Result<()> {
    let targets = Targets::by_hash(&coverage.missing, &enumeration.spelling);
    let unit = unit_hands(&targets, &enumeration.spelling);
    let has_found_all = AtomicBool::new(false);
    let units = Mutex::new(gaps.into_iter().flat_map(|gap| units_of(gap, unit)));
    let next_unit = || lock(&units).next().filter(|_| !has_found_all.load(Ordering::Relaxed) && may_go_on());
    // `report` tells whether to go on.
    let sweep_units = |report: &mut dyn FnMut(Range<u64>, Vec<Match>) -> Result<bool>| {
        let mut sweeper = Sweeper::new(enumeration, &targets, hasher);
        while let Some(unit) = next_unit() {
            let matches = sweeper.sweep(unit.start - first_number..unit.end - first_number);
            if !report(unit, matches)? {
                break;
            }
        }
        Ok(())
    };

    coverage.checkpoint(JobStatus::Running)?;
    let mut saved_at = Instant::now();
    let mut record = |unit, matches| {
        coverage.record([unit], matches);
        has_found_all.store(coverage.missing.is_empty(), Ordering::Relaxed);
        coverage.run.report(coverage.progress.tested.count());
        if saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            saved_at = Instant::now();
            coverage.checkpoint(JobStatus::Running)?;
        }
        Ok(true)
    };
    if !HAS_THREADS {
        return sweep_units(&mut record);
    }
    std::thread::scope(|scope| {
        let (sender, finished_units) = mpsc::channel();
        for sender in vec![sender; search_threads()] {
            // The recorder has gone if its checkpoint failed.
            let mut send = move |unit, matches| Ok(sender.send((unit, matches)).is_ok());
            let sweep_units = &sweep_units;
            std::thread::Builder::new().spawn_scoped(scope, move || sweep_units(&mut send))?;
        }
        finished_units.into_iter().try_for_each(|(unit, matches)| record(unit, matches).map(drop))
    })
}

pub(super) fn units_of(gap: Range<u64>, hands: u64) -> impl Iterator<Item = Range<u64>> {
    gap.clone().step_by(hands as usize).map(move |start| start..gap.end.min(start + hands))
}

/// A claimed job with its finished work, of which the database holds all up to the last checkpoint.
pub(super) struct Coverage<'a> {
    pub run: Run<'a, HandSpec>,
    pub progress: HandProgress,
    missing: BTreeSet<Digest>,
}

impl<'a> Coverage<'a> {
    pub fn claim(store: &'a Store, id: JobId) -> Result<Self> {
        let (run, progress) = Run::<HandSpec>::claim(store, id)?;
        let missing = &run.spec.digests - &progress.matches.iter().map(|found| found.md5).collect();
        Ok(Self { run, progress, missing })
    }

    pub fn record(&mut self, tested: impl IntoIterator<Item = Range<u64>>, matches: Vec<Match>) {
        self.progress.tested.extend(tested);
        for found in matches {
            if self.missing.remove(&found.md5) {
                self.progress.matches.push(found);
            }
        }
    }

    fn checkpoint(&mut self, status: JobStatus) -> Result<()> {
        self.run.checkpoint(status, self.progress.tested.count(), &self.progress)
    }

    pub fn close(mut self) -> Result<Report> {
        let status = if self.missing.is_empty() {
            JobStatus::Found
        } else if self.run.job.progress.total == Some(self.progress.tested.count()) {
            JobStatus::Exhausted
        } else {
            JobStatus::Paused
        };
        self.checkpoint(status)?;
        Ok(Report::new(self.run.job, self.run.spec, self.progress.matches))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hand::space::SpaceKind;

    /// Saved jobs are found by this text, so it may never change.
    #[test]
    fn the_key_of_a_search_is_fixed() {
        let search = HandSpec {
            digests: ["e5054cebdfc9b0e67be3c9515e65e033".parse().unwrap()].into(),
            space: Space::new(SpaceKind::Ready),
            spelling: Spelling { suffix: "\n".into(), ..Spelling::default() },
            shard: "2/3".parse().unwrap(),
            any_spelling: false,
        };
        assert_eq!(
            search.key(),
            "digests=1:fb52b04e0796fbd1 space=ready13 reds=true live=false forms=standard,pairs,orphans \
             contains= notation=long order=mpsz red=first prefix= suffix=0a shard=2/3"
        );
        let spelling = Spelling {
            letters: "MPSZ".parse().unwrap(),
            separator: ",".into(),
            winning_last: true,
            ..search.spelling.clone()
        };
        assert_eq!(
            HandSpec { spelling, any_spelling: true, ..search.clone() }.key(),
            search.key() + " letters=4d50535a separator=2c winning=last spelling=any"
        );
    }
}
