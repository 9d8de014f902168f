//! Tells the user what the library says while it works.

use std::path::Path;
use std::sync::Mutex;

use indicatif::ProgressBar;

use super::numbers::count;
use super::output::note;
use super::progress;
use crate::api::jobs::JobKind;
use crate::cli::hints;
use crate::error::Error;
use crate::text::printable;
use crate::threads::lock;
use crate::watch::Event;

const WARNINGS_SHOWN: u64 = 50;

#[derive(Default)]
pub struct Reporter(Mutex<State>);

#[derive(Default)]
struct State {
    /// The kind of job whose progress is told.
    job: Option<JobKind>,
    /// It appears at its first step, so work that turns out to be cached shows nothing.
    bar: Option<ProgressBar>,
    warnings: u64,
}

impl Reporter {
    pub fn follow(&self, kind: JobKind) {
        lock(&self.0).job = Some(kind);
    }

    pub fn tell(&self, database: &Path, event: Event<'_>) {
        let mut state = lock(&self.0);
        match event {
            Event::UpgradingACopy => {
                note("the database is of an older format, and slow to read until miti can write to it")
            }
            Event::Building => note(format!("building {} from the built-in lists", database.display())),
            Event::WaitingForWriter => note("waiting for another process to finish writing to the database"),
            Event::NotStarted => {
                note("paused before the search began: another process is still writing to the database");
                note("start it with the same command");
            }
            Event::NotSaved => note("the database is read-only, so nothing of this run is saved"),
            Event::Progress(done) => {
                if let Some(kind) = state.job {
                    progress::show_job(state.bar.get_or_insert_with(progress::job_bar), done, kind);
                }
            }
            Event::RankingOpeners { done, total } => {
                let bar = state
                    .bar
                    .get_or_insert_with(|| progress::percent_bar("ranking first guesses, once", total));
                bar.set_length(total);
                bar.set_position(done);
            }
            Event::Warning(warning) => {
                state.warnings += 1;
                if state.warnings <= WARNINGS_SHOWN {
                    note(format!("warning: {}", printable(&describe(warning))));
                }
            }
        }
    }

    /// Takes any bar off the screen, before something else is printed.
    pub fn clear(&self) {
        let mut state = lock(&self.0);
        state.bar = None;
        if state.warnings > WARNINGS_SHOWN {
            note(format!("and {} more warnings", count(state.warnings - WARNINGS_SHOWN)));
        }
        state.warnings = 0;
    }
}

fn describe(warning: &Error) -> String {
    match hints::hint(warning.problem()) {
        Some(hint) => format!("{warning}; {hint}"),
        None => warning.to_string(),
    }
}
